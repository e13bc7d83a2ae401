"""The review, from a round's results to the replay, and a solo player's record."""

import pytest

from server.lobby.commands import Leave, Solo
from server.table.commands import Pass, Play
from tests.support.lobby import play
from tests.support.ssh import ENTER, ESCAPE
from tests.support.text import Program, Talker

pytestmark = pytest.mark.usefixtures("quick_reviews")


def play_badly(host, me):
    """Always the strongest single card, and never a set."""
    while (view := me.view()).phase != "results":
        if view.your_turn and view.legal:
            me.send(Play(max(view.legal, key=lambda cards: (-len(cards), cards[0].rank))))
        elif view.can_pass:
            me.send(Pass())
        else:
            host.clock.step()


async def test_one_key_reviews_the_round_and_each_point_opens_the_replay_with_the_better_cards_marked(host):
    zoe = await host.guest("Zoe", "solo standard easy", size=(100, 36))
    await zoe.sees("round 1")
    play_badly(host, host.client("Zoe"))
    await zoe.sees("v where did it turn?")
    await zoe.press("v" + ENTER, "Going over your choices")
    await zoe.sees("could have gone better")
    assert " higher" in zoe.text
    await zoe.press(ENTER, "Before move")
    point = host.app("Zoe").screen_stack[-2].chosen
    assert f"Before move {point.move}" in zoe.text
    assert host.app("Zoe").screen._felt.pictures[0].marked == point.better
    await zoe.press(ESCAPE, "Replay the whole round")


async def test_a_program_and_plain_mode_are_given_the_review(host):
    for name, kind, mode in (("Ann", Program, "api"), ("Bob", Talker, "plain")):
        player = await kind.connect(host, name, f"{mode} solo standard easy")
        await player.hears("standard")
        play_badly(host, host.client(name))
        if kind is Program:
            player.send(do="review", id=1)
            points = (await player.next("event", event="review"))["turning_points"]
            assert 1 <= len(points) <= 3
            assert {*points[0]} == {"move", "played", "better", "gain", "sentence"}
            assert all(isinstance(card, str) for card in points[0]["played"])
            await player.next("ok", id=1)
        else:
            move = (await player.says("review", "type: move")).rpartition(" ")[2]
            await player.says(f"move {move}", f"Move {int(move) - 1} of")


async def test_solo_keeps_a_record_and_suggests_the_next_level_after_three_wins(host):
    zoe = await host.in_lobby("Zoe")
    me = host.client("Zoe")
    for said in ("Against easy bots: won 1 of 1", "Against easy bots: won 2 of 2", "Won 3 of 3. Try normal bots next!"):
        host.rng.stack("3c", "5d", "7c", "Jc")
        me.send(Solo("classic", "easy"))
        await zoe.sees("round 1")
        play(me, "3c")
        host.until_phase(me, "results")
        await zoe.sees(said)
        me.send(Leave())
        await zoe.sees("That's the game!")
        zoe.type(ESCAPE)
        await zoe.stops_seeing("That's the game!")
    await zoe.press("s1", "easy: won 3 of 3")
    assert "you have earned this" in zoe.text
    await zoe.press(ESCAPE, "Join the party")
    await zoe.press("s2", "Which bots?")
    assert "won 3" not in zoe.text
