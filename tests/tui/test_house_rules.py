"""House rules, presets and history, on the screen."""

import re

import asyncssh
import pytest

from tests.support.evening import play_rounds, with_arrows
from tests.support.guest import ENTER, ESCAPE, LEFT, MENU, RIGHT
from tests.support.rounds import one_round
from tests.support.situations import SITUATIONS

KEY = asyncssh.generate_private_key("ssh-ed25519")
JOKERS = ("5c 5d 6c", "9d Xx Kd", "7c 3s 6h", "Jc Qc 6d")
FREE_LEAD = {"rules": "tycoon", "options": {"first_lead": "left-of-dealer"}}


@pytest.mark.parametrize("rules", ["standard", "french", "tycoon", "daifugo", "arschloch"])
async def test_each_preset_plays_through_an_exchange_on_the_screen(host, rules):
    zoe = await host.guest("Zoe", f"solo {rules}")
    await zoe.sees("round 1")
    await play_rounds(host, {"Zoe": (zoe, with_arrows)}, 3 if rules == "tycoon" else 2)
    await zoe.sees("Match: final points" if rules == "tycoon" else "Round 2: the new order")


async def test_the_form_offers_an_option_once_it_can_go_with_the_rest(host):
    zoe = await host.in_lobby("Zoe", size=(80, 50))
    await zoe.press("n", "Open the table")
    for label in ("House rules", "Special cards"):
        await zoe.tap(label)
    await zoe.sees("Jokers")
    assert "3♠ beats a joker" not in zoe.text
    await zoe.tap("Jokers")
    await zoe.tap("Two jokers")
    await zoe.sees("3♠ beats a joker")


async def test_tab_and_shift_tab_go_through_the_plays(host):
    zoe = await SITUATIONS["sequences"](host)
    zoe.type(ESCAPE + "[Z")
    await zoe.stops_seeing("Enter plays 9 10 J")
    await zoe.press("\t", "Enter plays 9 10 J of diamonds")


async def test_rules_saved_at_a_table_are_offered_for_the_next(host):
    zoe = await host.in_lobby("Zoe")
    await zoe.press("p" + MENU + "o", "Save this table's rules")
    await zoe.tap("Save this table's rules")
    await zoe.sees("Save these rules as")
    await zoe.press("[b]ours" + ENTER, "Saved as [b]ours")
    await zoe.press("x" + ENTER + "yn", "Open the table")
    await zoe.press(LEFT, "[b]ours")


async def test_a_replay_steps_forward_and_back_on_the_screen(host):
    one_round(host, KEY)
    zoe = await host.guest("Zoe", key=KEY)
    await zoe.sees("Hello, Zoe")
    await zoe.press("l", "All time")
    await zoe.press(ESCAPE, "Join the party")
    zoe.type("m")
    for label in ("Your profile and replays", "Replay one of", "#1 "):
        await zoe.tap(label, from_row=3)
    await zoe.sees("Move 0 of")
    assert zoe.text.count("★") == 2
    await zoe.press(RIGHT * 3, "Move 3 of")
    await zoe.tap("←")
    await zoe.sees("Move 2 of")


async def test_a_replay_runs_by_itself_to_the_end_and_then_stops(host, monkeypatch):
    monkeypatch.setattr("tui.dialogs.replay.SECONDS_A_MOVE", 0.01)
    zoe = await SITUATIONS["replay"](host)
    last = re.search(r"Move 6 of (\d+)", zoe.text)[1]
    await zoe.press("p", f"Move {last} of")
    await zoe.sees("p Play")
