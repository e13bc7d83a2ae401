"""Where guests should connect."""

import socket
from collections.abc import Iterable
from contextlib import suppress
from ipaddress import ip_address
from typing import NamedTuple

import ifaddr

# How the names of interfaces begin that lead to containers, virtual machines and tunnels. `br0` is often the LAN's.
_VIRTUAL = (
    "docker", "br-", "bridge", "veth", "virbr", "lxc", "lxd", "incus", "podman", "cni", "flannel", "cali", "cilium",
    "kube", "waydroid", "vmnet", "vmenet", "vbox", "vnet", "vnic", "mpqemu", "tun", "tap", "utun", "tailscale", "wg",
    "zt", "ham", "nordlynx", "ipsec", "awdl", "llw", "hyper-v", "virtualbox", "vmware", "wireguard", "zerotier",
)  # fmt: skip


class Address(NamedTuple):
    host: str
    port: int
    # Where browsers go, with no slash at its end. Empty if they aren't served.
    web: str = ""

    def command(self, user: str = "", then: str = "") -> str:
        """The line to type. A command to run needs `-t` to get a screen."""
        target = f"{user}@{self.host}" if user else self.host
        words = ["ssh", then and "-t", target, f"-p {self.port}" if self.port != 22 else "", then]
        return " ".join(word for word in words if word)

    def link(self, then: str = "") -> str:
        """What a QR code holds. `then` is a command such as `join TUBA`, which only a web address can carry."""
        if not self.web:
            return f"ssh://{with_port(self.host, self.port)}"
        return f"{self.web}/{then.replace(' ', '/')}".removesuffix("/")


def with_port(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def bound_port(sockets: Iterable[socket.socket]) -> int:
    """With port 0, each address family gets a port of its own, and guests are told the IPv4 one."""
    return int(min(sockets, key=lambda each: each.family).getsockname()[1])


def reachable_host(bound: str) -> str:
    """The address that was bound or, for all interfaces, the likeliest LAN one. Nothing is contacted."""
    version = _version_of_wildcard(bound)
    if version is None:
        return bound
    adapters = ifaddr.get_adapters()
    # On Windows, an adapter's plain name is only a number.
    found = [(each.nice_name, ip.ip if isinstance(ip.ip, str) else ip.ip[0]) for each in adapters for ip in each.ips]
    return likeliest(found, version)


def local_host(bound: str) -> str:
    """Where the server is reached from its own machine."""
    return {4: "127.0.0.1", 6: "::1", None: bound}[_version_of_wildcard(bound)]


def likeliest(interfaces: list[tuple[str, str]], version: int = 4) -> str:
    def unlikeliness(interface: tuple[str, str]) -> tuple[bool, ...]:
        name, ip = interface[0], ip_address(interface[1])
        return (ip.is_loopback, ip.is_link_local, name.lower().startswith(_VIRTUAL), not ip.is_private)

    served = [each for each in interfaces if ip_address(each[1]).version == version]
    return min(served, key=unlikeliness, default=("lo", "127.0.0.1" if version == 4 else "::1"))[1]


def _version_of_wildcard(bound: str) -> int | None:
    """None for a particular host. A socket on `::` takes IPv6 alone."""
    with suppress(ValueError):
        if (ip := ip_address(bound or "0.0.0.0")).is_unspecified:
            return ip.version
    return None
