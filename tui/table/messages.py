"""The passing messages that take the place of the prompt's second line."""

from server.game.cards import Cards
from server.table.views import View
from tui.drawing.canvas import clipped, width_of
from tui.drawing.look import Colour
from tui.table.show.instant import Instant

_NONE = ("", 0.0)


class Messages:
    def __init__(self) -> None:
        # Each of these is some words, and when they go.
        self._notice = self._news = self._overheard = _NONE
        self._notice_ground = Colour.ALERT
        self._refused_in_turn: bool | None = None
        # A hint's advice, with the position and the cards that it was for.
        self._hint: tuple[int, Cards, str] | None = None

    def notify(self, text: str, until: float, ground: Colour = Colour.ALERT) -> None:
        self._notice, self._notice_ground = (text, until), ground
        self._refused_in_turn = None

    def refuse(self, text: str, until: float, in_turn: bool) -> None:
        """The reason goes when the turn comes or goes, since it may no longer be true."""
        self.notify(text, until)
        self._refused_in_turn = in_turn

    def announce(self, text: str, until: float) -> None:
        self._news = (text, until)

    def overhear(self, talk: str, until: float) -> None:
        self._overheard = (talk, until)

    def advise(self, view: View, chosen: Cards, advice: str) -> None:
        self._hint = (view.version, chosen, advice)

    def dismiss(self) -> None:
        self._notice = self._news = self._overheard = _NONE

    def at(
        self, instant: Instant, view: View, chosen: Cards, width: int, log_holds: float
    ) -> tuple[str, Colour] | None:
        """The most pressing, and its background. Talk is repeated here if it is longer than the log holds."""
        if self._refused_in_turn in (None, view.your_turn) and instant.is_before(self._notice[1]):
            return self._notice[0], self._notice_ground
        if self._hint and self._hint[:2] == (view.version, chosen):
            return self._hint[2], Colour.BACK
        if not view.your_turn and instant.is_before(self._news[1]):
            return self._news[0], Colour.BACK
        if width_of(self._overheard[0]) > log_holds and instant.is_before(self._overheard[1]):
            return clipped(self._overheard[0], width), Colour.BACK
        return None
