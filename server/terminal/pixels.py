"""Pictures of lit and unlit pixels, such as a QR code, as rows of text."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import compress, count
from math import ceil

import segno

Pixels = Sequence[Sequence[int]]

# The bit for each dot of a Braille character, by its row and its column.
_DOTS = ((1, 8), (2, 16), (4, 32), (64, 128))
_QUIET_ZONE = 2


@lru_cache(maxsize=64)
def qr_code(url: str) -> Pixels:
    """Its lit pixels are to be drawn in black on white."""
    return tuple(map(tuple, segno.make_qr(url, error="l").matrix_iter(border=_QUIET_ZONE)))


def half_blocks(rows: Pixels) -> tuple[str, ...]:
    """Two pixels to a cell, one above the other."""
    pairs = zip(rows[::2], (*rows[1::2], (0,) * len(rows[0])), strict=False)
    return tuple("".join(" ▀▄█"[upper + 2 * lower] for upper, lower in zip(*pair, strict=True)) for pair in pairs)


def dots(rows: Pixels) -> tuple[str, ...]:
    """Two columns and four rows of pixels to a cell, as Braille. Only the page draws these with no gaps."""
    cells = [[0] * ceil(len(rows[0]) / 2) for _ in range(ceil(len(rows) / 4))]
    for y, row in enumerate(rows):
        for x in compress(count(), row):
            cells[y // 4][x // 2] |= _DOTS[y % 4][x % 2]
    return tuple("".join(chr(0x2800 + bits) if bits else " " for bits in line) for line in cells)
