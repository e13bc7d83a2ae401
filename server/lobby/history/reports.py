"""What a player is told of the past, each with its own words."""

from datetime import datetime
from typing import Any, ClassVar

from msgspec import Struct
from rich.cells import set_cell_size

from server.game.cards import Cards
from server.game.events import Event
from server.game.pile import Pile
from server.words.rulebook import Section
from server.words.voice import counted, ordinal

MOST_ROUNDS = 50
# As the number of a move.
THE_EXCHANGE = 0
NO_RATING = "none until you play other people"
UNKEPT = "Connect with an SSH key to keep your results."
NO_TONIGHT = "Nobody has finished a round against other people yet."
NO_ALL_TIME = "Nobody yet. This board is for players with a profile."


class SoloRecord(Event):
    """How a player has done against three bots of one level. They are sent it after each such round."""

    rules: str
    level: str
    rounds: int
    wins: int
    # The next level, once they have earned it.
    earned: str | None
    # One rating serves for all of their solo rounds.
    rating: int

    @property
    def score(self) -> str:
        return f"won {self.wins} of {self.rounds}"

    @property
    def description(self) -> str:
        advice = f". You are ready for {self.earned} bots" if self.earned else ""
        return f"Against {self.level} bots at {self.rules}: {self.score}{advice}"


class Profile(Event):
    name: str
    # False for a guest, whose results end with their connection or their seat.
    lasting: bool
    rounds: int
    titles: dict[str, int]
    streak: int
    best_streak: int
    rating: int | None
    # The first and second places that count as Neutral, because a bot finished the hand.
    helped: int = 0
    solo: tuple[SoloRecord, ...] = ()

    @property
    def about_titles(self) -> list[str]:
        note = f"A bot finished {counted(self.helped, 'round')} for you in 1st or 2nd place, which counts as Neutral."
        return [note] if self.helped else []

    @property
    def sections(self) -> list[Section]:
        lines = [
            f"Rating: {self.rating or NO_RATING}",
            f"Rounds: {self.rounds}",
            f"First places in a row: {self.streak} now, {self.best_streak} at best",
        ]
        if not self.lasting:
            lines.append(UNKEPT)
        titles = [f"{title}: {count}" for title, count in self.titles.items()]
        solo = [(f"Solo: rated {self.solo[0].rating}", [each.description for each in self.solo])] if self.solo else []
        return [(self.name, lines), ("Titles", titles + self.about_titles), *solo]


class Score(Struct, frozen=True):
    name: str
    rating: int
    rounds: int


class Scores(Event):
    tonight: tuple[Score, ...]
    all_time: tuple[Score, ...]

    @property
    def sections(self) -> list[Section]:
        def lines(board: tuple[Score, ...], none: str) -> list[str]:
            rows = enumerate(board, 1)
            return [
                f"{n:2} {set_cell_size(row.name, 12)} {row.rating:4} {counted(row.rounds, 'round')}" for n, row in rows
            ] or [none]

        return [("Tonight", lines(self.tonight, NO_TONIGHT)), ("All time", lines(self.all_time, NO_ALL_TIME))]


class PastRound(Struct, frozen=True):
    number: int
    table: str
    finished_at: float
    place: int
    players: int
    finished_by_a_bot: bool = False

    @property
    def footnote(self) -> str:
        return ", finished by a bot" if self.finished_by_a_bot else ""

    @property
    def when(self) -> str:
        return datetime.fromtimestamp(self.finished_at).strftime("%d %b %H:%M")

    @property
    def description(self) -> str:
        return f"#{self.number} {self.when} {self.table}, {ordinal(self.place)} of {self.players}{self.footnote}"


class Rounds(Event):
    """Newest first."""

    rounds: tuple[PastRound, ...]
    # The rounds that the profile counts and this leaves out.
    unlisted: int = 0

    @property
    def footnote(self) -> str:
        if not self.unlisted:
            return ""
        is_full = len(self.rounds) == MOST_ROUNDS
        why = "Older ones open by their number" if is_full else "The server has not been able to save them"
        return f"Your profile counts {self.unlisted} more. {why}."

    @property
    def sections(self) -> list[Section]:
        lines = [*(each.description for each in self.rounds), self.footnote]
        return [("Your rounds", list(filter(None, lines)) or ["None yet."])]


class Frame(Struct, frozen=True):
    """The position after one move."""

    hands: dict[str, Cards]
    pile: Cards
    mover: str | None
    lines: tuple[str, ...]
    # These two are for drawing the felt, and are left out of the API.
    on_the_table: Pile
    played: Cards


class Replay(Event):
    number: int
    record: dict[str, Any]
    frames: tuple[Frame, ...]
    # The name that they played it under.
    you: str

    def own_move(self, move: int) -> int:
        """That move if it was theirs, or else their next, or else their last."""
        own = [number for number, frame in enumerate(self.frames) if frame.mover == self.you]
        return next((number for number in own if number >= move), max(own, default=1))


class TurningPoint(Struct, frozen=True):
    # From 1, in the record's moves, or `THE_EXCHANGE`.
    move: int
    # Each of these is empty for a pass.
    played: Cards
    better: Cards
    # In places.
    gain: float
    sentence: str

    @property
    def can_be_retried(self) -> bool:
        """A replay and a second try both begin after the exchange."""
        return self.move != THE_EXCHANGE

    @property
    def frame(self) -> int:
        """The one of its replay that shows it."""
        return max(self.move - 1, 0)


class Review(Event):
    number: int
    turning_points: tuple[TurningPoint, ...]
    verdict: str


class Reviewing(Event):
    """So many of the player's choices have been judged."""

    number: int
    done: int
    of: int


class ReviewFailed(Event):
    number: int
    verdict: ClassVar[str] = "Sorry, that review went wrong on our side. Try again."
