"""The questions before leaving a table or quitting in the middle of a round."""

from __future__ import annotations

from typing import TYPE_CHECKING

from server.lobby.views import LobbyView
from server.table.views import View
from tui.dialogs import Choice, Confirm
from tui.drawing.canvas import Tap

if TYPE_CHECKING:
    from tui.app import PresidentsApp

_MID_ROUND = "You are in the middle of a round."
_STAY: Choice = ("No, stay", lambda: None)


def _in_a_round(view: View | LobbyView) -> bool:
    seat = view.your_seat if isinstance(view, View) and not view.settings.tutorial else None
    return bool(seat and seat.status in ("playing", "out"))


def ask_to_leave(app: PresidentsApp, leave: Tap) -> None:
    if _in_a_round(app.client.view()):
        text = f"{_MID_ROUND} A bot will play your cards."
        app.push_screen(Confirm("Leave the table?", [_STAY, ("Yes, give up my seat", leave)], text))
    else:
        leave()


def ask_to_quit(app: PresidentsApp) -> None:
    def quit_for_now() -> None:
        app.keep_seat = True
        app.exit()

    view = app.client.view()
    if not isinstance(view, View) or not _in_a_round(view):
        app.exit()
        return
    choices: list[Choice] = [_STAY, ("Yes, quit", app.exit)]
    outcome = "A bot will play your cards, and your seat is kept for two deals."
    if sum(not seat.bot for seat in view.seats) == 1:
        outcome = "The table will close."
        choices.append(("Quit, but keep this game for later", quit_for_now))
    app.push_screen(Confirm("Quit?", choices, f"{_MID_ROUND} {outcome}"))
