"""The evening in review, and the end of a game."""

from collections.abc import Iterable
from itertools import groupby, pairwise

from server.table import match
from server.table.commands import End
from server.table.events import Comeback, LastRound, Recap, Reign, Standing
from server.table.state import Party, Seat, Table


def recap(table: Table) -> Recap:
    results = table.results
    names = {id: name for result in results for id, name in zip(result.ids, result.names, strict=True)}
    places = {id: [each.ids.index(id) + 1 if id in each.ids else None for each in results] for id in names}
    reigns = [Reign(names[id], len(list(run))) for id, run in groupby(result.ids[0] for result in results)]
    climbs = [
        Comeback(names[id], before, after, round)
        for id in names
        for round, (before, after) in enumerate(pairwise(places[id]), 2)
        if before and after and after < before
    ]
    points = match.points(table)
    standings = [Standing(names[id], tuple(places[id]), table.drinks.get(id, 0), points[id]) for id in names]
    return Recap(
        settings=table.settings,
        sizes=tuple(len(result.ids) for result in results),
        standings=tuple(sorted(standings, key=lambda standing: _mean(standing.places))),
        winner=match.winner(table),
        reign=max(reigns, key=lambda reign: reign.rounds, default=None),
        comeback=max(climbs, key=lambda climb: climb.before - climb.after, default=None),
        house_rules=table.house_rules,
    )


def _mean(places: Iterable[int | None]) -> float:
    played = [place for place in places if place]
    return sum(played) / len(played)


def cannot_end(table: Table, seat: Seat) -> str | None:
    if table.phase == "waiting":
        return "The game hasn't started"
    return "This is already the last round" if table.last_round and table.in_round else None


def end(table: Table, seat: Seat, command: End) -> None:
    """A round in progress is played out first, so that nobody can wipe out a bad one."""
    if table.in_round:
        table.last_round = True
        table.tell(LastRound(seat.name))
    else:
        end_game(table)


def end_game(table: Table) -> None:
    table.tell(recap(table))
    table.seats = [seat.afresh() for seat in table.seats if not seat.leaving]
    table.round = table.exchange = table.dealer = table.next_rules = None
    table.round_number, table.last_round, table.paused = 0, False, False
    table.results, table.drinks, table.wins, table.house_rules, table.party = [], {}, {}, (), Party()
    table.enter("waiting")
