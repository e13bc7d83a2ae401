"""A standing table's league and the daily deal's board, as a player is given them."""

from datetime import date
from typing import NamedTuple

from msgspec import Struct

from server.game.cards import Cards
from server.game.events import Event
from server.table.settings import SOLO_SEATS
from server.words.voice import counted, listed, ordinal

# What a round is worth on average, to each person in it.
PAR = 50
HOW_POINTS_ARE_WON = (
    "First among the people is 100 points, last is 0, and par is 50. To win a round, beat the bots too."
)
NO_LEAGUE_YET = "The league starts with the first round that two people finish here."
NOBODY_TODAY = "Nobody has played today's deal yet."
_MOST_CHAMPIONS_PASTED = 12


def points_for(place: int, people: int) -> int:
    """`place` is from 0. It is the share of the others who were beaten, so the mean is `PAR` for any number of them."""
    return round(2 * PAR * (people - 1 - place) / (people - 1))


def month_name(month: str) -> str:
    return f"{date.fromisoformat(f'{month}-01'):%B %Y}"


class Contender(Struct, frozen=True):
    name: str
    rounds: int
    points: int
    presidencies: int
    # Their latest places among the people, oldest first.
    form: tuple[int, ...]
    # How far above par they have been after each of the table's latest rounds, from 0 before the first of those.
    line: tuple[int, ...]

    @property
    def description(self) -> str:
        wins = "1 presidency" if self.presidencies == 1 else f"{self.presidencies} presidencies"
        return f"{self.name}: {self.points} points in {counted(self.rounds, 'round')}, {wins}"


class Champion(Struct, frozen=True):
    month: str
    # Those who are level on points and presidencies share it.
    names: tuple[str, ...]
    points: int

    @property
    def description(self) -> str:
        return f"{listed(self.names)}, with {self.points} points"


class Duel(Struct, frozen=True):
    """How often each of two players has finished ahead of the other."""

    player: str
    other: str
    ahead: int
    behind: int


class LongestReign(Struct, frozen=True):
    name: str
    rounds: int

    @property
    def description(self) -> str:
        return f"{self.name}, for {counted(self.rounds, 'round')}"


class League(Event):
    table: str
    name: str
    month: str
    rounds: int
    # For all time, and then for this month. Each is best first.
    players: tuple[Contender, ...]
    this_month: tuple[Contender, ...]
    # Newest first.
    champions: tuple[Champion, ...]
    head_to_head: tuple[Duel, ...]
    longest_reign: LongestReign | None

    @property
    def title(self) -> str:
        return f"The league at {self.name or f'table {self.table}'}"

    def record_of(self, name: str) -> list[Duel]:
        """Against each of the others, from this player's side."""
        turned = (Duel(each.other, each.player, each.behind, each.ahead) for each in self.head_to_head)
        return [each for each in (*turned, *self.head_to_head) if each.player == name]

    def as_text(self, reader: str) -> str:
        """A chat's letters are not of one width, so nothing here is in columns."""
        if not self.players:
            return f"{self.title}\n{NO_LEAGUE_YET}"
        champions = self.champions[:_MOST_CHAMPIONS_PASTED]
        parts = {
            month_name(self.month): [f"{n}. {each.description}" for n, each in enumerate(self.this_month, 1)],
            "All time": [f"{n}. {each.description}" for n, each in enumerate(self.players, 1)],
            "Champions": [f"{month_name(each.month)}: {each.description}" for each in champions],
            "Longest reign": [self.longest_reign.description] if self.longest_reign else [],
            "Form, latest last": [f"{c.name}: {', '.join(map(ordinal, c.form))}" for c in self.players if c.form],
            "Head to head": [f"{d.player} {d.ahead}, {d.other} {d.behind}" for d in self.record_of(reader)],
        }
        return "\n\n".join([self.title, *("\n".join((title, *lines)) for title, lines in parts.items() if lines)])


class DailyStanding(NamedTuple):
    """Where one player stands today."""

    tried: bool = False
    place: int | None = None
    # Yesterday's is still alive until they have had today's try.
    streak: int = 0


class DailyFinish(Struct, frozen=True):
    name: str
    # None if they left it, or are still playing.
    place: int | None
    streak: int
    # What they played, in order. It is empty for a reader who has not finished the deal.
    plays: tuple[Cards, ...]

    @property
    def result(self) -> str:
        return ordinal(self.place) if self.place else "unfinished"


class DailyBoard(Event):
    day: str
    tried: bool
    place: int | None
    streak: int
    best_streak: int
    # Best first.
    players: tuple[DailyFinish, ...]
    # These two are empty for a reader who has not finished the deal.
    hand: Cards
    share: tuple[str, ...]

    @property
    def title(self) -> str:
        return f"The daily deal, {day_name(date.fromisoformat(self.day))}"

    @property
    def verdict(self) -> str:
        if self.place:
            return f"You came {ordinal(self.place)} of {SOLO_SEATS}. The next deal is at midnight."
        if self.tried:
            return "You have had today's try, and haven't finished it. The next deal is at midnight."
        return "You haven't played it yet, so no cards are shown."

    @property
    def about_your_streak(self) -> str:
        return f"Your streak is {counted(self.streak, 'day')}, and your best is {self.best_streak}."

    def as_text(self) -> str:
        rows = [f"{each.name}: {each.result}, streak {each.streak}" for each in self.players] or [NOBODY_TODAY]
        parts = [(self.title, self.verdict, self.about_your_streak), rows, self.share and ("To share:", *self.share)]
        return "\n\n".join("\n".join(lines) for lines in parts if lines)


def day_name(day: date) -> str:
    return f"{day.day} {day:%B %Y}"
