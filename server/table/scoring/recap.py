"""The evening in review, and the end of a game."""

from collections.abc import Iterable
from itertools import cycle
from statistics import fmean

from msgspec import structs

from server.table import seating
from server.table.commands import End, PlayOn
from server.table.events import Comeback, LastRound, PlayingOn, Recap, Reign, Standing
from server.table.faces import FACES
from server.table.party import Party
from server.table.scoring import awards, match
from server.table.seat import Seat
from server.table.state import Honours, Result, Table
from server.table.views import COLOURS

# More than a recap's chart can show, and than the longest match.
RESULTS_KEPT = 100


def add_result(table: Table, result: Result) -> None:
    honours, before = table.honours, table.results[-1].ids if table.results else ()
    honours.rounds += 1
    honours.wins_running = honours.wins_running + 1 if before[:1] == result.ids[:1] else 1
    if honours.reign is None or honours.wins_running > honours.reign.rounds:
        honours.reign = Reign(result.names[0], honours.wins_running)
    for place, (id, name) in enumerate(zip(result.ids, result.names, strict=True), 1):
        best = honours.comeback.before - honours.comeback.after if honours.comeback else 0
        if id in before and before.index(id) + 1 - place > best:
            honours.comeback = Comeback(name, before.index(id) + 1, place, honours.rounds)
    table.results.append(result)
    if len(table.results) > RESULTS_KEPT:
        _forget_oldest_result(table)


def _forget_oldest_result(table: Table) -> None:
    """Whoever has left and is in no later result goes with it."""
    for id in table.results.pop(0).ids:
        if not table.seat(id) and not any(id in result.ids for result in table.results):
            table.drinks.pop(id, None)
            table.wins.pop(id, None)
            table.feats.pop(id, None)
            table.faces.pop(id, None)


def recap(table: Table) -> Recap:
    results = table.results
    # Somebody who lost their cookie and claimed their own seat has had two ids, and is one row under the later.
    ids = {name: id for result in results for id, name in zip(result.ids, result.names, strict=True)}
    names = {id: name for name, id in ids.items()}
    places = {id: [_place(result, id, name) for result in results] for id, name in names.items()}
    points, colours = match.points(table), _colours(table, names)
    # A seat's tallies stay on its old row until whoever took it has a row of their own.
    tallied = {id: id for id in names} | {id: heir for id, heir in table.successors.items() if heir not in names}
    faces = {id: FACES[colours[id]] for id in names} | table.faces | {seat.id: seat.face for seat in table.seats}
    standings = [
        Standing(name, tuple(places[id]), table.drinks.get(tallied[id], 0), points[tallied[id]], colours[id], faces[id])
        for id, name in names.items()
    ]
    return Recap(
        settings=table.settings,
        sizes=tuple(len(result.ids) for result in results),
        standings=tuple(sorted(standings, key=lambda standing: fmean(filter(None, standing.places)))),
        winner=match.winner(table),
        reign=table.honours.reign,
        comeback=table.honours.comeback,
        house_rules=table.house_rules,
        rounds=table.honours.rounds,
        awards=awards.awards(table, names, places),
    )


def _place(result: Result, id: str, name: str) -> int | None:
    if id in result.ids:
        return result.ids.index(id) + 1
    return result.names.index(name) + 1 if name in result.names else None


def _colours(table: Table, ids: Iterable[str]) -> dict[str, int]:
    """Those who have left get the colours that are free."""
    seated = {seat.id: seat.colour for seat in table.seats}
    spare = cycle([colour for colour in range(COLOURS) if colour not in seated.values()] or range(COLOURS))
    return {id: seated[id] if id in seated else next(spare) for id in ids}


def is_ending(table: Table, seat: Seat) -> str | None:
    return "This is already the last round" if table.last_round and table.in_round else None


def end(table: Table, seat: Seat, command: End) -> None:
    """A round in progress is played out first, so that nobody can wipe out a bad one."""
    if table.in_round:
        table.last_round, table.party.break_by = True, None
        table.tell(LastRound(seat.name))
    else:
        end_game(table)


def cannot_play_on(table: Table, seat: Seat) -> str | None:
    if not table.last_round:
        return "Nobody has called a last round"
    return "The match is over. To play on, make it longer" if match.winner(table) else None


def play_on(table: Table, seat: Seat, command: PlayOn) -> None:
    table.last_round = False
    table.tell(PlayingOn(seat.name))


def end_game(table: Table) -> None:
    # A match that is cut short goes to whoever leads it.
    table.finale = structs.replace(recap(table), winner=match.leader(table))
    table.tell(table.finale)
    clear_the_table(table)


def clear_the_table(table: Table) -> None:
    """For a new game. A standing table's opens with the last ranking, under the Presidents' rules."""
    if not table.settings.standing:
        table.house_rules, table.last_time = (), None
    table.seats = [seat.afresh() for seat in seating.in_next_order(table) if not seat.leaving]
    table.settings, table.next_seats, table.match_after = table.upcoming, (), 0
    table.collect_cards()
    table.dealer, table.next_rules, table.honours = None, None, Honours()
    table.round_number, table.last_round, table.paused = 0, False, False
    table.results, table.drinks, table.wins, table.party = [], {}, {}, Party()
    table.feats, table.faces, table.successors, table.ending, table.held_until = {}, {}, {}, None, table.now
    table.enter("waiting")
    seating.send_spare_bots_away(table)
