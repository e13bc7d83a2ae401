"""What is stored or sent out follows the box's clock, and a long history doesn't hold up the start."""

import asyncio
import time

import pytest

from server.lobby.clock import RealClock
from server.lobby.commands import ShowRounds, ShowScores
from server.lobby.history import history
from server.lobby.history.reports import Rounds, Scores
from server.table.commands import Start
from server.table.events import Notice
from tests.support.lobby import heard
from tests.support.text import Program

DAY = 86400


def scores(client):
    client.send(ShowScores())
    return heard(client, Scores)[-1]


def test_the_real_clock_follows_a_correction_and_its_timers_do_not(monkeypatch):
    clock, real = RealClock(), time.time
    moment = clock.now()
    assert clock.unix(moment) == clock.unix(moment) == pytest.approx(real(), abs=60)
    monkeypatch.setattr(time, "time", lambda: real() + DAY)
    assert clock.unix(moment) == pytest.approx(moment + DAY, abs=60)
    assert clock.now() == pytest.approx(moment, abs=60)


def test_tonight_and_stored_times_follow_a_correction(party):
    people = party.game(people=2)
    party.play_out(people)
    assert scores(people[0]).tonight
    party.clock.correction = 3 * DAY
    assert not scores(people[0]).tonight
    party.next_deal(people[0])
    party.play_out(people)
    assert [score.rounds for score in scores(people[0]).tonight] == [1, 1]
    people[0].send(ShowRounds())
    assert heard(people[0], Rounds)[0].rounds[0].finished_at == party.clock.now() + 3 * DAY


async def test_the_apis_deadlines_follow_a_correction(host):
    (ann,) = host.table(1, rules="regional")
    bot = await Program.connect(host, "Bot", f"api join {ann.view().table}")
    await bot.next("view")
    host.clock.correction = DAY
    ann.send(Start())
    view = await bot.next("view", phase="play")
    assert view["deadline"] == host.clock.now() + DAY + 30
    host.clock.until(lambda: host.client("Bot").view().your_turn and host.client("Bot").view().legal)
    view = await bot.next("view", turn=["Bot"])
    assert {action["deadline"] for action in view["actions"] if action["do"] == "play"} == {view["deadline"]}


async def test_a_long_history_is_counted_after_the_start_and_gives_the_same_scores(party, monkeypatch):
    people = party.game(people=2)
    for _ in range(20):
        party.play_out(people)
        party.next_deal(people[0])
    monkeypatch.setattr(history, "ROUNDS_AT_START", 1)
    monkeypatch.setattr(history, "_ROUNDS_A_STEP", 1)
    party.restart()
    ann, bob = party.back("Ann"), party.back("Bob")
    # A new round ends while the old ones are still being counted.
    counting = party.clock.timers.pop(0)
    party.play_out([ann, bob])
    ann.take_events()
    ann.send(ShowScores())
    assert [type(event) for _, event in ann.take_events()] == [Notice]
    counting.callback()
    party.clock.advance(0)
    await asyncio.wait_for(ann.finish_job(), 30)
    (counted_later,) = heard(ann, Scores)
    assert [score.rounds for score in counted_later.all_time] == [21, 21]
    monkeypatch.undo()
    party.restart()
    assert scores(party.back("Ann")).all_time == counted_later.all_time
