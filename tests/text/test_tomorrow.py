"""Standing tables, the daily deal and second tries, by lines of text over real SSH."""

import asyncssh
import pytest

from server.game.refusal import Refused
from server.lobby.commands import Create, Remove, Retry, Solo
from server.table.commands import PassAhead
from server.text import typed
from tests.support.lunch import found, lunch
from tests.support.text import Program, Talker

KEY = asyncssh.generate_private_key("ssh-ed25519")


@pytest.fixture
def code(host):
    code = found(host, key=KEY.get_fingerprint(), listed=False)
    lunch(host, code, rounds=2, keys={"Ann": KEY.get_fingerprint()})
    return code


async def test_the_league_is_printed_for_a_member_and_for_nobody_else(host, code):
    member = await host.connect("ann", KEY)
    printed = await member.run(f"league {code.lower()}", check=True)
    assert printed.stdout == (await member.run("league", check=True)).stdout
    assert printed.stdout.startswith("The league at Lunch\n\nJanuary 1970\n1. ")
    assert (printed.stdout.count(" points in 2 rounds"), "\x1b" in printed.stdout, "  " in printed.stdout) == (
        8,
        False,
        False,
    )
    for key in (None, asyncssh.generate_private_key("ssh-ed25519")):
        refused = await (await host.connect("ann", key)).run(f"league {code}")
        assert (refused.exit_status, "Bob" in refused.stdout) == (1, False)


async def test_a_program_has_the_verbs_as_they_are_named(host, code):
    ann = await Program.connect(host, "ann", "api", KEY)
    (table,) = (await ann.next("lobby"))["tables"]
    assert (table["code"], table["standing"], table["yours"]) == (code, True, True)
    ann.send(do="league", table=code)
    players = (await ann.next("event", event="league"))["players"]
    assert [sum(each[name] for each in players) for name in ("rounds", "points", "presidencies")] == [8, 400, 2]
    ann.send(do="retry", number=2, move=4)
    assert len((await ann.next("view", phase="play"))["moves"]) == 3
    ann.send(do="pass_ahead", yes=True)
    await ann.next("view", passing_ahead=True)
    ann.send(do="daily")
    assert len((await ann.next("view", moves=[], phase="play"))["hand"]) == 13


async def test_plain_mode_comes_back_to_its_table_and_tries_a_move_again(host, code):
    ann = await Talker.connect(host, "ann", "plain", KEY)
    await ann.hears(f"type join {code}")
    await ann.says("league", "Head to head")
    await ann.says("retry", "Type replay first")
    await ann.says("replay 1", "type retry")
    await ann.says("retry", "again. Last time you came")
    await ann.says("played", "Played so far")
    host.play_out([host.client("Ann")])
    await ann.hears("the first time")
    await ann.says("daily", "You have one try")
    host.play_out([host.client("Ann")])
    await ann.says("board", "Presidents daily deal, 1 January 1970")
    assert "1 day running" in (await (await host.connect("ann", KEY)).run("board", check=True)).stdout


@pytest.mark.parametrize(
    ("line", "command"),
    [
        ("pass ahead", PassAhead()),
        ("Pass ahead off", PassAhead(False)),
        ("retry #12, move 9", Retry(12, 9)),
        ("remove Mary Jo from mint.", Remove("Mary Jo", "mint")),
        ("create regional name=Lunch club standing", Create("regional", {}, "Lunch club", standing=True)),
        ("create standing=yes", Create(options={}, standing=True)),
        ("solo fast regional", Solo("regional", pace="fast")),
        ("solo normal", Solo()),
        ("solo hard normal", Solo(level="hard")),
    ],
)
def test_what_people_type(line, command):
    assert typed.command(line, None) == command


def test_a_retry_with_one_number_says_what_is_wanted():
    with pytest.raises(Refused, match="retry 12 9"):
        typed.command("retry 12", None)
