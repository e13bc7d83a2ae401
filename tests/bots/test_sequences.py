"""Bots at tables with sequences and locks. `test_choices.py` has every level play every option legally."""

import numpy as np
import pytest

from server.bots.choose import advise, choose
from server.bots.second_look import compared
from server.game.cards import parse_cards
from server.game.pile import Move
from server.game.presets import PRESETS
from server.lobby.history.decisions import decisions, outline
from server.table.view_builder import view
from tests.bots.tables import recorded, set_up

OTHERS = ("Jc Jd Qc Qd Kc Kd", "Tc Td Ts Ac Ad As")


@pytest.mark.parametrize("level", ["normal", "hard"])
@pytest.mark.parametrize(
    ("lead", "hand", "wanted"),
    [
        ("3c 4c 5c", "6h 7h 8h 9s Ks", ("6h 7h 8h",)),
        (None, "4h 5h 6h 9s Ks", ("4h 5h 6h",)),
        (None, "7h Xx", ("Xx",)),
    ],
)
def test_a_shrewd_bot_plays_its_sequence_and_does_not_end_on_a_joker(level, lead, hand, wanted):
    table = set_up("daifugo", *(["3c 4c 5c 9d 9h"] if lead else []), hand, *OTHERS)
    if lead:
        table.round.move(Move("P0", parse_cards(lead)))
    command = choose(view(table, "P1" if lead else "P0"), level, playouts=100)
    assert getattr(command, "cards", ()) in map(parse_cards, wanted)


def test_hard_wins_the_lead_for_its_sequence():
    table = set_up("daifugo", "3c 4c 5c 9d 9h", "5h 6h 7h Kh 2s", *OTHERS)
    table.round.move(Move("P0", parse_cards("3c")))
    assert choose(view(table, "P1"), "hard", playouts=200).cards == parse_cards("2s")


def test_a_hint_says_why_a_sequence():
    assert advise(view(set_up("daifugo", "4h 5h 6h 9s Ks", *OTHERS), "P0"))[1] == "sequence"


def test_a_review_judges_the_turns_that_have_a_sequence_or_a_lock():
    record = recorded(PRESETS["daifugo"], ["easy", "normal", "normal", "normal"], 4)
    special = [
        each
        for each in decisions(record, "Bot 0")
        if each.view.pile.suit_lock or any(play.kind == "sequence" for play in each.view.plays)
    ]
    assert {each.move for each in special if each.view.plays} <= set(outline(record, "Bot 0").choices)
    assert special
    assert all(compared(each.view, [each.chosen], 2, np.random.default_rng(0)) for each in special)
