"""Goes back to a player's choices in a finished round. A review has this done in the bots' workers."""

from collections.abc import Iterator
from typing import NamedTuple

import msgspec

from server.bots.model import single
from server.bots.playouts import Option
from server.bots.second_look import prospects, second_look
from server.game import deal
from server.game.cards import Cards, without
from server.game.exchange import Exchange
from server.game.legal import judged
from server.game.record import Record, exchange_of, set_up
from server.game.refusal import Refused
from server.lobby.history.reports import THE_EXCHANGE, TurningPoint
from server.table import view_builder
from server.table.views import View
from server.words import explanations


class Decision(NamedTuple):
    # From 1, in the record's moves, or `THE_EXCHANGE`.
    move: int
    view: View
    chosen: Option


class Outline(NamedTuple):
    # The moves at which the player had more than one thing that they could do.
    choices: list[int]
    # The mean place of the hand as it was at their first turn, if that can be told.
    prospects: float | None


def decisions(stored: str, player: str) -> Iterator[Decision]:
    """Each view is built as a table builds it, so it has nothing that was hidden from the player."""
    record = msgspec.json.decode(stored, type=Record)
    round, moves = set_up(record)
    exchange = exchange_of(record, round)
    # This undoes the exchange, so it is given one of its own.
    yield from _in_the_exchange(exchange_of(record, round), round.previous_ranking, player)
    for number, move in enumerate(moves, 1):
        is_their_turn = move.player == player and player in round.turn
        view = view_builder.in_a_round(round, player, exchange) if is_their_turn else None
        try:
            round.move(move)
        except Refused:
            # A later fix to a rule may refuse an old move. What came before it can still be judged.
            return
        if view:
            play = judged(view.rules, view.pile, move.cards, move.read_as, in_turn=True) if move.cards else None
            yield Decision(number, view, (play,))


def _in_the_exchange(exchange: Exchange, ranking: tuple[str, ...], player: str) -> Iterator[Decision]:
    """It is undone, from its end. The weakest card that was asked for is judged as if it had been asked for last."""
    trade, rules = next((each for each in exchange.trades if each.winner == player), None), exchange.rules
    if trade is None or rules.exchange == "best-for-worst":
        return

    def hand_back(holder: str, owner: str, cards: Cards) -> None:
        hands = exchange.hands
        hands[holder], hands[owner] = without(hands[holder], cards), rules.in_order(hands[owner] + cards)

    given, trade.down = trade.down, ()
    hand_back(trade.loser, player, given)
    yield Decision(THE_EXCHANGE, view_builder.in_an_exchange(exchange, ranking, player), tuple(map(single, given)))
    if rules.exchange == "request":
        taken, trade.up = trade.up[0], trade.up[1:]
        trade.hits = tuple(card.rank for card in trade.up)
        trade.missed = tuple(rank for rank in trade.missed if rank != taken.rank)
        hand_back(player, trade.loser, (taken,))
        yield Decision(THE_EXCHANGE, view_builder.in_an_exchange(exchange, ranking, player), (single(taken),))


def outline(record: str, player: str) -> Outline:
    every = list(decisions(record, player))
    moves = {move for move, view, _ in every if move == THE_EXCHANGE or len(view.plays) + view.can_pass > 1}
    first = next((each.view for each in every if each.move != THE_EXCHANGE), None)
    return Outline(sorted(moves), prospects(first) if moves and first and _is_a_whole_pack(first) else None)


def _is_a_whole_pack(view: View) -> bool:
    """A tutorial's hands are not. A fallen President's cards leave the count, but no first round has one."""
    cards = sum(seat.cards for seat in view.seats) + sum(len(move.cards) for move in view.moves)
    return len(deal.pack(view.rules, len(view.seats))) - cards in range(len(view.seats)) or view.defender is not None


def judge(record: str, player: str, move: int) -> TurningPoint | None:
    """Of asking and giving back, only the costlier is reported."""
    points = []
    for _, view, chosen in (each for each in decisions(record, player) if each.move == move):
        if found := second_look(view, chosen):
            said = explanations.turning_point(move, view, chosen, found.better, found.gain, found.lead)
            said += explanations.A_HINT_TOO * found.was_the_hint
            points.append(TurningPoint(move, _cards(chosen), _cards(found.better), round(found.gain, 2), said))
    return max(points, key=lambda point: point.gain, default=None)


def _cards(option: Option) -> Cards:
    return tuple(sorted(card for play in option if play for card in play.cards))
