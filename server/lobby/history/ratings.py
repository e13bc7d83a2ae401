"""Results and ratings, worked out from the finished rounds. Drinks are no part of them."""

import json
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import lru_cache

import msgspec
from openskill.models import PlackettLuce, PlackettLuceRating

from server.game.refusal import Refused
from server.game.rules import Rules
from server.game.titles import Office, office
from server.lobby.history.solo import Tally
from server.store.store import FinishedRound
from server.table.seating import BOT_ID

_MODEL = PlackettLuce()
_RULES_KEPT = 12


@dataclass
class Career:
    name: str = ""
    rounds: int = 0
    offices: Counter[Office] = field(default_factory=Counter)
    # First places in a row.
    streak: int = 0
    best_streak: int = 0
    rated_rounds: int = 0
    # The first and second places that don't count, because a bot finished the hand.
    helped: int = 0
    # By rule set and level.
    solo: defaultdict[tuple[str, str], Tally] = field(default_factory=lambda: defaultdict(Tally))
    # The rules of their latest rounds, each once, with the newest last.
    played: tuple[Rules, ...] = ()
    skill: PlackettLuceRating = field(default_factory=_MODEL.rating)

    @property
    def rating(self) -> int | None:
        """The skill that we are fairly sure of, scaled so that a newcomer has 1000."""
        return round(1000 + 20 * self.skill.ordinal()) if self.rated_rounds else None


class Ledger:
    def __init__(self) -> None:
        self.careers: defaultdict[str, Career] = defaultdict(Career)

    def add(self, round: FinishedRound) -> None:
        helped, rules = finished_by_a_bot(round), _rules_of(round)
        people = [(place, id, name) for place, (id, name) in enumerate(round.ranking) if not id.startswith(BOT_ID)]
        for place, id, name in people:
            career = self.careers[id]
            # A bot's good finish is not the person's, but its bad one is.
            held = office(place, len(round.ranking))
            if name in helped and held in (Office.TOP, Office.SECOND):
                held, career.helped = Office.MIDDLE, career.helped + 1
            career.name, career.rounds = name, career.rounds + 1
            career.offices[held] += 1
            career.streak = career.streak + 1 if held is Office.TOP else 0
            career.best_streak = max(career.best_streak, career.streak)
            if rules and career.played[-1:] != (rules,):
                career.played = (*(each for each in career.played if each != rules), rules)[-_RULES_KEPT:]
            if round.solo:
                career.solo[round.rule_set, round.solo].add(won=held is Office.TOP)
        # Only against other people. Whoever left their cards to a bot ranks below those who stayed.
        in_order = sorted(people, key=lambda person: person[2] in helped)
        rivals = [self.careers[id] for _, id, _ in in_order if id not in round.unrated]
        if len(rivals) > 1:
            for career, (skill,) in zip(rivals, _MODEL.rate([[each.skill] for each in rivals]), strict=True):
                career.skill, career.rated_rounds = skill, career.rated_rounds + 1


class _RulesOfARecord(msgspec.Struct):
    rules: str
    options: msgspec.Raw


def _rules_of(round: FinishedRound) -> Rules | None:
    """None if the record is damaged, which is no reason to lose the round's places."""
    try:
        found = msgspec.json.decode(round.record, type=_RulesOfARecord)
        return _rules(round.rule_set or found.rules, bytes(found.options))
    except (msgspec.DecodeError, Refused):
        return None


@lru_cache(maxsize=64)
def _rules(label: str, options: bytes) -> Rules:
    return Rules(name=label).with_options(msgspec.json.decode(options, type=dict[str, object]))


def finished_by_a_bot(round: FinishedRound) -> set[str]:
    """Those whose last move a bot made."""
    if not round.covered:
        return set()
    # The last verb in a move is its own, whatever words a name has in it.
    movers = [
        max((move.rpartition(verb)[0] for verb in (" play ", " pass")), key=len)
        for move in json.loads(round.record)["moves"]
    ]
    last_moves = {name: number for number, name in enumerate(movers, 1)}
    return {name for name, number in last_moves.items() if number in round.covered}
