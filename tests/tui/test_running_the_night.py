"""Changing a table, stepping away and finding the party, by keys and by taps."""

import pytest

from server.lobby.commands import Configure, Create, Join, Say, Solo
from server.table import commands as do
from tests.support import internals
from tests.support.guest import CTRL_C, DOWN, ENTER, ESCAPE, LEFT, MENU, RIGHT, until
from tests.support.situations import to_the_results


async def test_the_form_shows_the_table_as_it_is_and_changes_only_what_was_touched(host):
    zoe, (ann, *_) = await host.seated(turn_clock=45, options={"jokers": True}, name="Den")
    ann.send(do.MakeHost("Zoe"))
    await zoe.press(MENU + "hc", "1 changed")
    await zoe.press(DOWN * 2 + LEFT + DOWN * 2 + RIGHT + DOWN, "45 seconds")
    host.client("Zoe").send(Configure(hints=False))
    await zoe.press("s", "relaxed pace")
    settings = ann.view().settings
    assert (settings.pace, settings.hints, settings.turn_clock, settings.name) == ("relaxed", False, 45, "Den")
    assert ann.view().next_rules is None


async def test_choosing_the_rule_set_that_is_already_chosen_keeps_the_house_rules(host):
    zoe, (ann, *_) = await host.seated(options={"jokers": True})
    ann.send(do.MakeHost("Zoe"))
    await zoe.press(MENU + "hc" + ENTER, "Match or miss")
    await zoe.press(ENTER + "s", "the table as it is")
    assert (ann.view().rules.jokers, ann.view().next_rules) == (True, None)


@pytest.mark.parametrize(("keys", "seats"), [("", 16), (RIGHT, 8), (RIGHT + LEFT, 16), (DOWN + LEFT * 10, 6)])
async def test_a_table_grows_as_far_as_its_rules_allow_unless_a_size_is_chosen(host, keys, seats):
    zoe = await host.in_lobby("Zoe")
    await zoe.press(f"n{keys}o", "Table code")
    assert host.client("Zoe").view().settings.seats == seats


async def test_only_enter_brings_back_somebody_who_has_stepped_away(host):
    zoe, (ann, *_) = await host.seated()
    await zoe.press(MENU + "ww", "AWAY")
    await zoe.press("/brb" + ENTER, "Zoe: brb")
    await zoe.press(MENU, "Settings")
    zoe.type(ESCAPE)
    await zoe.stops_seeing("Settings")
    assert ann.view().seat("Zoe").stepped_away
    host.let_them_notice()
    await zoe.press(ENTER, "You are back")


async def test_somebody_who_was_away_too_long_is_told_and_offered_the_table(host):
    (ann,) = host.table(1)
    zoe = await host.guest("Zoe", f"join {ann.view().table}")
    await zoe.sees("Waiting for Ann")
    await zoe.press(MENU + "ww", "AWAY")
    host.clock.advance(20 * 60 + 1)
    await zoe.sees("waited 20")
    await zoe.press("y", "Waiting for Ann")


async def test_a_name_that_is_typed_in_a_round_is_taken_at_its_end_and_the_log_stays(host):
    zoe, (ann, *_) = await host.seated()
    await zoe.press(f"{MENU}nQueen Z{ENTER}", "You become Queen Z")
    screen = internals.place(host.app("Zoe"))
    await to_the_results(host)
    await until(lambda: ann.view().seat("Queen Z"))
    await zoe.sees("Queen Z (you)")
    assert internals.place(host.app("Zoe")) is screen


async def test_one_key_makes_room_for_somebody_who_finds_the_party_full(host):
    zoe, (ann, *_) = await host.seated(seats=4)
    ann.send(do.MakeHost("Zoe"))
    late = await host.in_lobby("Yan")
    await late.press(ENTER, "asked to make room")
    await zoe.sees("Yan found the table full")
    zoe.type("y" + ENTER)
    await late.sees("You join, from the next deal")


async def test_the_lobby_names_the_party_and_those_playing_solo_and_enter_joins_in(host):
    ann, *_ = host.game(people=7)
    host.person("Ivy").send(Create())
    host.person("Jo").send(Solo())
    zoe = await host.in_lobby("Zoe")
    await zoe.sees("with Ann, Bob and 5 more")
    assert any("Solo" in line and "Jo" in line for line in zoe.lines)
    await zoe.press(ENTER, f"Table {ann.view().table}")


async def test_the_bell_rings_for_an_arrival_while_waiting_and_for_your_name(host):
    async def rings(action):
        before = zoe.raw.count(b"\a")
        action()
        await host.settled(zoe)
        return zoe.raw.count(b"\a") - before

    zoe = await host.in_lobby("Zoe")
    ann = host.person("Ann")
    assert await rings(lambda: ann.send(Say("ZOE, open a table"))) == 1
    await zoe.press(ENTER, "Table code")
    client = host.client("Zoe")
    assert await rings(lambda: ann.send(Join(client.view().table))) == 1
    assert await rings(lambda: ann.send(Say("ready, @zoe?"))) == 1
    assert await rings(lambda: ann.send(Say("a zoetrope"))) == 0
    assert await rings(lambda: client.send(Say("I am Zoe"))) == 0
    assert await rings(lambda: client.send(do.AddBot())) == 0


async def test_whatever_costs_a_title_or_the_table_asks_first(host):
    zoe, (ann, *_) = await host.seated()
    await to_the_results(host)
    ann.send(do.MakeHost("Zoe"))
    title = ann.view().seat("Zoe").title
    for keys, warning in (
        (MENU + "x", "Somebody else will"),
        (MENU + "x", title),
        (MENU + "wi", "costs your"),
        (MENU + "he", "End the game?"),
    ):
        await zoe.press(keys, warning)
        await zoe.sees("No, ")
        zoe.type(ENTER)
        await zoe.stops_seeing("No, ")
    assert (ann.view().phase, ann.view().seat("Zoe").status) == ("results", "seated")
    await zoe.press(MENU + "hey", "That's the game")
    await zoe.press(ENTER + CTRL_C, "Quit?")


async def test_l_is_the_leaderboards_at_a_table_too_and_x_leaves_only_before_the_start(host):
    zoe, _ = await host.seated()
    await zoe.press("x", "You have no")
    await zoe.press(RIGHT + "l" + ENTER, "Tonight")
    yan = await host.in_lobby("Yan")
    await yan.press("no", "Table code")
    await yan.press("x" + ENTER, "The table will close")


async def test_a_host_who_runs_out_of_time_under_the_form_is_back_on_saving_it(host):
    zoe, (ann, *_) = await host.seated()
    ann.send(do.MakeHost("Zoe"))
    await zoe.press(MENU + "hc", "Seats")
    while not ann.view().seat("Zoe").covered:
        host.clock.advance(31)
        for client in host.clients():
            if client.player.name != "Zoe" and client.view().your_seat.covered:
                client.send(do.Back())
    await zoe.press(DOWN * 2 + LEFT + "s", "You change the table")
    await host.settled(zoe)
    assert not any("No bot is covering" in line for line in zoe.lines)
