"""The tutorials, hints, and what else the screen teaches."""

import re

import pytest

from server.present.table.steps import is_called, next_step
from server.words.coaching import COACHING, coaching
from server.words.voice import ANYBODY
from tests.support.guest import ENTER, UP, until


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
    await zoe.sees("To leave: x, Enter")


async def test_the_lobbys_tutorial_is_classic_and_enter_alone_stops_at_its_first_choice(host):
    zoe = await host.in_lobby("Zoe")
    await zoe.press("t", "Whoever has the 3♣")
    await press_and_wait(host, zoe, ENTER)
    host.clock.until(lambda: host.client("Zoe").view().your_turn)
    await zoe.sees("Choose your 10")
    host.let_them_notice()
    await zoe.press(ENTER, "For this lesson, play 10")
