"""What holds for every option and table size, whatever is played."""

from functools import cache, partial
from itertools import combinations
from random import Random

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from server.game.cards import DECK, JOKER, THREE_OF_SPADES, by_rank
from server.game.deal import deal, leader, pack
from server.game.exchange import Exchange
from server.game.plays import Move, objection
from server.game.record import read, record_of
from server.game.refusal import Refused
from server.game.round import Round
from server.game.rules import OPTIONS, PRESETS

SIZES = range(3, 17)
any_options = st.fixed_dictionaries({name: st.sampled_from(each) for name, each in OPTIONS.items()})
seeds = st.integers(0, 2**32)
quick = settings(max_examples=3, derandomize=True, deadline=None)


@pytest.mark.parametrize(("name", "value"), [(name, value) for name in OPTIONS for value in OPTIONS[name]])
@quick
@given(others=any_options, size=st.sampled_from(SIZES), seed=seeds)
def test_every_option_gives_sound_rounds(name, value, others, size, seed):
    rules = sensible(others | {name: value}, keep=name)
    assert rules.nonsense is None and rules.options[name] == value
    check_round(rules, max(size, rules.min_players), Random(seed))


def sensible(options, keep):
    """Settle each clash between two options by changing the one that isn't under test."""
    for name, value, mended, other, needed in [
        ("three_of_spades", True, False, "jokers", True),
        ("larger_sets_need_rank", True, False, "larger_sets", True),
        ("equal_rank", "forbidden", "allowed", "four_in_a_row", "off"),
    ]:
        if options[name] == value and options[other] != needed:
            options |= {name: mended} if other == keep else {other: needed}
    return PRESETS["classic"].with_options(options)


@pytest.mark.parametrize(("name", "size"), [(n, s) for n in PRESETS for s in SIZES if s <= PRESETS[n].max_players])
@quick
@given(seed=seeds)
def test_every_table_size_gives_sound_rounds(name, size, seed):
    check_round(PRESETS[name].with_options({"three_players": size == 3}), size, Random(seed))


def check_round(rules, size, rng):
    players = [f"P{seat}" for seat in range(size)]
    cards = sorted(pack(rules, size))
    last = rng.choice([[], rng.sample(players, size)])
    dealer = last[-1] if last else rng.choice(players)
    hands = trade(Exchange(rules, deal(tuple(rng.sample(cards, len(cards))), players, dealer), last), rng)
    round = Round(rules, hands, leader(rules, players, dealer, last), last)
    played = []
    while round.ranking is None:
        assert len(round.moves) < len(cards) * size, "the round goes on for ever"
        open_to = cache(partial(open_moves, round))
        assert round.turn and all(map(open_to, round.turn)), "nobody can move"
        check_refusal(round, open_to, rng)
        check_offers(round, open_to, rng.choice([round.turn[0], rng.choice(players)]))
        move = rng.choice(open_to(round.turn[0]))
        # Now and then somebody else gets in first, to open or to complete a square.
        move = rng.choice([move, *open_to(rng.choice(players))])
        round.move(move)
        played += move.cards
        assert sorted(sum(round.hands.values(), (*played, *round.thrown_in))) == cards, "a card was lost or made"
    assert sorted(round.ranking) == sorted(players)
    assert sum(map(bool, round.hands.values())) in ((0, 1) if round.thrown_in else (1,))
    [(again, moves)] = read(msgspec.json.encode(record_of(round)).decode())
    for move in moves:
        again.move(move)
    assert again.ranking == round.ranking


def trade(exchange, rng):
    sizes = {player: len(hand) for player, hand in exchange.hands.items()}
    exchange.begin()
    for each in exchange.trades:
        for rank in rng.sample(exchange.rules.ranks, 4):
            if each.asking:
                exchange.ask(each.winner, rank)
        if not each.asking and not each.done and rng.random() < 0.5:
            exchange.give(each.winner, tuple(rng.sample(exchange.hands[each.winner], each.count)))
    exchange.settle()
    assert exchange.done
    assert {player: len(hand) for player, hand in exchange.hands.items()} == sizes
    return exchange.hands


def open_moves(round, player):
    return [Move(player, cards) for cards in round.legal_plays(player)] + [Move(player)] * round.can_pass(player)


def kind(round, cards):
    """Plays of one kind differ only in suits that don't matter."""
    suited = round.pile.top == (JOKER,) and round.rules.three_of_spades and cards == (THREE_OF_SPADES,)
    return tuple(card.rank for card in cards), suited, round.pile.opening and DECK[0] in cards


def check_offers(round, open_to, player):
    """One of each kind of play that would be accepted is on offer, and nothing else."""
    hand, in_turn = round.hands[player], player in round.turn
    jokers = tuple(card for card in hand if card == JOKER)
    groups = [group + jokers for group in by_rank(card for card in hand if card != JOKER).values()] or [jokers]
    tries = {cards for group in groups for size in range(1, len(group) + 1) for cards in combinations(group, size)}
    accepted = {kind(round, cards) for cards in tries if not objection(round.rules, round.pile, cards, in_turn=in_turn)}
    offered = [kind(round, move.cards) for move in open_to(player) if move.cards]
    assert sorted(offered) == ([] if player in round.pile.locked else sorted(accepted))


def check_refusal(round, open_to, rng):
    """Whatever is not on offer is refused, and changes nothing."""
    player = rng.choice([round.turn[0], rng.choice(round.players)])
    source = rng.choice([round.hands[player], DECK])
    start = rng.randrange(len(source) + 1)
    cards = source[start : start + rng.randrange(4)]
    tried = kind(round, cards)
    if any(kind(round, move.cards) == tried for move in open_to(player) if len(move.cards) == len(cards)):
        return
    before = state(round)
    with pytest.raises(Refused):
        round.move(Move(player, cards))
    assert state(round) == before


def state(round):
    return {name: value.copy() if isinstance(value, list | dict) else value for name, value in vars(round).items()}
