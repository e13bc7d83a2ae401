"""The lobby: it opens and closes sessions, and checks and routes each command."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from server.game.refusal import Refused
from server.lobby import limits, text
from server.lobby.client import Client
from server.lobby.handlers import claims, daily, devices, members, past, returning, seating, table_commands
from server.lobby.pacing import Throttle
from server.lobby.parts import Parts
from server.lobby.rooms.room import Room
from server.lobby.rooms.room_view import room_view
from server.lobby.routes import ROUTES, Route
from server.lobby.sessions import Player, Session, is_a_browser
from server.lobby.views import LobbyView, Person
from server.table.commands import Command
from server.table.views import View

SHUTTING_DOWN = "The server is shutting down. Your table is saved."


class Lobby(Parts):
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
        if self.closing:
            raise Refused("The server is shutting down", "closing")
        self.check_bans(key, address)
        player = self.profiles.display(key, address) if read_only else self.profiles.identify(user, key)
        player.named |= read_only or not ask_name
        session = Session(player, Throttle(self.pacer, address), user, key, address, read_only=read_only, probe=probe)
        session.admin = key in self.admins
        session.by_api, session.has_a_screen, session.relayed = by_api, has_a_screen, relayed
        if has_a_screen:
            with suppress(Refused):
                self.allowance.spend(limits.SCREENS, address)
                session.throttle.allow(limits.FREE_KEYS)
        self.sessions.append(session)
        name = text.login_name(user)
        if not read_only and key not in self.profiles.by_key and name != player.name:
            self.sessions.want(session, name)
        if key and session.in_browser and not read_only:
            returning.resume_browser(self, session)
            claims.resume(self, session)
            self.profiles.welcome_back(session.player)
        elif resume:
            returning.resume_if_free(self, session)
        if resume:
            returning.tell_if_lapsed(self, session)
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
        return self.client(Session(player, Throttle(self.pacer, address), address=address))

    def client(self, session: Session) -> Client:
        return Client(
            session,
            self.clock,
            send=partial(self._handle, session),
            view=partial(self._view, session),
            lobby_view=partial(self._lobby_view, session),
            why_not=lambda kind: table_commands.why_not(self, session, kind),
            # A connection can become another player.
            rule_sets=lambda: self.rule_sets(session.player),
            rules_played=lambda: self.history.career(session.player.id).played,
            solo_records=lambda: self.history.career(session.player.id).solo.records,
            daily_standing=lambda: daily.standing(self, session.player),
            members=lambda code: list(members.names(self, members.own_table(self, session, code)).values()),
            record=lambda number: past.own_round(self, session.player, number).record,
            token=partial(self.rooms.token_for_a_guest, session),
            prepare_to_quit=lambda keep_seat=False: seating.prepare_to_quit(self, session, keep_seat),
            close=partial(self._disconnect, session),
        )

    def close(self) -> None:
        """Stop every table where it stands, and send everybody away with the means to come back."""
        self.closing = True
        self.history.close()
        self.pacer.close()
        for room in self.rooms.values():
            room.shut_down()
        for session in self.sessions:
            session.parting_token = self.rooms.token_for_a_guest(session)
        for session in self.sessions:
            self.reviews.forget(session)
            seating.drop(self, session)
        self.saver.close()
        for session in self.sessions:
            session.inbox.dismiss(SHUTTING_DOWN if self.saver.saved else "The server is shutting down.")
        if self.workers:
            self.workers.close()

    def _disconnect(self, session: Session, *, on_purpose: bool = False) -> None:
        session.job = None
        self.reviews.forget(session)
        if session in self.sessions:
            self.sessions.remove(session)
            seating.drop(self, session, on_purpose=on_purpose)
            seating.withdraw_knocks(self, session)
            devices.forget(self, session)
            self.sessions.wake_those_who_want(session.player.name)
            if session.player.named:
                self.sessions.wake_lobby()

    def _handle(self, session: Session, command: Command) -> None:
        # A command with no route is a chore, which the table refuses when a player sends it.
        route = ROUTES.get(type(command)) or Route(table_commands.submit)
        if session.inbox.dismissed:
            raise Refused("This connection is closing", "closing")
        if session.read_only and not route.spectators:
            raise Refused("This connection can only watch", "read_only")
        if route.rate:
            self.allowance.spend(route.rate, session.id)
        session.player.acted_at = self.clock.now()
        table_commands.note_sign_of_life(self, session, command)
        route.handle(self, session, command)
        session.inbox.wake()

    def _table_changed(self, room: Room) -> None:
        claims.send_back_the_nameless(self, room)
        returning.send_away_the_released(self, room)

    def _view(self, session: Session) -> View | LobbyView:
        room = self.rooms.at(session)
        if room is None:
            return self._lobby_view(session)
        return room_view(room, session, self.saver.saved, devices.moving_to(self, session))

    def _lobby_view(self, session: Session) -> LobbyView:
        player, empty = session.player, self.rooms.empty_seat(session, session.wanted_name)
        return LobbyView(
            you=player.name,
            named=player.named,
            read_only=session.read_only,
            family=self.family,
            saved=self.saver.saved,
            seat=returning.held_seat(self, player),
            empty_seat=empty[1].holder.name if empty else None,
            name_in_use=session.wanted_name if not player.named and self.sessions.wanted_by(session) else None,
            moving_to=devices.moving_to(self, session),
            tables=self.rooms.tables_for(player.id),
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
                solo = session.seated and self.rooms.at(session) in self.rooms.solo
                people[player.id] = Person(player.name, code is None, code if code in listed else None, solo)
        return tuple(people.values())
