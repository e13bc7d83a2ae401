"""What holds for every option and table size, whatever is played."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from server.game.cards import DECK, RANKS
from server.game.deal import deal, leader, pack
from server.game.exchange import Exchange
from server.game.plays import Move
from server.game.refusal import Refused
from server.game.round import Round
from server.game.rules import OPTIONS, PRESETS

SIZES = range(4, 17)
any_options = st.fixed_dictionaries({name: st.sampled_from(list(each.meanings)) for name, each in OPTIONS.items()})
seeds = st.integers(0, 2**32)
quick = settings(max_examples=3, derandomize=True, deadline=None)


@pytest.mark.parametrize(("name", "value"), [(name, value) for name in OPTIONS for value in OPTIONS[name].meanings])
@quick
@given(others=any_options, size=st.sampled_from(SIZES), seed=seeds)
def test_every_option_gives_sound_rounds(name, value, others, size, seed):
    check_round(PRESETS["classic"].with_options(others | {name: value}), size, Random(seed))


@pytest.mark.parametrize(("name", "size"), [(n, s) for n in PRESETS for s in SIZES if s <= PRESETS[n].max_players])
@quick
@given(seed=seeds)
def test_every_table_size_gives_sound_rounds(name, size, seed):
    check_round(PRESETS[name], size, Random(seed))


def check_round(rules, size, rng):
    players = [f"P{seat}" for seat in range(size)]
    cards = sorted(pack(rules, size))
    last = rng.choice([[], rng.sample(players, size)])
    dealer = last[-1] if last else rng.choice(players)
    hands = trade(Exchange(rules, deal(tuple(rng.sample(cards, len(cards))), players, dealer), last), rng)
    round = Round(rules, hands, leader(rules, players, dealer, last))
    played = []
    while round.ranking is None:
        assert len(round.moves) < len(cards) * size, "the round goes on for ever"
        assert round.turn and all(open_moves(round, player) for player in round.turn), "nobody can move"
        check_refusal(round, rng)
        move = rng.choice(open_moves(round, round.turn[0]))
        # Now and then somebody else gets in first, to open or to complete a square.
        move = rng.choice([move, *open_moves(round, rng.choice(players))])
        round.move(move)
        played += move.cards
        assert sorted(sum(round.hands.values(), tuple(played))) == cards, "a card was lost or made"
    assert sorted(round.ranking) == sorted(players)
    assert sum(map(bool, round.hands.values())) == 1


def trade(exchange, rng):
    sizes = {player: len(hand) for player, hand in exchange.hands.items()}
    exchange.begin()
    for each in exchange.trades:
        for rank in rng.sample(RANKS, 4):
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


def check_refusal(round, rng):
    """Whatever is not on offer is refused, and changes nothing."""
    player = rng.choice([round.turn[0], rng.choice(round.players)])
    source = rng.choice([round.hands[player], DECK])
    start = rng.randrange(len(source) + 1)
    cards = source[start : start + rng.randrange(4)]
    # Offers name one set of suits for each rank and count.
    if any([c.rank for c in move.cards] == [c.rank for c in cards] for move in open_moves(round, player)):
        return
    before = state(round)
    with pytest.raises(Refused):
        round.move(Move(player, cards))
    assert state(round) == before


def state(round):
    return {name: value.copy() if isinstance(value, list | dict) else value for name, value in vars(round).items()}
