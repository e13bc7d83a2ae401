"""The tutorials, hints, and what else the screen teaches."""

import re

import pytest

from server.lobby.commands import Create, Leave
from server.present.table.steps import is_called, next_step
from server.words.coaching import COACHING, coaching
from server.words.voice import ANYBODY
from tests.support import internals
from tests.support.guest import DOWN, ENTER, ESCAPE, RIGHT, UP, until
from tests.support.lobby import play


async def press_and_wait(host, guest, keys):
    host.let_them_notice()
    await host.settled(guest)
    shown = len(guest.raw)
    guest.type(keys)
    await until(lambda: len(guest.raw) > shown, lambda: guest.text)
    await host.settled(guest)


def key_for(screen):
    """What somebody would press who does as the prompt says."""
    if typed := re.search(r"or type (\w+)", screen):
        return typed[1]
    for words, key in (("Choose how many", UP), ("Press p", "p" + ENTER), ("Space plays", " ")):
        if words in screen:
            return key
    return ENTER


@pytest.mark.parametrize("rules", COACHING)
async def test_a_tutorial_is_finished_by_doing_what_it_says_and_that_takes_more_than_enter(host, rules):
    zoe = await host.guest("Zoe", f"tutorial {rules}")
    await zoe.sees("Be first to get rid")
    me, taught, pressed = host.client("Zoe"), set(), set()
    while (view := me.view()).lesson.topic != "done":
        if view.lesson.topic not in taught:
            taught.add(view.lesson.topic)
            await zoe.sees(coaching(view, ANYBODY)[:30])
        if (
            view.lesson.is_yours
            or view.phase == "results"
            or is_called(view, next_step(view))
            or view.lesson.topic == "swap"
        ):
            await host.settled(zoe)
            pressed.add(key := key_for(zoe.text))
            await press_and_wait(host, zoe, key)
        if me.view().version == view.version and not view.lesson.is_yours and host.clock.timers:
            host.clock.step()
    assert {*taught, "done"} == set(COACHING[rules])
    assert {UP, "7"} <= pressed
    assert me.view().your_seat.title == "President"
    await zoe.sees("That's the game!")


async def test_the_lobbys_tutorial_is_classic_and_enter_alone_stops_at_its_first_choice(host):
    zoe = await host.in_lobby("Zoe")
    await zoe.press("t", "Whoever has the 3♣")
    await press_and_wait(host, zoe, ENTER)
    host.clock.until(lambda: host.client("Zoe").view().your_turn)
    await zoe.sees("Choose your 10")
    host.let_them_notice()
    await zoe.press(ENTER, "For this lesson, play 10")


async def test_sitting_down_at_new_rules_shows_once_what_differs_from_those_played(host):
    zoe, others = await host.seated("3c", "5d", "7c", "Jc")
    me = host.client("Zoe")
    host.play_out([*others, me])
    for rules, differs in (("regional", True), ("classic", False), ("regional", False)):
        me.send(Leave())
        await zoe.sees("Join the party", "That's the game!")
        me.send(Create(rules))
        await zoe.sees(f"· {rules}")
        await host.settled(zoe)
        assert ("What differs from classic" in zoe.text) == differs
        if differs:
            assert "One 4 goes on anything" in zoe.text
            assert "More cards beat fewer: a pair" not in zoe.text
            zoe.type(ESCAPE)
            await zoe.stops_seeing("What differs")


async def test_no_key_is_refused_in_silence(host):
    zoe, (ann, *_) = await host.seated("3c 5c 5d", "9d Jd Jh", "7c 9c 6c", "Jc Qc 6d")
    host.let_them_notice()
    await zoe.press(ENTER, "It isn't your turn")
    play(ann, "3c")
    await zoe.sees("Enter plays 9♦")
    for key, reason in (
        ("p", "You must play, since 9 would go"),
        ("w", "Sweeping is Dev's job this round"),
        ("d", "Nobody has that power"),
        ("o", "Fetching isn't anybody's job"),
        ("r", "You haven't earned a rule"),
        ("c", "No President has made a rule yet"),
        ("u", "You have no cards to pick up"),
        ("z", "Only the table's host"),
        ("y", "Nobody has asked you anything"),
        (" ", "You can't make four in a row now"),
        (DOWN, "You have only one 9"),
        ("v", "Finish a round"),
        ("\x1b[H", "That key does nothing"),
    ):
        await zoe.press(key, reason)
        internals.forget_the_keys_so_far(host.app("Zoe"))
    await zoe.press(RIGHT, "Enter plays J♦")


async def test_a_spectators_keys_say_that_they_are_watching(host):
    ann, *_ = host.game()
    sam = await host.guest("Sam", f"watch {ann.view().table}")
    await sam.sees("round 1")
    await sam.press("p", "You are only watching")


@pytest.mark.parametrize(
    ("rules", "hand", "chosen", "key", "warning"),
    [
        ("regional", "Jc Jd 2c", "2♣", "j", "Ending on a 2 is last! Play the 2 now"),
        ("french", "Ac 2c 2d", "2♣ 2♦", "a", "Ending on a 2 is last! Play the 2s now"),
    ],
)
async def test_the_chosen_lead_keeps_a_way_out_and_a_bad_finish_is_explained(host, rules, hand, chosen, key, warning):
    host.rng.stack(hand, "2h 5c 5d", "7c 9c 6c", "Js Qc 6d")
    zoe = await host.guest("Zoe", f"solo {rules}")
    await zoe.sees("round 1")
    me = host.client("Zoe")
    await zoe.sees(f"Enter plays {chosen}")
    await zoe.press(key, warning)
    play(me, hand.partition(" 2")[0])
    host.clock.until(lambda: me.view().your_turn)
    play(me, " ".join(map(str, me.view().hand)))
    await zoe.sees("Ending on a 2 puts you at the bottom")


async def test_h_chooses_a_play_and_says_why(host):
    zoe, (ann, *_) = await host.seated("8c 5c 5d 3s", "9d 9h Jd 3d", "7c 9c 6c 3c", "Jc Qc 6d 3h", rules="regional")
    play(ann, "8c")
    await zoe.sees("Enter plays 9♦")
    await zoe.press("h", "Play ")
    advised = internals.chosen_cards(host.app("Zoe"))
    assert len(advised) == sum(card.rank == advised[0].rank for card in host.client("Zoe").view().hand), (
        "A set was split"
    )
    host.let_them_notice()
    await zoe.press(ENTER, "You play")
    assert ann.view().pile.top == advised
