"""A grid of cells to paint on. Anything outside it is clipped, so no size can make a painter fail."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from operator import itemgetter

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text
from textual.geometry import Region

from tui.drawing.look import BACKGROUND, BOLD, FOREGROUND_SHIFT, Colour, Depth, Ink, switch

Tap = Callable[[], object]
# Repainting this many unchanged cells is cheaper than moving the cursor past them.
_WORTH_A_JUMP = 6
_MEASURER = Console(width=1000)


@lru_cache(maxsize=8192)
def cells(text: str) -> tuple[str, ...]:
    """One entry for each column. A wide character is followed by an empty one, and marks join their letter."""
    result: list[str] = []
    for character in text:
        if width := cell_len(character):
            result += [character, ""][:width]
        elif result:
            result[-1 if result[-1] else -2] += character
    return tuple(result)


def width_of(text: str) -> int:
    return len(text) if text.isascii() else len(cells(text))


def clipped(text: str, width: int) -> str:
    if width_of(text) <= width:
        return text
    if width < 1:
        return ""
    whole = cells(text)
    return "".join(whole[: width - 1 if whole[width - 1] else width - 2]) + "…"


@lru_cache(maxsize=4096)
def wrapped(text: str, width: int) -> tuple[str, ...]:
    if width_of(text) <= width:
        return (text,)
    return tuple(line.plain.rstrip() for line in Text(text).wrap(_MEASURER, max(2, width)))


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.area = Region(0, 0, width, height)
        self.glyphs = [[" "] * width for _ in range(height)]
        self.inks: list[list[Ink]] = [[Colour.NIGHT.value] * width for _ in range(height)]
        self._taps: list[tuple[Region, Tap]] = []

    def fill(self, region: Region, on: Colour) -> None:
        x, y, width, height = region
        left, right = max(0, x), min(self.width, x + width)
        if right > left:
            blanks, inks = [" "] * (right - left), [int(on)] * (right - left)
            for row in range(max(0, y), min(self.height, y + height)):
                self._paste(left, row, blanks, inks)

    def put(
        self, x: int, y: int, text: str, colour: Colour = Colour.TEXT, on: Colour | None = None, bold: bool = False
    ) -> int:
        """Write on one line, over the background already there unless `on` is given. Returns the next column."""
        glyphs: Sequence[str] = text if text.isascii() else cells(text)
        end = x + len(glyphs)
        if x < 0 or end > self.width:
            glyphs, x = glyphs[max(0, -x) : max(0, self.width - x)], max(0, x)
            glyphs = _mended(glyphs)
        if glyphs and 0 <= y < self.height:
            background = self.inks[y][x] & BACKGROUND if on is None else on
            self._paste(x, y, glyphs, [background | colour << FOREGROUND_SHIFT | bold * BOLD] * len(glyphs))
        return end

    def centre(
        self,
        region: Region,
        y: int,
        text: str,
        colour: Colour = Colour.TEXT,
        on: Colour | None = None,
        bold: bool = False,
    ) -> None:
        text = clipped(text, region.width)
        self.put(region.x + (region.width - width_of(text)) // 2, y, text, colour, on, bold)

    def frame(self, region: Region, colour: Colour, on: Colour | None = None, lines: str = "╭─╮│╰╯") -> None:
        x, y, width, height = region
        top_left, across, top_right, down, bottom_left, bottom_right = tuple(lines)
        self.put(x, y, top_left + across * (width - 2) + top_right, colour, on)
        for row in range(y + 1, y + height - 1):
            self.put(x, row, down + " " * (width - 2) + down, colour, on)
        self.put(x, y + height - 1, bottom_left + across * (width - 2) + bottom_right, colour, on)

    def on_tap(self, region: Region, tap: Tap) -> None:
        self._taps.append((region, tap))

    def tap_at(self, x: int, y: int) -> Tap | None:
        return next((tap for region, tap in reversed(self._taps) if region.contains(x, y)), None)

    def runs(self, y: int, start: int = 0, end: int | None = None) -> Iterator[tuple[Ink, str]]:
        for ink, run in groupby(zip(self.inks[y][start:end], self.glyphs[y][start:end], strict=True), itemgetter(0)):
            yield ink, "".join([glyph for _, glyph in run])

    def changes_since(self, before: "Canvas", depth: Depth) -> str:
        """What to send to a terminal that shows `before`, which is of the same size."""
        output: list[str] = []
        current: Ink | None = None
        for y in range(self.height):
            if self.glyphs[y] == before.glyphs[y] and self.inks[y] == before.inks[y]:
                continue
            for start, end in self._changed_spans(before, y):
                output.append(f"\x1b[{y + 1};{start + 1}H")
                for ink, text in self.runs(y, start, end):
                    output += (switch(current, ink, depth), text)
                    current = ink
        return "".join(output) + "\x1b[0m" if output else ""

    def _changed_spans(self, before: "Canvas", y: int) -> list[list[int]]:
        spans: list[list[int]] = []
        glyphs = self.glyphs[y]
        row = zip(glyphs, before.glyphs[y], self.inks[y], before.inks[y], strict=True)
        for x, (glyph, old_glyph, ink, old_ink) in enumerate(row):
            # A space shows only its background.
            if glyph == old_glyph and (ink == old_ink or (glyph == " " and not (ink ^ old_ink) & BACKGROUND)):
                continue
            if spans and x - spans[-1][1] <= _WORTH_A_JUMP:
                spans[-1][1] = x + 1
            else:
                spans.append([x if glyph else x - 1, x + 1])
        return spans

    def _paste(self, x: int, y: int, glyphs: Sequence[str], inks: list[Ink]) -> None:
        row, end = self.glyphs[y], x + len(glyphs)
        # Covering half of a wide character blanks the other half.
        if not row[x]:
            row[x - 1] = " "
        if end < self.width and not row[end]:
            row[end] = " "
        row[x:end] = glyphs
        self.inks[y][x:end] = inks


def _mended(glyphs: Sequence[str]) -> list[str]:
    """Blank a wide character that the edge of the canvas cut in two."""
    mended = list(glyphs)
    if mended and not mended[0]:
        mended[0] = " "
    if mended and cell_len(mended[-1]) > 1:
        mended[-1] = " "
    return mended
