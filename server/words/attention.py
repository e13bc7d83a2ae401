"""What a player shouldn't miss, besides their turn."""

from collections.abc import Iterable

from server.game.events import Event
from server.table.events import Configured, Joined, NewCode, NewHost, Said, StandingIn, SteppedAway
from server.table.mentions import mentions
from server.table.views import View


def rings_the_bell(events: Iterable[Event], you: str, table: View | None) -> bool:
    for event in events:
        match event:
            case Said() if _is_addressed_to(you, event):
                return True
            case Joined(player) if player != you and table and table.you and table.phase == "waiting":
                if (seat := table.seat(player)) and not seat.bot:
                    return True
    return False


def is_news(event: Event, you: str | None) -> bool:
    """Whether it deserves more than its line in the log."""
    match event:
        case Said():
            return you is not None and _is_addressed_to(you, event)
        case SteppedAway(_, stand_in) | StandingIn(stand_in):
            return you is not None and stand_in == you
    return isinstance(event, Configured | NewHost | NewCode)


def _is_addressed_to(you: str, said: Said) -> bool:
    return said.player != you and mentions(said.text, you)
