"""The lobby's record of each connection. It names its table only by code, so it is safe to share with a front end."""

import asyncio
import secrets
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from math import inf

from server.game.events import Event
from server.game.refusal import Refused
from server.game.rules import Rules
from server.lobby import text
from server.lobby.pacing import Throttle
from server.lobby.personal import Memory, Preferences, Usual

# This is several rounds' worth of events. A reader so far behind is not coming back.
BACKLOG = 2000
# A key that begins so stands for a browser's cookie. Profiles are stored with it, so it never changes.
BROWSER_KEY = "browser:"


def is_a_browser(key: str | None) -> bool:
    return key is not None and key.startswith(BROWSER_KEY)


@dataclass(eq=False)
class Player:
    id: str
    name: str
    # False until they have confirmed the suggested name.
    named: bool = False
    preferences: Preferences = field(default_factory=Preferences)
    # The SSH key's fingerprint, or the cookie's hash, that this profile belongs to. A guest has none.
    key: str | None = None
    rule_sets: dict[str, Rules] = field(default_factory=dict)
    usual: Usual = field(default_factory=Usual)
    # When they last sent a command, by the lobby's clock.
    acted_at: float = -inf
    # A browser connects again each time that its phone is unlocked, so its mutes are kept here and not in its session.
    muted: dict[str, str] = field(default_factory=dict)
    # The code of the table that they were watching, so that a browser can go back to it.
    watching: str = ""
    memory: Memory = field(default_factory=Memory)

    @property
    def has_an_ssh_key(self) -> bool:
        """A cookie is easily lost, so only an SSH key's seat can't be claimed."""
        return self.key is not None and not is_a_browser(self.key)


class Inbox:
    """What is waiting for a front end. Putting something here never waits, and runs none of the front end's code."""

    def __init__(self) -> None:
        # True when the view may have changed since the events were last taken.
        self.has_news = True
        # Why the lobby ended this connection, once it has.
        self.dismissed: str | None = None
        self._events: deque[tuple[int, Event]] = deque()
        self._count = 0
        self._changed = asyncio.Event()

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

    def has(self, event: Event) -> bool:
        return any(each is event for _, each in self._events)

    def take(self) -> list[tuple[int, Event]]:
        events = list(self._events)
        self._events.clear()
        self.has_news = False
        return events

    async def changed(self) -> None:
        await self._changed.wait()
        self._changed.clear()


@dataclass(eq=False)
class Session:
    player: Player
    throttle: Throttle
    user: str = ""
    # The key that this connection proved, whoever it plays as.
    key: str | None = None
    address: str = ""
    # It may have come through a proxy, whose address everybody shares.
    relayed: bool = False
    admin: bool = False
    read_only: bool = False
    has_a_screen: bool = False
    by_api: bool = False
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    inbox: Inbox = field(default_factory=Inbox)
    # What happened at its table before it came back to its seat.
    story: list[Event] = field(default_factory=list)
    # The code of the table where it sits or watches.
    table: str | None = None
    seated: bool = False
    # This counts its arrivals at tables. A table's code won't do for that, since it can change.
    visit: int = 0
    # Only a hash of its rejoin token is stored. The second is the token that its goodbye shows at a shutdown.
    token: str | None = None
    parting_token: str | None = None
    # The names of the players that it has muted, by their ids.
    muted: dict[str, str] = field(default_factory=dict)
    # A name that it asked for and somebody has. That may be the same person, on another device.
    wanted_name: str = ""
    # This makes the transport find out whether the link is alive, and end the connection if it is not.
    probe: Callable[[], None] = lambda: None
    # An answer that is still being worked out. Each step gives the seconds to wait before the next.
    job: Iterator[float] | None = None

    @property
    def in_browser(self) -> bool:
        return is_a_browser(self.key)

    @property
    def origin(self) -> str:
        """The address for its ticket. One that came through a proxy is marked, so it never matches a direct one."""
        return f"via {self.address}" if self.relayed else self.address

    @property
    def is_known_by_its_key(self) -> bool:
        return self.key is not None and self.key == self.player.key

    @property
    def device(self) -> str:
        """The device for its ticket: empty if its key is its player's own, or else its cookie, or "a terminal"."""
        if self.key and self.in_browser and not self.is_known_by_its_key:
            return self.key
        return "a terminal" if self.player.key and not self.is_known_by_its_key else ""

    def start(self, job: Iterator[float]) -> None:
        """The first step is taken at once, so a short job needs nobody to finish it."""
        self.job = None if next(job, None) is None else job


@dataclass(eq=False)
class DeviceRequest:
    """A device asks to become a player. A refused request is kept until it lapses, so that it can't be repeated."""

    sender: Session
    player: Player
    refused: bool = False


class Sessions(list[Session]):
    def of_player(self, id: str) -> list[Session]:
        return [session for session in self if session.player.id == id]

    def want(self, session: Session, name: str) -> None:
        """Note that this connection would like a name, and probe the link of whoever has it."""
        session.wanted_name = name
        for other in self.wanted_by(session):
            other.probe()

    def wanted_by(self, session: Session) -> list[Session]:
        """The connections of anybody else who plays under the name that this one asked for."""
        if not (wanted := text.likeness(session.wanted_name)):
            return []
        others = (each for each in self if each.player.id != session.player.id and not each.read_only)
        return [each for each in others if each.player.named and text.likeness(each.player.name) == wanted]

    def in_lobby(self) -> list[Session]:
        """Somebody who is still choosing a name is not yet in the lobby."""
        return [session for session in self if session.table is None and session.player.named]

    def wake_lobby(self) -> None:
        for session in self.in_lobby():
            session.inbox.wake()

    def wake_those_who_want(self, name: str) -> None:
        for session in self:
            if session.wanted_name and text.likeness(session.wanted_name) == text.likeness(name):
                session.inbox.wake()

    def wake_all(self) -> None:
        for session in self:
            session.inbox.wake()


def spread(talk: Event, speaker: str, listeners: Iterable[Session]) -> None:
    """To all who haven't muted the speaker, who is given by id."""
    for listener in listeners:
        if speaker not in listener.muted:
            listener.inbox.deliver(talk)


def find_by_name(name: str, sessions: Iterable[Session]) -> Session:
    shortened = text.shortened(name, text.NAME_CELLS)
    for session in sessions:
        if text.likeness(session.player.name) == text.likeness(shortened):
            return session
    raise Refused(f"Nobody called {shortened} is here", "unknown_player")
