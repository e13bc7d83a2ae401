"""What somebody who comes back is offered: the empty seat that has their name, or the table that gave it up."""

from server.lobby.commands import ClaimSeat, Join
from server.lobby.views import SeatLapsed
from tui.dialogs.menu import Confirm
from tui.screens.base import ClientScreen


class SeatOffer(Confirm):
    def __init__(self, screen: ClientScreen, name: str) -> None:
        without = (
            "Unless you go back to the browser that you played in" if screen.client.in_browser else "Without your token"
        )
        text = f"{name}'s seat is empty. Is it yours? {without}, a bot finishes any hand in play."
        claim = screen.sender(ClaimSeat(name))
        super().__init__("Welcome back?", text, "No, I'm somebody else", "Yes, get my seat back", claim)


class TableOffer(Confirm):
    def __init__(self, screen: ClientScreen, lapsed: SeatLapsed) -> None:
        text, join = f"{lapsed.explanation}. You can sit down there again, without your title.", Join(lapsed.table)
        super().__init__(
            "Welcome back", text, "No, stay in the lobby", f"Yes, join {lapsed.table}", screen.sender(join)
        )
