"""Snapshots of every screen, and every screen at every size. `make snapshots` rewrites the snapshots."""

import os
from itertools import product
from pathlib import Path
from string import ascii_letters, digits, punctuation

import pytest
from textual.geometry import Region

from server.game.events import Drink
from tests.support.situations import SITUATIONS, at_table, staged
from tests.support.ssh import hosted
from tui.drawing.picture import painted
from tui.table.arrangement import arrange
from tui.table.instant import Instant
from tui.table.screen import TableScreen
from tui.table.thumbs.arrangement import arrange_for_thumbs

SNAPSHOTS = Path(__file__).with_name("snapshots")
TABLES = ["your_turn", "sixteen_seats", "largest_hand", "display"]
PAGES = ["welcome", "lobby", "held_seat", "new_table", "house_rules", "menu", "help_page", "leaderboards", "profile"]
CASES = [(name, (80, 24)) for name in SITUATIONS]
CASES += [(name, size) for name in TABLES for size in ((40, 20), (160, 48))]
CASES += [(name, (40, 10)) for name in ("your_turn", "sixteen_seats", "asking", "results", "lobby", "menu")]
CASES += [(name, (40, 34)) for name in (*TABLES, "waiting", "asking", "giving", "question", "results", "tutorial")]
CASES += [(name, size) for name in PAGES for size in ((40, 34), (120, 30))]
WIDTHS = (1, 39, 40, 47, 63, 64, 78, 79, 100, 119, 120, 170, 320)
HEIGHTS = (1, 9, 10, 11, 12, 14, 17, 19, 20, 22, 23, 24, 27, 35, 36, 38, 56, 100)
PHONES = (*product((40, 63, 70, 320), (30, 34, 100)), *product((65, 93, 320), (17, 19, 22, 29)))


@pytest.fixture
async def host(tmp_path):
    async with hosted(tmp_path, public_address="party.host:2222", public_url="http://party.host:2223") as running:
        yield running


def snapshot(guest):
    """The text, then a letter for each cell's colours, then what the letters stand for."""
    used = dict.fromkeys(colours for row in guest.cells for _, colours in row)
    letters = dict(zip(used, "." + ascii_letters + digits + punctuation.replace(".", ""), strict=False))
    blocks = (
        [line.rstrip() for line in guest.lines],
        ["".join(letters[colours] for _, colours in row) for row in guest.cells],
        [f"{letter} {colours}" for colours, letter in letters.items()],
    )
    return "\n\n".join(map("\n".join, blocks)) + "\n"


@pytest.mark.parametrize(("name", "size"), CASES, ids=lambda value: value if isinstance(value, str) else value[0])
async def test_a_screen_looks_as_it_did(host, name, size):
    guest = await staged(host, name, size)
    shown, path = snapshot(guest), SNAPSHOTS / f"{name}-{size[0]}x{size[1]}.txt"
    if os.environ.get("UPDATE_SNAPSHOTS"):
        path.write_text(shown, encoding="utf-8")
    assert shown == path.read_text(encoding="utf-8")


def check_every_layout(table):
    shown, instant = table.shown(), Instant(table.client.now())
    prompt = table._prompt_bar(table._prompt(shown), shown, instant)
    overlays = table._moments.overlays(shown.view, shown.voice, shown.look, instant)
    layouts = [(arrange, size) for size in product(WIDTHS, HEIGHTS)]
    layouts += [(arrange_for_thumbs, size) for size in PHONES]
    for arranged, size in layouts:
        area = Region(0, 0, *size)
        for place, pictures in arranged(area, shown).at_this_instant(prompt, overlays).values():
            if place.area:
                assert area.contains_region(place), size
                assert {len(part) for row in painted(pictures, place.size).rows for part in row} == {place.width}


@pytest.mark.parametrize("name", SITUATIONS)
async def test_a_screen_survives_every_size(host, name):
    guest = await SITUATIONS[name](host)
    (app,) = host.apps()
    if isinstance(app.screen, TableScreen):
        with app._context():
            check_every_layout(app.screen)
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


async def test_a_cue_keeps_both_its_lines_where_the_log_has_only_one(host):
    guest, *_ = await at_table(host, {"size": (50, 24)}, lambda view: view.phase == "play", seats=8)
    (app,) = host.apps()
    app.place._introducing = True
    host.session(app.client).inbox.deliver(Drink(("Zoe",), "skip"))
    await guest.sees("for being skipped")
    assert "TAKE A SIP" in guest.text
