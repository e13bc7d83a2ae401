"""Pictures of lit and unlit pixels, such as a QR code, as rows of text."""

from collections.abc import Sequence
from functools import lru_cache

import segno

Pixels = Sequence[Sequence[int]]

_QUIET_ZONE = 2


@lru_cache(maxsize=64)
def qr_code(url: str) -> Pixels:
    """Its lit pixels are to be drawn in black on white."""
    return tuple(map(tuple, segno.make_qr(url, error="l").matrix_iter(border=_QUIET_ZONE)))


def half_blocks(rows: Pixels) -> tuple[str, ...]:
    """Two pixels to a cell, one above the other."""
    pairs = zip(rows[::2], (*rows[1::2], (0,) * len(rows[0])), strict=False)
    return tuple("".join(" ▀▄█"[upper + 2 * lower] for upper, lower in zip(*pair, strict=True)) for pair in pairs)
