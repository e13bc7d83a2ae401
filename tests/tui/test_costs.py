"""What a move costs, in things that can be counted. `make bench` has the timings."""

import asyncio

from textual.css.stylesheet import Stylesheet
from textual.geometry import Size

from server.lobby.commands import Create
from server.table.commands import Start
from tests.support import internals
from tests.support.guest import MENU, until
from tests.support.situations import play_until, table_of_eight


async def test_the_end_of_a_tap_does_not_draw_the_table_again(host, monkeypatch):
    zoe, *_ = await table_of_eight(host)
    drawn = []
    monkeypatch.setattr(*internals.DRAWING_A_TABLE, lambda screen: drawn.append("drawn"))
    monkeypatch.setattr(*internals.KEY_AT_A_TABLE, lambda table, key, character: drawn.append("menu"))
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
    assert [internals.timers_of(app) for app in host.apps()] == [[], []]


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
    mine, theirs = map(internals.regions, host.apps())
    assert mine.keys() == theirs.keys()
    shared = {name for name in mine if mine[name].canvas is theirs[name].canvas}
    assert shared >= {"header", "centre", "rules"}
    assert not shared & {"hand", "felt"}


async def test_a_second_player_needs_no_css_parsed(host, monkeypatch):
    await host.in_lobby("Ann")
    parsed = []
    monkeypatch.setattr("textual.css.stylesheet.parse", lambda *css, **how: parsed.append(css) or ())
    await host.in_lobby("Zoe")
    assert not parsed


async def test_a_second_players_screens_look_the_same_with_fewer_rules_matched(host, monkeypatch):
    async def visit():
        matched.clear()
        guest = await host.guest("Zoe")
        await guest.sees("That's me")
        await host.settled(guest)
        seen = guest.cells, len(matched)
        guest.hang_up()
        await until(lambda: not host.apps())
        return seen

    matched, match = [], Stylesheet._check_rule
    monkeypatch.setattr(Stylesheet, "_check_rule", staticmethod(lambda *each: matched.append(each) or match(*each)))
    monkeypatch.setattr("tui.runtime.internals._STYLES", {})
    (first, afresh), (second, again) = await visit(), await visit()
    assert second == first
    assert again < afresh / 2


async def test_a_screen_is_painted_only_in_a_frame_so_a_resize_is_not_sent_twice(host):
    zoe = await host.in_lobby("Zoe")
    await host.settled(zoe)
    app, sent = host.app("Zoe"), len(zoe.raw)
    with app._context():
        app.screen._screen_resized(Size(100, 30))
        assert not app._driver._unflushed
    await until(lambda: len(zoe.raw) > sent)


async def test_other_people_get_a_turn_between_the_keys_of_a_burst(host, monkeypatch):
    guest, order = await host.in_lobby("Zoe"), []

    def watch(screen):
        order.append("w")
        asyncio.get_running_loop().call_soon(order.append, "-")

    monkeypatch.setattr(*internals.W_IN_THE_LOBBY, watch)
    guest.type("www")
    await until(lambda: len(order) == 6)
    assert "".join(order) == "w-w-w-"
