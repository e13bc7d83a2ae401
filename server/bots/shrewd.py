"""`normal` and `hard`. A network scores each option, and `hard` then tries its favourites on guessed deals."""

from collections.abc import Sequence

import numpy as np
from msgspec import structs

from server.bots.guessing import can_guess, guesses
from server.bots.model import Model, model_for
from server.bots.network import trained
from server.bots.pack import Array
from server.bots.playouts import play_out
from server.bots.position import Position, options, pack_of
from server.game.cards import JOKER, Cards, without
from server.game.pile import forbidden_card, stranded
from server.game.plays import Play
from server.table.views import View

# The budget for a move at a table of four. It is a count, not a time, so that a seed repeats on any machine.
PLAYOUTS = 360
# How many more of its own turns a playout lasts, before the critic takes over.
_TURNS = 4
_MOST_TRIED = 4
# An option whose score is this far below the best is not tried.
_HOPELESS = 8
# With so few cards every option is tried, since playouts are short and the network's blind spots cost most.
_ENDGAME = 6
# What a point of score is worth in prizes. So the playouts must be the surer, the surer the network is.
_TRUST = 0.005


def instinct(view: View, level: str) -> Play | None:
    """The network's choice, with no search. None is a pass."""
    if len(sane := sensible(view)) == 1:
        return sane[0]
    position = Position(view, Model(pack_of(view), [each for each in sane if each]), remembers=level == "hard")
    return sane[_best(trained().judge(position.rounds, position.choices(sane)).scores)]


def to_give(view: View, level: str) -> Cards:
    trade = view.your_trade
    assert trade
    while len(trade.down) < trade.count and (chosen := instinct(view, level)):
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
    sane, network = sensible(view), trained()
    if len(sane) == 1 or (position := to_search(view, sane)) is None:
        return instinct(view, "hard")
    judged = network.judge(position.rounds, position.choices(sane))
    scores = judged.scores - judged.scores.max()
    tried: list[int] = np.argsort(-scores, kind="stable").tolist()
    if len(view.hand) > _ENDGAME:
        tried = [at for at in tried[:_MOST_TRIED] if scores[at] > -_HOPELESS]
    if len(tried) == 1:
        return sane[tried[0]]
    deals = guesses(position, judged, afford(view, (playouts or PLAYOUTS) / len(tried)), rng)
    won = play_out(network, position, deals, [(sane[at],) for at in tried], _TURNS).prizes.mean(1)
    return sane[tried[_best(won + _TRUST * scores[tried])]]


def to_search(view: View, among: Sequence[Play | None]) -> Position | None:
    """None if these can't be played out, as with a very long sequence or hands that were set up."""
    model = model_for(view.rules, len(view.dealt_in))
    if any(model.move(each) is None for each in among):
        return None
    position = Position(view, model, remembers=True)
    return position if can_guess(position) else None


def afford(view: View, deals: float) -> int:
    """What so many deals at a table of four come to here, since each costs more with more seats."""
    return max(int(deals / max(len(view.dealt_in) / 4, 1)), 1)


def sensible(view: View) -> list[Play | None]:
    """The options, less those that would look broken however rarely a network chose them."""
    every, rules, pile = options(view), view.rules, view.pile
    if not view.plays:
        return every or [None]
    if not view.your_turn:
        return [max(view.plays, key=lambda each: (-each.cards.count(JOKER), each.size))]
    outs = [each for each in view.plays if each.size == len(view.hand) and not forbidden_card(rules, pile, each)]
    safe = [each for each in every if not (each and stranded(rules, pile, view.hand, each))]
    return [*outs[:1]] or safe or every


def _best(scores: Array) -> int:
    """Rounding keeps the choice between two equal options the same on every machine."""
    return int(np.round(scores - scores.max(), 4).argmax())
