"""Deals of the hidden cards. Each is the likelier the better it fits what the network reads into the play so far."""

from collections.abc import Iterable

import numpy as np

from server.bots.features import Outlook
from server.bots.model import NEVER, single
from server.bots.network import Network
from server.bots.pack import COLUMNS, Array
from server.bots.position import Position, task_of
from server.bots.rounds import Rounds
from server.bots.tells import COUNTS
from server.game.cards import Card
from server.game.legal import forbids_passing

_SWAPS_A_CARD = 2
# What each card costs a deal that breaks something certain.
_IMPOSSIBLE = -30


def can_guess(position: Position) -> bool:
    """False for hands that were set up with cards that no pack has."""
    held = position.rounds.sizes.sum() - len(position.view.hand)
    return bool(position.unseen.min() >= 0 and position.unseen.sum() >= held)


def guesses(position: Position, fits: Array, count: int, rng: np.random.Generator) -> Rounds:
    """`fits` is a `reading`. Cards are dealt to likely holders, and Metropolis swaps even out the order of that."""
    pack, unseen, every = position.model.pack, position.unseen, np.arange(count)
    sizes = position.rounds.sizes[0] * (np.arange(pack.seats) != position.seat)
    # One more holder has the cards that were never dealt, or were thrown in.
    room = np.tile([*sizes, unseen.sum() - sizes.sum()], (count, 1))
    gains, held = np.diff(fits, axis=2), np.zeros((*room.shape, COLUMNS), int)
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


def reading(network: Network, position: Position) -> Array:
    """By holder, column and count: the log of how much likelier that count is than chance would make it."""
    pack, outlook = position.model.pack, Outlook(position.rounds, position.choices([None]))
    counts = np.arange(int((pack.copies @ pack.to_columns).max()) + 2)
    read = network.run("reader", position.tells.evidence(position.rounds, outlook).inputs)[-1]
    read = outlook.in_order(read.reshape(-1, COLUMNS, COUNTS).swapaxes(0, 1)).swapaxes(0, 1)
    fits = np.zeros((pack.seats + 1, COLUMNS, len(counts)))
    # The network reads a loser's hand as if its best cards had gone, and while they are asked for they haven't.
    if task_of(position.view) != "ask":
        fits[outlook.rivals[1][0]] = read[..., np.minimum(counts, COUNTS - 1)]
    least, most = _bounds(position)
    fits[:-1] += _IMPOSSIBLE * np.maximum(np.maximum(least[..., None] - counts, counts - most[..., None]), 0)
    return fits


def _bounds(position: Position) -> tuple[Array, Array]:
    """The least and the most of each column that each seat holds now, from the exchange and from forced passes."""
    view, pack, played = position.view, position.model.pack, position.tells.played[0]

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
    least, most, rules, passed_up = least - played, most - played, view.rules, position.tells.passed_up[0]
    # A pile's owner may pass on it whatever they hold.
    if not (rules.owner_plays_on and rules.pass_locks_out):
        forcing = np.isin(
            np.arange(COLUMNS), [pack.column[c.rank] for c in pack.kinds if forbids_passing(rules, single(c))]
        )
        most = np.where(forcing & (passed_up != NEVER), np.minimum(most, passed_up - 1), most)
    return least, most
