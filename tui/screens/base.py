"""What the screens for the presenter's places have in common: their base, their notice and the game's name."""

import re

from textual.content import Content
from textual.screen import Screen
from textual.widgets import Static

from server.game.cards import parse_cards
from server.present.presenter import Presenter
from server.words.lobby import MOTTO
from tui.drawing.canvas import Canvas
from tui.drawing.cards import MEDIUM, draw_fan
from tui.drawing.look import Colour, Look
from tui.drawing.picture import picture
from tui.runtime.terminal_app import TerminalApp

_LETTERS = (
    "█▀▄ █▀▄ █▀▀ ▄▀▀ █ █▀▄ █▀▀ █▄ █ ▀█▀ ▄▀▀",
    "█▀  █▀▄ █▀▀  ▀▄ █ █ █ █▀▀ █ ▀█  █   ▀▄",
    "▀   ▀ ▀ ▀▀▀ ▀▀  ▀ ▀▀  ▀▀▀ ▀  ▀  ▀  ▀▀ ",
)
_LEFT, _RIGHT = parse_cards("3c 7d Js"), parse_cards("Kh As 2d")
_HEIGHT = len(_LETTERS) + 1


class PlaceScreen(Screen[None], inherit_bindings=False):
    app: TerminalApp

    def __init__(self, presenter: Presenter) -> None:
        super().__init__(classes=" ".join(self.app.size_classes))
        self.presenter, self.place = presenter, presenter.place

    def show(self) -> None:
        """The app calls this after each key, and with each new view."""
        self.query_one(NoticeLine).show(self.presenter.notice, self.presenter.is_good_news)

    def complain(self, text: str) -> None:
        self.presenter.viewer.refuse(text)


class NoticeLine(Static):
    """Away from a table, this has whatever the viewer has just been told."""

    def __init__(self) -> None:
        super().__init__(id="notice")

    def show(self, text: str, is_good: bool) -> None:
        if text != str(self.content):
            self.update(Content(text))
            self.set_class(bool(text), "-shown")
            self.set_class(is_good, "-good")


@picture
def masthead(canvas: Canvas, look: Look) -> None:
    area, top = canvas.area, (canvas.height - _HEIGHT + 1) // 2
    canvas.fill(area, Colour.FELT)
    if canvas.height < _HEIGHT or canvas.width < len(_LETTERS[0]) or look.ascii:
        canvas.centre(area, max(0, top + 1), "P R E S I D E N T S", Colour.GOLD, bold=True)
    else:
        for y, letters in enumerate(_LETTERS, top):
            canvas.centre(area, y, letters, Colour.GOLD)
    if canvas.height >= _HEIGHT:
        rows = [MOTTO] if len(MOTTO) <= canvas.width else re.split(r"(?<=\.) ", MOTTO)
        for y, row in enumerate(rows, top + _HEIGHT - len(rows)):
            canvas.centre(area, y, row, Colour.MOSS)
        if canvas.width >= 76:
            draw_fan(canvas, canvas.width // 2 - 36, top, _LEFT, MEDIUM, look)
            draw_fan(canvas, canvas.width // 2 + 24, top, _RIGHT, MEDIUM, look)
