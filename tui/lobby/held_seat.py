"""The choice for somebody whose seat is held by another connection. No card is shown until it is made."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from textual.geometry import Region

from server.lobby.commands import BeGuest, Resume, Watch
from server.lobby.views import HeldSeat
from tui.drawing.canvas import Canvas, wrapped
from tui.drawing.look import Colour
from tui.drawing.tiles import Tile
from tui.lobby.banner import HEIGHT, paint_banner
from tui.scene import Control, Scene

if TYPE_CHECKING:
    from tui.app import PresidentsApp


class HeldSeatScene(Scene):
    def __init__(self, app: PresidentsApp, name: str, seat: HeldSeat) -> None:
        super().__init__(app)
        self.seat = seat
        self._name = name
        self._cursor = 0
        self._choices = [
            (f"Continue as {name}", self.sender(Resume())),
            ("Play as somebody else", self.sender(BeGuest())),
            ("Just watch", self.sender(Watch(seat.table))),
        ]

    def _step(self, step: int) -> None:
        self._cursor = (self._cursor + step) % len(self._choices)

    def controls(self) -> Iterator[Control]:
        yield Control(("down", "tab"), partial(self._step, 1), "choose", cap="↑↓")
        yield Control(("up",), partial(self._step, -1))
        yield Control(("enter", "g"), self._choices[self._cursor][1], "go")
        for number, (_, run) in enumerate(self._choices, 1):
            yield Control((str(number),), run)
        yield Control(("q",), self.app.exit, "quit")

    def tiles(self, area: Region) -> list[Tile]:
        return [Tile(area, None, self._paint)]

    def _paint(self, canvas: Canvas) -> None:
        area, keys = canvas.area.split_horizontal(canvas.height - 1)
        canvas.fill(area, Colour.FELT)
        y = (area.height - 16) // 2
        paint_banner(canvas, Region(0, y, area.width, HEIGHT), self.app.look)
        where = ", open on another terminal" if self.seat.in_use else ""
        for row, line in enumerate(
            wrapped(f"{self._name} has a seat at table {self.seat.table}{where}.", area.width - 4)
        ):
            canvas.centre(area, y + 7 + row, line, bold=True)
        for index, (label, run) in enumerate(self._choices):
            line_at, here = Region((area.width - 32) // 2, y + 10 + 2 * index, 32, 1), index == self._cursor
            canvas.fill(line_at, Colour.GOLD if here else Colour.PLATE)
            canvas.put(
                line_at.x,
                line_at.y,
                f"{'▶' if here else ' '} {index + 1} {label}",
                Colour.BLACK if here else Colour.TEXT,
                bold=True,
            )
            canvas.on_tap(line_at, run)
        canvas.centre(area, area.bottom - 1, self.notice, on=Colour.ALERT, bold=True)
        self.paint_keys(canvas, keys)
