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
    single=-2.35,
    single_rank=0.54,
    single_high=0.48,
    pair=-1.22,
    pair_rank=1.08,
    triple=-0.81,
    triple_rank=0.91,
    extra=0.49,
    deuce=-0.76,
    deuce_late=1.88,
    deuce_led=-2.41,
    four=-0.04,
    four_late=2.2,
    four_led=-1.53,
    split=-0.23,
    skip=0.74,
    passing=-1.39,
    led_rank=-0.38,
    led_size=-0.34,
    lead=0.47,
    lead_late=1.2,
    hold_single=0.09,
    hold_pair=-0.01,
    hold_pair_rank=0.34,
    hold_triple=0.67,
)
_WITH_FOURS = Weights(
    single=-2.05,
    single_rank=1.32,
    single_high=0.29,
    pair=-0.36,
    pair_rank=0.89,
    triple=-0.08,
    triple_rank=0.89,
    extra=0.57,
    deuce=-1.19,
    deuce_late=1.73,
    deuce_led=-2.18,
    four=1.41,
    four_late=1.98,
    four_led=-1.55,
    split=-1.28,
    skip=0.54,
    passing=-1.13,
    led_rank=-0.52,
    led_size=-0.23,
    lead=0.37,
    lead_late=0.51,
    hold_single=0.37,
    hold_pair=-0.3,
    hold_pair_rank=0.33,
    hold_triple=0.75,
)


def weights_for(rules: Rules) -> Weights:
    """Transparent 4s change what a hand needs enough to be worth a fit of their own."""
    return _WITH_FOURS if rules.transparent_fours else _PLAIN
