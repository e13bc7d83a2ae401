"""Follows the link that a browser came by, such as `/join/TUBA`."""

from server.game.refusal import Refused
from server.lobby.commands import Join, Leave
from server.table.commands import Command
from server.table.views import View
from tui.dialogs.menu import Confirm
from tui.screens.base import ClientScreen

_SECONDS_FOR_A_REFUSAL = 10


def follow_link(screen: ClientScreen, link: Command) -> None:
    view = screen.client.view()
    here = view.table if isinstance(view, View) else ""
    # Scanning the code again is how many people come back, or ask for a seat that they have lost.
    if here and (not screen.client.seated or link == Join(here.lower())):
        return
    try:
        screen.client.send(link)
    except Refused as refusal:
        if refusal.code != "already_seated":
            screen.tell(refusal.reason, _SECONDS_FOR_A_REFUSAL)
            return
        there = f"join {link.table.upper()}" if isinstance(link, Join) else "start a new game"
        text = f"You still have a seat at table {here}. Give it up, and {there}?"

        def go() -> bool:
            return screen.send(Leave()) and screen.send(link)

        screen.app.push_screen(Confirm("Change tables?", text, f"No, stay at {here}", f"Yes, {there}", go))
