from itertools import islice
from random import Random
from typing import get_args

import pytest

from server.bots.choose import advise, choose
from server.bots.reasons import Reason
from server.game.cards import JOKER, parse_cards
from server.game.exchange import Exchange
from server.game.pile import Move
from server.game.presets import PRESETS
from server.table.commands import Ask, Give, Level, Pass, Play
from server.table.view_builder import in_an_exchange, view
from server.words.coaching import REASONS
from tests.bots.tables import after_exchange, set_up, turns

LEVELS = get_args(Level)


@pytest.mark.parametrize("level", LEVELS)
def test_no_move_is_refused_whatever_the_options_and_size(level):
    for seed, seats in enumerate((3, 4, 5, 16), start=10 * LEVELS.index(level)):
        random = Random(seed)
        moves = turns(after_exchange(random, seats, level), random, level)
        # A whole round of searches at a full table takes too long.
        for seen in islice(moves, 20 if (level, seats) == ("hard", 16) else None):
            if not seen.your_turn:
                assert choose(seen, level).cards in seen.legal


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("rules", ["classic", "regional"])
def test_hands_need_not_come_from_a_whole_pack(rules, level):
    table = set_up(rules, "3c 7c 7c 7d 7h 7s 7s 2c", "7d 9c 4c", "Kc Kd 5c", "2d 2d 2h 2s 2s Ac")
    assert list(turns(table, Random(0), level))


@pytest.mark.parametrize("level", LEVELS)
def test_a_choice_cannot_depend_on_hidden_cards(level):
    random = Random(5)
    table = after_exchange(random, 4, level)
    hands = table.round.hands
    for seen in turns(table, random, "normal"):
        if seen.pile.opening:
            continue
        choice, real = choose(seen, level, 9), dict(hands)
        others = [name for name in hands if name != seen.you]
        hidden = [card for name in others for card in hands[name]]
        random.shuffle(hidden)
        for name in others:
            hands[name] = tuple(sorted(hidden.pop() for _ in real[name]))
        assert choose(view(table, seen.you), level, 9) == choice
        hands.update(real)


@pytest.mark.parametrize("rules", ["classic", "regional"])
def test_normal_keeps_sets_whole(rules):
    table = set_up(rules, "5c Kc", "6c 6d 8c Jc Jd Qs", "9c 9d", "Tc Td")
    table.round.move(Move("P0", parse_cards("5c")))
    assert choose(view(table, "P1"), "greedy") == Play(parse_cards("6c"))
    assert choose(view(table, "P1"), "normal") in [Play(parse_cards(whole)) for whole in ("6c 6d", "8c", "Jc Jd", "Qs")]


@pytest.mark.parametrize("hand", ["9c 2c", "9c 4c", "9c 9d 4c 2c", "9c 4c 4d 2c 2d"])
def test_normal_sheds_2s_and_4s_before_its_last_card(hand):
    table = set_up("regional", hand, "3c 5c 6c 7c 8c", "3d 5d 6d 7d 8d", "3h 5h 6h 7h 8h")
    list(turns(table, Random(0), "normal"))
    assert "P0" not in table.round.offenders


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_square_out_of_turn_keeps_a_card_to_end_on(level):
    table = set_up("french", "Jc Jd Jh 5c", "6c 7c", "Js Js 2c", "8c 9c")
    table.round.move(Move("P0", parse_cards("Jc Jd Jh")))
    assert choose(view(table, "P2"), level) == Play(parse_cards("Js"))


@pytest.mark.parametrize("level", ["greedy", "easy", "normal"])
def test_a_joker_is_not_wasted_on_an_early_lead(level):
    table = set_up("tycoon", "4c 4d 6c 9c Jc Kc Xx", "5c 5d", "7c 7d", "Tc Td")
    assert all(JOKER not in choose(view(table, "P0"), level, seed).cards for seed in range(10))


@pytest.mark.parametrize(
    ("rules", "led", "hand", "cards", "why"),
    [
        ("tycoon", "Xx", "3c 3s 6c 9c", "3s", "spade"),
        ("tycoon", "7c 7d", "9c Xx", "9c Xx", "out"),
        ("tycoon", "7c", "4c 4d 8c", "8c", "eight"),
        ("tycoon", "9c 9d 9h 9s", "5c 5d 5h 5s Kc", "5c 5d 5h 5s", "revolution"),
        ("french", "7c", "7d 9c 9d Jc Jd", "7d", "match"),
        ("standard", "Ac", "5c 2c", "2c", "high"),
        ("standard", "Ac", "3c 4c 5c 6c 7c 9c Kc Kd", "", "stuck"),
    ],
)
def test_hints_know_the_house_rules(rules, led, hand, cards, why):
    table = set_up(rules, f"{led} Qc", hand, "Tc Td", "Jh Js")
    table.round.move(Move("P0", parse_cards(led)))
    assert advise(view(table, "P1")) == (Play(parse_cards(cards)) if cards else Pass(), why)


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_shrewd_bot_asks_for_what_builds_a_set_and_gives_back_what_is_in_none(level):
    hands = {"P0": parse_cards("5c 7c 9c 9d Jc Jd Kc Kd Ac Ad"), "P1": parse_cards("3c 6d 8d 9h Th Jh Qh Kh Ah")}
    exchange = Exchange(
        PRESETS["regional"], hands | {"P2": hands["P1"], "P3": hands["P1"]}, ranking := ("P0", "P2", "P3", "P1")
    )
    while isinstance(command := choose(in_an_exchange(exchange, ranking, "P0"), level), Ask):
        exchange.ask("P0", command.rank)
    assert {card.rank for card in exchange.trades[0].up} <= {card.rank for card in parse_cards("9c Jc Kc Ac")}
    assert command == Give(parse_cards("5c 7c"))


@pytest.mark.parametrize(
    ("rules", "led", "hand", "cards"),
    [
        ("standard", "5c", "6c 6d 9c Kc", "9c"),
        ("standard", "5c", "6c 6d 9c 9d", ""),
        ("classic", "5c", "3c 3d 9c", "3c 3d"),
        ("classic", "5c 5d", "4c 4d 4h 5h 5s", "5h 5s"),
        ("tycoon", "Kc", "3c Ac Xx", "Ac"),
        ("tycoon", "2c", "3c Ac Xx", "Xx"),
    ],
)
def test_keeper_makes_a_square_or_plays_its_weakest_whole_set_or_passes(rules, led, hand, cards):
    table = set_up(rules, f"{led} Qc", hand, "Tc Td", "Jh Js")
    table.round.move(Move("P0", parse_cards(led)))
    assert getattr(choose(view(table, "P1"), "keeper"), "cards", ()) == parse_cards(cards)


def test_advice_is_normals_choice_with_a_short_reason():
    assert set(REASONS) == set(get_args(Reason))
    assert max(map(len, REASONS.values())) <= 38
    for seed in range(4):
        random = Random(seed)
        for seen in turns(after_exchange(random, 4, "normal"), random, "easy"):
            command, reason = advise(seen)
            assert command == choose(seen, "normal")
            assert reason in REASONS
