"""Where guests should connect."""

from contextlib import suppress
from ipaddress import ip_address
from typing import NamedTuple

import ifaddr

# How the names of interfaces begin that lead to containers, virtual machines and tunnels. `br0` is often the LAN's.
_VIRTUAL = (
    "docker", "br-", "bridge", "veth", "virbr", "lxc", "lxd", "incus", "podman", "cni", "flannel", "cali", "cilium",
    "kube", "waydroid", "vmnet", "vmenet", "vbox", "vnet", "vnic", "mpqemu", "tun", "tap", "utun", "tailscale", "wg",
    "zt", "ham", "nordlynx", "ipsec", "awdl", "llw",
)  # fmt: skip


class Address(NamedTuple):
    host: str
    port: int

    def command(self, user: str = "", then: str = "") -> str:
        """The line to type. A command to run needs `-t` to get a screen."""
        target = f"{user}@{self.host}" if user else self.host
        words = ["ssh", then and "-t", target, f"-p {self.port}" if self.port != 22 else "", then]
        return " ".join(word for word in words if word)

    @property
    def url(self) -> str:
        return f"ssh://{f'[{self.host}]' if ':' in self.host else self.host}:{self.port}"


def reachable_host(bound: str) -> str:
    """The address that was bound or, for all interfaces, the likeliest LAN one. Nothing is contacted."""
    version = _version_of_wildcard(bound)
    if version is None:
        return bound
    adapters = ifaddr.get_adapters()
    found = [(each.name, ip.ip if isinstance(ip.ip, str) else ip.ip[0]) for each in adapters for ip in each.ips]
    return likeliest(found, version)


def likeliest(interfaces: list[tuple[str, str]], version: int = 4) -> str:
    def unlikeliness(interface: tuple[str, str]) -> tuple[bool, ...]:
        name, ip = interface[0], ip_address(interface[1])
        return (ip.is_loopback, ip.is_link_local, name.startswith(_VIRTUAL), not ip.is_private)

    served = [each for each in interfaces if ip_address(each[1]).version == version]
    return min(served, key=unlikeliness, default=("lo", "127.0.0.1" if version == 4 else "::1"))[1]


def _version_of_wildcard(bound: str) -> int | None:
    """None for a particular host. A socket on `::` takes IPv6 alone."""
    with suppress(ValueError):
        if (ip := ip_address(bound or "0.0.0.0")).is_unspecified:
            return ip.version
    return None
