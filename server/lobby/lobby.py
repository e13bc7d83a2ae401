"""The lobby: it wires its parts together, opens and closes sessions, and checks and routes each command."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from random import Random, SystemRandom

from server.game.refusal import Refused
from server.game.rules import PRESETS, Rules
from server.lobby import limits, text
from server.lobby.bot_workers import BotWorkers
from server.lobby.client import Client
from server.lobby.clock import LobbyClock
from server.lobby.handlers import lapsed_seats
from server.lobby.handlers.admin import Admin
from server.lobby.handlers.chat import Chat
from server.lobby.handlers.claims import Claims
from server.lobby.handlers.configuring import Configuring
from server.lobby.handlers.devices import Devices
from server.lobby.handlers.full_tables import FullTables
from server.lobby.handlers.returning import Returning
from server.lobby.handlers.seating import Seating
from server.lobby.handlers.table_commands import TableCommands
from server.lobby.history.history import History
from server.lobby.history.queries import Queries
from server.lobby.history.reviews import Reviews
from server.lobby.limits import Allowance
from server.lobby.pacing import Pacer, Throttle
from server.lobby.players.admission import Bans
from server.lobby.players.profiles import Profiles
from server.lobby.players.rule_sets import RuleSets
from server.lobby.rooms.directory import Directory
from server.lobby.rooms.room import Services
from server.lobby.rooms.room_view import room_view
from server.lobby.routes import Route, routes
from server.lobby.saver import Saver
from server.lobby.sessions import Player, Session, Sessions, is_a_browser
from server.lobby.views import LobbyView, Person
from server.store.database import connect
from server.store.store import Store
from server.table.commands import Command
from server.table.views import View

SHUTTING_DOWN = "The server is shutting down. Your table is saved."


class Lobby:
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
        store = store or Store(connect())
        self._clock, self._workers, self._family, self._admins = clock, workers, family, admins
        self._closing = False
        self.pacer = pacer or Pacer()
        self.sessions = sessions = Sessions()
        self.allowance = allowance = Allowance(clock)
        self.saver = saver = Saver(store, clock, sessions.wake_all)
        self.bans = Bans(store.bans(), saver, exempt=admins)

        self._history = history = History(store, clock, sessions)
        services = Services(clock, saver, rng or SystemRandom(), workers, history.add, self.pacer)
        self.rooms = rooms = Directory(services, allowance, sessions.wake_lobby)
        self.profiles = profiles = Profiles(saver, sessions, rooms.seat_names, rooms.rename_seat, history.forget)
        self._rule_sets = rule_sets = RuleSets(presets, profiles.remember, rooms.rules_at)
        self._queries = queries = Queries(saver, history, profiles.names, family)
        self._reviews = reviews = Reviews(workers, allowance, queries.round_of)
        self._returning = returning = Returning(rooms, sessions, profiles)
        self._devices = devices = Devices(rooms, sessions, returning, profiles, allowance, clock)
        self._claims = claims = Claims(rooms, returning, profiles, clock)
        rooms.listeners += [claims.send_back_the_nameless, partial(lapsed_seats.send_away_the_released, rooms)]
        self._full_tables = FullTables(rooms, clock)
        self._seating = seating = Seating(rooms, returning, claims, self._full_tables, rule_sets, profiles, family)
        self._table_commands = TableCommands(rooms)
        configuring = Configuring(rooms, rule_sets, services.rng)
        chat, admin = Chat(rooms, sessions), Admin(rooms, sessions, self.bans, returning)
        self.routes = routes(self._table_commands, configuring, chat, seating, devices, queries, reviews, admin)
        profiles.load()
        rooms.restore(family)

    def connect(
        self,
        user: str,
        *,
        key: str | None = None,
        address: str = "",
        read_only: bool = False,
        resume: bool = True,
        ask_name: bool = True,
        by_api: bool = False,
        has_a_screen: bool = False,
        relayed: bool = False,
        probe: Callable[[], None] = lambda: None,
    ) -> Client:
        """`key` must be proven. With `resume`, a seat that is waiting for this player is taken at once."""
        if self._closing:
            raise Refused("The server is shutting down", "closing")
        self.check_bans(key, address)
        player = self.profiles.display(key, address) if read_only else self.profiles.identify(user, key)
        player.named |= read_only or not ask_name
        session = Session(player, user, key, address, admin=key in self._admins, read_only=read_only, probe=probe)
        session.by_api, session.has_a_screen, session.relayed = by_api, has_a_screen, relayed
        session.throttle = Throttle(self.pacer, address)
        if has_a_screen:
            with suppress(Refused):
                self.allowance.spend(limits.SCREENS, address)
                session.throttle.allow(limits.FREE_KEYS)
        self.sessions.add(session)
        name = text.login_name(user)
        if not read_only and key not in self.profiles.by_key and name != player.name:
            self.profiles.want(session, name)
        if key and session.in_browser and not read_only:
            self._returning.resume_browser(session)
            self._claims.resume(session)
            self.profiles.welcome_back(session.player)
        elif resume:
            self._returning.resume_if_free(session)
        if resume:
            lapsed_seats.tell_if_lapsed(self.rooms, session)
        if session.player.named:
            self.sessions.wake_lobby()
        return self.client(session)

    def check_bans(self, key: str | None, address: str) -> None:
        self.bans.check(key, address)
        # Every browser is given a cookie, so one that has no profile yet counts as having no key.
        if is_a_browser(key) and key not in self.profiles.by_key:
            self.bans.check(None, address)

    def enquire(self, key: str | None, address: str = "") -> Client:
        """A client that only looks things up. It takes no name or seat, and nobody sees it come or go."""
        player = self.profiles.by_key.get(key or "") or Player("", "")
        return self.client(Session(player, address=address, throttle=Throttle(self.pacer, address)))

    def client(self, session: Session) -> Client:
        return Client(
            session,
            self._clock,
            send=partial(self._handle, session),
            view=partial(self._view, session),
            lobby_view=partial(self._lobby_view, session),
            why_not=partial(self._table_commands.why_not, session),
            # A connection can become another player.
            rule_sets=lambda: self._rule_sets.open_to(session.player),
            rules_played=lambda: self._history.career(session.player.id).played,
            solo_records=lambda: self._history.career(session.player.id).solo_records,
            record=lambda number: self._queries.record(session.player, number),
            token=partial(self.rooms.token_for_a_guest, session),
            prepare_to_quit=partial(self._seating.prepare_to_quit, session),
            close=partial(self._disconnect, session),
        )

    def close(self) -> None:
        """Stop every table where it stands, and send everybody away with the means to come back."""
        self._closing = True
        self._history.close()
        self.pacer.close()
        for room in self.rooms.values():
            room.shut_down()
            room.claims.clear()
        for session in self.sessions:
            session.parting_token = self.rooms.token_for_a_guest(session)
        for session in self.sessions:
            self._reviews.forget(session)
            self._seating.drop(session)
        self.saver.close()
        for session in self.sessions:
            session.inbox.dismiss(SHUTTING_DOWN if self.saver.saved else "The server is shutting down.")
        if self._workers:
            self._workers.close()

    def _disconnect(self, session: Session, *, on_purpose: bool = False) -> None:
        session.job = None
        self._reviews.forget(session)
        if session in self.sessions:
            self.sessions.remove(session)
            self._seating.drop(session, on_purpose=on_purpose)
            self._full_tables.forget(session)
            self._devices.forget(session)
            self.sessions.wake_those_who_want(session.player.name)
            if session.player.named:
                self.sessions.wake_lobby()

    def _handle(self, session: Session, command: Command) -> None:
        # A command with no route is a chore, which the table refuses when a player sends it.
        route = self.routes.get(type(command)) or Route(self._table_commands.submit)
        if session.inbox.dismissed:
            raise Refused("This connection is closing", "closing")
        if session.read_only and not route.spectators:
            raise Refused("This connection can only watch", "read_only")
        if route.rate:
            self.allowance.spend(route.rate, session.id)
        session.player.acted_at = self._clock.now()
        self._table_commands.note_sign_of_life(session, command)
        route.handle(session, command)
        session.inbox.wake()

    def _view(self, session: Session) -> View | LobbyView:
        room = self.rooms.at(session)
        if room is None:
            return self._lobby_view(session)
        return room_view(room, session, self.saver.saved, self._devices.moving_to(session))

    def _lobby_view(self, session: Session) -> LobbyView:
        player, empty = session.player, self.rooms.empty_seat(session, session.wanted_name)
        return LobbyView(
            you=player.name,
            named=player.named,
            read_only=session.read_only,
            family=self._family,
            saved=self.saver.saved,
            seat=self._returning.held_seat(player),
            empty_seat=empty[1].holder.name if empty else None,
            name_in_use=session.wanted_name if not player.named and self.sessions.wanted_by(session) else None,
            moving_to=self._devices.moving_to(session),
            tables=self.rooms.listings,
            party=self.rooms.party_for(session),
            # The welcome shows nobody, and in a rush of arrivals the list would be made for each of them.
            people=self._people() if player.named else (),
            muted=tuple(session.muted.values()),
        )

    def _people(self) -> tuple[Person, ...]:
        """Somebody with several connections is shown once, at a table if any of them is."""
        listed, people = {listing.code for listing in self.rooms.listings}, {}
        for session in self.sessions:
            player, code = session.player, session.table
            if player.named and not session.read_only and (code or player.id not in people):
                solo = session.seated and code in self.rooms.solo
                people[player.id] = Person(player.name, code is None, code if code in listed else None, solo)
        return tuple(people.values())
