"""`normal` and `hard`. A network scores each option, and `hard` then tries its favourites on guessed deals."""

from collections.abc import Callable, Sequence

import numpy as np
from msgspec import structs

from server.bots.guessing import can_guess, guesses, reading
from server.bots.model import Model, model_for
from server.bots.network import PRESIDENCY, trained
from server.bots.pack import Array
from server.bots.playouts import play_out
from server.bots.position import Position, options, pack_of
from server.game.cards import Cards, without
from server.game.pile import forbidden_card, stranded
from server.game.plays import Play
from server.table.views import View

# The most playouts for a move at a table of four. It is a count, not a time, so that a seed repeats on any machine.
PLAYOUTS = 1200
# Each heat's share of them. Only the options that may still be the best go on to the next.
_HEATS = (0.22, 0.28, 0.5)
# An option goes on if so many standard errors of bad luck would have it win by this much of a prize.
_LUCK, _WORTH_FINDING = 1.5, 0.005
# How many more of its own turns a playout lasts, before the critic takes over.
_TURNS = 5
# Most of the gain is in moves that the network is sure are wrong, so these limits are wide.
_MOST_TRIED, _HOPELESS = 6, 12
# With so few cards every option is tried, since playouts are short and the network's blind spots cost most.
_ENDGAME = 6
# What a point of score is worth in prizes. So the playouts must be the surer, the surer the network is.
_TRUST = 0.0015

# `instinct` or `search`.
Pick = Callable[[View], Play | None]


def instinct(view: View) -> Play | None:
    """The network's choice, with no search. None is a pass."""
    if len(sane := sensible(view)) == 1:
        return sane[0]
    position = Position(view, Model(pack_of(view), [each for each in sane if each]))
    return sane[_best(trained(pack_of(view)).judge(position.rounds, position.choices(sane)).scores)]


def to_give(view: View, pick: Pick) -> Cards:
    """The cards are picked one at a time, each as if the last had gone."""
    trade = view.your_trade
    assert trade
    while len(trade.down) < trade.count and (chosen := pick(view)):
        given = structs.replace(trade, down=trade.down + chosen.cards)
        change = {trade.winner: -1, trade.loser: 1}
        view = structs.replace(
            view,
            hand=without(view.hand, chosen.cards),
            seats=tuple(structs.replace(seat, cards=seat.cards + change.get(seat.name, 0)) for seat in view.seats),
            trades=tuple(given if each is trade else each for each in view.trades),
        )
        trade = given
    return view.rules.in_order(trade.down)


def search(view: View, rng: np.random.Generator, playouts: int | None = None) -> Play | None:
    sane, network = sensible(view), trained(pack_of(view))
    if len(sane) == 1 or (position := to_search(view, sane)) is None:
        return instinct(view)
    scores = network.judge(position.rounds, position.choices(sane)).scores
    tried = np.argsort(-scores, kind="stable")
    if len(view.hand) > _ENDGAME:
        tried = tried[scores[tried] > scores.max() - _HOPELESS][:_MOST_TRIED]
    if len(tried) == 1:
        return sane[int(tried[0])]
    fits, won = reading(network, position), np.zeros((len(tried), 0))
    # The lower places are worth little beside the first, until they are all that is left to play for.
    stakes = 1 + PRESIDENCY * position.rounds.has_a_winner[0]
    for share in _HEATS:
        deals = guesses(position, fits, afford(view, share * (playouts or PLAYOUTS) / len(tried)), rng)
        outcomes = play_out(network, position, deals, [(sane[at],) for at in tried], _TURNS)
        won = np.hstack([won, stakes * outcomes.prizes + _TRUST * scores[tried, None]])
        going_on = _contenders(won)
        tried, won = tried[going_on], won[going_on]
        if len(tried) == 1:
            break
    return sane[int(tried[0])]


def _contenders(won: Array) -> list[int]:
    """The leader comes first. `won` is by option and deal."""
    leader = _best(won.mean(1))
    gains = won - won[leader]
    hopes = gains.mean(1) + _LUCK * gains.std(1) / np.sqrt(won.shape[1])
    return [leader, *np.flatnonzero(hopes > _WORTH_FINDING)]


def to_search(view: View, among: Sequence[Play | None]) -> Position | None:
    """None if these can't be played out, as with a very long sequence or hands that were set up."""
    model = model_for(view.rules, len(view.dealt_in))
    if any(model.move(each) is None for each in among):
        return None
    position = Position(view, model)
    return position if can_guess(position) else None


def afford(view: View, deals: float) -> int:
    """What so many deals at a table of four come to here, since each costs more with more seats."""
    return max(int(deals / max(len(view.dealt_in) / 4, 1)), 1)


def sensible(view: View) -> list[Play | None]:
    """The options, less those that would look broken however rarely a network chose them."""
    every, rules, pile = options(view), view.rules, view.pile
    if not view.plays:
        return every or [None]
    outs = [each for each in view.plays if each.size == len(view.hand) and not forbidden_card(rules, pile, each)]
    safe = [each for each in every if not (each and stranded(rules, pile, view.hand, each))]
    return [*outs[:1]] or safe or every


def _best(scores: Array) -> int:
    """Rounding keeps the choice between two equal options the same on every machine."""
    return int(np.round(scores - scores.max(), 4).argmax())
