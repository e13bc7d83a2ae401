"""Offers somebody the empty seat that has the name they asked for."""

from server.lobby.commands import ClaimSeat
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
