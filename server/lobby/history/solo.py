"""A player's record against the bots, and when it earns them the next level."""

from collections import deque
from dataclasses import dataclass, field

from server.lobby.history.reports import SoloRecord

NEXT_LEVEL = {"easy": "normal", "normal": "hard"}
# So many first places, within so many rounds running.
WINS_TO_EARN, WITHIN = 3, 5


@dataclass
class Tally:
    rounds: int = 0
    wins: int = 0
    latest: deque[bool] = field(default_factory=lambda: deque(maxlen=WITHIN))
    earned: bool = False

    def add(self, won: bool) -> None:
        self.rounds, self.wins = self.rounds + 1, self.wins + won
        self.latest.append(won)
        self.earned |= sum(self.latest) >= WINS_TO_EARN


def records(tallies: dict[tuple[str, str], Tally]) -> tuple[SoloRecord, ...]:
    """`tallies` are by rule set and level."""
    return tuple(
        SoloRecord(rules, level, tally.rounds, tally.wins, NEXT_LEVEL.get(level) if tally.earned else None)
        for (rules, level), tally in sorted(tallies.items(), key=lambda item: (item[0][0], _rung(item[0][1])))
    )


def _rung(level: str) -> int:
    return {"easy": 0, "normal": 1}.get(level, 2)
