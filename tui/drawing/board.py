"""What the terminal shows of a scene, and when that goes out of date."""

import asyncio
from collections.abc import Callable, Sequence
from math import ceil, inf

from textual.geometry import Region

from tui.drawing.canvas import Canvas, Tap
from tui.drawing.changes import changes
from tui.drawing.look import Depth
from tui.drawing.tiles import Frame, Tile, coated, laid_out

Tiler = Callable[[Region], Sequence[Tile]]
# Ticks keep to this, in seconds, so that one waking of the process serves a whole table.
_BEAT = 0.02


class Board:
    """There are two coats: the position, and over it whatever passes with time. A tick repaints only the second."""

    def __init__(self, tiles: Tiler, top_coat: Tiler, now: Callable[[], float], on_tick: Callable[[], None]) -> None:
        self.area = Region()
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
        """What to send to bring the terminal up to date."""
        before = self.frame
        if moved or not before or self._under_until <= self._now():
            self.until = inf
            self._under = laid_out(self._tiles(self.area))
            self._under_until = self.until
        self.until = self._under_until
        self.frame = coated(self._under, self._top_coat(self.area))
        self._set_alarm(self.until)
        return changes(before, self.frame, self.depth)

    def forget(self) -> None:
        """The terminal no longer shows this frame, so the next changes are the whole of it."""
        self.frame = []
        self._set_alarm(inf)

    def painted_afresh(self, width: int, height: int) -> Canvas:
        """With nothing reused, every painter runs, and so marks what can be tapped."""
        canvas = Canvas(Region(0, 0, width, height))
        canvas.taps = []
        for tile in (*self._tiles(canvas.area), *self._top_coat(canvas.area)):
            tile.paint(canvas)
        return canvas

    def tap_at(self, x: int, y: int) -> Tap | None:
        taps = self.painted_afresh(*self.area.size).taps
        return next((tap for region, tap in reversed(taps or ()) if region.contains(x, y)), None)

    def _set_alarm(self, when: float) -> None:
        if self._alarm:
            self._alarm.cancel()
        if when < inf:
            wait = ceil(when / _BEAT) * _BEAT - self._now()
            self._alarm = asyncio.get_running_loop().call_later(wait, self._on_tick)
