"""What a move costs, in things that can be counted. `make bench` has the timings."""

import pytest
from textual.screen import Screen

from server.bots.choose import choose
from server.lobby.commands import Create
from server.table.commands import AddBot, Start
from tests.support.situations import play_until
from tui.drawing.tiles import flattened
from tui.table.moments import SECONDS_A_FRAME


async def table_of_eight(host, size=(80, 24), **create):
    (ann,) = host.table(1, seats=8, **create)
    zoe = await host.guest("Zoe", f"join {ann.view().table}", size=size)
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
    await host.settled()
    host.person("Ann").send(Create(listed=False))
    assert not host.client("Max").has_news
    host.person("Bob").send(Create())
    assert (host.client("Max").has_news, host.client("Zoe").has_news) == (True, False)


@pytest.mark.parametrize("rules", ["classic", "regional"])
@pytest.mark.parametrize("size", [(40, 20), (80, 24), (124, 38)])
async def test_reusing_regions_and_sending_changes_gives_the_picture_that_a_fresh_paint_would(host, rules, size):
    zoe, ann, me = await table_of_eight(host, size, rules=rules)
    (app,) = host.apps()

    def compare():
        app._tick()
        assert flattened(app.board.frame).rows == app.board.painted_afresh(*size).rows
        return me.view().round == 3

    await play_until(host, [ann, me], compare)
    await host.settled(zoe)
    assert zoe.lines == ["".join(glyphs) for glyphs, _ in flattened(app.board.frame).rows]
