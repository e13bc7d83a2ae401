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
    # For each joker spent: at all, and as the sets run out. Then for jokers on their own, and for leading them.
    joker: float = -2.5
    joker_late: float = 3.0
    joker_alone: float = 0.5
    joker_led: float = -2.0
    # For spending 8s that clear, beyond what the lead is worth.
    eight: float = -0.5
    # For each card left in hand that a revolution helps, less each that it hurts.
    revolution: float = 0.3
    # For a pass that locks the player out.
    locked_out: float = -0.2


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
_FREE_PASSING = Weights(
    single=-1.7,
    single_rank=1.06,
    single_high=1.39,
    pair=-1.28,
    pair_rank=1.55,
    triple=-0.56,
    triple_rank=1.46,
    extra=0.13,
    deuce=-0.69,
    deuce_late=1.78,
    deuce_led=-2.2,
    four=-0.04,
    four_late=2.2,
    four_led=-1.53,
    split=-0.45,
    skip=0.35,
    passing=-1.02,
    led_rank=-1.37,
    led_size=-0.43,
    lead=0.32,
    lead_late=1.39,
    hold_single=0.62,
    hold_pair=0.2,
    hold_pair_rank=0.56,
    hold_triple=0.84,
)
_TWOS_HIGH = Weights(
    single=-1.33,
    single_rank=1.04,
    single_high=0.72,
    pair=-1.05,
    pair_rank=1.32,
    triple=-1.14,
    triple_rank=1.48,
    extra=0.12,
    deuce=-0.76,
    deuce_late=1.88,
    deuce_led=-2.41,
    four=-0.04,
    four_late=2.2,
    four_led=-1.53,
    split=-0.42,
    skip=0.3,
    passing=-1.47,
    led_rank=-1.82,
    led_size=0.66,
    lead=0.3,
    lead_late=1.6,
    hold_single=0.72,
    hold_pair=0.33,
    hold_pair_rank=0.75,
    hold_triple=0.67,
    joker=-2.97,
    joker_late=3.11,
    joker_alone=0.57,
    joker_led=-1.76,
    eight=-0.6,
    revolution=0.57,
)


def weights_for(rules: Rules) -> Weights:
    """These options change what a hand needs enough to be worth fits of their own."""
    if rules.transparent_fours:
        return _WITH_FOURS
    if rules.must_play != "never":
        return _PLAIN
    return _TWOS_HIGH if rules.twos == "high" else _FREE_PASSING
