"""QR codes, as rows of modules and as rows of text."""

from functools import lru_cache

import segno

_QUIET_ZONE = 2
# The column and the row of the dot for each bit of a Braille character.
_DOTS = ((0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3))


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


@lru_cache(maxsize=64)
def dots(url: str) -> tuple[str, ...]:
    """As Braille, with two columns and four rows of modules to a character."""
    dark = {(x, y) for y, row in enumerate(modules(url)) for x, module in enumerate(row) if module}
    side = len(modules(url))

    def character(left: int, top: int) -> str:
        return chr(0x2800 + sum(1 << bit for bit, (x, y) in enumerate(_DOTS) if (left + x, top + y) in dark))

    return tuple("".join(character(left, top) for left in range(0, side, 2)) for top in range(0, side, 4))
