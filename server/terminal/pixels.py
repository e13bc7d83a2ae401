"""Pictures of lit and unlit pixels, as rows of text."""

from collections.abc import Sequence

Pixels = Sequence[Sequence[int]]

# The column and the row of the dot for each bit of a Braille character.
_DOTS = ((0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3))


def half_blocks(rows: Pixels) -> tuple[str, ...]:
    """Two pixels to a cell, one above the other."""
    pairs = zip(rows[::2], (*rows[1::2], (0,) * len(rows[0])), strict=False)
    return tuple("".join(" ▀▄█"[upper + 2 * lower] for upper, lower in zip(*pair, strict=True)) for pair in pairs)


def dots(rows: Pixels) -> tuple[str, ...]:
    """Two columns and four rows of pixels to a cell, as Braille. Only the page draws these with no gaps."""
    lit = {(x, y) for y, row in enumerate(rows) for x, pixel in enumerate(row) if pixel}

    def character(left: int, top: int) -> str:
        bits = sum(1 << bit for bit, (x, y) in enumerate(_DOTS) if (left + x, top + y) in lit)
        return chr(0x2800 + bits) if bits else " "

    return tuple("".join(character(left, top) for left in range(0, len(rows[0]), 2)) for top in range(0, len(rows), 4))
