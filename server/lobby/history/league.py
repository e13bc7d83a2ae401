"""A standing table's league, worked out from its stored rounds.

The running tally is stored too, so that it opens at once however many there are. It is only a shortcut: one that is
missing or damaged is worked out again.
"""

from collections.abc import Generator, Iterable, Mapping
from contextlib import suppress
from datetime import date
from itertools import accumulate, combinations

import msgspec
from msgspec import Struct, field

from server.faults import log
from server.lobby.history.boards import PAR, Champion, Contender, Duel, League, LongestReign, points_for
from server.lobby.history.ratings import finished_by_a_bot, people_in_order
from server.lobby.saver import Saver
from server.store.store import FinishedRound
from server.table.standing import FORMER_MEMBER
from server.table.state import Table

ROUNDS_CHARTED, ROUNDS_OF_FORM = 40, 5
# Each step takes about a millisecond.
_ROUNDS_A_STEP = 16


class _Score(Struct, array_like=True):
    rounds: int = 0
    points: int = 0
    presidencies: int = 0

    def add(self, other: "_Score") -> None:
        self.rounds += other.rounds
        self.points += other.points
        self.presidencies += other.presidencies


class Tally(Struct, forbid_unknown_fields=True):
    """Players are in it by id alone, so it has nothing to forget when a profile is deleted."""

    # The number of the last stored round that it takes in.
    up_to: int = 0
    rounds: int = 0
    all_time: dict[str, _Score] = field(default_factory=dict)
    # By the year and the month, such as `2026-03`.
    months: dict[str, dict[str, _Score]] = field(default_factory=dict)
    # How often each has finished ahead of each other.
    ahead: dict[str, dict[str, int]] = field(default_factory=dict)
    # A President, and for how many rounds running.
    reign: tuple[str, int] = ("", 0)
    longest_reign: tuple[str, int] = ("", 0)
    # The people in each of the latest rounds, best first.
    latest: list[list[str]] = field(default_factory=list)

    def add(self, round: FinishedRound) -> None:
        helped = finished_by_a_bot(round)
        if len(people := people_in_order(round, helped)) < 2:
            return
        month, first = _month_of(date.fromtimestamp(round.finished_at)), round.ranking[0][0]
        president = first if first in people and first not in helped else ""
        for place, id in enumerate(people):
            score = _Score(1, points_for(place, len(people)), int(id == president))
            for scores in (self.all_time, self.months.setdefault(month, {})):
                scores.setdefault(id, _Score()).add(score)
        for winner, loser in combinations(people, 2):
            beaten = self.ahead.setdefault(winner, {})
            beaten[loser] = beaten.get(loser, 0) + 1
        self.reign = (president, self.reign[1] + 1 if president == self.reign[0] else 1)
        if president and self.reign[1] > self.longest_reign[1]:
            self.longest_reign = self.reign
        self.rounds, self.latest = self.rounds + 1, [*self.latest, people][-ROUNDS_CHARTED:]


def _month_of(day: date) -> str:
    return f"{day:%Y-%m}"


def count(saver: Saver, league: str) -> Generator[float, None, Tally]:
    """A job that brings the tally up to date. It is one step, unless many rounds have yet to be counted."""
    store, tally = saver.store, Tally()
    with suppress(msgspec.DecodeError):
        tally = msgspec.json.decode(store.tally(league), type=Tally)
    was_up_to = tally.up_to
    while numbers := store.league_rounds(league, tally.up_to, _ROUNDS_A_STEP):
        for tally.up_to in numbers:
            try:
                tally.add(store.round(tally.up_to))
            except Exception as error:
                log.error("Round %d can't be read (%s), and is left out of a league", tally.up_to, type(error).__name__)
        if len(numbers) == _ROUNDS_A_STEP:
            yield 0
    if tally.up_to != was_up_to:
        stored = msgspec.json.encode(tally).decode()
        saver.save({("league", league): lambda store: store.save_tally(league, stored)})
    return tally


def keep_up(saver: Saver, league: str) -> None:
    """Call after each round. Any backlog waits until somebody asks for the league."""
    next(count(saver, league), None)


def report(tally: Tally, table: Table, names: Mapping[str, str], today: date) -> League:
    """`names` has the table's members, by id. Nobody else is named, though the points won against them stand."""
    this_month = _month_of(today)
    reigned, length = tally.longest_reign
    best_first = _best_first(tally.all_time, names)
    return League(
        table=table.code,
        name=table.settings.name,
        month=this_month,
        rounds=tally.rounds,
        players=_contenders(tally, tally.all_time, names),
        this_month=_contenders(tally, tally.months.get(this_month, {}), names),
        champions=tuple(
            _champion(month, tally.months[month], names) for month in sorted(tally.months)[::-1] if month < this_month
        ),
        head_to_head=tuple(
            Duel(names[one], names[other], *record)
            for one, other in combinations(best_first, 2)
            if any(record := (tally.ahead.get(one, {}).get(other, 0), tally.ahead.get(other, {}).get(one, 0)))
        ),
        longest_reign=LongestReign(names.get(reigned, FORMER_MEMBER), length) if length else None,
    )


def _merit(score: _Score) -> tuple[int, int]:
    return score.points, score.presidencies


def _best_first(scores: Mapping[str, _Score], names: Mapping[str, str]) -> list[str]:
    by_name = sorted(scores.keys() & names.keys(), key=lambda id: names[id].casefold())
    return sorted(by_name, key=lambda id: _merit(scores[id]), reverse=True)


def _contenders(tally: Tally, scores: Mapping[str, _Score], names: Mapping[str, str]) -> tuple[Contender, ...]:
    def contender(id: str, score: _Score) -> Contender:
        form = [people.index(id) + 1 for people in tally.latest if id in people][-ROUNDS_OF_FORM:]
        line = tuple(accumulate(_gains(tally.latest, id), initial=0))
        return Contender(names[id], score.rounds, score.points, score.presidencies, tuple(form), line)

    return tuple(contender(id, scores[id]) for id in _best_first(scores, names))


def _gains(rounds: Iterable[list[str]], id: str) -> Iterable[int]:
    return (points_for(people.index(id), len(people)) - PAR if id in people else 0 for people in rounds)


def _champion(month: str, scores: Mapping[str, _Score], names: Mapping[str, str]) -> Champion:
    best = max(map(_merit, scores.values()))
    winners = (names.get(id, FORMER_MEMBER) for id, score in scores.items() if _merit(score) == best)
    return Champion(month, tuple(sorted(winners)), points=best[0])
