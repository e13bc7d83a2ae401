"""A front end's whole hold on the lobby: commands go in, and its own views and events come out."""

import asyncio
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from typing import NamedTuple

from server.game.events import Event
from server.game.rules import Rules
from server.lobby.clock import LobbyClock
from server.lobby.commands import Watch
from server.lobby.history.reports import SoloRecord
from server.lobby.sessions import Player, Session
from server.lobby.views import LobbyView
from server.table.commands import Command
from server.table.events import Notice
from server.table.views import View


class LobbyCalls(NamedTuple):
    """A client is given these functions rather than the lobby, so that none of its attributes leads to a table."""

    handle: Callable[[Session, Command], None]
    view: Callable[[Session], View | LobbyView]
    lobby_view: Callable[[Session], LobbyView]
    rule_sets: Callable[[Player], dict[str, Rules]]
    record: Callable[[Player, int | None], str]
    solo_records: Callable[[Player], tuple[SoloRecord, ...]]
    rules_played: Callable[[Player], tuple[Rules, ...]]
    why_not: Callable[[Session, type[Command]], str | None]
    token: Callable[[Session], str | None]
    prepare_to_quit: Callable[[Session, bool], None]
    disconnect: Callable[[Session, bool], None]


class Client:
    def __init__(self, session: Session, calls: LobbyCalls, clock: LobbyClock) -> None:
        self.user = session.user
        self.admin = session.admin
        self.read_only = session.read_only
        self.in_browser = session.in_browser
        self.now, self.unix, self.busy = clock.now, clock.unix, clock.busy
        self._session = session
        self._calls = calls

    @property
    def player(self) -> Player:
        return self._session.player

    @property
    def seated(self) -> bool:
        return self._session.seated

    @property
    def visit(self) -> int:
        """A number that changes each time that this connection comes to a table, to sit or to watch."""
        return self._session.visit

    @property
    def is_known_by_its_key(self) -> bool:
        """Whether connecting again in the same way would make them the same player."""
        return self._session.is_known_by_its_key

    @property
    def at_table(self) -> bool:
        return self._session.table is not None

    @property
    def has_news(self) -> bool:
        """Whether anything may have changed since `take_events`."""
        return self._session.inbox.has_news

    @property
    def dismissed(self) -> str | None:
        """Why the lobby ended this connection, once it has."""
        return self._session.inbox.dismissed

    def send(self, command: Command) -> None:
        """Raises `Refused`."""
        self._calls.handle(self._session, command)

    def turn(self, *, whole_screen: bool = False) -> AbstractAsyncContextManager[None]:
        """Act on each key or line inside this. It waits only if they come faster than a person's would."""
        return self._session.throttle.turn(whole_screen=whole_screen)

    @property
    def has_a_job(self) -> bool:
        """Whether the answer to a command needs `finish_job` before it comes."""
        return self._session.job is not None

    async def finish_job(self) -> None:
        """Works in small steps, which take turns, so that other people's moves get in between (`replays`)."""
        session = self._session
        while job := session.job:
            async with session.throttle.pacer.turn(session.address):
                wait = next(job, None)
            if wait is None and session.job is job:
                session.job = None
            await asyncio.sleep(wait or 0)

    def view(self) -> View | LobbyView:
        """Built when asked for, so a slow reader costs one view however much it missed."""
        return self._calls.view(self._session)

    def lobby_view(self) -> LobbyView:
        """The lobby as this player would see it, even while they are at a table."""
        return self._calls.lobby_view(self._session)

    def take_events(self) -> list[tuple[int, Event]]:
        """Events are numbered for this client alone, since a gap would betray somebody else's private event."""
        return self._session.inbox.take()

    def back_to_watching(self) -> Watch | None:
        """The command to watch the table that this player was at when their connection dropped. It is given once."""
        code, self.player.watching = self.player.watching, ""
        return Watch(code) if code else None

    def take_story(self) -> list[Event]:
        """For somebody who has just come back to their seat: what had happened at the table until then."""
        story, self._session.story = self._session.story, []
        return story

    async def changed(self) -> None:
        await self._session.inbox.changed()

    def wake(self) -> None:
        """Make `changed` return, for a front end that has its own reason to look again."""
        self._session.inbox.wake()

    def remind(self, notice: Notice) -> None:
        """Put a notice among this client's own events."""
        self._session.inbox.deliver(notice)

    def rule_sets(self) -> dict[str, Rules]:
        """Every rule set that this player can open a table with."""
        return self._calls.rule_sets(self.player)

    def record(self, number: int | None) -> str:
        """One of this player's finished rounds as it is stored, or their latest. Raises `Refused`."""
        return self._calls.record(self.player, number)

    def solo_records(self) -> tuple[SoloRecord, ...]:
        return self._calls.solo_records(self.player)

    def rules_played(self) -> tuple[Rules, ...]:
        """The rules that this player has finished a round under, with the latest last."""
        return self._calls.rules_played(self.player)

    def why_not(self, kind: type[Command]) -> str | None:
        """The table's reason for refusing any command of this kind now, if it has one."""
        return self._calls.why_not(self._session, kind)

    def token(self) -> str | None:
        """A rejoin token, if neither a key nor a cookie would get this player back into their seat."""
        return self._calls.token(self._session)

    def prepare_to_quit(self, *, keep_seat: bool = False) -> None:
        """A seat is kept while others play on. The last person to go closes the table, unless they ask not to."""
        self._calls.prepare_to_quit(self._session, keep_seat)

    def close(self, *, on_purpose: bool = False) -> None:
        self._calls.disconnect(self._session, on_purpose)
