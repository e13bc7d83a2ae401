"""The first screen: confirm your name."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from textual.geometry import Region

from server.lobby.commands import ClaimSeat, Rename
from server.lobby.text import NAME_CELLS, likeness
from tui.dialogs import Confirm
from tui.drawing.canvas import Canvas, wrapped
from tui.drawing.look import Colour
from tui.drawing.tiles import Tile
from tui.lobby.banner import HEIGHT, paint_banner
from tui.scene import Control, Scene
from tui.typing_line import TypingLine

if TYPE_CHECKING:
    from tui.app import PresidentsApp


class WelcomeScene(Scene):
    def __init__(self, app: PresidentsApp) -> None:
        super().__init__(app)
        # Somebody whose phone died comes back under the same user name, which their own empty seat is holding.
        seat = self._empty_seat(app.client.user)
        name = seat.player if seat else app.client.player.name
        self.typing = self._line = TypingLine("›", self._rename, name, limit=2 * NAME_CELLS, suggested=True)

    def _rename(self, name: str) -> bool:
        if seat := self._empty_seat(name):
            choices = [("No, I'm somebody else", lambda: None), ("Yes, ask for my seat back", self.sender(seat))]
            text = f"{seat.player} lost their connection at table {seat.table}. Is that you?"
            self.app.push_screen(Confirm("Welcome back?", choices, text))
            return False
        return self.send(Rename(name))

    def _empty_seat(self, name: str) -> ClaimSeat | None:
        seats = (ClaimSeat(each, table.code) for table in self.app.client.lobby_view().tables for each in table.empty)
        return next((seat for seat in seats if likeness(seat.player) == likeness(name)), None)

    def controls(self) -> Iterator[Control]:
        return iter(())

    def press(self, key: str) -> None:
        super().press(key)
        self.typing = self._line

    def tiles(self, area: Region) -> list[Tile]:
        return [Tile(area, None, self._paint)]

    def _paint(self, canvas: Canvas) -> None:
        area = canvas.area
        canvas.fill(area, Colour.FELT)
        top = (area.height - 16) // 2
        paint_banner(canvas, Region(0, top, area.width, HEIGHT), self.app.look)
        canvas.centre(area, top + 7, "What should the table call you?", bold=True)
        box = Region((area.width - 32) // 2, top + 8, 32, 3)
        canvas.frame(box, Colour.GOLD, Colour.PLATE)
        self._line.paint(canvas, box.shrink((1, 1, 1, 1)))
        canvas.centre(area, top + 12, "  enter  That's me  ", Colour.BLACK, Colour.GOLD, bold=True)
        canvas.on_tap(Region(box.x, top + 11, box.width, 3), partial(self.press, "enter"))
        if notice := self.notice:
            for row, line in enumerate(wrapped(notice, area.width - 2)):
                canvas.centre(area, top + 14 + row, f" {line} ", on=Colour.ALERT, bold=True)
        else:
            canvas.centre(area, top + 14, "or type another name", Colour.MOSS)
