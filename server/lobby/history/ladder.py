"""How a player stands against the bots: a rating, and whether they have outgrown a level."""

from collections import defaultdict, deque
from dataclasses import dataclass, field
from math import comb

from server.lobby.history.reports import SoloRecord
from server.table.settings import SOLO_SEATS

# Each level's rating gives about the share of first places that it wins in `classic`. docs/bots.md has those.
RATINGS = {"easy": 720, "greedy": 800, "keeper": 880, "normal": 1000, "hard": 1040}
NEXT_LEVEL = {"easy": "normal", "normal": "hard"}
_NEWCOMER = 850
# A rating moves most while little is known of its player.
_FIRST_STEP, _LEAST_STEP, _ROUNDS_TO_HALVE_IT = 120, 30, 10
# A level is outgrown once an equal of its bots would win so many of the latest rounds less often than this.
_BY_LUCK, _LATEST = 0.05, 20


@dataclass
class _Tally:
    rounds: int = 0
    wins: int = 0
    latest: deque[bool] = field(default_factory=lambda: deque(maxlen=_LATEST))

    @property
    def is_beyond_luck(self) -> bool:
        count, share = len(self.latest), 1 / SOLO_SEATS
        as_many = range(sum(self.latest), count + 1)
        return sum(comb(count, wins) * share**wins * (1 - share) ** (count - wins) for wins in as_many) < _BY_LUCK


class Ladder:
    def __init__(self) -> None:
        self._rating, self._rounds = float(_NEWCOMER), 0
        # By rule set and level.
        self._tallies: defaultdict[tuple[str, str], _Tally] = defaultdict(_Tally)

    def add(self, rules: str, level: str, *, won: bool) -> None:
        tally = self._tallies[rules, level]
        tally.rounds, tally.wins = tally.rounds + 1, tally.wins + won
        tally.latest.append(won)
        expected = 1 / (1 + (SOLO_SEATS - 1) * 10 ** ((RATINGS[level] - self._rating) / 400))
        self._rating += max(_FIRST_STEP / (1 + self._rounds / _ROUNDS_TO_HALVE_IT), _LEAST_STEP) * (won - expected)
        self._rounds += 1

    @property
    def records(self) -> tuple[SoloRecord, ...]:
        in_order = sorted(self._tallies.items(), key=lambda item: (item[0][0], RATINGS[item[0][1]]))
        return tuple(self._record(rules, level, tally) for (rules, level), tally in in_order)

    def _record(self, rules: str, level: str, tally: _Tally) -> SoloRecord:
        earned = NEXT_LEVEL.get(level) if tally.is_beyond_luck else None
        return SoloRecord(rules, level, tally.rounds, tally.wins, earned, round(self._rating))
