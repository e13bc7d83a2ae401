"""Tabs that only watch, and what is left of a tab once it has closed."""

import asyncio
import gc
import weakref
from random import Random

import pytest

from server.game.cards import parse_cards
from server.present.follower import SECONDS_UNATTENDED
from server.present.table.controls import CONTROLS
from server.table.commands import Play
from server.table.events import Reacted, Said
from server.terminal.switchboard import Limits
from server.web.tabs import MOST_WATCHING
from tests.support.guest import until
from tests.support.lobby import heard
from tests.support.ssh import hosted
from tests.support.web import named_tab, new_cookie, seated, settled, tab
from tests.web.monkey import any_input


@pytest.mark.parametrize("path", ["/tv", "/watch/{}"])
async def test_a_tab_that_watches_can_change_nothing_even_with_a_players_cookie(host, path):
    ann, bob = await seated(host)
    host.let_them_notice()
    player, code, rng = host.client("Bob"), ann.view().table, Random(0)

    def state():
        people = (player.player.name, player.player.preferences, player.player.rule_sets, player.view().hand)
        table = [getattr(ann.view(), each) for each in ("version", "seats", "settings", "rules", "paused", "party")]
        return people, table, list(host.lobby.rooms)

    watcher = await tab(host, path.format(code), cookie=bob.cookie)
    await watcher.sees(code)
    host.clock.advance(SECONDS_UNATTENDED)
    host.clients()[-1].wake()
    await watcher.sees("Bob to play")
    before = state()
    tries = [("control", id) for id in CONTROLS if id != "leave"]
    tries += [("lift", "4c"), ("key", "enter"), ("say", "psst"), ("name", "Eve"), ("join", code), ("seat", "Ann")]
    for sent in tries:
        await watcher.send(*sent)
        await watcher.send("close_all")
    for _ in range(200):
        await watcher.send(*any_input(rng, watcher))
    assert state() == before
    assert heard(ann, Said | Reacted) == []
    player.send(Play(parse_cards("4c")))
    await bob.sees("Cleo to play")


async def test_a_browser_watches_in_only_a_few_tabs_and_still_plays_in_another(host):
    _, bob = await seated(host)
    oldest, *others = [await tab(host, "/tv", cookie=bob.cookie) for _ in range(MOST_WATCHING + 1)]
    farewell = await oldest.farewell()
    assert (farewell["button"], farewell["until_seen"]) == ("Watch here", True)
    await (await tab(host, "/tv")).sees("Scan to join")
    await settled(host, bob, *others)
    assert not [each for each in (bob, *others) if each.latest("end")]


async def test_a_watcher_that_reconnects_takes_its_own_place_and_no_others(host):
    cookie = new_cookie()
    *others, last = [await tab(host, "/tv", cookie=cookie, tab=number + 1) for number in range(MOST_WATCHING)]
    again = await tab(host, "/tv", cookie=cookie, tab=MOST_WATCHING, again=True)
    await last.farewell()
    await settled(host, again, *others)
    assert not [each for each in (again, *others) if each.latest("end")]


@pytest.mark.parametrize("where", ["password", "welcome", "lobby", "table", "display", "taken over"])
async def test_a_closed_tab_leaves_nothing_behind(tmp_path, where):
    limits = Limits(seconds_between_probes=0.01, seconds_between_turns=0)
    async with hosted(tmp_path, limits=limits, password="x" if where == "password" else "") as host:
        connections, tasks = host.server.switchboard.connections, asyncio.all_tasks()
        if where in ("table", "taken over"):
            _, page = await seated(host)
            await page.tap("Menu")
        elif where == "lobby":
            page = await named_tab(host, "Bob")
        else:
            host.table(1)
            page = await tab(host, "/tv" if where == "display" else "/")
        await settled(host, page)
        # A tab's handler is a method of its screen, which holds all that was drawn.
        left = [weakref.ref(part) for each in connections for part in (each, getattr(each.on_input, "__self__", each))]
        if where == "taken over":
            page.reader.cancel()
            await page.session.close()
            page = await tab(host, cookie=page.cookie)
            await page.sees("Your turn")
            await until(lambda: gc.collect() >= 0 and not any(each() for each in left))
        page.reader.cancel()
        await page.session.close()
        await until(lambda: not any(each.has_a_stream for each in connections))
        # A player's tab would be given half a minute to come back.
        if connections:
            next(iter(connections)).probe()
        await until(lambda: not connections and asyncio.all_tasks() <= tasks, lambda: asyncio.all_tasks() - tasks)
        await until(lambda: gc.collect() >= 0 and not any(each() for each in left))
        assert not [client for client in host.clients() if client.in_browser]
