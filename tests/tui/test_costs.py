"""What a move costs, in things that can be counted. `make bench` has the timings."""

import asyncio
from random import Random

import pytest
from textual.screen import Screen

from server.bots.choose import choose
from server.lobby.commands import Create
from server.table.commands import AddBot, Start
from tests.support.situations import play_until
from tests.support.ssh import MENU, until
from tui.screens.lobby import LobbyScreen
from tui.table.region import TableRegion
from tui.table.screen import TableScreen
from tui.table.show.flights import SECONDS_A_FRAME


async def table_of_eight(host):
    (ann,) = host.table(1, seats=8)
    zoe = await host.guest("Zoe", f"join {ann.view().table}")
    await zoe.sees("Waiting for Ann")
    for _ in range(6):
        ann.send(AddBot("greedy"))
    ann.send(Start())
    await play_until(host, [], lambda: ann.view().phase == "play")
    # The first key takes away the rules, which lays the table out again.
    await zoe.press("*", "Zoe: Wow!")
    await host.settled(zoe)
    return zoe, ann, host.client("Zoe")


async def test_a_move_sends_few_bytes_and_needs_no_layout(host, monkeypatch):
    zoe, ann, me = await table_of_eight(host)
    (app,), before, layouts = host.apps(), len(zoe.raw), []
    monkeypatch.setattr(Screen, "_refresh_layout", lambda *args, **options: layouts.append(args))
    while (view := me.view()).phase == "play":
        assert not layouts
        if mover := next((each for each in (ann, me) if each.view().your_turn), None):
            mover.send(choose(mover.view()))
        else:
            host.clock.until(lambda: me.view().version > view.version)
        await host.settled()
        for _ in range(7):
            host.clock.advance(SECONDS_A_FRAME)
            app.client.wake()
            await host.settled()
    await host.settled(zoe)
    assert len(view.moves) > 50
    assert (len(zoe.raw) - before) / len(view.moves) < 2500


async def test_the_end_of_a_tap_does_not_draw_the_table_again(host, monkeypatch):
    zoe, *_ = await table_of_eight(host)
    drawn = []
    monkeypatch.setattr(TableScreen, "draw", lambda screen: drawn.append("drawn"))
    monkeypatch.setattr(TableScreen, "action_menu", lambda screen: drawn.append("menu"))
    zoe.click(0, 0)
    zoe.type(MENU)
    await until(lambda: "menu" in drawn)
    assert drawn[:2] == ["drawn", "menu"]


async def test_while_nothing_changes_nothing_is_sent_and_no_timer_runs(host):
    idler, (waiter, _) = await host.in_lobby("Max"), await _waiting(host)
    await host.settled(idler, waiter)
    sent = [len(guest.raw.replace(b"\0", b"")) for guest in (idler, waiter)]
    host.clock.advance(3600)
    await host.settled(idler, waiter)
    assert [len(guest.raw.replace(b"\0", b"")) for guest in (idler, waiter)] == sent
    assert not host.clock.timers
    assert host.app("Zoe").place._alarm is None
    nodes = [node for app in host.apps() for node in (app, *app.screen.walk_children(with_self=True))]
    assert not [timer for node in nodes for timer in node._timers if timer._active.is_set()]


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
    await host.settled(*guests)
    mine, theirs = (app.screen.query(TableRegion) for app in host.apps())
    shared = {one.id for one, other in zip(mine, theirs, strict=True) if one.canvas is other.canvas}
    assert shared >= {"header", "centre", "rules"}
    assert not shared & {"hand", "felt"}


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
async def test_the_changes_sent_leave_each_viewer_with_what_a_whole_repaint_would(host, rules, size):
    (ann,) = host.table(1, rules=rules)
    code, chance = ann.view().table, Random(0)
    guests = {
        "Zoe": await host.guest("Zoe", f"join {code}", size=size),
        "watch": await host.guest("watch", f"watch {code}", size=size),
    }
    for guest in guests.values():
        await guest.sees("Waiting for Ann")
    ann.send(Start())
    zoe, compared = host.client("Zoe"), 0
    while ann.view().round < 3:
        goal = ann.view().version + chance.randrange(1, 40)
        await play_until(host, [ann, zoe], lambda: ann.view().version >= goal or ann.view().round == 3)  # noqa: B023
        for user, guest in guests.items():
            await host.settled(guest)
            assert guest.cells == await host.repainted(guest, host.app(user))
        compared += 1
    assert compared > 3


async def test_a_move_behind_a_menu_sends_less_than_the_whole_screen(host):
    zoe, *_ = await table_of_eight(host)
    await zoe.press(MENU, "Say something")
    await host.settled(zoe)
    start = len(zoe.raw)
    await host.repainted(zoe, host.app("Zoe"))
    whole, start = len(zoe.raw) - start, len(zoe.raw)
    host.clock.advance(1)
    await host.settled(zoe)
    assert 0 < len(zoe.raw) - start < whole * 0.75


async def test_a_second_player_needs_no_css_parsed(host, monkeypatch):
    await host.in_lobby("Ann")
    parsed = []
    monkeypatch.setattr("textual.css.stylesheet.parse", lambda *css, **how: parsed.append(css) or ())
    await host.in_lobby("Zoe")
    assert not parsed


async def test_other_people_get_a_turn_between_the_keys_of_a_burst(host, monkeypatch):
    guest, order = await host.in_lobby("Zoe"), []

    def watch(screen):
        order.append("w")
        asyncio.get_running_loop().call_soon(order.append, "-")

    monkeypatch.setattr(LobbyScreen, "action_watch", watch)
    guest.type("www")
    await until(lambda: len(order) == 6)
    assert "".join(order) == "w-w-w-"
