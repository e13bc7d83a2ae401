"""The Line API widget that fills the screen and shows a scene's tiles."""

import asyncio
from collections.abc import Callable, Sequence
from itertools import groupby
from math import ceil, inf
from operator import itemgetter

from rich.segment import Segment
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from tui.drawing.canvas import Canvas, Row, Tap
from tui.drawing.changes import changes
from tui.drawing.look import Depth, style
from tui.drawing.tiles import Frame, Tile, coated, flattened, laid_out

Tiler = Callable[[Region], Sequence[Tile]]
# Ticks keep to this, in seconds, so that one waking of the process serves a whole table.
_BEAT = 0.02


class Board(Widget):
    """Textual draws it whole after a resize or a dialog. Otherwise `changes` gives just the cells that differ.

    There are two coats: the position, and over it whatever passes with time. A tick repaints only the second.
    """

    ALLOW_SELECT = False

    def __init__(self, tiles: Tiler, top_coat: Tiler, now: Callable[[], float], on_tick: Callable[[], None]) -> None:
        super().__init__()
        self.depth: Depth = "256"
        # What the terminal shows, or nothing if that isn't known.
        self.frame: Frame = []
        self._under: Frame = []
        self._tiles, self._top_coat, self._now, self._on_tick = tiles, top_coat, now, on_tick
        # When each coat goes out of date by itself.
        self._under_until = self.until = inf
        self._alarm: asyncio.TimerHandle | None = None

    def lasts(self, until: float) -> bool:
        """For scenes: whether that time is still to come. If so, there is a tick when it does."""
        if until <= self._now():
            return False
        self.until = min(until, self.until)
        return True

    def changes(self, *, moved: bool) -> str:
        before = self.frame
        if not before:
            self.refresh()
            return ""
        self._repaint(before[0].area, moved or self._under_until <= self._now())
        return changes(before, self.frame, self.depth)

    def forget(self) -> None:
        """The terminal no longer shows this frame, so paint afresh when Textual next asks."""
        self.frame = []
        self.on_unmount()

    def painted_afresh(self, width: int, height: int) -> Canvas:
        """With nothing reused, every painter runs, and so marks what can be tapped."""
        canvas = Canvas(Region(0, 0, width, height))
        canvas.taps = []
        for tile in (*self._tiles(canvas.area), *self._top_coat(canvas.area)):
            tile.paint(canvas)
        return canvas

    def tap_at(self, x: int, y: int) -> Tap | None:
        taps = self.painted_afresh(*self.frame[0].area.size).taps if self.frame else None
        return next((tap for region, tap in reversed(taps or ()) if region.contains(x, y)), None)

    def _repaint(self, area: Region, both_coats: bool) -> None:
        if both_coats:
            self.until = inf
            self._under = laid_out(self._tiles(area))
            self._under_until = self.until
        self.until = self._under_until
        self.frame = coated(self._under, self._top_coat(area))
        self.on_unmount()
        if self.until < inf:
            due = ceil(self.until / _BEAT) * _BEAT
            self._alarm = asyncio.get_running_loop().call_later(due - self._now(), self._on_tick)

    def on_unmount(self) -> None:
        if self._alarm:
            self._alarm.cancel()

    def render_line(self, y: int) -> Strip:
        return self.render_lines(Region(0, y, self.size.width, 1))[0]

    def render_lines(self, crop: Region) -> list[Strip]:
        if not self.frame or self.size != self.frame[0].area.size:
            self._repaint(self.size.region, both_coats=True)
        # Past Textual's line cache, which wouldn't know of cells that were sent as changes.
        rows = flattened(self.frame).rows[crop.y : crop.bottom]
        strips = [_strip(row, self.depth).crop(crop.x, crop.right) for row in rows]
        return strips + [Strip.blank(crop.width)] * (crop.height - len(strips))


def _strip(row: Row, depth: Depth) -> Strip:
    glyphs, inks = row
    runs = groupby(zip(inks, glyphs, strict=True), itemgetter(0))
    return Strip([Segment("".join([each for _, each in run]), style(ord(ink), depth)) for ink, run in runs], len(inks))
