"""Follows the link that a browser came by, such as `/join/TUBA`."""

from collections.abc import Callable

from server.game.refusal import Refused
from server.lobby.commands import Join, Leave, Rejoin
from server.table.commands import Command
from server.table.views import View
from tui.dialogs.menu import Confirm, Menu
from tui.screens.base import ClientScreen
from tui.widgets.entries import Entry

_SECONDS_FOR_A_REFUSAL = 10


def follow_link(screen: ClientScreen, link: Command) -> None:
    view = screen.client.view()
    here = view.table if isinstance(view, View) else ""
    # Scanning the code again is how many people come back, or ask for a seat that they have lost.
    if (here and (not screen.client.seated or link == Join(here.lower()))) or not _wants_the_seat(screen, link):
        return
    there = f"join {link.table.upper()}" if isinstance(link, Join) else "start a new game"
    text = f"You still have a seat at table {here}. Give it up, and {there}?"

    def go() -> bool:
        # The other table may have filled up while the question was open.
        return _wants_the_seat(screen, link) and screen.send(Leave()) and screen.send(link)

    screen.app.push_screen(Confirm("Change tables?", text, f"No, stay at {here}", f"Yes, {there}", go))


def offer_to_move(screen: ClientScreen, link: Rejoin, answered: Callable[[], None]) -> None:
    """It waits for a tap, so that a preview of the link doesn't spend its token."""

    def move() -> None:
        answered()
        screen.send(link)

    entries = [Entry("y", "Yes, play here", move), Entry("n", "No, leave it where it is", answered)]
    screen.app.push_screen(Menu("Move here?", entries, "This brings your seat and your cards to this device."))


def _wants_the_seat(screen: ClientScreen, link: Command) -> bool:
    """Sends the link. True if all that stands in its way is the seat that the player has now."""
    try:
        screen.client.send(link)
    except Refused as refusal:
        if refusal.code == "already_seated":
            return True
        screen.tell(refusal.reason, _SECONDS_FOR_A_REFUSAL)
    return False
