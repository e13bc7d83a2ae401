"""A finished round, played again from one of its moves with bots in the other seats."""

from server.game.exchange import Exchange
from server.game.record import set_up
from server.game.titles import Office, offices
from server.table import seating
from server.table.commands import Rewind
from server.table.events import Retried
from server.table.state import Table


def rewind(table: Table, command: Rewind) -> None:
    round, moves = set_up(command.record)
    table.exchange = Exchange(round.rules, round.hands, ())
    for move in moves:
        round.move(move)
    people = {seat.name: seat for seat in table.people}
    table.seats = [people.get(name) or seating.seat_bot(table, command.level, name) for name in round.players]
    # The bots were there all along, as far as the player is concerned.
    table.outbox.clear()
    table.round, table.round_number, table.order = round, 1, round.previous_ranking
    table.dealer = table.party.clearer = (table.order or round.players)[-1]
    held = offices(table.order)
    for seat in table.seats:
        seat.office = held.get(seat.name, Office.MIDDLE) if held else None
    table.enter("play")


def compare(table: Table, ranking: tuple[str, ...]) -> None:
    if first := table.settings.second_try:
        for seat in table.people:
            before, after = (each.index(seat.name) + 1 for each in (first.ranking, ranking))
            table.tell(Retried(first.number, first.move, before, after, first.advice))
