"""The numbers behind `judgement`, fitted by an evolution strategy to the share of first places."""

from typing import NamedTuple

from server.game.rules import Rules


class Weights(NamedTuple):
    # What a set in hand is worth: at its lowest, and the more for its rank.
    single: float
    single_rank: float
    single_high: float
    pair: float
    pair_rank: float
    triple: float
    triple_rank: float
    extra: float
    # For playing a 2 or a transparent 4: at all, as the other sets run out, and as a lead.
    deuce: float
    deuce_late: float
    deuce_led: float
    four: float
    four_late: float
    four_led: float
    split: float
    skip: float
    passing: float
    led_rank: float
    led_size: float
    # What the next lead is worth, and how likely a play is to win it.
    lead: float
    lead_late: float
    hold_single: float
    hold_pair: float
    hold_pair_rank: float
    hold_triple: float


_PLAIN = Weights(
    -2, 1.2, 0.3, -1.4, 1.4, -0.5, 1, 0.5, -1, 1, -2, 0.5, 2, -2, -0.5, 0.2, -0.5, 0, 0, 0.5, 1, 0.3, 0.2, 0.4, 0.8
)
_WITH_FOURS = _PLAIN


def weights_for(rules: Rules) -> Weights:
    """Transparent 4s change what a hand needs enough to be worth a fit of their own."""
    return _WITH_FOURS if rules.transparent_fours else _PLAIN
