"""A real lobby on a clock that the test turns, with a shuffle that the test can rig."""

import math
import re
from dataclasses import dataclass
from random import Random

import pytest

from server.bots.choose import choose
from server.game.cards import parse_cards
from server.game.refusal import Refused
from server.lobby.commands import Create, Join, Rejoin, Rename, Watch
from server.lobby.lobby import Lobby
from server.store.database import connect
from server.store.store import Store
from server.table.commands import Ask, Give, Play, Ready, Start

NAMES = ("Ann", "Bob", "Cleo", "Dev", "Eve", "Finn", "Gus", "Hal")
# What a family server never says.
ADULT = re.compile(r"(?i)assh|a'hole|\.ass|\bsip|drink|drank|beer|bottoms up")
# One less than a multiple of every table size.
_LAST_SEAT = math.lcm(*range(1, 17)) - 1


@dataclass(eq=False)
class FakeTimer:
    when: float
    callback: object
    clock: "FakeClock"

    def cancel(self):
        if self in self.clock.timers:
            self.clock.timers.remove(self)


class FakeClock:
    def __init__(self):
        self.time = 1000.0
        self.timers = []
        self.loaded = False
        # How far the box's own clock is ahead.
        self.correction = 0.0

    def unix(self, moment):
        return moment + self.correction

    def busy(self):
        return self.loaded

    def now(self):
        return self.time

    def call_at(self, when, callback):
        self.timers.append(FakeTimer(when, callback, self))
        return self.timers[-1]

    def step(self):
        """Jump to the next timer and ring it."""
        assert self.timers, "Nothing more will happen by itself"
        timer = min(self.timers, key=lambda timer: timer.when)
        timer.cancel()
        self.time = max(self.time, timer.when)
        timer.callback()

    def advance(self, seconds):
        end = self.time + seconds
        while any(timer.when <= end for timer in self.timers):
            self.step()
        self.time = end

    def until(self, condition):
        """Ring timers until the condition holds, and return how many seconds that took."""
        start = self.time
        for _ in range(10_000):
            if condition():
                return self.time - start
            self.step()
        raise AssertionError("The condition never held")


class RiggedShuffle(Random):
    """Seeded, except for the deals given to `stack`. The last seat always deals a first round."""

    def __init__(self, seed=0):
        super().__init__(seed)
        self._stacked = []

    def stack(self, *hands):
        """Queue a deal of equal hands, from the dealer's left. They needn't add up to a deck."""
        cards = [parse_cards(hand) for hand in hands]
        self._stacked.append([card for lap in zip(*cards, strict=True) for card in lap])

    def sample(self, population, k):
        return self._stacked.pop(0) if self._stacked else super().sample(population, k)

    def getrandbits(self, k):
        # Only a deal's luck is this wide.
        return _LAST_SEAT if k > 32 else super().getrandbits(k)


class Party:
    """A lobby, and short ways of getting people into position."""

    def __init__(self, rng=None, *, family=False, admins=frozenset(), workers=None):
        self.clock = FakeClock()
        self.rng = rng or RiggedShuffle()
        self.store = Store(connect())
        self._arguments = {"store": self.store, "family": family, "admins": admins, "workers": workers}
        self.lobby = Lobby(self.clock, self.rng, **self._arguments)

    def restart(self):
        """As after `kill -9`: nothing is closed, and only the store survives."""
        self.clock.timers.clear()
        self.lobby = Lobby(self.clock, self.rng, **self._arguments)

    def clients(self):
        return [self.lobby.client(session) for session in self.lobby.sessions]

    def client(self, name):
        return next(client for client in self.clients() if client.player.name == name)

    def session(self, client):
        """The lobby's side of a client."""
        return client._session

    def room(self, client):
        return self.lobby.rooms.at(self.session(client))

    def person(self, name, **connection):
        client = self.lobby.connect(name, **connection)
        client.send(Rename(name))
        return client

    def join(self, name, host, **connection):
        client = self.person(name, **connection)
        client.send(Join(host.view().table))
        return client

    def rejoin(self, tokens):
        clients = [self.lobby.connect("guest") for _ in tokens]
        for client, token in zip(clients, tokens, strict=True):
            client.send(Rejoin(token))
        return clients

    def spectator(self, host, *, read_only=True):
        client = self.lobby.connect("Sam", read_only=read_only)
        client.send(Watch(host.view().table))
        return client

    def table(self, people=4, **create):
        """A waiting table. Returns its people in seat order, the host first."""
        host = self.person(NAMES[0])
        host.send(Create(**create))
        return [host, *(self.join(name, host) for name in NAMES[1:people])]

    def game(self, *hands, people=4, **create):
        """A table at the first move of round one, with nothing heard yet. `hands` are in seat order."""
        clients = self.table(people, **create)
        if hands:
            self.rng.stack(*hands)
        clients[0].send(Start())
        self.until_phase(clients[0], "play")
        for client in clients:
            client.take_events()
        return clients

    def until_phase(self, client, phase):
        return self.clock.until(lambda: client.view().phase == phase)

    def who_may_act(self, clients):
        """Building everybody's view for each move would take most of a round's time."""
        for client in clients:
            room = self.room(client)
            if room is None or room.table.phase != "play" or client.player.name in room.table.round.turn:
                yield client

    def play_out(self, clients):
        """These people play as the bot would, and timers do the rest, until the round's results."""
        for _ in range(10_000):
            if self.room(clients[0]).table.phase == "results":
                return clients[0].view().ranking
            if not any(map(_act, self.who_may_act(clients))):
                self.clock.step()
        raise AssertionError("The round never ended")

    def next_deal(self, client):
        """Wait for the next round's cards to be in hand."""
        number = client.view().round
        if client.view().action(Ready) and not client.view().clock:
            # A table waits for somebody who is playing alone.
            client.send(Ready())
        self.clock.until(lambda: client.view().round > number and client.view().phase in ("exchange", "play"))


def _act(client):
    view = client.view()
    if (view.your_turn and view.has_a_choice) or view.action(Ask) or view.action(Give):
        client.send(choose(view))
    elif view.action(Ready):
        client.send(Ready())
    else:
        return False
    return True


def play(client, cards, version=None):
    client.send(Play(parse_cards(cards), version))


def heard(client, kind=object):
    """The events of this kind among those not yet taken. Takes them all."""
    # A front end would do this a step at a time.
    for _ in client._session.job or ():
        pass
    return [event for _, event in client.take_events() if isinstance(event, kind)]


def refusal(client, command):
    """Send a command that must be refused and must change nothing that its sender sees."""
    before = client.view()
    with pytest.raises(Refused) as caught:
        client.send(command)
    assert client.view() == before
    return caught.value


def seats(client):
    return {seat.name: seat for seat in client.view().seats}


def rig(host, client, name, **state):
    """Puts a seat where several rounds would have brought it."""
    room = host.room(client)
    for field, value in state.items():
        setattr(room.table.named(name), field, value)
    room.table.views.clear()
    room.publish()
