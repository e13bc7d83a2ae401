"""One hosted table: its sessions, its timer, its bots and its saving. A crash here stays here."""

from collections.abc import Callable, Iterable
from random import Random
from typing import NamedTuple

from server import faults
from server.game.events import Event, RoundOver
from server.game.refusal import Refused
from server.lobby import limits, text
from server.lobby.clock import Clock, Timer
from server.lobby.rooms.bot_moves import BotMoves
from server.lobby.rooms.bot_workers import BotWorkers
from server.lobby.rooms.persistence import StoredTable, finished_round
from server.lobby.saver import Saver
from server.lobby.sessions import Session
from server.store.store import FinishedRound
from server.table import journal, lesson, referee
from server.table.commands import Command, Deal, Drop
from server.table.events import Notice
from server.table.phases import dealing
from server.table.state import Due, Seat

# After this many crashes with no round finished in between, dealing again plainly doesn't help.
_MAX_CRASHES = 3
DEALT_AGAIN = "Sorry: this round could not be recovered, so it is dealt again"


class Services(NamedTuple):
    """What a room needs that the pure table does without."""

    clock: Clock
    saver: Saver
    rng: Random
    workers: BotWorkers | None
    add_to_history: Callable[[FinishedRound], None]


class Claim(NamedTuple):
    """Somebody is asking for an empty seat."""

    session: Session
    seat: str
    until: float


class Room:
    def __init__(
        self,
        checkpoint: str,
        entries: list[str],
        services: Services,
        on_change: Callable[["Room"], None],
        on_end: Callable[["Room", str], None],
    ) -> None:
        """`on_end` is called, with the reason, when the room can't go on."""
        self.table = journal.replay(checkpoint, ())
        self.sessions: list[Session] = []
        self.claim: Claim | None = None
        # This is told to each person who comes back, since nobody is there to hear it at a restart.
        self.news: Notice | None = None
        self._clock, self._rng, self._add_to_history = services.clock, services.rng, services.add_to_history
        self._on_change, self._on_end = on_change, on_end
        self._stored = StoredTable(services.saver, self.table.code, checkpoint, entries)
        self._timer: Timer | None = None
        self._deserted_at: float | None = None
        self._crashes = 0
        self._bots = BotMoves(services.workers, self._carry_on)

    def holder(self, id: str) -> Session | None:
        """The connection that is in this player's seat."""
        return next((session for session in self.sessions if session.seated and session.player.id == id), None)

    def person_called(self, name: str) -> Seat | None:
        return next((seat for seat in self.table.people if text.likeness(seat.name) == text.likeness(name)), None)

    def is_hosted_by(self, session: Session) -> bool:
        return session.seated and self.table.acting_host == session.player.id

    def check_welcome(self, session: Session) -> None:
        if session.player.id in self.table.barred:
            raise Refused(f"You were removed from table {self.table.code}", "removed")

    def submit(self, actor: str | None, command: Command) -> None:
        """Apply a command and whatever follows from it at once, then tell everybody."""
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

    def publish(self, events: Iterable[Event] = ()) -> None:
        for event in events:
            audience = event.audience()
            for session in self.sessions:
                if audience is None or (session.seated and session.player.name in audience):
                    session.inbox.deliver(event)
        for session in self.sessions:
            session.inbox.wake()

    def restart(self) -> None:
        """Bring the table back as it was last saved, with nobody connected."""
        self._recover()
        # People are dropped at the table's last moment, so that the time the server was down isn't played.
        last_moment = self.table.now + self.table.lost
        for seat in [seat for seat in self.table.people if seat.connected]:
            self._apply(None, Drop(seat.id), last_moment)
        self._carry_on()

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def close(self) -> None:
        self.stop()
        self._bots.forget()
        self._stored.delete()

    def _apply(self, actor: str | None, command: Command, at: float | None = None) -> None:
        at = self._clock.now() if at is None else at
        events = referee.apply(self.table, actor, command, at)
        finished = finished_round(self.table, at) if any(isinstance(event, RoundOver) for event in events) else None
        self._stored.record(self.table, at, actor, command, finished)
        if finished:
            self._add_to_history(finished)
            self._crashes, self.news = 0, None
        self.publish(events)

    def _carry_on(self, now_due: Due | None = None) -> None:
        """Do whatever is due, and set the timer for what comes next."""
        self.stop()
        try:
            if now_due:
                self._do(now_due)
            # A bot's move always goes through the timer, so a table with no pauses can't hog the loop.
            while (due := referee.next_due(self.table)) and due.seat is None and due.at <= self._clock.now():
                self._do(due)
            due = due and self._bots.prepare(self.table, due)
        except Exception as error:
            self._survive(error)
            return
        if not self.table.deserted:
            self._deserted_at = None
        elif self._deserted_at is None:
            self._deserted_at = self._clock.now()
        if self._deserted_at is not None:
            self._timer = self._clock.call_at(
                self._deserted_at + limits.SECONDS_DESERTED, lambda: self._on_end(self, "has closed")
            )
        elif due:
            self._timer = self._clock.call_at(due.at, lambda: self._carry_on(due))
        self._on_change(self)

    def _do(self, due: Due) -> None:
        actor = due.seat.id if due.seat else None
        if due.command == "think":
            assert due.seat
            self._apply(actor, self._bots.move(self.table, due.seat))
        elif due.command == "shuffle" and (stacked := lesson.stacked_pack(self.table)):
            self._apply(None, Deal(stacked, lesson.LUCK))
        elif due.command == "shuffle":
            cards = dealing.pack(self.table)
            self._apply(None, Deal(tuple(self._rng.sample(cards, len(cards))), luck=self._rng.getrandbits(48)))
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

    def _recover(self) -> None:
        try:
            self.table = journal.replay(self._stored.checkpoint, self._stored.entries)
        except Exception as error:
            faults.report(f"the journal of table {self.table.code}", error)
            self._deal_again()

    def _deal_again(self) -> None:
        self.table = journal.before_the_deal(self._stored.checkpoint, self._stored.entries)
        self._stored.start_afresh(self.table)
        self._bots.forget()
        self.news = Notice(DEALT_AGAIN)
        self.publish([self.news])
