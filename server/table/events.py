"""What can happen at a table, besides what happens to the cards."""

from server.game.events import Event


class Joined(Event, frozen=True):
    player: str
    # True when a round is on, so they wait for the next deal.
    late: bool


class Left(Event, frozen=True):
    player: str
    bot_finishes: bool


class NewHost(Event, frozen=True):
    player: str


class SittingOut(Event, frozen=True):
    player: str
    out: bool


class Dealt(Event, frozen=True):
    round: int
    dealer: str


class PlayBegan(Event, frozen=True):
    # None when the 3♣ opens.
    leader: str | None


class TimedOut(Event, frozen=True):
    player: str


class Said(Event, frozen=True):
    player: str
    text: str


class Notice(Event, frozen=True):
    """A word from the server itself."""

    text: str
