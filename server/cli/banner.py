"""What the host is told once the server is open."""

from pathlib import Path
from typing import NamedTuple

from server.terminal.address import Address


class Greeting(NamedTuple):
    address: Address
    # The same server, as it is reached from the machine that runs it.
    local: Address
    fingerprints: list[str]
    log_file: Path
    nearby_only: bool

    def ways_in(self, *, with_a_code: bool) -> list[tuple[str, list[str]]]:
        """Each has a label, and its addresses with a browser's first."""
        address, local = self.address, self.local
        ways = [
            ("From a terminal", [address.command()]),
            ("The big display, on a TV or laptop", _either(address, address.link("tv"), address.command("watch"))),
            ("To play on this machine, in another window", _either(local, local.link(), local.command())),
        ]
        phones = "From a phone, scan the code or open" if with_a_code else "From a phone or a browser"
        return [(phones, [address.link()]), *ways] if address.web else ways

    def banner(self) -> str:
        """Plain lines, for a log, a pipe or a terminal's history."""
        address, local = self.address, self.local
        ways = [("To play", address.command()), ("To watch", address.command("watch"))]
        if address.web:
            ways = [("In a browser", address.link()), ("On a TV", address.link("tv")), *ways]
        ways.append(("From here", " or ".join(_either(local, local.link(), local.command()))))
        restriction = ["Browsers must be on this network, unless you give --public-url."]
        lines = [
            "",
            "Presidents is open.",
            "",
            *(f"  {f'{label}:':14}{way}" for label, way in ways),
            "",
            *(restriction if address.web and self.nearby_only else []),
            "Guests who come by ssh type yes at the fingerprint question. It should show",
            "  " + "\nor, in a few apps,\n  ".join(self.fingerprints),
            "",
            f"The log is {self.log_file}. Ctrl+C stops the server.",
        ]
        return "\n".join(lines) + "\n"


def _either(address: Address, link: str, command: str) -> list[str]:
    return [link, command] if address.web else [command]
