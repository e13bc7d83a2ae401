"""Changing a table and stepping away, in plain mode and in the API."""

import pytest

from server.game.refusal import Refused
from server.lobby.commands import Configure, JoinParty, Say, ShuffleSeats, Solo
from server.table import commands as do
from server.text import typed
from tests.support.lobby import Party
from tests.support.text import Program, Talker


@pytest.mark.parametrize(
    ("line", "command"),
    [
        ("configure regional seats=6 jokers=on", Configure("regional", {"jokers": True}, seats=6)),
        (
            'Change  Pace = Relaxed, name="The Den" listed=No',
            Configure(None, {}, "The Den", pace="relaxed", listed=False),
        ),
        ("configure turn-clock=0 name=“Our table”", Configure(None, {}, "Our table", turn_clock=0)),
        (
            "configure name=Pizza Palace regional drinking=light",
            Configure("regional", {}, "Pizza Palace", sips="light"),
        ),
        ("Rename the table Pizza Palace", Configure(name="Pizza Palace")),
        ("brb", do.StepAway()),
        ("seat order mary jo ann", do.SeatOrder(("mary jo", "ann"))),
        ("seat order Mary, Ann,Mary Jo", do.SeatOrder(("mary", "ann", "mary jo"))),
        ("seat order Annie", do.SeatOrder(("annie",))),
        ("shuffle", ShuffleSeats()),
        ("make host Mary Jo", do.MakeHost("Mary Jo")),
        ("make room", do.MakeRoom()),
        ("go light no", do.GoLight(False)),
        ("step away", do.StepAway()),
        ("take a break", do.TakeBreak()),
        ("Join the party", JoinParty()),
    ],
)
def test_lines_as_people_type_them(line, command):
    party = Party()
    (ann,) = party.table(1)
    for name in ("Mary", "Mary Jo"):
        party.join(name, ann)
    assert typed.command(line, ann.view()) == command


def test_resume_unpauses_a_paused_table():
    ann, _ = Party().game(people=2)
    ann.send(do.Pause())
    assert typed.command("resume", ann.view()) == do.Unpause()


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("configure", "Say what to change"),
        ("seat order", "the players"),
        ("configure pace=slow", "For pace, choose from relaxed, normal, fast, instant"),
        ("create sips=off", "full, light, points"),
        ("add bot clever", "easy, normal, hard"),
    ],
)
def test_a_line_that_wont_do_says_what_would(line, advice):
    with pytest.raises(Refused, match=advice):
        typed.command(line, None)


async def test_plain_mode_finds_the_party_takes_a_break_and_steps_away(host):
    ann, bob = host.game(people=2)
    host.person("Jo").send(Solo())
    zoe = await Talker.connect(host, "Zoe", "plain", term_type="dumb")
    await zoe.hears("Playing solo: Jo.")
    await zoe.hears("Type party to join Ann and Bob.")
    await zoe.says("party", "Zoe: next deal")
    await zoe.says("break", "You call a break")
    ann.send(Say("hello zoe"))
    assert "\a" in await zoe.hears("Ann: hello")
    host.play_out([ann, bob])
    await zoe.hears("A break. Waiting for Ann, Bob and you.")
    await zoe.says("name Zed", "You are now called Zed")
    await zoe.says("step away", "wait for 20 minutes. Type back.")
    ann.send(do.Unpause())
    bob.send(do.StepAway())
    host.clock.advance(20 * 60 + 1)
    await zoe.hears(f"To sit down there again, type: join {ann.view().table}")


async def test_the_api_has_each_command_and_shows_what_is_to_come(host):
    zoe = await Program.connect(host, "Zoe", "api")
    zoe.send(do="join_party")
    await zoe.next("view")
    host.join("Ann", host.client("Zoe"))
    zoe.send(do="seat_order", players=["Ann"])
    zoe.send(do="start")
    zoe.send(do="configure", rules="regional", turn_clock=0)
    event = await zoe.next("event", event="configured")
    assert (event["changed"], event["later"]) == ({"rules": "regional", "seats": 8, "turn_clock": 0}, True)
    assert event["sentence"] == "Zoe changes the table. Next deal: regional rules. Now: 8 seats, no turn clock"
    zoe.send(do="configure", pace="slow")
    assert (await zoe.next("error"))["code"] == "bad_command"
    zoe.send(do="take_break")
    zoe.send(do="make_host", player="Ann")
    zoe.send(do="step_away", id=1)
    view = await zoe.next("view", break_by="Zoe", host="Ann")
    view = view if view["seats"][1]["stepped_away"] else await zoe.next("view")
    assert (view["rules"], view["next_rules"], view["next_options"]["exchange"]) == ("classic", "regional", "request")
    assert (view["seats"][1]["name"], view["seats"][1]["stepped_away"]) == ("Zoe", True)


@pytest.mark.parametrize("line", ["pass the salt", "leave me alone", "end of story", "start without me", "break a leg"])
def test_a_sentence_that_begins_with_a_verb_is_no_command(line):
    with pytest.raises(Refused, match="say and then your words"):
        typed.command(line, None)
