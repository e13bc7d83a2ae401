"""A front end's whole hold on the lobby: commands go in, and its own views and events come out."""

import asyncio
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from dataclasses import InitVar, dataclass

from server.game.events import Event
from server.game.rules import Rules
from server.lobby.clock import LobbyClock
from server.lobby.commands import Watch
from server.lobby.history.boards import DailyStanding
from server.lobby.history.reports import SoloRecord
from server.lobby.sessions import Player, Session
from server.lobby.views import LobbyView
from server.table.commands import Command
from server.table.views import View


@dataclass(eq=False)
class Client:
    """It is given functions rather than the lobby, so that none of its attributes leads to a table."""

    _session: Session
    clock: InitVar[LobbyClock]
    # This raises `Refused`.
    send: Callable[[Command], None]
    # A view is built when it is asked for, so a slow reader costs one view however much it missed.
    view: Callable[[], View | LobbyView]
    # The lobby as this player would see it, even while they are at a table.
    lobby_view: Callable[[], LobbyView]
    # The table's reason for refusing any command of this kind now, if it has one.
    why_not: Callable[[type[Command]], str | None]
    # Every rule set that this player can open a table with.
    rule_sets: Callable[[], dict[str, Rules]]
    # The rules that this player has finished a round under, with the latest last.
    rules_played: Callable[[], tuple[Rules, ...]]
    solo_records: Callable[[], tuple[SoloRecord, ...]]
    daily_standing: Callable[[], DailyStanding]
    # The names of the members of one of this player's standing tables, by its code. This raises `Refused`.
    members: Callable[[str], list[str]]
    # One of this player's finished rounds as it is stored, or their latest. This raises `Refused`.
    record: Callable[[int | None], str]
    # A rejoin token, if neither a key nor a cookie would get this player back into their seat.
    token: Callable[[], str | None]
    # A seat is kept while others play on. The last person to go closes the table, unless they give `keep_seat`.
    prepare_to_quit: Callable[..., None]
    # It may be told that this is `on_purpose`.
    close: Callable[..., None]

    def __post_init__(self, clock: LobbyClock) -> None:
        session = self._session
        self.user, self.admin = session.user, session.admin
        self.read_only, self.in_browser = session.read_only, session.in_browser
        self.now, self.unix, self.busy = clock.now, clock.unix, clock.busy
        # Events are numbered for this client alone, since a gap would betray somebody else's private event.
        self.take_events, self.changed = session.inbox.take, session.inbox.changed
        # A front end may have its own reason to look again, or its own notice to give.
        self.wake, self.remind = session.inbox.wake, session.inbox.deliver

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

    def back_to_watching(self) -> Watch | None:
        """The command to watch the table that this player was at when their connection dropped. It is given once."""
        code, self.player.watching = self.player.watching, ""
        return Watch(code) if code else None

    def take_story(self) -> list[Event]:
        """For somebody who has just come back to their seat: what had happened at the table until then."""
        story, self._session.story = self._session.story, []
        return story
