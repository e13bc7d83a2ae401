"""Snapshots of every screen, and every screen at every size. `make snapshots` rewrites the snapshots."""

import pytest

from server.game.events import Drink
from tests.support import internals
from tests.support.guest import until
from tests.support.internals import TERMINALS, check_every_layout
from tests.support.pilot import piloted
from tests.support.situations import SITUATIONS, at_table, staged
from tests.support.snapshots import ADDRESSES, check_snapshot

PAGES = ["welcome", "lobby", "held_seat", "new_table", "house_rules", "menu", "help_page", "leaderboards", "profile"]
CASES = [(name, size) for name in PAGES for size in ((40, 34), (120, 30))]
CASES += [("lobby", (40, 10)), ("menu", (40, 10)), ("waiting", (40, 34)), ("tutorial", (40, 34))]
CASES += [(name, (40, 34)) for name in ("review", "a_turning_point", "what_differs", "a_members_lobby", "league")]
CASES += [(name, (36, 30)) for name in ("welcome", "lobby", "house_rules", "help_page", "talking", "replay", "moving")]
# A table is slow to reach, so it is reached once and then resized.
STRIP, PHONE = (40, 10), (40, 34)
OTHER_PHONES = ((36, 30), (45, 50))
LAYOUTS = ((40, 20), PHONE, (120, 30), (160, 48))
TABLES = {
    **dict.fromkeys(("your_turn", "sixteen_seats"), (STRIP, *LAYOUTS, *OTHER_PHONES)),
    "largest_hand": (*LAYOUTS, *OTHER_PHONES),
    "sequences": (STRIP, PHONE, OTHER_PHONES[0]),
    "display": LAYOUTS,
    **dict.fromkeys(("display_gathering", "display_exchange"), LAYOUTS[-1:]),
    "match_points": OTHER_PHONES[:1],
    **dict.fromkeys(("asking", "results", "sidelined", "predictions"), (STRIP, PHONE)),
    **dict.fromkeys(("giving", "question", "counting_cards", "tried_again"), (PHONE,)),
}


@pytest.fixture
async def host():
    async with piloted(**ADDRESSES) as running:
        running.steps_a_drawing = 1
        yield running


@pytest.mark.parametrize(("name", "size"), CASES, ids=lambda value: value if isinstance(value, str) else value[0])
async def test_a_page_looks_as_it_did(host, name, size):
    check_snapshot(await staged(host, name, size), name)


@pytest.mark.parametrize("name", SITUATIONS)
async def test_a_screen_looks_as_it_did_and_survives_every_size(host, name):
    guest = await staged(host, name, (80, 24))
    check_snapshot(guest, name)
    (app,) = host.apps()
    for size in TABLES.get(name, ()):
        guest.resize(*size)
        await until(lambda: app.size == size)  # noqa: B023
        await host.settled(guest)
        check_snapshot(guest, name)
    if app.screen is internals.place(app) and internals.is_at_a_table(app):
        # Every fourth size still has each width and each height.
        check_every_layout(app, TERMINALS if name in TABLES else TERMINALS[len(name) % 4 :: 4])
    for size in ((1, 1), (35, 19), STRIP, (170, 56), PHONE):
        internals.resize_at_once(app, size)
        await host.settled(guest)
    assert app.is_running
    assert not app.crashed


async def test_a_resize_in_mid_choice_keeps_the_choice_and_too_small_says_so(host):
    guest = await SITUATIONS["your_turn"](host)
    await guest.press("j", "Enter plays J")
    guest.resize(30, 10)
    await guest.sees("Too small")
    guest.resize(160, 48)
    await guest.sees("Enter plays J")


async def test_a_cue_keeps_its_reason_where_the_log_has_only_one_line(host):
    guest, *_ = await at_table(host, {"size": (50, 24)}, lambda view: view.phase == "play", seats=8)
    (app,) = host.apps()
    internals.sum_up_the_rules(app)
    host.session(app.client).inbox.deliver(Drink(("Zoe",), "skip"))
    await guest.sees("for being skipped")
    assert "TAKE A SIP" in guest.text
