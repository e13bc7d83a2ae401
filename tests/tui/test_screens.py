"""Snapshots of every screen, and every screen at every size. `make snapshots` rewrites the snapshots."""

import os
from itertools import combinations
from pathlib import Path

import pytest

from server.game.events import Drink
from tests.support.situations import SITUATIONS, at_table
from tests.support.ssh import hosted
from tui.drawing.tiles import coated, flattened, laid_out

SNAPSHOTS = Path(__file__).with_name("snapshots")
TABLES = ["your_turn", "sixteen_seats", "largest_hand", "display"]
CASES = [(name, size) for name in TABLES for size in ((40, 20), (80, 24), (160, 48))]
CASES += [(name, (80, 24)) for name in SITUATIONS if name not in TABLES]


@pytest.fixture
async def host(tmp_path):
    async with hosted(tmp_path, public_address="party.host:2222") as running:
        yield running


@pytest.mark.parametrize(("name", "size"), CASES, ids=lambda value: value if isinstance(value, str) else value[0])
async def test_a_screen_looks_as_it_did(host, name, size):
    guest = await SITUATIONS[name](host, size=size)
    await host.settled(guest)
    shown, path = "".join(line.rstrip() + "\n" for line in guest.lines), SNAPSHOTS / f"{name}-{size[0]}x{size[1]}.txt"
    if os.environ.get("UPDATE_SNAPSHOTS"):
        path.write_text(shown, encoding="utf-8")
    assert shown == path.read_text(encoding="utf-8")


@pytest.mark.parametrize("name", SITUATIONS)
async def test_a_screen_survives_every_size(host, name):
    guest = await SITUATIONS[name](host)
    (app,) = host.apps()
    # The painters, across each threshold of the layout.
    for width in (1, 2, 39, 40, 41, 47, 59, 63, 64, 79, 80, 100, 119, 120, 133, 170, 240, 320):
        for height in (1, 2, 19, 20, 21, 23, 24, 27, 33, 38, 48, 56, 70, 100):
            canvas = app.board.painted_afresh(width, height)
            assert {len(part) for row in canvas.rows for part in row} == {width}
            backdrop, *tiles = frame = laid_out(app._tiles(canvas.area))
            assert flattened(coated(frame, app._top_coat(canvas.area))).rows == canvas.rows
            areas = [tile.area for tile in tiles if tile.area.area]
            assert all(map(backdrop.area.contains_region, areas))
            assert not any(one.intersection(other).area for one, other in combinations(areas, 2))
    # Then the whole app, dialogs included.
    for size in ((1, 1), (5, 3), (39, 19), (240, 70), (40, 20)):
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


async def test_a_cue_keeps_both_its_lines_where_the_log_has_only_one(host):
    guest, *_ = await at_table(host, {"size": (50, 24)}, lambda view: view.phase == "play", seats=8)
    (app,) = host.apps()
    app.scene.showing_rules = True
    host.session(app.client).inbox.deliver(Drink(("Zoe",), "skip"))
    await guest.sees("for being skipped")
    assert "TAKE A SIP" in guest.text
