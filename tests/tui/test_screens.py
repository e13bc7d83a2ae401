"""Snapshots of every screen, and every screen at every size. `make snapshots` rewrites the snapshots."""

import pytest

from server.game.events import Drink
from tests.support.layouts import check_every_layout
from tests.support.situations import SITUATIONS, at_table, staged
from tests.support.snapshots import ADDRESSES, check_snapshot
from tests.support.ssh import hosted
from tui.table.screen import TableScreen

TABLES = ["your_turn", "sixteen_seats", "largest_hand", "display"]
PAGES = ["welcome", "lobby", "held_seat", "new_table", "house_rules", "menu", "help_page", "leaderboards", "profile"]
CASES = [(name, size) for name in TABLES for size in ((40, 20), (120, 30), (160, 48))]
CASES += [(name, (40, 10)) for name in ("your_turn", "sixteen_seats", "asking", "results", "lobby", "menu")]
CASES += [(name, (40, 34)) for name in (*TABLES, "waiting", "asking", "giving", "question", "results", "tutorial")]
CASES += [(name, size) for name in PAGES for size in ((40, 34), (120, 30))]


@pytest.fixture
async def host(tmp_path):
    async with hosted(tmp_path, **ADDRESSES) as running:
        yield running


@pytest.mark.parametrize(("name", "size"), CASES, ids=lambda value: value if isinstance(value, str) else value[0])
async def test_a_screen_looks_as_it_did(host, name, size):
    check_snapshot(await staged(host, name, size), name)


@pytest.mark.parametrize("name", SITUATIONS)
async def test_a_screen_looks_as_it_did_at_80_by_24_and_survives_every_other_size(host, name):
    guest = await staged(host, name, (80, 24))
    check_snapshot(guest, name)
    (app,) = host.apps()
    if isinstance(app.screen, TableScreen):
        check_every_layout(app)
    for size in ((1, 1), (5, 3), (39, 19), (40, 10), (240, 70), (40, 34), (40, 20)):
        app.terminal.size = size
        app._driver._resize()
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
    app.place._introducing = True
    host.session(app.client).inbox.deliver(Drink(("Zoe",), "skip"))
    await guest.sees("for being skipped")
    assert "TAKE A SIP" in guest.text
