"""The escape codes that turn one frame into another."""

from functools import lru_cache
from itertools import compress, count, pairwise
from operator import attrgetter, ne, or_

from msgspec import Struct
from textual.geometry import Region

from tui.drawing.canvas import Canvas, Row
from tui.drawing.look import BACKGROUND, Depth, Ink, switch
from tui.drawing.tiles import Frame, flattened

# Up to this many bytes of unchanged cells are cheaper to write again than to jump.
_SHORT_GAP = 4


class _Stroke(Struct, frozen=True):
    """What to write once the terminal has the first ink. It leaves it with the last."""

    first_ink: Ink
    text: str
    last_ink: Ink


def changes(before: Frame, after: Frame, depth: Depth) -> str:
    """For a terminal that shows `before`, which is of the same size, or empty if nobody knows what it shows."""
    before = before or [_unknown(after[0].area)]
    pairs = [(old, new) for old, new in zip(before, after, strict=False) if old is not new]
    if len(before) != len(after) or before[0] is not after[0] or any(old.area != new.area for old, new in pairs):
        whole = _over_canvas(flattened(before), flattened(after), depth)
    else:
        whole = _joined([stroke for old, new in pairs if (stroke := _over_tile(old, new, depth))], depth)
    return f"{switch(None, whole.first_ink, depth)}{whole.text}\x1b[0m" if whole else ""


def _unknown(area: Region) -> Canvas:
    """Differs from any other canvas in every cell."""
    return Canvas(area, [(("\0",) * area.width, "\0" * area.width)] * area.height)


def _joined(strokes: list[_Stroke], depth: Depth) -> _Stroke | None:
    if not strokes:
        return None
    # Any order gives the same picture, and this one changes ink less often.
    strokes.sort(key=attrgetter("first_ink"))
    rest = [switch(last.last_ink, stroke.first_ink, depth) + stroke.text for last, stroke in pairwise(strokes)]
    return _Stroke(strokes[0].first_ink, strokes[0].text + "".join(rest), strokes[-1].last_ink)


def _over_canvas(before: Canvas, after: Canvas, depth: Depth) -> _Stroke | None:
    strokes = []
    for line, old_row, row in zip(count(after.y + 1), before.rows, after.rows):
        if row != old_row and (change := _over_row(old_row, row, depth)):
            column, stroke = change
            placed = f"\x1b[{line};{after.x + column + 1}H{stroke.text}"
            strokes.append(_Stroke(stroke.first_ink, placed, stroke.last_ink))
    return _joined(strokes, depth)


# A table's viewers come one after another, and most of their tiles are the same objects.
_over_tile = lru_cache(maxsize=128)(_over_canvas)


# Rows recur where canvases don't: the log makes the same changes a line higher at each move.
@lru_cache(maxsize=2048)
def _over_row(before: Row, after: Row, depth: Depth) -> tuple[int, _Stroke] | None:
    """With the column where it starts."""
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
    return (column, _Stroke(first_ink, "".join(output), pen)) if output else None
