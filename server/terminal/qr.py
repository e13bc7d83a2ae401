"""QR codes, as rows of modules and as rows of text."""

from functools import lru_cache

import segno

_QUIET_ZONE = 2


@lru_cache(maxsize=64)
def modules(url: str) -> tuple[tuple[int, ...], ...]:
    """1 is dark."""
    return tuple(map(tuple, segno.make_qr(url, error="l").matrix_iter(border=_QUIET_ZONE)))


@lru_cache(maxsize=64)
def half_blocks(url: str) -> tuple[str, ...]:
    """Two rows of modules to a line, to be written in black on white."""
    rows = modules(url)
    pairs = zip(rows[::2], (*rows[1::2], (0,) * len(rows)), strict=False)
    return tuple("".join(" ▀▄█"[upper + 2 * lower] for upper, lower in zip(*pair, strict=True)) for pair in pairs)
