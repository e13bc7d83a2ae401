"""A match of so many rounds, for points."""

from collections import Counter

from server.game.refusal import Refused
from server.game.rules import Rules
from server.game.titles import match_points
from server.table.events import MatchWon
from server.table.state import Result, Table


def _results(table: Table) -> list[Result]:
    played = table.honours.rounds - table.match_after
    return table.results[-played:] if table.rules.match_rounds and played > 0 else []


def points(table: Table) -> Counter[str]:
    """By id. Empty unless the table plays a match."""
    totals: Counter[str] = Counter()
    for result in _results(table):
        for place, id in enumerate(result.ids):
            totals[table.successors.get(id, id)] += match_points(place, len(result.ids))
    return totals


def winner(table: Table) -> MatchWon | None:
    """None until the last round is over. Only those who played that round can win, and their places break a tie."""
    return leader(table) if table.rules.match_rounds <= len(_results(table)) else None


def leader(table: Table) -> MatchWon | None:
    if not _results(table):
        return None
    totals, last = points(table), table.results[-1]
    scores = zip(last.names, (totals[table.successors.get(id, id)] for id in last.ids), strict=True)
    return MatchWon(*max(scores, key=lambda score: score[1]))


def check_change(table: Table, rules: Rules) -> None:
    """A change holds from the next deal and earlier rounds count, so a new length must leave a round to play."""
    number = table.round_number - table.match_after
    if rules.match_rounds != table.rules.match_rounds and 0 < rules.match_rounds <= number:
        raise Refused(f"This is round {number} already. Choose a longer match", "bad_settings")


def round_over(table: Table) -> None:
    """A match that has been lengthened goes on. After one that is giving way to other rules, the game does."""
    next_length = table.upcoming.rules.match_rounds
    if (won := winner(table)) and next_length <= table.rules.match_rounds:
        table.last_round |= bool(next_length)
        table.tell(won)
