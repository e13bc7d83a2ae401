"""Each moment and ceremony, on a player's screen and on the big display."""

import re

import pytest

from server.table.settings import PACES
from tests.support import internals
from tests.support.internals import check_every_layout
from tests.support.moments import MOMENTS, later, watched
from tests.support.pilot import piloted
from tests.support.snapshots import ADDRESSES, check_snapshot

BEAT = PACES["normal"].moment
TERMINAL, DISPLAY = {"size": (80, 24)}, {"size": (120, 30)}
# How far into it each picture is taken. Any other has one, once it has stopped moving.
SECONDS = {
    "a_play": [0.1],
    "dealing": [0.3],
    "last_card": [1, BEAT + 1, 2 * BEAT + 1],
    "match": [3 * BEAT],
    "finale": [5],
}
CRAMPED = ((40, 10), (40, 20), (36, 30), (45, 50), (64, 12), (120, 30), (170, 56))


@pytest.fixture
async def host():
    async with piloted(**ADDRESSES) as running:
        yield running


def hand(app):
    return internals.regions(app)["hand"].canvas.rows


@pytest.mark.parametrize("name", MOMENTS)
async def test_a_moment_looks_as_it_did_and_leaves_the_hand_alone(host, name):
    bob, display = await watched(host, name, TERMINAL, DISPLAY)
    began, app = host.clock.now(), host.app("Bob")
    in_hand = None if name == "finale" else hand(app)
    for number, seconds in enumerate(SECONDS.get(name, [1])):
        await later(host, began + seconds - host.clock.now(), bob, display)
        suffix = f"-{number + 1}" if number else ""
        check_snapshot(bob, f"moment-{name}{suffix}")
        check_snapshot(display, f"display-{name}{suffix}")
        check_every_layout(host.app("watch"), terminals=())
        if in_hand:
            check_every_layout(app, CRAMPED)
            assert hand(app) == in_hand


@pytest.mark.parametrize("name", ["social", "order", "last_card"])
async def test_ascii_with_no_colour_has_its_own_version(host, name):
    options = {"term": "vt100"}
    guests = await watched(host, name, TERMINAL | options, DISPLAY | options)
    await later(host, 1, *guests)
    for guest, kind in zip(guests, ("moment", "display"), strict=True):
        assert guest.raw.isascii()
        check_snapshot(guest, f"{kind}-{name}-ascii")


async def test_with_effects_off_the_same_facts_are_shown_still(host):
    (bob,) = await watched(host, "social", TERMINAL, preferences=[("effects", False)])
    at_once = bob.cells
    assert len(re.findall("│3 ", bob.text)) == 4
    await later(host, BEAT - 0.1, bob)
    assert bob.cells == at_once


async def test_a_busy_server_drops_the_motion_and_keeps_the_moment(host):
    host.clock.loaded = True
    (bob,) = await watched(host, "social", TERMINAL)
    assert len(re.findall("│3 ", bob.text)) == 4


async def test_the_four_cards_are_turned_up_one_at_a_time_and_stay_for_the_whole_moment(host):
    (bob,) = await watched(host, "social", TERMINAL)
    counts = []
    for seconds in (0.3, 0.3, BEAT - 0.7):
        await later(host, seconds, bob)
        counts.append(len(re.findall("│3 ", bob.text)) * ("A sip for everybody" in bob.text))
    assert counts == [2, 4, 4]
    await later(host, 0.2, bob)
    assert "By you." not in bob.text


async def test_a_play_travels_from_its_seat_and_leaves_no_trace(host):
    (display,) = await watched(host, "a_play", display=DISPLAY)
    rows = []
    for _ in range(4):
        rows.append(next(y for y, line in enumerate(display.lines) if "│3 " in line))
        await later(host, 0.09, display)
    assert rows == sorted(set(rows), reverse=True)
    assert "│3 " not in display.text
