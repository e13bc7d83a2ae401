"""Deals of the hidden cards. Each is the likelier the better it fits what the network reads into the play so far."""

from collections.abc import Iterable

import numpy as np

from server.bots.features import DEPTHS
from server.bots.model import NEVER, single
from server.bots.network import Judged, chance_of
from server.bots.pack import COLUMNS, Array
from server.bots.position import Position, task_of
from server.bots.rounds import Rounds
from server.game.cards import Card
from server.game.legal import forbids_passing

_SWAPS_A_CARD = 2
# What each card costs a deal that breaks something certain.
_IMPOSSIBLE = -30


def can_guess(position: Position) -> bool:
    """False for hands that were set up with cards that no pack has."""
    held = position.rounds.sizes.sum() - len(position.view.hand)
    return bool(position.unseen.min() >= 0 and position.unseen.sum() >= held)


def guesses(position: Position, judged: Judged, count: int, rng: np.random.Generator) -> Rounds:
    """Each card is dealt to a likely holder, and then Metropolis swaps even out the order in which that was done."""
    pack, unseen, every = position.model.pack, position.unseen, np.arange(count)
    sizes = position.rounds.sizes[0] * (np.arange(pack.seats) != position.seat)
    # One more holder has the cards that were never dealt, or were thrown in.
    room = np.tile([*sizes, unseen.sum() - sizes.sum()], (count, 1))
    gains, held = np.diff(_fits(position, judged), axis=2), np.zeros((*room.shape, COLUMNS), int)
    kinds = np.repeat(np.arange(len(unseen)), unseen)
    # Those that most is known about go first, while every hand has room.
    kinds = kinds[np.argsort(-np.ptp(gains[:, :, 0], axis=0)[pack.columns[kinds]], kind="stable")]
    columns, holders = pack.columns[kinds], np.zeros((count, len(kinds)), int)
    for card, column in enumerate(columns):
        appeal = gains[np.arange(pack.seats + 1), column, held[:, :, column]] + rng.gumbel(size=room.shape)
        holders[:, card] = holder = np.where(room > 0, appeal + np.log(np.maximum(room, 1)), -np.inf).argmax(1)
        room[every, holder] -= 1
        held[every, holder, column] += 1
    steps = _SWAPS_A_CARD * len(kinds)
    for (i, j), needed in zip(
        rng.integers(len(kinds), size=(steps, 2)), -rng.exponential(size=(steps, count)), strict=True
    ):
        a, b, x, y = holders[:, i].copy(), holders[:, j].copy(), columns[i], columns[j]
        gain = gains[a, y, held[every, a, y]] + gains[b, x, held[every, b, x]]
        gain -= gains[a, x, held[every, a, x] - 1] + gains[b, y, held[every, b, y] - 1]
        at = np.flatnonzero((gain > needed) | (x == y))
        holders[at, i], holders[at, j] = b[at], a[at]
        for holder, column, change in ((a, x, -1), (a, y, 1), (b, y, -1), (b, x, 1)):
            held[at, holder[at], column] += change
    hands = np.zeros((*room.shape, len(unseen)), np.int8)
    np.add.at(hands, (every[:, None], holders, kinds), 1)
    rounds = position.rounds.copies(np.zeros(count, int))
    rounds.deal(rounds.hands + hands[:, :-1])
    return rounds


def _fits(position: Position, judged: Judged) -> Array:
    """By holder, column and count: the log of how much likelier that count is than chance would make it."""
    pack, outlook = position.model.pack, judged.outlook
    counts = np.arange(int((pack.copies @ pack.to_columns).max()) + 2)
    by_chance = chance_of(judged.evidence[1]).reshape(judged.beliefs.shape)
    ratios = np.log(_exactly(judged.beliefs) / _exactly(by_chance))
    ratios = outlook.in_order(ratios.swapaxes(2, 3)).swapaxes(2, 3)[0]
    fits = np.zeros((pack.seats + 1, COLUMNS, len(counts)))
    # The network reads a loser's hand as if its best cards had gone, and while they are asked for they haven't.
    if task_of(position.view) != "ask":
        fits[outlook.rivals[1][0]] = ratios[..., np.minimum(counts, DEPTHS)]
    least, most = _bounds(position)
    fits[:-1] += _IMPOSSIBLE * np.maximum(np.maximum(least[..., None] - counts, counts - most[..., None]), 0)
    return fits


def _exactly(at_least: Array) -> Array:
    padded = np.concatenate([np.ones_like(at_least[..., :1]), at_least, np.zeros_like(at_least[..., :1])], axis=-1)
    exactly: Array = np.maximum(-np.diff(padded), 1e-4)
    return exactly


def _bounds(position: Position) -> tuple[Array, Array]:
    """The least and the most of each column that each seat holds now, from the exchange and from forced passes."""
    view, pack, played = position.view, position.model.pack, position.rounds.played[0]

    def columns(cards: Iterable[Card]) -> Array:
        counts: Array = pack.counts(cards) @ pack.to_columns
        return counts

    least, most = np.zeros(played.shape, int), np.full(played.shape, pack.copies.sum())
    for trade in view.trades:
        winner, loser = position.names.index(trade.winner), position.names.index(trade.loser)
        up, down, lacked = columns(trade.up), columns(trade.down), [pack.column[rank] for rank in trade.missed]
        if trade.up and view.rules.exchange != "request":
            lacked = list(range(int(up.nonzero()[0][0]) + 1, COLUMNS))
        # Onlookers don't see what went back, which may be the very rank that was missed.
        most[loser, lacked] = down[lacked] if view.you in (trade.winner, trade.loser) else trade.count
        if view.you == trade.winner:
            least[loser] = down
        elif view.you == trade.loser:
            least[winner] = up - down
    least, most, rules, passed_up = least - played, most - played, view.rules, position.rounds.passed_up[0]
    # A pile's owner may pass on it whatever they hold.
    if not (rules.owner_plays_on and rules.pass_locks_out):
        forcing = np.isin(
            np.arange(COLUMNS), [pack.column[c.rank] for c in pack.kinds if forbids_passing(rules, single(c))]
        )
        most = np.where(forcing & (passed_up != NEVER), np.minimum(most, passed_up - 1), most)
    return least, most
