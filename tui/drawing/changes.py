"""The escape codes that turn one canvas into another."""

import re
from functools import lru_cache
from itertools import count
from operator import ne, or_

from textual.geometry import Offset, Size

from tui.drawing.canvas import Canvas, Row
from tui.drawing.look import BACKGROUND, NO_FOREGROUND, Depth, Ink, switch

_CHANGED = re.compile(rb"\x01+")
_ONE_INK = re.compile(r"(.)\1*", re.DOTALL)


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
    differs = bytes(map(or_, map(ne, glyphs, old_glyphs), map(ne, inks, old_inks)))
    output: list[str] = []
    column = cursor = 0
    for span in _CHANGED.finditer(differs):
        for run in _ONE_INK.finditer(inks, *span.span()):
            (start, end), ink = run.span(), ord(run[1])
            text = "".join(glyphs[start:end])
            if not text or (text.isspace() and _is_blank(before, start, end, ink & BACKGROUND)):
                continue
            if not output:
                column = start
            elif start > cursor:
                output.append(f"\x1b[{start - cursor}C")
            if text.isspace():
                # A space shows only its background.
                ink = (NO_FOREGROUND if pen is None else pen & ~BACKGROUND) | ink & BACKGROUND
            output.append(text if ink == pen else switch(pen, ink, depth) + text)
            # The right half of a wide character comes with its left.
            pen, cursor = ink, end + (end < len(glyphs) and not glyphs[end])
    return (column, "".join(output), pen) if output and pen is not None else None


def _is_blank(row: Row, start: int, end: int, ground: int) -> bool:
    glyphs, inks = row
    return set(glyphs[start:end]) == {" "} and all(ord(ink) & BACKGROUND == ground for ink in set(inks[start:end]))
