"""One connection's handle on the lobby: commands go in, and views and events come out."""

from __future__ import annotations

import asyncio
import secrets
from collections import deque
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from server.game.events import Event
from server.game.rules import Rules
from server.lobby.preferences import Preferences
from server.lobby.views import Listing, LobbyView
from server.table.commands import Command
from server.table.views import View

if TYPE_CHECKING:
    from server.lobby.lobby import Lobby
    from server.lobby.room import Room

# Several rounds' worth. A reader this far behind is not coming back.
BACKLOG = 2000


@dataclass(eq=False)
class Player:
    id: str
    name: str
    named: bool = False
    preferences: Preferences = field(default_factory=Preferences)
    # The fingerprint that this profile belongs to. None for a guest.
    key: str | None = None
    rule_sets: dict[str, Rules] = field(default_factory=dict)


class Client:
    def __init__(
        self, lobby: Lobby, player: Player, *, user: str, key: str | None, address: str, read_only: bool
    ) -> None:
        self.id = secrets.token_hex(8)
        self.user = user
        # The key that this connection proved, whoever it plays as.
        self.key = key
        self.address = address
        self.admin = key in lobby.admin.keys
        # The only copies of a guest's rejoin token: for the present seat, and for one left at a shutdown.
        self.token: str | None = None
        self.parting_token: str | None = None
        self.lobby = lobby
        self.player = player
        self.read_only = read_only
        self.room: Room | None = None
        self.seated = False
        # Names by id.
        self.muted: dict[str, str] = {}
        # Why the lobby ended this connection, once it has.
        self.dismissed: str | None = None
        self._events: deque[tuple[int, Event]] = deque()
        # Set whenever the view may have changed, for a front end to clear.
        self.has_news = True
        self._count = 0
        self._changed = asyncio.Event()

    def send(self, command: Command) -> None:
        """Raises `Refused`."""
        self.lobby.handle(self, command)

    def view(self) -> View | LobbyView:
        """Built when asked for, so a slow reader costs one view however much it missed."""
        return self.room.view(self) if self.room else self.lobby.view(self)

    def take_events(self) -> list[tuple[int, Event]]:
        """Numbered for this client alone: a gap would betray somebody else's private event."""
        events = list(self._events)
        self._events.clear()
        return events

    async def changed(self) -> None:
        await self._changed.wait()
        self._changed.clear()

    def listings(self) -> tuple[Listing, ...]:
        return self.lobby.tables.listings

    def rule_sets(self) -> dict[str, Rules]:
        """Every one that this player can open a table with. The server's own win a clash of names."""
        return self.lobby.presets | self.player.rule_sets | self.lobby.presets

    def busy(self) -> bool:
        return self.lobby.clock.busy()

    def now(self) -> float:
        return self.lobby.clock.now()

    def prepare_to_quit(self, *, keep_seat: bool = False) -> None:
        """A seat is kept while others play on. The last person to go closes the table, unless they ask not to."""
        table = self.room.table if self.room and self.seated else None
        if table and table.phase != "waiting" and (keep_seat or len(table.people) > 1):
            self.lobby.tables.show_recap(self)
        else:
            self.lobby.tables.leave(self)

    def close(self, *, on_purpose: bool = False) -> None:
        self.lobby.disconnect(self, on_purpose=on_purpose)

    # The lobby's side. None of these waits, or runs any of the front end's code.

    def wake(self) -> None:
        self.has_news = True
        self._changed.set()

    def deliver(self, event: Event) -> None:
        if len(self._events) >= BACKLOG:
            self.dismiss("Your connection fell too far behind.")
            return
        self._count += 1
        self._events.append((self._count, event))
        self.wake()

    def dismiss(self, why: str) -> None:
        self.dismissed = self.dismissed or why
        self.wake()
