from random import Random
from typing import get_args

import pytest

from server.bots.choose import advise, choose
from server.bots.normal import Reason
from server.game.cards import parse_cards
from server.game.plays import Move
from server.table.commands import Level, Play
from server.table.viewing import view
from server.words.hints import REASONS
from tests.bots.tables import after_exchange, set_up, turns

LEVELS = get_args(Level)


@pytest.mark.parametrize("level", LEVELS)
def test_no_move_is_refused_whatever_the_options_and_size(level):
    for seed, seats in enumerate((4, 4, 5, 8, 16), start=10 * LEVELS.index(level)):
        random = Random(seed)
        for seen in turns(after_exchange(random, seats, level), random, level):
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


def test_advice_is_normals_choice_with_a_short_reason():
    assert set(REASONS) == set(get_args(Reason))
    assert max(map(len, REASONS.values())) <= 38
    for seed in range(4):
        random = Random(seed)
        for seen in turns(after_exchange(random, 4, "normal"), random, "easy"):
            command, reason = advise(seen)
            assert command == choose(seen, "normal")
            assert reason in REASONS
