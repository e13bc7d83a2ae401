"""The escape codes that turn one canvas into another."""

from functools import lru_cache
from itertools import compress, count
from operator import ne, or_
from typing import NamedTuple

from textual.geometry import Offset, Size

from tui.drawing.canvas import Canvas, Row
from tui.drawing.look import BACKGROUND, Depth, Ink, switch

# Up to this many bytes of unchanged cells are cheaper to write again than to jump.
_SHORT_GAP = 4


class _RowChange(NamedTuple):
    """What to write from a column, once the terminal has the first ink. It is left with the last."""

    column: int
    first_ink: Ink
    text: str
    last_ink: Ink


# A table's viewers are served one after another, and most of their canvases are the same objects.
@lru_cache(maxsize=128)
def changes(before: Canvas, after: Canvas, origin: Offset, depth: Depth) -> str:
    """For a terminal that shows `before` with its corner at `origin`. The two canvases are of one size."""
    output, ink = [], None
    for line, old_row, row in zip(count(origin.y + 1), before.rows, after.rows):
        if row != old_row and (change := _row_change(old_row, row, depth)):
            column = origin.x + change.column + 1
            output.append(f"\x1b[{line};{column}H{switch(ink, change.first_ink, depth)}{change.text}")
            ink = change.last_ink
    return "".join(output) + "\x1b[0m" if output else ""


def all_cells(canvas: Canvas, origin: Offset, depth: Depth) -> str:
    """For a terminal that may show anything there."""
    return changes(_unknown(canvas.area.size), canvas, origin, depth)


@lru_cache(maxsize=128)
def _unknown(size: Size) -> Canvas:
    canvas = Canvas(size)
    canvas.rows = [(("\0",) * size.width, "\0" * size.width)] * size.height
    return canvas


# Rows recur where canvases don't: the log makes the same changes a line higher at each move.
@lru_cache(maxsize=2048)
def _row_change(before: Row, after: Row, depth: Depth) -> _RowChange | None:
    (old_glyphs, old_inks), (glyphs, inks) = before, after
    output: list[str] = []
    column = cursor = first_ink = pen = 0
    for x in compress(count(), map(or_, map(ne, glyphs, old_glyphs), map(ne, inks, old_inks))):
        glyph, ink = glyphs[x], ord(inks[x])
        # A space shows only its background, and the right half of a wide character comes with its left.
        blank = glyph == " "
        if not glyph or (blank and old_glyphs[x] == " " and not (ink ^ ord(old_inks[x])) & BACKGROUND):
            continue
        if not output:
            column, first_ink, pen = x, ink, ink
        elif gap := x - cursor:
            same = "".join(glyphs[cursor:x]) if gap <= _SHORT_GAP and inks[cursor:x] == chr(pen) * gap else ""
            output.append(same if 0 < len(same.encode()) <= _SHORT_GAP else f"\x1b[{gap}C")
        if ink != pen and (not blank or (ink ^ pen) & BACKGROUND):
            output.append(switch(pen, ink, depth))
            pen = ink
        output.append(glyph)
        cursor = x + 1 if blank or x + 1 == len(glyphs) or glyphs[x + 1] else x + 2
    return _RowChange(column, first_ink, "".join(output), pen) if output else None
