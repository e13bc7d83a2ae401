"""Offers somebody the empty seat that has the name they asked for."""

from collections.abc import Callable

from tui.dialogs.menu import Confirm


class SeatOffer(Confirm):
    def __init__(self, name: str, claim: Callable[[], object]) -> None:
        text = f"{name}'s seat is empty. Is it yours? Without your token, a bot finishes any hand in play."
        super().__init__("Welcome back?", text, "No, I'm somebody else", "Yes, get my seat back", claim)
