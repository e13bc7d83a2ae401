"""The escape codes that turn one canvas into another."""

from functools import lru_cache
from itertools import compress, count
from operator import ne, or_

from textual.geometry import Offset, Size

from tui.drawing.canvas import Canvas, Row
from tui.drawing.look import BACKGROUND, Depth, Ink, switch

# Up to this many bytes of unchanged cells are cheaper to write again than to jump.
_SHORT_GAP = 4


# A table's viewers are served one after another, and most of their canvases are the same objects.
@lru_cache(maxsize=128)
def changes(before: Canvas, after: Canvas, origin: Offset, depth: Depth) -> str:
    """For a terminal that shows `before` with its corner at `origin`. The two canvases are of one size."""
    output, pen = [], None
    for line, old_row, row in zip(count(origin.y + 1), before.rows, after.rows):
        if row is not old_row and (change := _row_change(old_row, row, pen, depth)):
            column, text, pen = change
            output.append(f"\x1b[{line};{origin.x + column + 1}H{text}")
    return "".join(output)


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
def _row_change(before: Row, after: Row, pen: Ink | None, depth: Depth) -> tuple[int, str, Ink] | None:
    """The column to write from, what to write for a terminal that has the ink `pen`, and the ink that it then has."""
    (old_glyphs, old_inks), (glyphs, inks) = before, after
    output: list[str] = []
    column = cursor = 0
    for x in compress(count(), map(or_, map(ne, glyphs, old_glyphs), map(ne, inks, old_inks))):
        glyph, ink = glyphs[x], ord(inks[x])
        # A space shows only its background, and the right half of a wide character comes with its left.
        blank = glyph == " "
        if not glyph or (blank and old_glyphs[x] == " " and not (ink ^ ord(old_inks[x])) & BACKGROUND):
            continue
        if not output:
            column = x
        elif (gap := x - cursor) and pen is not None:
            output.append(_bridge(glyphs[cursor:x], inks[cursor:x], pen) if gap <= _SHORT_GAP else f"\x1b[{gap}C")
        if pen is None or (ink != pen and (not blank or (ink ^ pen) & BACKGROUND)):
            ink = _ink_for_a_space(after, x, pen) if blank else ink
            output.append(switch(pen, ink, depth))
            pen = ink
        output.append(glyph)
        cursor = x + 1 if blank or x + 1 == len(glyphs) or glyphs[x + 1] else x + 2
    return (column, "".join(output), pen) if output and pen is not None else None


def _bridge(glyphs: tuple[str, ...], inks: str, pen: Ink) -> str:
    """Gets the cursor past a few cells that haven't changed."""
    same = "".join(glyphs)
    masks = (BACKGROUND if glyph == " " else -1 for glyph in glyphs)
    if len(same.encode()) <= _SHORT_GAP and not any((ord(ink) ^ pen) & mask for ink, mask in zip(inks, masks, strict=True)):
        return same
    return f"\x1b[{len(glyphs)}C" if len(glyphs) > 1 else "\x1b[C"


def _ink_for_a_space(row: Row, x: int, pen: Ink | None) -> Ink:
    """Any foreground will do, so it takes that of the next words on its background, or else keeps the one it has."""
    glyphs, inks = row
    ground = ord(inks[x]) & BACKGROUND
    for glyph, ink in zip(glyphs[x:], map(ord, inks[x:]), strict=True):
        if ink & BACKGROUND != ground:
            break
        if glyph != " ":
            return ink
    return (pen or 0) & ~BACKGROUND | ground
