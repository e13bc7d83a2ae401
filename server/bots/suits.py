"""What columns can't show a network: the sequences that a move leaves, and the unseen cards that could follow suit."""

import numpy as np

from server.bots.pack import Array
from server.bots.rounds import Choices, Rounds
from server.bots.traits import traits_of


def suit_features(rounds: Rounds, choices: Choices, after: Array) -> Array:
    """`after` is the top that each move makes."""
    model = rounds.model
    if not model.rules.suits_count:
        return np.zeros((6, len(choices.of)), np.float32)
    # Each card is a bit, so a card's neighbour in its suit is four bits on.
    naturals = np.uint64((1 << 4 * len(model.rules.ladder)) - 1)
    hand, uses = _bits(rounds.hands[choices.rounds, choices.seats]), _bits(model.uses)[choices.moves] & naturals
    unseen = (_bits(rounds.unplayed[choices.rounds]) & ~hand & naturals)[choices.of]
    kept = (hand[choices.of] ^ uses) & naturals
    usable = kept & _bits(traits_of(model.pack).in_sequences[None])
    starts = usable & usable >> 4 & usable >> 8
    in_runs = starts | starts << 4 | starts << 8
    loose, each_rank = kept & ~in_runs, np.uint64(0x1111111111111)
    near = usable & loose
    suits: Array = uses
    for shift in (32, 16, 8, 4):
        suits = suits | suits >> shift
    following = unseen & (suits & 15) * each_rank
    weaker = uses ^ (uses - 1)
    following &= np.where(after["reversed"] != after["jack_back"], weaker, ~weaker)
    counts = [
        in_runs,
        in_runs & ~(in_runs << 4),
        (loose | loose >> 1 | loose >> 2 | loose >> 3) & each_rank,
        near & (near >> 4 | near >> 8),
        following,
    ]
    return np.vstack([np.bitwise_count(counts) / 4, (following == 0) & after["is_locked"]])


def _bits(counts: Array) -> Array:
    padded = np.zeros((len(counts), 64), bool)
    padded[:, : counts.shape[1]] = counts
    return np.packbits(padded, axis=1, bitorder="little").view("<u8")[:, 0]
