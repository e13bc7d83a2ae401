"""Results and ratings, worked out from the finished rounds. Drinks are no part of them."""

import json
from collections import Counter, defaultdict
from collections.abc import Container, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache

import msgspec
from openskill.models import PlackettLuce, PlackettLuceRating

from server.game.record import Record, RecordSeat, set_up
from server.game.refusal import Refused
from server.game.rules import Rules
from server.game.titles import Office, office
from server.lobby.history.ladder import RATINGS, Ladder
from server.store.store import FinishedRound
from server.table.courses import SET_DEALS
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
    solo: Ladder = field(default_factory=Ladder)
    # The rules of their latest rounds, each once, with the newest last.
    played: tuple[Rules, ...] = ()
    skill: PlackettLuceRating = field(default_factory=_MODEL.rating)

    def add(self, round: FinishedRound, held: Office, *, helped: bool) -> None:
        # A bot's good finish is not the person's, but its bad one is.
        if helped and held in (Office.TOP, Office.SECOND):
            held, self.helped = Office.MIDDLE, self.helped + 1
        self.rounds += 1
        self.offices[held] += 1
        self.streak = self.streak + 1 if held is Office.TOP else 0
        self.best_streak = max(self.best_streak, self.streak)
        if round.solo in RATINGS:
            self.solo.add(round.rule_set, round.solo, won=held is Office.TOP)

    @property
    def rating(self) -> int | None:
        """The skill that we are fairly sure of, scaled so that a newcomer has 1000."""
        return round(1000 + 20 * self.skill.ordinal()) if self.rated_rounds else None


class Ledger:
    def __init__(self) -> None:
        self.careers: defaultdict[str, Career] = defaultdict(Career)

    def add(self, round: FinishedRound) -> None:
        helped, record = finished_by_a_bot(round), _outline(round)
        rules = record and _rules(round.rule_set or record.rules, bytes(record.options))
        is_a_lesson = record is not None and tuple(seat.hand for seat in record.seats) in SET_DEALS
        people = [(place, id, name) for place, (id, name) in enumerate(round.ranking) if not id.startswith(BOT_ID)]
        for place, id, name in people:
            if id in round.unrated:
                # They were away at the deal. If coming back made it count, they could choose by their cards.
                continue
            career = self.careers[id]
            career.name = name
            if rules and career.played[-1:] != (rules,):
                career.played = (*(each for each in career.played if each != rules), rules)[-_RULES_KEPT:]
            if not is_a_lesson:
                career.add(round, office(place, len(round.ranking)), helped=id in helped)
        rivals = [self.careers[id] for id in people_in_order(round, helped)]
        if len(rivals) > 1:
            for career, (skill,) in zip(rivals, _MODEL.rate([[each.skill] for each in rivals]), strict=True):
                career.skill, career.rated_rounds = skill, career.rated_rounds + 1


def people_in_order(round: FinishedRound, helped: Container[str]) -> list[str]:
    """The ids of those whom the round counts for. Whoever left their cards to a bot ranks below those who stayed."""
    people = (id for id, _ in round.ranking if not id.startswith(BOT_ID) and id not in round.unrated)
    return sorted(people, key=lambda id: id in helped)


class _Outline(msgspec.Struct):
    """As much of a record as is quick to read."""

    rules: str
    options: msgspec.Raw
    seats: list[RecordSeat]


def _outline(round: FinishedRound) -> _Outline | None:
    """None if the record is damaged, which is no reason to lose the round's places."""
    with suppress(msgspec.DecodeError):
        return msgspec.json.decode(round.record, type=_Outline)
    return None


@lru_cache(maxsize=64)
def _rules(label: str, options: bytes) -> Rules | None:
    with suppress(msgspec.DecodeError, Refused):
        return Rules(name=label).with_options(msgspec.json.decode(options, type=dict[str, object]))
    return None


def finished_by_a_bot(round: FinishedRound) -> set[str]:
    """The ids of those whose last move a bot made."""
    if not round.covered:
        return set()
    # The last verb in a move is its own, whatever words a name has in it.
    movers = [
        max((move.rpartition(verb)[0] for verb in (" play ", " pass")), key=len)
        for move in json.loads(round.record)["moves"]
    ]
    last_moves = {name: number for number, name in enumerate(movers, 1)}
    places = zip(round.ranking, _names_as_played(round), strict=True)
    return {id for (id, _), name in places if last_moves.get(name) in round.covered}


def _names_as_played(round: FinishedRound) -> Sequence[str]:
    """Best place first. A deleted profile's place has lost its name, so the record is refereed to find it."""
    names = [name for _, name in round.ranking]
    if all(names):
        return names
    with suppress(Refused):
        played, moves = set_up(msgspec.json.decode(round.record, type=Record))
        for move in moves:
            played.move(move)
        return played.ranking or names
    return names
