"""Cards in the air: a play on its way to the pile, and a deal going round from the dealer's seat."""

from collections.abc import Callable, Iterator
from itertools import cycle, islice
from typing import NamedTuple

from textual.geometry import Region

from server.game.cards import Cards
from server.game.events import Event, Played
from server.table.events import Dealt
from server.table.views import View
from tui.drawing.canvas import Canvas
from tui.drawing.cards import CardSize, draw_back, draw_fan
from tui.drawing.look import Look
from tui.drawing.picture import Inset, Picture
from tui.table.show.instant import Instant

SECONDS_A_FRAME = 0.09
_FEWEST_CARDS_DEALT, _MOST_CARDS_FLOWN = 8, 4


class Flight(NamedTuple):
    origin: str
    # None is the pile.
    target: str | None
    # None for a card that is face down.
    cards: Cards | None
    # How far it has come, from 0 to 1.
    progress: float = 0.0


class Flights:
    def __init__(self, frames: int) -> None:
        """Each card is seen at so many places on its way."""
        self._frames = frames
        # One is launched in each frame.
        self._launches: list[Flight] = []
        self._began = 0.0

    def hear(self, event: Event, view: View, now: float) -> None:
        match event:
            case Played(player, cards):
                self._launches, self._began = [Flight(player, None, cards[:_MOST_CARDS_FLOWN])], now
            case Dealt(_, dealer):
                names = [seat.name for seat in view.seats if seat.status == "playing"]
                first = names.index(dealer) + 1 if dealer in names else 0
                lap = islice(cycle(names), first, first + max(_FEWEST_CARDS_DEALT, len(names)))
                self._launches, self._began = [Flight(dealer, name, None) for name in lap], now

    def at(self, instant: Instant) -> tuple[Flight, ...]:
        """A flight is painted over the finished position, so the move itself is never held back."""
        frame = instant.frame_since(self._began, SECONDS_A_FRAME, len(self._launches) + self._frames - 1)
        aloft = ((each, frame - number) for number, each in enumerate(self._launches))
        return tuple(
            each._replace(progress=(age + 0.6) / (self._frames + 0.4)) for each, age in aloft if 0 <= age < self._frames
        )


class _Flown(Picture, frozen=True):
    cards: Cards | None
    size: CardSize
    look: Look

    def paint(self, canvas: Canvas) -> None:
        if self.cards:
            draw_fan(canvas, 0, 0, self.cards, self.size, self.look)
        else:
            draw_back(canvas, 0, 0, self.size)


def in_the_air(
    flights: tuple[Flight, ...], place_of: Callable[[str | None], Region | None], size: CardSize, look: Look
) -> Iterator[Inset]:
    for flight in flights:
        origin, target = place_of(flight.origin), place_of(flight.target)
        if origin and target:
            width = size.fan(len(flight.cards) if flight.cards else 1)
            x, y = (
                start + (end - start) * flight.progress for start, end in zip(origin.center, target.center, strict=True)
            )
            place = Region(round(x - width / 2), round(y - size.height / 2), width, size.height)
            yield Inset(place, _Flown(flight.cards, size, look))
