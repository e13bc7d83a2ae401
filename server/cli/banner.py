"""What the host's terminal says once the server is open."""

import sys
from itertools import zip_longest
from pathlib import Path

from server.terminal import qr
from server.terminal.address import Address

_BLACK_ON_WHITE, _RESET = "\x1b[38;5;16;48;5;231m", "\x1b[0m"


def banner(address: Address, fingerprints: list[str], log_file: Path, *, nearby_only: bool = True) -> str:
    ways = [("To play", address.command()), ("To watch", address.command("watch"))]
    if address.web:
        ways = [("In a browser", address.link()), ("On a TV", address.link("tv")), *ways]
    rows = [f"  {f'{label}:':14}{way}" for label, way in ways]
    # A log or a pipe has no use for a picture.
    if address.web and sys.stdout.isatty() and sys.stdout.encoding.lower() == "utf-8":
        rows = _beside_a_qr_code(address.link(), [("Scan the code with a phone", ""), *ways])
    lines = [
        "",
        "Presidents is open.",
        "",
        *rows,
        "",
        *(["Browsers must be on this network, unless you give --public-url."] if address.web and nearby_only else []),
        "Guests who come by ssh type yes at the fingerprint question. It should show",
        "  " + "\nor, in a few apps,\n  ".join(fingerprints),
        "",
        f"The log is {log_file}. Ctrl+C stops the server.",
    ]
    return "\n".join(lines) + "\n"


def _beside_a_qr_code(url: str, ways: list[tuple[str, str]]) -> list[str]:
    words = [line for label, way in ways for line in (("", f"{label}:", f"  {way}") if way else ("", label))]
    rows = zip_longest(qr.half_blocks(url), words, fillvalue="")
    return [f"  {_BLACK_ON_WHITE}{blocks}{_RESET}  {text}".rstrip() for blocks, text in rows]
