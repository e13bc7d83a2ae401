"""Plays several options out on the same guessed deals, with the network in every seat."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from server.bots.model import single
from server.bots.network import Network, prizes
from server.bots.pack import Array
from server.bots.position import Position, task_of
from server.bots.rounds import NOBODY, Choices, Rounds, Task
from server.game import deal
from server.game.plays import Play
from server.game.rules import OPENING_CARDS

# One play or a pass, or the cards that are chosen in an exchange.
Option = tuple[Play | None, ...]
Decide = Callable[[Choices], Array]


class Outcomes(NamedTuple):
    """Each is by option and by deal."""

    prizes: Array
    # From 0, and only for playouts that go to the end.
    places: Array
    # Whether the seat led the next pile.
    led: Array


def play_out(
    network: Network, position: Position, deals: Rounds, options: Sequence[Option], turns: int | None = None
) -> Outcomes:
    """Given `turns`, the critic ends a playout after so many more with a choice, or once somebody else has won."""
    count, seat = len(deals.turn), position.seat
    rounds = deals.copies(np.tile(np.arange(count), len(options)))
    firsts = np.array([[position.model.move(each) for each in option] for option in options]).repeat(count, axis=0)
    live = np.arange(len(firsts))
    if task_of(position.view) == "play":
        rounds.move(live, rounds.turn.copy(), firsts[:, 0])
    else:
        _finish_the_trade(network, position, rounds, list(firsts.T))
    estimates, taken, leaders = np.full(len(live), np.nan), np.zeros(len(live), int), np.full(len(live), NOBODY)
    while len(live := np.intersect1d(live[rounds.sizes[live, seat] > 0], rounds.unfinished, assume_unique=True)):
        leading = live[rounds.model.tops["is_empty"][rounds.top[live]] & (leaders[live] == NOBODY)]
        leaders[leading] = rounds.turn[leading]
        choices = rounds.choices(live)
        moves = choices.moves[choices.starts]
        if (is_open := choices.counts > 1).any():
            some = choices.only(is_open)
            judged = network.judge(rounds, some)
            moves[is_open] = some.moves[some.best(judged.scores)]
            taken[some.rounds] += some.seats == seat
            is_lost = rounds.has_a_winner[some.rounds] & ~position.rounds.has_a_winner
            if turns and (ends := (some.seats == seat) & (is_lost | (taken[some.rounds] == turns))).any():
                estimates[some.rounds[ends]] = network.expected_prizes(judged.outlook.laid_open(judged.decisions, ends))
        rounds.move(live, choices.seats, moves)
        live = live[np.isnan(estimates[live])]
    places = rounds.places()[:, seat]
    won = np.where(np.isnan(estimates), prizes(len(position.names))[places], estimates)
    return Outcomes(*(each.reshape(len(options), count) for each in (won, places, leaders == seat)))


def trade(rounds: Rounds, winners: Array, losers: Array, task: Task, count: int, decide: Decide) -> None:
    """Moves so many chosen cards in each round. A miss costs nothing, so asking is a choice among those held."""
    model, every = rounds.model, np.arange(len(winners))
    singles = np.array([model.move(single(card)) for card in model.pack.kinds])
    givers, takers = (losers, winners) if task == "ask" else (winners, losers)
    for owed in range(count, 0, -1):
        of, kinds = np.nonzero(rounds.hands[every, givers])
        rounds.hand_over(every, givers, takers, decide(Choices(every, winners, of, singles[kinds], task, owed)))


def _finish_the_trade(network: Network, position: Position, rounds: Rounds, firsts: list[Array]) -> None:
    """The seat's own trade, beginning with `firsts` where it can. The other trade is taken to be over."""
    view, names, model = position.view, position.names, position.model
    own = view.your_trade
    assert own

    def decide(choices: Choices) -> Array:
        scores = network.judge(rounds, choices).scores
        if firsts:
            wanted = firsts.pop(0)[choices.of]
            scores += 100 * (model.columns[choices.moves] == model.columns[wanted]) + 100 * (choices.moves == wanted)
        moves: Array = choices.moves[choices.best(scores)]
        return moves

    traders = [np.full(len(rounds.turn), names.index(name)) for name in (own.winner, own.loser)]
    trade(rounds, traders[0], traders[1], "ask", own.count - len(own.up), decide)
    trade(rounds, traders[0], traders[1], "give", own.count - len(own.down), decide)
    ends = view.trades[0].winner, view.trades[0].loser
    if leader := deal.leader(view.rules, names, ends[-1], ends):
        rounds.turn[:] = names.index(leader)
    else:
        opener = OPENING_CARDS[view.rules.opened_by(is_first_round=False)]
        rounds.turn = rounds.hands[:, :, model.pack.kind(opener)].argmax(1)
