"""Screens with their colours, kept as text. `make snapshots` rewrites them."""

import os
from pathlib import Path
from string import ascii_letters, digits, punctuation

FOLDER = Path(__file__).parents[1] / "tui" / "snapshots"
# These are on many screens, and so mustn't depend on the ports that a test is given.
ADDRESSES = {"public_address": "party.host:2222", "public_url": "http://party.host:2223"}
_LETTERS = "." + ascii_letters + digits + punctuation.replace(".", "") + "".join(map(chr, range(0xC0, 0x100)))


def snapshot(guest):
    """The text, then a letter for each cell's colours, then what the letters stand for."""
    cells = guest.cells
    letters = dict(zip(dict.fromkeys(colours for row in cells for _, colours in row), _LETTERS, strict=False))
    blocks = (
        [line.rstrip() for line in guest.lines],
        ["".join(letters[colours] for _, colours in row) for row in cells],
        [f"{letter} {colours}" for colours, letter in letters.items()],
    )
    return "\n\n".join(map("\n".join, blocks)) + "\n"


def check_snapshot(guest, name):
    shown, path = snapshot(guest), FOLDER / f"{name}-{guest.screen.columns}x{guest.screen.lines}.txt"
    if os.environ.get("UPDATE_SNAPSHOTS"):
        path.write_text(shown, encoding="utf-8")
    assert shown == path.read_text(encoding="utf-8")
