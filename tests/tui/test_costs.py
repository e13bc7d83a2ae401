"""What a move costs, in things that can be counted. `make bench` has the timings."""

import asyncio
from random import Random

import pytest
from textual.screen import Screen

from server.bots.choose import choose
from server.lobby.commands import Create, Prefer
from server.table.commands import AddBot, Start
from tests.support.situations import play_until
from tests.support.ssh import until
from tui.drawing.tiles import flattened
from tui.lobby.scene import LobbyScene
from tui.table.layout import lay_out
from tui.table.moments import SECONDS_A_FRAME


async def table_of_eight(host):
    (ann,) = host.table(1, seats=8)
    zoe = await host.guest("Zoe", f"join {ann.view().table}")
    await zoe.sees("Waiting for Ann")
    for _ in range(6):
        ann.send(AddBot("greedy"))
    ann.send(Start())
    await host.settled(zoe)
    return zoe, ann, host.client("Zoe")


async def test_a_move_sends_few_bytes_and_needs_no_layout(host, monkeypatch):
    zoe, ann, me = await table_of_eight(host)
    (app,), before, layouts = host.apps(), len(zoe.raw), []
    monkeypatch.setattr(Screen, "_refresh_layout", lambda *args, **options: layouts.append(args))
    while (view := me.view()).phase == "play":
        if mover := next((each for each in (ann, me) if each.view().your_turn), None):
            mover.send(choose(mover.view()))
        else:
            host.clock.until(lambda: me.view().version > view.version)
        await host.settled()
        for _ in range(3):
            host.clock.advance(SECONDS_A_FRAME)
            app._tick()
    await host.settled(zoe)
    assert len(view.moves) > 50
    assert (len(zoe.raw) - before) / len(view.moves) < 1500
    assert not layouts


async def test_while_nothing_changes_nothing_is_sent_and_no_timer_runs(host):
    idler, (waiter, _) = await host.in_lobby("Max"), await _waiting(host)
    await host.settled(idler, waiter)
    sent = [len(guest.raw.replace(b"\0", b"")) for guest in (idler, waiter)]
    host.clock.advance(3600)
    await host.settled(idler, waiter)
    assert [len(guest.raw.replace(b"\0", b"")) for guest in (idler, waiter)] == sent
    assert not host.clock.timers
    assert {app.board.until for app in host.apps()} == {float("inf")}


async def _waiting(host):
    guest = await host.in_lobby("Zoe")
    await guest.press("p", "Table code")
    return guest, host.client("Zoe")


async def test_a_change_in_the_table_list_wakes_only_those_who_can_see_it(host):
    await _waiting(host)
    await host.in_lobby("Max")
    await (await host.guest("Nat")).sees("That's me")
    await host.settled()
    host.person("Bob").send(Create())
    assert (host.client("Max").has_news, host.client("Zoe").has_news) == (True, False)
    assert not host.client("Nat").has_news


async def test_what_players_have_in_common_is_painted_once_and_a_hand_is_not_part_of_it(host):
    (ann,) = host.table(1)
    guests = [await host.guest(user, f"join {ann.view().table}") for user in ("Zoe", "Yan")]
    for guest in guests:
        await guest.sees("Waiting for Ann")
    ann.send(Start())
    await play_until(host, [], lambda: ann.view().phase == "play")
    for app in host.apps():
        app.scene.showing_rules = False
    await host.settled(*guests)
    shared = {
        mine.area for mine, theirs in zip(*(app.board.frame for app in host.apps()), strict=True) if mine is theirs
    }
    layout = lay_out(80, 24, 4, True)
    assert shared >= {layout.header, layout.centre, layout.seats[0], layout.seats[3]}
    assert not shared & {layout.hand, layout.seats[1], layout.seats[2]}


@pytest.mark.parametrize(
    ("rules", "size"),
    [
        ("classic", (80, 24)),
        ("classic", (124, 38)),
        ("regional", (40, 20)),
        ("classic", (50, 24)),
        ("regional", (80, 24)),
        ("tycoon", (100, 40)),
    ],
)
async def test_shared_tiles_and_sent_changes_give_each_viewer_the_picture_that_a_fresh_paint_would(host, rules, size):
    (ann,) = host.table(1, rules=rules)
    code, keys, players = ann.view().table, Random(0), ("Zoe", "Yan", "Xia")
    guests = [await host.guest(user, f"join {code}", size=size) for user in players]
    guests.append(await host.guest("watch", f"watch {code}", size=size))
    for guest in guests:
        await guest.sees("Waiting for Ann")
    host.client("Xia").send(Prefer("points", True))
    ann.send(Start())
    apps, seen = host.apps(), []

    def compare():
        for app in apps:
            app.update()
            host.clock.time += SECONDS_A_FRAME
            app._tick()
            # A key that leaves something out only shows if the tile is still there to be found.
            seen.extend(app.board.frame)
            assert flattened(app.board.frame).rows == app.board.painted_afresh(*size).rows
            app.scene.press(keys.choice(["left", "right", "up", "x"]))
        return ann.view().round == 3

    await play_until(host, [ann, *map(host.client, players)], compare)
    await host.settled(*guests)
    pictures = [["".join(glyphs) for glyphs, _ in flattened(app.board.frame).rows] for app in apps]
    assert sorted(guest.lines for guest in guests) == sorted(pictures)


async def test_a_costly_key_earns_a_rest_only_on_a_busy_server_and_no_key_is_lost(host):
    guest = await host.in_lobby("Zoe")
    (app,) = host.apps()
    await guest.press("mmcAAAA\r", "no table AAAA")
    host.clock.loaded = True
    await guest.press("\x15BBBB\r", "no table BBBB")
    assert not app.presses.rested_at
    await guest.press("\x0c\x15CCCC\r", "no table CCCC")
    assert app.presses.rested_at


async def test_other_people_get_a_turn_between_the_keys_of_a_burst(host, monkeypatch):
    guest, order = await host.in_lobby("Zoe"), []

    def press(scene, key):
        order.append(key)
        asyncio.get_running_loop().call_soon(order.append, "-")

    monkeypatch.setattr(LobbyScene, "press", press)
    guest.type("xyz")
    await until(lambda: len(order) == 6)
    assert "".join(order) == "x-y-z-"
