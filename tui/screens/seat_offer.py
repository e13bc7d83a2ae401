"""What somebody who comes back is offered: an empty seat, the table that gave theirs up, or a change of device."""

from server.lobby.commands import ClaimSeat, Join
from server.lobby.views import SeatLapsed
from server.table.commands import ThatsMe
from server.words.party import is_this_you
from tui.dialogs.menu import Confirm, Menu
from tui.screens.base import ClientScreen
from tui.widgets.entries import Entry


class SeatOffer(Confirm):
    def __init__(self, screen: ClientScreen, name: str) -> None:
        text = f"{name}'s seat is empty. Is it yours? A bot finishes any hand in play, and you play from the next deal."
        claim = screen.sender(ClaimSeat(name))
        super().__init__("Welcome back?", text, "No, I'm somebody else", "Yes, get my seat back", claim)


class TableOffer(Confirm):
    def __init__(self, screen: ClientScreen, lapsed: SeatLapsed) -> None:
        text, join = f"{lapsed.explanation}. You can sit down there again, without your title.", Join(lapsed.table)
        super().__init__(
            "Welcome back", text, "No, stay in the lobby", f"Yes, join {lapsed.table}", screen.sender(join)
        )


class IsThisYou(Menu):
    def __init__(self, screen: ClientScreen, device: str) -> None:
        no = Entry("n", "No, that is somebody else", screen.sender(ThatsMe(False)))
        yes = Entry("y", "Yes, move me there", screen.sender(ThatsMe(True)))
        super().__init__("Another device", [no, yes], is_this_you(device))
