"""One hosted table: its clients, its timer and its bots."""

from collections.abc import Callable, Iterable
from random import Random
from typing import get_args

from server.bots.choose import choose
from server.game.events import Event
from server.lobby import commands as ask
from server.lobby.client import Client
from server.lobby.clock import Clock, Timer
from server.lobby.views import Listing
from server.table import dealing, referee, seating, viewing
from server.table.commands import Command, Deal
from server.table.events import Reaction
from server.table.state import Due, Table
from server.table.views import Action, View

_REACTIONS = get_args(Reaction)


class Room:
    def __init__(self, table: Table, clock: Clock, rng: Random, on_change: Callable[["Room"], None]) -> None:
        self.table = table
        self.clients: list[Client] = []
        # Ids of those whom the table's host removed.
        self.barred: set[str] = set()
        self._clock = clock
        self._rng = rng
        self._on_change = on_change
        self._timer: Timer | None = None

    def view(self, client: Client) -> View:
        watchers = tuple(each.player.name for each in self.clients if not each.seated)
        return viewing.view(self.table, client.player.id if client.seated else None, watchers, self._actions(client))

    def _actions(self, client: Client) -> tuple[Action, ...]:
        """What the lobby lets this client do here, besides what the table does."""
        table, you = self.table, client.player
        actions = [Action(ask.Leave.verb())]
        if client.seated:
            actions += [Action(ask.Say.verb()), Action(ask.React.verb(), _REACTIONS)]
        if table.results:
            actions.append(Action(ask.ShowRecap.verb()))
        others = [seat for seat in table.people if seat.id != you.id]
        choices = {
            ask.Mute.verb(): [seat.name for seat in others if seat.id not in client.muted],
            ask.Unmute.verb(): list(client.muted.values()),
        }
        if client.seated and table.host == you.id:
            watchers = [each.player.name for each in self.clients if not each.seated]
            choices[ask.Remove.verb()] = [seat.name for seat in others] + watchers
        return (*actions, *(Action(verb, tuple(names)) for verb, names in choices.items() if names))

    def listing(self) -> Listing:
        table = self.table
        return Listing(
            code=table.code,
            name=table.settings.name,
            rules=table.rules.name,
            # The lobby only cares whether it has started, and needn't be redrawn for more.
            phase="waiting" if table.phase == "waiting" else "play",
            round=table.round_number,
            people=tuple(seat.name for seat in table.people),
            bots=len(seating.bots(table)),
            seats=table.settings.seats,
        )

    def submit(self, actor: str | None, command: Command) -> None:
        """Apply a command and whatever follows from it at once, then tell everybody."""
        self._apply(actor, command)
        self._carry_on()

    def publish(self, events: Iterable[Event] = ()) -> None:
        for event in events:
            audience = event.audience()
            for client in self.clients:
                if audience is None or (client.seated and client.player.name in audience):
                    client.deliver(event)
        for client in self.clients:
            client.wake()

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _apply(self, actor: str | None, command: Command) -> None:
        self.publish(referee.apply(self.table, actor, command, self._clock.now()))

    def _carry_on(self) -> None:
        self.stop()
        # A bot's move always goes through the timer, so a table with no pauses can't hog the loop.
        while (due := referee.next_due(self.table)) and due.seat is None and due.at <= self._clock.now():
            self._do(due)
        if due:
            self._timer = self._clock.call_at(due.at, lambda: self._ring(due))
        self._on_change(self)

    def _ring(self, due: Due) -> None:
        self._do(due)
        self._carry_on()

    def _do(self, due: Due) -> None:
        actor = due.seat.id if due.seat else None
        if due.command == "think":
            self._apply(actor, choose(viewing.view(self.table, actor)))
        elif due.command == "shuffle":
            cards = dealing.pack(self.table)
            self._apply(None, Deal(tuple(self._rng.sample(cards, len(cards))), luck=self._rng.getrandbits(48)))
        else:
            self._apply(actor, due.command)
