"""The questions before anything that would cost a player their hand, their title or their table."""

from collections.abc import Callable
from functools import partial

from server.table.settings import MINUTES_A_SEAT_WAITS
from server.table.views import View
from server.words.prompts import title_held
from tui.dialogs.menu import Confirm
from tui.widgets.entries import Entry

_MID_ROUND = "You are in the middle of a round."


def _in_a_round(view: View) -> bool:
    return bool(view.your_seat and view.your_seat.status in ("playing", "out"))


def _has_company(view: View) -> bool:
    return sum(not seat.bot and not seat.left for seat in view.seats) > 1


def cost_of_leaving(view: View) -> str:
    """Empty if it would cost nothing, as in a tutorial."""
    if view.you is None or view.settings.tutorial:
        return ""
    costs = [_MID_ROUND] if _in_a_round(view) else []
    if not _has_company(view):
        return " ".join([*costs, "The table will close."])
    if costs:
        costs.append("A bot will play your cards.")
    if title := title_held(view):
        costs.append(f"You will no longer be {title}.")
    if view.host == view.you:
        costs.append("Somebody else will be the table's host.")
    return " ".join(costs)


def asks_before_quitting(view: View) -> bool:
    """Once a game has started, quitting keeps a seat for as long as others play on."""
    if not cost_of_leaving(view):
        return False
    return _in_a_round(view) or _has_company(view) == (view.phase == "waiting")


class ConfirmLeave(Confirm):
    def __init__(self, view: View, leave: Callable[[], object], *others: Entry) -> None:
        super().__init__("Leave the table?", cost_of_leaving(view), "No, stay", "Yes, give up my seat", leave, *others)


class ConfirmQuit(Confirm):
    def __init__(self, view: View, quit: Callable[[bool], None]) -> None:
        """`quit` is told whether to keep a table that would otherwise close."""
        text, others = cost_of_leaving(view), []
        # What is promised here is kept even if the others leave while the question is open.
        self.keeps_seat = _has_company(view) and view.phase != "waiting"
        if self.keeps_seat:
            text = f"{_MID_ROUND} A bot will play your cards, and your seat is kept for {MINUTES_A_SEAT_WAITS} minutes."
        elif view.phase != "waiting":
            others.append(Entry("k", "Quit, but keep this game", partial(quit, True)))
        super().__init__("Quit?", text, "No, stay", "Yes, quit", partial(quit, self.keeps_seat), *others)
