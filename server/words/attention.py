"""What rings a player's bell, besides their turn."""

from collections.abc import Iterable

from server.game.events import Event
from server.table.events import Joined, Said
from server.table.mentions import mentions
from server.table.views import View


def rings_the_bell(events: Iterable[Event], you: str, table: View | None) -> bool:
    for event in events:
        match event:
            case Said(player, text) if player != you and mentions(text, you):
                return True
            case Joined(player) if player != you and table and table.you and table.phase == "waiting":
                if (seat := table.seat(player)) and not seat.bot:
                    return True
    return False
