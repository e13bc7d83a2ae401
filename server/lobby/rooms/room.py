"""One hosted table: its sessions, its timer, its bots and its saving. A crash here stays here."""

from collections.abc import Callable, Collection, Container, Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from server import faults
from server.game.events import Event, RoundOver
from server.game.refusal import Refused
from server.lobby import limits, text
from server.lobby.bot_workers import BotWorkers
from server.lobby.clock import LobbyClock, Timer
from server.lobby.pacing import Pacer
from server.lobby.personal import Memory
from server.lobby.rooms.bot_moves import BotMoves
from server.lobby.rooms.host_watch import HostWatch
from server.lobby.rooms.persistence import StoredTable, finished_round
from server.lobby.rooms.shuffling import next_deal
from server.lobby.rooms.story import Story
from server.lobby.rooms.tickets import Ticket, hashed, new_token
from server.lobby.saver import Saver
from server.lobby.sessions import Session, spread
from server.store.store import FinishedRound
from server.table import journal, referee, seating
from server.table.asides.banter import Banter
from server.table.asides.commentary import Commentator
from server.table.commands import Adjourn, Command, Desert, Drop, Idle
from server.table.events import ClaimAnswered, Notice, Reacted
from server.table.people.hosting import can_vouch, only_the_host
from server.table.seat import Seat
from server.table.state import Due

# After this many crashes with no round finished in between, dealing again plainly doesn't help.
_MAX_CRASHES = 3
# A bot answers what was thrown at it once that has been seen to land.
_SECONDS_TO_TAKE_IT_IN = 1.5
DEALT_AGAIN = "Sorry: this round could not be recovered, so it is dealt again"


class Services(NamedTuple):
    """What a room needs that the pure table does without."""

    clock: LobbyClock
    saver: Saver
    rng: Random
    workers: BotWorkers | None
    add_to_history: Callable[[FinishedRound], None]
    keep_up_the_league: Callable[[str], None]
    # The ids of those who have a profile.
    profiles: Callable[[], Container[str]]
    pacer: Pacer


@dataclass(eq=False)
class Claim:
    """Somebody is asking for an empty seat."""

    session: Session
    # The seat's id, and the name that they would have in it.
    seat: str
    name: str
    until: float


@dataclass(eq=False)
class Knock:
    """Somebody has lately found the table full."""

    session: Session
    # False once it has been answered, or they have gone.
    is_open: bool = True


class Room:
    def __init__(
        self,
        stored: StoredTable,
        services: Services,
        number: int,
        on_change: Callable[["Room"], None],
        on_end: Callable[["Room", str], None],
    ) -> None:
        """Rooms are numbered as they open. `on_end` is called, with the reason, when the room can't go on."""
        self.table = journal.replay(stored.checkpoint, ())
        self.sessions: list[Session] = []
        # The table's host is asked about these in order.
        self.claims: list[Claim] = []
        self.knocks: list[Knock] = []
        # This is told to each person who comes back, since nobody is there to hear it at a restart.
        self.news: Notice | None = None
        self.story = Story()
        self._services, self._clock = services, services.clock
        self._on_change, self._on_end = on_change, on_end
        self._stored = stored
        self._memories: dict[str, Memory] = {}
        self._timer: Timer | None = None
        self._pacer, self._number = services.pacer, number
        self._shut_down = False
        self._crashes = 0
        self._bots = BotMoves(services.workers, self._carry_on)
        self._commentator, self._banter = Commentator(), Banter()
        self._host_watch = HostWatch(services.clock, self.watch_the_host)

    def session_in_seat(self, id: str) -> Session | None:
        return next((session for session in self.sessions if session.seated and session.player.id == id), None)

    def ticket(self, id: str) -> Ticket:
        return self._stored.tickets.get(id) or Ticket()

    def check_in(self, session: Session, token_hash: str | None = None) -> None:
        """Note how this connection's player comes back. A token lasts until it is replaced, or its seat is given up."""
        player, guest = session.player, not session.player.has_an_ssh_key
        if token_hash is None and any(each.id == player.id for each in self.table.holders):
            token_hash = self.ticket(player.id).token_hash
        ticket = Ticket(guest, session.origin if guest else "", token_hash or "", session.device, player.preferences)
        self._stored.keep_ticket(self.table, player.id, ticket)
        self._memories = {id: each for id, each in self._memories.items() if id in self._stored.tickets}
        self._memories[player.id] = player.memory

    def token_for(self, session: Session) -> str:
        """A seat's one-time token is made when it is first wanted."""
        if session.token is None:
            session.token = new_token()
            self.check_in(session, hashed(session.token))
        return session.token

    def memory_of(self, id: str) -> Memory:
        """For a player with a ticket and no profile."""
        return self._memories.setdefault(id, Memory())

    @property
    def empty_seats(self) -> list[Seat]:
        """Those that may be claimed."""
        if self.table.settings.is_one_round:
            return []
        return [seat for seat in self.table.people if not seat.connected and self.ticket(seat.id).guest]

    @property
    def next_knock(self) -> Knock | None:
        """The first of those who found the table full and could still be given a seat."""
        waiting = (knock for knock in self.knocks if knock.is_open and not knock.session.seated)
        return next(waiting, None) if self.knocks and seating.can_grow(self.table) else None

    def person_called(self, name: str) -> Seat | None:
        wanted, people = text.likeness(name), self.table.people
        return next((seat for seat in people if wanted in map(text.likeness, (seat.name, seat.holder.name))), None)

    def seat_of(self, session: Session) -> Seat | None:
        return self.table.seat(session.player.id) if session.seated else None

    def is_hosted_by(self, session: Session) -> bool:
        seat = self.seat_of(session)
        return seat is not None and self.table.may_host(seat)

    def claim_before(self, session: Session) -> Claim | None:
        """The first of the claims that this connection may answer."""
        host = self.seat_of(session) if self.is_hosted_by(session) else None
        for claim in self.claims:
            if session.admin or (host and (seat := self.table.seat(claim.seat)) and can_vouch(self.table, host, seat)):
                return claim
        return None

    def check_host(self, session: Session) -> None:
        if not self.is_hosted_by(session):
            raise Refused(only_the_host(self.table), "not_allowed")

    def may_be_found_by(self, session: Session, holder: str) -> bool:
        """A name proves nothing, so it finds an unlisted table only from the last address of whoever had it."""
        return self.table.settings.listed or self.ticket(holder).address == session.origin

    def check_welcome(self, session: Session) -> None:
        if self.table.settings.is_one_round and self.table.people and not self.table.seat(session.player.id):
            # Its cards may be those of today's deal.
            raise Refused(f"Table {self.table.code} is somebody's own round, and is private", "not_allowed")
        if session.player.id in self.table.barred:
            raise Refused(f"You were removed from table {self.table.code}", "removed")

    def close_claim(self, claim: Claim, by: str | None = None, approved: bool = False) -> None:
        """`by` is who answered it, or None if it has lapsed."""
        if claim in self.claims:
            self.claims.remove(claim)
            self.publish([ClaimAnswered(by, claim.name, approved)])

    def submit(self, actor: str | None, command: Command) -> None:
        """Apply a command and whatever follows from it at once, then tell everybody."""
        if referee.changes_nothing(self.table, actor, command):
            return
        try:
            self._apply(actor, command)
        except Refused:
            raise
        except Exception as error:
            faults.report(f"table {self.table.code}", error)
            self._recover()
            self._carry_on()
            raise Refused("Sorry, something went wrong on our side. Nothing has changed", "crash") from None
        self._carry_on()

    def publish(self, events: Sequence[Event] = ()) -> None:
        self.story.add(events, self.table)
        for event in events:
            audience = event.audience()
            for session in self.sessions:
                seat = self.seat_of(session) if audience else None
                if audience is None or (seat and seat.name in audience and not seat.awaits_deal):
                    session.inbox.deliver(event)
        for session in self.sessions:
            session.inbox.wake()

    def let_a_bot_answer(self, thrown: Reacted, thrower: str) -> None:
        """`thrower` is an id. The answer names them, so it is no way round being muted."""

        def answer() -> None:
            listeners = [each for each in self.sessions if thrower not in each.muted]
            self._voice_the_bots(self._banter.answer(self.table, thrown, self._clock.now()), listeners)

        self._clock.call_at(self._clock.now() + _SECONDS_TO_TAKE_IT_IN, answer)

    def _voice_the_bots(self, reactions: Sequence[Reacted], listeners: Collection[Session]) -> None:
        for reacted in reactions:
            spread(reacted, self.table.named(reacted.player).id, listeners)

    def watch_the_host(self) -> None:
        host = self.session_in_seat(self.table.acting_host or "")
        acted_at, is_asked = host.player.acted_at if host else 0, bool(self.claims or self.next_knock)
        if not self._shut_down and (idle := self._host_watch.idle_host(self.table, acted_at, is_asked)):
            self.submit(None, Idle(idle.id, is_idle=True))

    def restart(self) -> None:
        """Bring the table back as it was last saved, with nobody connected."""
        self.story.add(self._recover(), self.table)
        # People are dropped at the table's last moment, so that the time the server was down isn't played.
        last_moment = self.table.now + self.table.lost
        for seat in [seat for seat in self.table.people if seat.connected]:
            self._apply(None, Drop(seat.id), last_moment)
        self._carry_on()

    def shut_down(self) -> None:
        """Stop the timers. The table isn't marked as deserted, so the hours that the server is down don't count."""
        self._shut_down = True
        self.claims.clear()
        self._cancel_timer()

    def close(self) -> None:
        self.shut_down()
        self._bots.forget()
        self._pacer.table_closed(self._number)
        self._stored.delete(self.table.league)

    def adjourn(self) -> None:
        """For a standing table, in place of closing. Nobody may be seated."""
        if self._crashes:
            self._deal_again()
        self._crashes, self.news = 0, None
        self.submit(None, self._adjournment())

    def _cancel_timer(self) -> None:
        self._host_watch.cancel()
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _apply(self, actor: str | None, command: Command, at: float | None = None) -> None:
        at = self._clock.now() if at is None else at
        version, unix_time = self.table.version, self._clock.unix(at)
        events = referee.apply(self.table, actor, command, at)
        counts = any(isinstance(each, RoundOver) for each in events) and not self.table.settings.second_try
        finished = finished_round(self.table, unix_time) if counts else None
        self._stored.record(self.table, at, actor, command, finished)
        if finished:
            self._crashes, self.news = 0, None
        if self.table.version != version:
            self._note_a_move()
        self.publish([*events, *self._commentator.hear(self.table, events)])
        self._voice_the_bots(self._banter.hear(self.table, events, at), self.sessions)
        if finished:
            self._services.add_to_history(finished)
            if self.table.settings.standing:
                self._services.keep_up_the_league(self.table.league)

    def _note_a_move(self) -> None:
        self._pacer.table_moved(self._number)
        if self._pacer.has_right_of_way(self._number):
            for session in self.sessions:
                if session.seated:
                    session.throttle.allow()

    def _carry_on(self, now_due: Due | None = None) -> None:
        """Do whatever is due, and set the timer for what comes next."""
        self._cancel_timer()
        if self._shut_down:
            return
        now = self._clock.now()
        try:
            if now_due:
                self._do(now_due)
            # A bot's move always goes through the timer, so a table with no pauses can't hog the loop.
            while (due := referee.next_due(self.table)) and due.seat is None and due.at <= self._clock.now():
                self._do(due)
            due = due and self._bots.prepare(self.table, due)
            if self.table.people and self.table.unattended and self.table.deserted_at is None:
                self._apply(None, Desert(self._clock.unix(now)))
            if self.table.settings.standing and not (self.table.people or self.table.adjourned):
                self._apply(None, self._adjournment())
        except Exception as error:
            self._survive(error)
            return
        if self.table.deserted_at is not None:
            waited = max(0, self._clock.unix(now) - self.table.deserted_at)
            patience = limits.SECONDS_UNTIL_ADJOURNED if self.table.settings.standing else limits.SECONDS_DESERTED
            self._timer = self._clock.call_at(now + patience - waited, lambda: self._on_end(self, "has closed"))
        elif due:
            pause = self._pacer.pause_for_bots(self._number) if self.table.instant else 0
            self._timer = self._clock.call_at(max(due.at, now + pause), lambda: self._carry_on(due))
        self._on_change(self)
        self.watch_the_host()

    def _adjournment(self) -> Adjourn:
        profiles = self._services.profiles()
        return Adjourn(guests=tuple(id for id in self.table.members if id not in profiles))

    def _do(self, due: Due) -> None:
        actor = due.seat.id if due.seat else None
        if due.command == "think":
            assert due.seat
            self._apply(actor, self._bots.move(self.table, due.seat))
        elif due.command == "shuffle":
            self._apply(None, next_deal(self.table, self._services.rng, self._services.saver.store))
        else:
            self._apply(actor, due.command)

    def _survive(self, error: Exception) -> None:
        """The table's own next step failed, and would fail again from the same position."""
        faults.report(f"table {self.table.code}", error)
        self._crashes += 1
        if self._crashes >= _MAX_CRASHES:
            self._on_end(self, "had to close. Sorry, something went wrong on our side")
        else:
            self._deal_again()
            self._carry_on()

    def _recover(self) -> list[Event]:
        """Returns the round's events so far."""
        events: list[Event] = []
        try:
            self.table = journal.replay(self._stored.checkpoint, self._stored.entries, events.extend)
        except Exception as error:
            faults.report(f"the journal of table {self.table.code}", error)
            self._stored.keep_a_copy()
            self._deal_again()
            return []
        return events

    def _deal_again(self) -> None:
        self.table = journal.before_the_deal(self._stored.checkpoint, self._stored.entries)
        self._stored.start_afresh(self.table)
        self._bots.forget()
        self.news = Notice(DEALT_AGAIN)
        self.publish([self.news])
