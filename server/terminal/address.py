"""Where guests should connect."""

from ipaddress import IPv4Address
from typing import NamedTuple

import ifaddr

_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "tap", "utun", "tailscale", "wg", "zt")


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
    if bound not in ("", "0.0.0.0", "::"):
        return bound
    found = [(each.name, ip.ip) for each in ifaddr.get_adapters() for ip in each.ips if isinstance(ip.ip, str)]
    return likeliest(found)


def likeliest(interfaces: list[tuple[str, str]]) -> str:
    def unlikeliness(interface: tuple[str, str]) -> tuple[bool, ...]:
        name, ip = interface[0], IPv4Address(interface[1])
        return (ip.is_loopback, ip.is_link_local, name.startswith(_VIRTUAL), not ip.is_private)

    return min(interfaces, key=unlikeliness, default=("lo", "127.0.0.1"))[1]
