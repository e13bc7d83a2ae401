"""The questions before leaving a table, or quitting, in the middle of a round."""

from collections.abc import Callable
from functools import partial

from server.lobby.views import LobbyView
from server.table.views import View
from tui.dialogs.menu import Confirm
from tui.widgets.entries import Entry

_MID_ROUND = "You are in the middle of a round."


def in_a_round(view: View | LobbyView) -> bool:
    """Whether going now would cost anything. A tutorial's round costs nothing."""
    seat = view.your_seat if isinstance(view, View) and not view.settings.tutorial else None
    return bool(seat and seat.status in ("playing", "out"))


class ConfirmLeave(Confirm):
    def __init__(self, leave: Callable[[], object]) -> None:
        text = f"{_MID_ROUND} A bot will play your cards."
        super().__init__("Leave the table?", text, "No, stay", "Yes, give up my seat", leave)


class ConfirmQuit(Confirm):
    def __init__(self, view: View, quit: Callable[[bool], None]) -> None:
        """`quit` is told whether to keep a table that would otherwise close."""
        outcome, others = "A bot will play your cards, and your seat is kept for two deals.", []
        # What is promised here is kept even if the others leave while the question is open.
        self.keeps_seat = sum(not seat.bot and not seat.left for seat in view.seats) > 1
        if not self.keeps_seat:
            outcome = "The table will close."
            others.append(Entry("k", "Quit, but keep this game", partial(quit, True)))
        yes = partial(quit, self.keeps_seat)
        super().__init__("Quit?", f"{_MID_ROUND} {outcome}", "No, stay", "Yes, quit", yes, *others)
