"""The Line API widget that fills the screen and shows a canvas."""

import asyncio
from collections.abc import Callable
from math import inf

from rich.segment import Segment
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from tui.drawing.canvas import Canvas, Memory, Tap
from tui.drawing.changes import changes
from tui.drawing.look import Depth, style

Painter = Callable[[Canvas], None]


class Board(Widget):
    """Textual draws it whole after a resize or a dialog. Otherwise `changes` gives just the cells that differ.

    There are two coats: the position, and over it whatever passes with time. A tick repaints only the second.
    """

    ALLOW_SELECT = False

    def __init__(
        self, paint: Painter, paint_over: Painter, now: Callable[[], float], on_tick: Callable[[], None]
    ) -> None:
        super().__init__()
        self.depth: Depth = "256"
        self.canvas = self._under = Canvas(0, 0)
        self._paint, self._paint_over, self._now, self._on_tick = paint, paint_over, now, on_tick
        self._memory: Memory = {}
        # When each coat goes out of date by itself.
        self._under_until = self.until = inf
        self._alarm: asyncio.TimerHandle | None = None

    def lasts(self, until: float) -> bool:
        """For painters: whether that time is still to come. If so, there is a tick when it does."""
        if until <= self._now():
            return False
        self.until = min(until, self.until)
        return True

    def changes(self, *, moved: bool) -> str:
        before = self.canvas
        if not before.width:
            self.refresh()
            return ""
        self._repaint(before.width, before.height, moved or self._under_until <= self._now())
        return changes(before, self.canvas, self.depth)

    def forget(self) -> None:
        """The terminal no longer shows this canvas, so paint afresh when Textual next asks."""
        self.canvas = Canvas(0, 0)
        self.on_unmount()

    def painted_afresh(self, width: int, height: int) -> Canvas:
        """With nothing remembered, every painter runs, and so marks what can be tapped."""
        canvas = Canvas(width, height)
        self._paint(canvas)
        self._paint_over(canvas)
        return canvas

    def tap_at(self, x: int, y: int) -> Tap | None:
        return self.painted_afresh(self.canvas.width, self.canvas.height).tap_at(x, y)

    def _repaint(self, width: int, height: int, both_coats: bool) -> None:
        if both_coats:
            self.until = inf
            self._under = Canvas(width, height, self._memory)
            self._paint(self._under)
            self._memory, self._under_until = self._under.remembered, self.until
        self.until = self._under_until
        self.canvas = self._under.copy()
        self._paint_over(self.canvas)
        self.on_unmount()
        if self.until < inf:
            self._alarm = asyncio.get_running_loop().call_later(self.until - self._now(), self._on_tick)

    def on_unmount(self) -> None:
        if self._alarm:
            self._alarm.cancel()

    def render_line(self, y: int) -> Strip:
        if y >= self.canvas.height:
            return Strip.blank(self.canvas.width)
        return Strip([Segment(text, style(ink, self.depth)) for ink, text in self.canvas.runs(y)], self.canvas.width)

    def render_lines(self, crop: Region) -> list[Strip]:
        if self.size != self.canvas.area.size:
            self._repaint(*self.size, both_coats=True)
        # Past Textual's line cache, which wouldn't know of cells that were sent as changes.
        return [self.render_line(y).crop(crop.x, crop.right) for y in crop.line_range]
