"""Every kind of player at one table, on the real clock."""

import asyncio
import re
from math import inf

from server.lobby.clock import RealClock
from tests.support import internals
from tests.support.guest import ENTER, until
from tests.support.ssh import hosted
from tests.support.text import Program, Talker


async def by_screen(host, guest, client):
    while True:
        view = await until(lambda: (view := client.view()).actions and _has_to_act(view) and view)
        await host.settled(guest)
        shown = len(guest.raw)
        # One key at this speed would count as held down, so Home comes between.
        guest.type("\x1b[H" + ENTER)
        await until(lambda: client.view() != view or len(guest.raw) > shown)  # noqa: B023


def _has_to_act(view):
    return view.your_turn or any(action.do in ("ask", "give", "ready") for action in view.actions)


async def by_lines(talker):
    while True:
        line = await talker.line()
        if re.search(r"Your turn|Type pass|for a rank|to give to", line):
            talker.type("hint")
        elif advice := re.match(r"(Play|Give|Pass|Ask for) ?(.*?)s?:", line):
            talker.type(re.sub(r" of \w+", "", advice[2]) or "pass")
        elif "Type ready" in line:
            talker.type("ready")


async def by_json(program, rounds):
    while True:
        view = await program.next("view")
        actions = {action["do"]: action for action in view["actions"]}
        if view["phase"] == "results" and view["round"] == rounds:
            return view
        if view["legal"]:
            program.send(do="play", cards=view["legal"][0], version=view["version"])
        elif view["can_pass"]:
            program.send(do="pass", version=view["version"])
        elif "ask" in actions:
            program.send(do="ask", rank=actions["ask"]["choices"][-1])
        elif "give" in actions:
            count = next(trade["count"] for trade in view["trades"] if trade["winner"] == view["you"])
            program.send(do="give", cards=view["hand"][:count])
        elif "ready" in actions:
            program.send(do="ready")


async def test_a_screen_plain_mode_the_api_and_a_hard_bot_finish_three_rounds(tmp_path, monkeypatch):
    monkeypatch.setattr(*internals.TIME_TO_NOTICE, -inf)
    async with hosted(tmp_path, clock=RealClock()) as host:
        program = await Program.connect(host, "Api", "api")
        program.send(do="create", rules="regional", seats=4, pace="instant")
        code = (await program.next("view"))["table"]
        screen = await host.guest("Screen", f"join {code}")
        await screen.sees("Waiting for Api")
        plain = await Talker.connect(host, "Plain", f"plain join {code}")
        await plain.hears("Waiting for Api")
        program.send(do="add_bot", level="hard")
        program.send(do="start")
        await program.next("event", event="dealt")

        others = [
            asyncio.create_task(each) for each in (by_screen(host, screen, host.client("Screen")), by_lines(plain))
        ]
        try:
            view = await by_json(program, rounds=3)
        finally:
            for task in others:
                task.cancel()
        assert sorted(view["ranking"]) == ["Api", "Bleep", "Plain", "Screen"]
        assert not any(seat["covered"] for seat in view["seats"])
        await screen.sees("Round 3: the new order")
