"""Everything that a lobby holds. Each function in `handlers/` is given this to work with."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from datetime import date
from functools import partial
from random import Random, SystemRandom

from server.game.presets import PRESETS, politely_named, reserved
from server.game.rules import Rules
from server.lobby.bot_workers import BotWorkers
from server.lobby.clock import LobbyClock
from server.lobby.history import league
from server.lobby.history.history import History
from server.lobby.history.reviews import Reviews
from server.lobby.limits import Allowance
from server.lobby.pacing import Pacer
from server.lobby.players.admission import Bans
from server.lobby.players.profiles import Profiles
from server.lobby.rooms.directory import Directory
from server.lobby.rooms.room import Room, Services
from server.lobby.saver import Saver
from server.lobby.sessions import DeviceRequest, Player, Sessions
from server.store.database import connect
from server.store.store import Store


class Parts(ABC):
    def __init__(
        self,
        clock: LobbyClock,
        rng: Random | None = None,
        *,
        store: Store | None = None,
        workers: BotWorkers | None = None,
        presets: Mapping[str, Rules] = PRESETS,
        family: bool = False,
        admins: frozenset[str] = frozenset(),
        pacer: Pacer | None = None,
    ) -> None:
        self.clock, self.rng, self.pacer = clock, rng or SystemRandom(), pacer or Pacer()
        self.workers, self.family, self.admins = workers, family, admins
        self.presets = politely_named(presets) if family else presets
        self.closing = False
        self.sessions = Sessions()
        self.device_requests: list[DeviceRequest] = []
        self.allowance = Allowance(clock)
        self.saver = Saver(store or Store(connect()), clock, self.sessions.wake_all)
        self.bans = Bans(self.saver, exempt=admins)
        self.history = History(self.saver.store, clock, self.sessions)
        self.reviews = Reviews(workers, self.allowance, self.saver)
        services = Services(
            clock,
            self.saver,
            self.rng,
            workers,
            self.history.add,
            partial(league.keep_up, self.saver),
            lambda: self.profiles.names(),
            self.pacer,
        )
        self.rooms = Directory(services, self.allowance, self.sessions.wake_lobby, self._table_changed)
        self.profiles = Profiles(self.saver, self.sessions, self.rooms.seat_names)
        self.profiles.load()
        self.rooms.restore(family)

    def today(self) -> date:
        """By the box's own clock and time zone."""
        return date.fromtimestamp(self.clock.unix(self.clock.now()))

    def rule_sets(self, player: Player) -> dict[str, Rules]:
        """The server's own come first, and win a clash of names."""
        return {**self.presets, **player.rule_sets, **reserved(self.presets)}

    @abstractmethod
    def _table_changed(self, room: Room) -> None:
        """This is called after any change at a table that is still open."""
