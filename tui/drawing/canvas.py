"""A grid of cells to paint on. Anything outside it is clipped, so no size can make a painter fail."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from weakref import WeakValueDictionary

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text
from textual.geometry import Region

from tui.drawing.look import BACKGROUND, BOLD, FOREGROUND_SHIFT, Colour, Ink

Tap = Callable[[], object]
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


@dataclass
class Patch:
    key: Hashable
    rows: list[tuple[list[str], list[Ink]]]


Memory = dict[Region, Patch]
# Shared between viewers, for as long as one of them shows it. Only the same key finds a patch, so a hand is safe.
_PATCHES: WeakValueDictionary[tuple[Region, Hashable], Patch] = WeakValueDictionary()
_BLANK = int(Colour.NIGHT)


class Canvas:
    def __init__(self, width: int, height: int, memory: Memory | None = None) -> None:
        self._memory = memory
        self._shared: set[int] = set()
        self.remembered: Memory = {}
        self.width, self.height = width, height
        self.area = Region(0, 0, width, height)
        self.glyphs = [[" "] * width for _ in range(height)]
        self.inks: list[list[Ink]] = [[_BLANK] * width for _ in range(height)]
        self._taps: list[tuple[Region, Tap]] = []

    def fill(self, region: Region, on: Colour) -> None:
        x, y, width, height = region
        left, right = max(0, x), min(self.width, x + width)
        if right > left:
            blanks, inks = [" "] * (right - left), [int(on)] * (right - left)
            for row in range(max(0, y), min(self.height, y + height)):
                if right - left == self.width:
                    self.glyphs[row], self.inks[row] = blanks.copy(), inks.copy()
                else:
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

    def frame(self, region: Region, colour: Colour, on: Colour | None = None) -> None:
        x, y, width, height = region
        across, side = "─" * (width - 2), "│" + " " * (width - 2) + "│"
        self.put(x, y, f"╭{across}╮", colour, on)
        for row in range(y + 1, y + height - 1):
            self.put(x, row, side, colour, on)
        self.put(x, y + height - 1, f"╰{across}╯", colour, on)

    def on_tap(self, region: Region, tap: Tap) -> None:
        self._taps.append((region, tap))

    def tap_at(self, x: int, y: int) -> Tap | None:
        return next((tap for region, tap in reversed(self._taps) if region.contains(x, y)), None)

    def runs(self, y: int) -> Iterator[tuple[Ink, str]]:
        for ink, run in groupby(zip(self.inks[y], self.glyphs[y], strict=True), itemgetter(0)):
            yield ink, "".join([glyph for _, glyph in run])

    def copy(self) -> "Canvas":
        """Rows are shared until the copy paints on them."""
        twin = Canvas(0, 0)
        twin.width, twin.height, twin.area = self.width, self.height, self.area
        twin.glyphs, twin.inks, twin._shared = self.glyphs.copy(), self.inks.copy(), set(range(self.height))
        return twin

    def reuse(self, region: Region, key: Hashable, paint: Callable[[], None]) -> None:
        """Paint a region, or copy it from the last frame or another viewer's, if it was painted there with this key.

        The key must hold everything that decides how the region looks, and `paint` must stay inside it.
        """
        if self._memory is None:
            paint()
            return
        x, y, width, height = region
        patch = self._memory.get(region)
        if patch is None or patch.key != key:
            patch = _PATCHES.get((region, key))
        if patch is None:
            paint()
            rows = zip(self.glyphs[y : y + height], self.inks[y : y + height], strict=True)
            patch = _PATCHES[region, key] = Patch(
                key, [(glyphs[x : x + width], inks[x : x + width]) for glyphs, inks in rows]
            )
        else:
            for row, (glyphs, inks) in enumerate(patch.rows, y):
                self.glyphs[row][x : x + width] = glyphs
                self.inks[row][x : x + width] = inks
        self.remembered[region] = patch

    def _paste(self, x: int, y: int, glyphs: Sequence[str], inks: list[Ink]) -> None:
        if y in self._shared:
            self._shared.remove(y)
            self.glyphs[y], self.inks[y] = self.glyphs[y].copy(), self.inks[y].copy()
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
