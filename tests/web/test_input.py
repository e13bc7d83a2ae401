"""Which inputs are acted on, and what the update that answers one holds."""

import asyncio
from contextlib import suppress

import pytest

from server.bots.choose import choose
from server.cli.entrance import Entrance
from server.game.refusal import Refused
from server.game.titles import Office
from server.lobby.commands import Rename, Say, ShowScores
from server.table.commands import Ask, CallOut, Give, MakeRule, Pass, Play, Ready
from server.web.tab import SECONDS_TO_ARRIVE
from server.words.table import TOO_LATE
from tests.support.guest import PATIENCE
from tests.support.lobby import play, rig
from tests.support.ssh import hosted
from tests.support.web import named_tab, seated, settled, tab


async def test_an_input_that_was_held_up_on_its_way_is_not_acted_on(host):
    ann, bob = await seated(host)
    host.let_them_notice()
    await bob.send("control", "play", at=bob.time - SECONDS_TO_ARRIVE - 0.01)
    assert (ann.view().turn, TOO_LATE in bob.text) == (("Bob",), True)
    await bob.send("control", "play", at=bob.time + PATIENCE)
    assert ann.view().turn == ("Cleo",)


async def test_a_tap_on_a_dialog_that_has_gone_does_not_reach_what_was_under_it(host):
    ann = await named_tab(host, "Ann")
    await ann.tap("Menu")
    menu = ann.layer
    await ann.tap("Close")
    await ann.send("entry", "0", layer=menu)
    assert not host.client("Ann").at_table
    await ann.send("entry", "0")
    assert host.client("Ann").at_table


async def test_a_tap_on_the_table_does_not_reach_a_dialog_that_has_come_up(host):
    ann, bob = await seated(host)
    host.let_them_notice()
    table = bob.layer
    host.client("Bob").send(ShowScores())
    await bob.sees("Leaderboards")
    for do, value in (("close", ""), ("control", "play")):
        await bob.send(do, value, layer=table)
    assert (ann.view().turn, bob.layer != table) == (("Bob",), True)


async def test_a_tap_for_the_last_place_does_nothing_in_the_next(host):
    ann = await named_tab(host, "Ann")
    lobby = ann.layer
    await ann.tap("Join the party")
    await ann.send("control", "leave", layer=lobby)
    assert host.client("Ann").at_table


async def test_a_tap_that_comes_before_the_first_screen_is_answered_and_not_acted_on(host, monkeypatch):
    its_turn = asyncio.Event()

    async def queue_up(door, visitor):
        await its_turn.wait()

    monkeypatch.setattr(Entrance, "wants_a_password", queue_up)
    ann = await tab(host)
    await ann.post(do="name", value="Ann", number=7, layer=1, at=PATIENCE)
    await ann.has_it_all()
    assert ann.updates == [{"kind": "update", "answers": 7}]
    its_turn.set()
    await ann.sees("That's me")


async def test_a_lifted_card_sends_only_the_regions_that_it_changes(host):
    _, bob = await seated(host)
    answer = await bob.send("lift", "Th")
    assert "hand" in answer["regions"]
    assert answer["regions"].keys() <= {"hand", "prompt", "buttons"}
    assert "regions" not in await bob.send("lift", "Th")


async def test_a_page_that_has_followed_every_move_shows_what_a_new_one_would(host):
    _, bob = await seated(host)
    for name, card in (("Bob", "4c"), ("Cleo", "7c"), ("Dev", "Qc")):
        play(host.client(name), card)
        await settled(host, bob)
    await bob.tap("Menu", "Close")
    again = await tab(host, cookie=bob.cookie)
    await again.sees("Dev plays")
    # The log that comes back starts before their own arrival.
    assert again.text.replace("Ann joins You join ", "") == bob.text
    assert again.hand == bob.hand


async def test_a_line_that_is_said_twice_is_in_the_log_twice(host):
    ann, bob = await seated(host)
    for _ in range(2):
        ann.send(Say("again"))
        await settled(host, bob)
    (log,) = (each for each in bob.screen.having("role") if each.attributes["role"] == "log")
    assert log.text.count("Ann: again") == 2


@pytest.mark.parametrize("path", ["/", "/solo"])
async def test_talk_that_is_refused_stays_in_its_line_and_is_told_why(host, path):
    ann = await named_tab(host, "Ann", path)
    assert "said" not in await ann.send("say", "x" * 201)
    assert "too long" in ann.text
    assert (await ann.send("say", "hello there"))["said"]
    await ann.sees("Ann: hello there")


async def test_a_word_that_is_typed_at_the_table_goes_to_the_line_for_talk(host):
    ann, bob = await seated(host)
    host.let_them_notice()
    answers = [await bob.send("key", key) for key in ("h", "i", "enter")]
    assert [each.get("draft") for each in answers] == [None, "hi", None]
    assert ann.view().turn == ("Bob",)


async def test_the_turn_comes_with_its_call_its_sound_and_its_clock_and_takes_them_away(host):
    _, bob = await seated(host)
    turn = bob.updates[-1]
    assert (turn["calls"], turn["rings"], turn["clock"]) == (["YOUR TURN"], True, [30, 30])
    host.let_them_notice()
    played = await bob.send("control", "play")
    assert (played["calls"], "rings" in played) == ([], False)


async def test_a_finished_tutorial_can_be_left_by_a_button_while_pass_keeps_its_place(host):
    ann = await named_tab(host, "Ann", "/tutorial")
    client = host.client("Ann")
    while (view := client.view()).lesson.topic != "done":
        if view.your_turn and view.has_a_choice:
            client.send(Play(view.lesson.cards) if view.lesson.cards else Pass())
        elif view.action(Ask) or view.action(Give):
            client.send(choose(view))
        elif view.action(Ready):
            client.send(Ready())
        else:
            host.clock.step()
    await settled(host, ann)
    assert "Pass" in [each.name for each in ann.controls]
    await ann.tap("Leave")
    await ann.sees("Join the party")


# The password.


async def test_nothing_is_shown_before_the_password_and_a_cookie_gives_it_only_once(tmp_path):
    async with hosted(tmp_path, password="cuttlefish") as host:
        (ann,) = host.table(1)
        bob = await tab(host, f"/join/{ann.view().table}")
        await bob.enter("squid")
        assert "That is not the password" in bob.text
        await bob.send("name", "Bob")
        assert (len(host.clients()), "Ann" in str(bob.messages), "squid" in str(bob.messages)) == (1, False, False)
        await bob.enter("cuttlefish")
        await bob.sees("That's me")
        await bob.enter("Bob")
        await bob.sees("Waiting for Ann")
        again = await tab(host, cookie=bob.cookie)
        await again.sees("Waiting for Ann")
        assert "password" not in str(again.messages)
        await (await tab(host, "/tv")).sees("This party has a password")


async def test_guesses_run_out_and_a_new_cookie_brings_no_more(tmp_path):
    async with hosted(tmp_path, password="cuttlefish") as host:
        eve = await tab(host)
        for guess in range(100):
            if (answer := await eve.enter(str(guess)))["kind"] == "end":
                break
        assert "password" in answer["note"]
        assert (await (await tab(host)).farewell())["note"] == answer["note"]
        assert not host.clients()


async def test_a_page_that_gives_no_password_is_sent_away(tmp_path, monkeypatch):
    monkeypatch.setattr("server.web.session.SECONDS_FOR_THE_PASSWORD", 0)
    async with hosted(tmp_path, password="cuttlefish") as host:
        assert "No password came in time" in (await (await tab(host)).farewell())["note"]
        assert not host.server.switchboard.connections


async def test_a_yes_that_was_on_its_way_does_not_answer_the_next_question(host):
    ann, bob = await seated(host)
    rig(host, ann, "Bob", rules_owed=1, office=Office.TOP)
    host.client("Bob").send(MakeRule("No pointing"))
    ann.send(CallOut("Cleo", 1))
    await bob.sees("Did Cleo")
    seen = next(each["drawn"] for each in reversed(bob.updates) if "drawn" in each)
    host.clock.until(lambda: ann.view().party.charge is None)
    stranger = host.lobby.connect("", key="browser:new")
    with suppress(Refused):
        stranger.send(Rename("Bob"))
    await bob.sees("Is this you?")
    host.clock.advance(1)
    await bob.send("control", "yes", seen=seen)
    assert "The table changed just then" in bob.text
    assert not stranger.seated
    await bob.send("control", "yes")
    assert stranger.seated


async def test_a_pass_that_was_made_before_the_turn_came_is_not_played(host):
    ann, bob = await seated(host, house_rules={"must_play": "never"})
    seen = host.clock.now() - 1
    host.clock.advance(1)
    await bob.send("control", "pass", seen=seen)
    assert ann.view().turn == ("Bob",)
    await bob.send("control", "pass")
    assert ann.view().turn == ("Cleo",)


async def test_the_keys_work_again_even_if_the_end_of_talk_came_late(host):
    _, bob = await seated(host)
    assert (await bob.send("key", ":"))["draft"] == ":"
    await bob.send("stop_talking", at=-1000)
    await bob.send("key", "?")
    assert "In short" in bob.text


async def test_a_display_has_the_rules_in_its_menu(host):
    ann, _ = await seated(host)
    display = await tab(host, f"/watch/{ann.view().table}", large=True)
    await display.sees("to play")
    await display.tap("Menu", "Keys and rules")
    assert "In short" in display.text
