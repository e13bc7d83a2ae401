"""The two baselines' ways of playing, on the fast model. Most people play like one or the other."""

from server.bots.model import Model, Policy, Top
from server.game import plays


def lowest_first(model: Model) -> Policy:
    """As `greedy`: the weakest cards that go, and a joker only when nothing else does."""
    plain = ~model.jokers

    def policy(hand: int, top: Top) -> int:
        legal = hand & top.legal & plain
        if not legal:
            return _with_jokers(model, hand, top)[0 if top.pile.top else -1]
        legal = legal & top.squares or legal
        lowest = _weakest(model, legal, top)
        return lowest if top.pile.top else 1 << (legal & model.column(lowest)).bit_length() - 1

    return policy


def whole_sets(model: Model) -> Policy:
    """As `keeper`: the weakest set that goes whole, and a pass rather than a split."""
    plain = ~model.jokers

    def policy(hand: int, top: Top) -> int:
        legal, sets = hand & top.legal & plain, hand & ~(hand >> 1)
        if not legal:
            last_resorts = _with_jokers(model, hand, top)
            return next((play for play in last_resorts if play & -play & sets), last_resorts[0] * top.forces(hand))
        if wanted := legal & top.squares or legal & sets:
            return _weakest(model, wanted, top)
        return _weakest(model, legal, top) if top.forces(hand) else 0

    return policy


def _weakest(model: Model, legal: int, top: Top) -> int:
    """The fewest cards of the weakest rank."""
    if top.pile.reversed:
        legal &= model.column(1 << legal.bit_length() - 1)
    return legal & -legal


def _with_jokers(model: Model, hand: int, top: Top) -> list[int]:
    """The plays of a hand that has none without a helper or a joker, weakest first."""

    def weakness(play: int) -> tuple[int, int]:
        cards = model.cards_of(play)
        return plays.strength(top.pile, plays.rank_of(cards)), len(cards)

    return sorted(top.plays(hand), key=weakness)
