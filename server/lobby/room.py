"""One hosted table: its clients, its timer, its bots and its saving. A crash here stays here."""

from __future__ import annotations

from collections.abc import Iterable
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from msgspec import structs

from server import faults
from server.game.events import Event, RoundOver
from server.game.refusal import Refused
from server.lobby import limits
from server.lobby.bot_moves import BotMoves
from server.lobby.client import Client
from server.lobby.clock import Timer
from server.lobby.commands import Hint
from server.lobby.company import company
from server.lobby.keeping import Keeper, finished_round
from server.lobby.views import Listing
from server.table import dealing, journal, lesson, referee, seating, viewing
from server.table.commands import Command, Deal, Drop
from server.table.events import Notice
from server.table.state import Due
from server.table.views import Action, View

if TYPE_CHECKING:
    from server.lobby.lobby import Lobby

# Crashes with no round finished in between. After this many, dealing again plainly doesn't help.
_MAX_CRASHES = 3
_HINT = Action(Hint.verb())
DEALT_AGAIN = "Sorry: this round could not be recovered, so it is dealt again"


class Claim(NamedTuple):
    """Somebody asking for an empty seat."""

    client: Client
    seat: str
    until: float


class Room:
    def __init__(self, checkpoint: str, entries: list[str], lobby: Lobby, rng: Random) -> None:
        self.table = journal.replay(checkpoint, ())
        self.clients: list[Client] = []
        self.claim: Claim | None = None
        # Told to each person who comes back, since nobody is there to hear it at a restart.
        self.news: Notice | None = None
        self._lobby = lobby
        self._clock = lobby.clock
        self._rng = rng
        self._keeper = Keeper(lobby.saver, self.table.code, checkpoint, entries)
        self._timer: Timer | None = None
        self._deserted_at: float | None = None
        self._crashes = 0
        self._bots = BotMoves(lobby.thinkers, self._carry_on)

    def view(self, client: Client) -> View:
        view = viewing.view(self.table, client.player.id if client.seated else None, company(self, client))
        if view.settings.hints and view.has_a_choice:
            return structs.replace(view, actions=(*view.actions, _HINT))
        return view

    def listing(self) -> Listing:
        table = self.table
        return Listing(
            code=table.code,
            name=table.settings.name,
            rules=table.rules.name,
            # The lobby only cares whether it has started, and needn't be redrawn for more.
            phase="waiting" if table.phase == "waiting" else "play",
            round=table.round_number,
            paused=table.stopped,
            people=tuple(seat.name for seat in table.people),
            empty=tuple(seat.name for seat in table.people if seat.guest and not seat.connected),
            bots=len(seating.bots(table)),
            seats=table.settings.seats,
        )

    def holder(self, id: str) -> Client | None:
        return next((client for client in self.clients if client.seated and client.player.id == id), None)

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
            for client in self.clients:
                if audience is None or (client.seated and client.player.name in audience):
                    client.deliver(event)
        for client in self.clients:
            client.wake()

    def restart(self) -> None:
        """Bring the table back as it was last saved, with nobody connected."""
        self._recover()
        # Dropped at the table's last moment, so that the time the server was down isn't played.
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
        self._keeper.forget()

    def _apply(self, actor: str | None, command: Command, at: float | None = None) -> None:
        at = self._clock.now() if at is None else at
        events = referee.apply(self.table, actor, command, at)
        finished = finished_round(self.table, at) if any(isinstance(event, RoundOver) for event in events) else None
        self._keeper.keep(self.table, at, actor, command, finished)
        if finished:
            self._lobby.history.add(finished)
            self._crashes, self.news = 0, None
        self.publish(events)

    def _carry_on(self, rung: Due | None = None) -> None:
        self.stop()
        try:
            if rung:
                self._do(rung)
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
                self._deserted_at + limits.SECONDS_DESERTED, lambda: self._lobby.tables.close(self)
            )
        elif due:
            self._timer = self._clock.call_at(due.at, lambda: self._carry_on(due))
        self._lobby.tables.changed(self)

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
            self._lobby.tables.close(self, "had to close. Sorry, something went wrong on our side")
        else:
            self._deal_again()
            self._carry_on()

    def _recover(self) -> None:
        try:
            self.table = journal.replay(self._keeper.checkpoint, self._keeper.entries)
        except Exception as error:
            faults.report(f"the journal of table {self.table.code}", error)
            self._deal_again()

    def _deal_again(self) -> None:
        self.table = journal.before_the_deal(self._keeper.checkpoint, self._keeper.entries)
        self._keeper.start_afresh(self.table)
        self._bots.forget()
        self.news = Notice(DEALT_AGAIN)
        self.publish([self.news])
