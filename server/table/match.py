"""A match of so many rounds, for points."""

from collections import Counter

from server.game.refusal import Refused
from server.game.rules import Rules
from server.game.titles import match_points
from server.table.events import MatchWon
from server.table.state import Table


def points(table: Table) -> Counter[str]:
    """By id. Empty unless the table plays a match."""
    totals: Counter[str] = Counter()
    for result in table.results if table.rules.match_rounds else ():
        for place, id in enumerate(result.ids):
            totals[id] += match_points(place, len(result.ids))
    return totals


def winner(table: Table) -> MatchWon | None:
    """Once the last round is over. Only those who played it can win, and it breaks a tie."""
    if not 0 < table.rules.match_rounds <= len(table.results):
        return None
    totals, last = points(table), table.results[-1]
    id = max(last.ids, key=totals.__getitem__)
    return MatchWon(last.names[last.ids.index(id)], totals[id])


def check_change(table: Table, rules: Rules) -> None:
    """A change holds from the next deal and earlier rounds count, so a new length must leave a round to play."""
    if rules.match_rounds != table.rules.match_rounds and 0 < rules.match_rounds <= table.round_number:
        raise Refused(f"This is round {table.round_number} already. Choose a longer match", "bad_settings")


def round_over(table: Table) -> None:
    if won := winner(table):
        table.last_round = True
        table.tell(won)
