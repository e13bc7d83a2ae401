"""What a player is told of the past, each with its own words."""

from datetime import datetime
from typing import Any

from msgspec import Struct
from rich.cells import set_cell_size

from server.game.cards import Cards
from server.game.events import Event
from server.game.plays import Pile
from server.words.rulebook import Section
from server.words.voice import counted, ordinal

NO_RATING = "none until you play other people"
UNKEPT = "Connect with an SSH key to keep your results."
NO_TONIGHT = "Nobody has finished a round against other people yet."
NO_ALL_TIME = "Nobody yet. This board is for players with a profile."


class Profile(Event, frozen=True):
    name: str
    # False for a guest, whose results end with their connection or their seat.
    lasting: bool
    rounds: int
    titles: dict[str, int]
    streak: int
    best_streak: int
    rating: int | None

    @property
    def sections(self) -> list[Section]:
        lines = [
            f"Rating: {self.rating or NO_RATING}",
            f"Rounds: {self.rounds}",
            f"First places in a row: {self.streak} now, {self.best_streak} at best",
        ]
        if not self.lasting:
            lines.append(UNKEPT)
        return [(self.name, lines), ("Titles", [f"{title}: {count}" for title, count in self.titles.items()])]


class Score(Struct, frozen=True):
    name: str
    rating: int
    rounds: int


class Scores(Event, frozen=True):
    tonight: tuple[Score, ...]
    all_time: tuple[Score, ...]

    @property
    def sections(self) -> list[Section]:
        def lines(board: tuple[Score, ...], none: str) -> list[str]:
            rows = enumerate(board, 1)
            return [
                f"{n:2} {set_cell_size(row.name, 12)} {row.rating:4} {counted(row.rounds, 'round')}" for n, row in rows
            ] or [none]

        return [
            ("Tonight", lines(self.tonight, NO_TONIGHT)),
            ("All time", lines(self.all_time, NO_ALL_TIME)),
        ]


class PastRound(Struct, frozen=True):
    number: int
    table: str
    finished_at: float
    place: int
    players: int

    @property
    def when(self) -> str:
        return datetime.fromtimestamp(self.finished_at).strftime("%d %b %H:%M")

    @property
    def description(self) -> str:
        return f"#{self.number} {self.when} {self.table}, {ordinal(self.place)} of {self.players}"


class Rounds(Event, frozen=True):
    """Newest first."""

    rounds: tuple[PastRound, ...]

    @property
    def sections(self) -> list[Section]:
        return [("Your rounds", [each.description for each in self.rounds] or ["None yet."])]


class Frame(Struct, frozen=True):
    """The position after one move."""

    hands: dict[str, Cards]
    pile: Cards
    mover: str | None
    lines: tuple[str, ...]
    # These two are for drawing the felt, and are left out of the API.
    on_the_table: Pile
    played: Cards


class Replay(Event, frozen=True):
    number: int
    record: dict[str, Any]
    frames: tuple[Frame, ...]
