"""The escape codes that turn one canvas into another."""

from itertools import compress, count
from operator import ne, or_

from tui.drawing.canvas import Canvas
from tui.drawing.look import BACKGROUND, Depth, switch

# Up to this many unchanged spaces are cheaper to write again than to jump.
_SHORT_GAP = 4
_UNKNOWN = -1


def changes(before: Canvas, after: Canvas, depth: Depth) -> str:
    """For a terminal that shows `before`, which is of the same size."""
    output: list[str] = []
    write, pen = output.append, _UNKNOWN
    for y, (glyphs, inks, old_glyphs, old_inks) in enumerate(
        zip(after.glyphs, after.inks, before.glyphs, before.inks, strict=True)
    ):
        if glyphs is old_glyphs or (glyphs == old_glyphs and inks == old_inks):
            continue
        cursor = _UNKNOWN
        for x in compress(count(), map(or_, map(ne, glyphs, old_glyphs), map(ne, inks, old_inks))):
            glyph, ink = glyphs[x], inks[x]
            # A space shows only its background, and the right half of a wide character comes with its left.
            blank = glyph == " "
            if not glyph or (blank and old_glyphs[x] == " " and not (ink ^ old_inks[x]) & BACKGROUND):
                continue
            if x != cursor:
                gap = x - cursor
                if cursor == _UNKNOWN:
                    write(f"\x1b[{y + 1};{x + 1}H")
                elif gap <= _SHORT_GAP and glyphs[cursor:x] == [" "] * gap and inks[cursor:x] == [pen] * gap:
                    write(" " * gap)
                else:
                    write(f"\x1b[{gap}C")
            if ink != pen and (not blank or pen == _UNKNOWN or (ink ^ pen) & BACKGROUND):
                write(switch(None if pen == _UNKNOWN else pen, ink, depth))
                pen = ink
            write(glyph)
            cursor = x + 1 if blank or x + 1 == after.width or glyphs[x + 1] else x + 2
    return "".join(output) + "\x1b[0m" if output else ""
