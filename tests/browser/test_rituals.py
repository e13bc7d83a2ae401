"""Each of the party's rituals, from a phone."""

import pytest
from playwright.async_api import expect

from server.game.cards import parse_cards
from server.game.events import Drink, FourInARow
from server.game.titles import Office
from server.table.commands import CallOut, Hold, MakeRule, OfferDrinks, Pass
from server.table.events import Judged, OrderIn, Swept, Volunteered
from tests.browser.playing import PASS, PLAY, ZOE_LOSES, ZOE_WINS, at_a_table, caught_up, in_turn, last_play, lift
from tests.support.guest import until
from tests.support.lobby import heard, play, rig, seats
from tests.support.situations import play_until

pytestmark = pytest.mark.asyncio(loop_scope="module")


def drinks(client, why):
    return [each.players for each in heard(client, Drink) if each.why == why]


async def answer(host, tab, question, word):
    asked = tab.page.get_by_role("group", name="A question").filter(has_text=question)
    await expect(asked).to_be_visible()
    host.let_them_notice()
    await tab.tap(asked.get_by_role("button", name=word))
    await expect(asked).to_be_hidden()


async def test_a_square_out_of_turn(host, chromium):
    hands = ("3c 5c 7c 9c", "7d 7h 7s Kd", "3d 6d 6h 9d", "3h 3s 5d 9h")
    options = {"must_play": "never", "pass_locks_out": False}
    zoe, (ann, cleo, dev) = await at_a_table(host, chromium, *hands, rules="regional", options=options)
    assert await zoe.button("Square").count() == 0
    play(ann, "3c")
    for each in (host.client("Zoe"), cleo, dev):
        each.send(Pass())
    host.clock.until(lambda: ann.view().your_turn)
    play(ann, "7c")
    host.client("Zoe").send(Pass())
    await expect(zoe.status).to_contain_text("You can complete")
    await expect(zoe.button("Play 7")).to_be_visible()
    await zoe.tap("Square")
    assert (await until(lambda: heard(ann, FourInARow)))[0].player == "Zoe"


async def test_a_social(host, chromium):
    zoe, ann = await in_turn(host, chromium, "3c 3d 9h", "3h 3s Th", "7c 8d Jh", "Qc Kd Ah", lead="3c 3d")
    await zoe.tap("Social")
    assert (await until(lambda: heard(ann, FourInARow)))[0].player == "Zoe"
    await expect(zoe.log).to_contain_text("Social", ignore_case=True)


async def test_volunteering_and_then_the_five_seconds_after_a_two(host, chromium):
    zoe, ann = await in_turn(host, chromium, "3c 5c 6c", "2d 7d 8d", "8c 9c Tc", "8h 9d Td", rules="regional")
    await zoe.tap("Menu", "The party", "Volunteer")
    await expect(zoe.log).to_contain_text("You volunteer")
    assert heard(ann, Volunteered)
    await lift(zoe, parse_cards("2d"))
    await zoe.tap(zoe.button(PLAY))
    await expect(zoe.button("SWEEP! 5")).to_be_visible()
    assert "SWEEP!" in await zoe.page.title()
    host.clock.advance(2)
    await caught_up(host, zoe)
    await zoe.tap("SWEEP! 3")
    assert not (await until(lambda: heard(ann, Swept)))[0].late


async def test_a_rituals_button_comes_and_goes_without_moving_play_or_pass(host, chromium):
    zoe, ann = await in_turn(host, chromium, "3c 5c 6c", "2d 7d 8d", "8c 9c Tc", "8h 9d Td", rules="regional")
    sweep = zoe.button("Sweep", exact=True)

    async def places():
        return [await zoe.button(name).bounding_box() for name in (PLAY, PASS)]

    before = await places()
    assert await sweep.count() == 0
    host.room(ann).table.party.clearer = "Zoe"
    rig(host, ann, "Zoe", rules_owed=1, office=Office.TOP)
    play(host.client("Zoe"), "2d")
    await expect(sweep).to_be_visible()
    await expect(zoe.button("Make a rule")).to_be_visible()
    assert await places() == before
    await zoe.tap(sweep)
    await expect(sweep).to_be_hidden()
    assert heard(ann, Swept)
    assert await places() == before


async def test_picking_up_early_costs_a_sip_and_the_president_orders_one_by_a_seat(host, chromium):
    zoe, others = await at_a_table(host, chromium, *ZOE_WINS)
    ann = others[0]
    await play_until(host, [*others, host.client("Zoe")], lambda: ann.view().round == 2)
    await expect(zoe.status).to_contain_text("HANDS OFF")
    host.let_them_notice()
    # It looks as if it can't be used, since it is a mistake.
    await zoe.button("Pick up early").tap(force=True)
    await expect(zoe.button("TAKE A SIP")).to_be_visible()
    assert "TAKE A SIP" in await zoe.page.title()
    await zoe.tap("TAKE A SIP")
    await expect(zoe.page).to_have_title("Presidents")

    host.clock.until(lambda: ann.view().party.power == "Zoe")
    await zoe.tap("Give a sip")
    await expect(zoe.status).to_contain_text("WHO DRINKS?")
    await zoe.tap("Choose Cleo")
    assert await until(lambda: drinks(ann, "order")) == [("Cleo",)]
    await expect(zoe.seats.filter(has_text="Cleo")).to_contain_text(f"{seats(ann)['Cleo'].drinks} sip")


async def test_the_beer_servers_offer_answered_and_made(host, chromium):
    zoe, (ann, *_) = await at_a_table(host, chromium, rules="regional")
    rig(host, ann, "Ann", office=Office.SECOND_LAST)
    ann.send(OfferDrinks())
    await answer(host, zoe, "Ann is fetching drinks", "Yes")
    host.clock.advance(21)
    assert heard(ann, OrderIn)[0].wanted == ("Zoe",)
    host.room(ann).table.party.offer = None
    rig(host, ann, "Zoe", office=Office.SECOND_LAST)
    await answer(host, zoe, "Ask who wants one?", "Yes")
    await until(lambda: ann.view().party.offered_by == "Zoe")


async def test_making_a_rule_judging_and_calling_out(host, chromium):
    zoe, (ann, cleo, _) = await at_a_table(host, chromium)
    rig(host, ann, "Zoe", rules_owed=1, office=Office.TOP)
    await zoe.tap("Make a rule", "Write your own")
    await zoe.page.get_by_role("textbox", name="Your rule").fill("No pointing")
    await zoe.tap("OK")
    await expect(zoe.page.get_by_role("note")).to_contain_text("No pointing")
    ann.send(CallOut("Cleo", 1))
    await answer(host, zoe, "Did Cleo break the rule: No pointing?", "Yes")
    assert heard(ann, Judged)[0].upheld

    rig(host, ann, "Ann", rules_owed=1)
    ann.send(MakeRule("No names"))
    host.clock.advance(25)
    await zoe.tap("Call out", "No names", "Cleo")
    charge = await until(lambda: cleo.view().party.charge)
    assert (charge.by, charge.accused, charge.rule.text) == ("Zoe", "Cleo", "No names")


@pytest.mark.parametrize(("word", "finishers"), [("Yes", [("Zoe",)]), ("No", [])])
async def test_finishing_a_drink_is_a_choice(host, chromium, word, finishers):
    zoe, others = await at_a_table(host, chromium, *ZOE_LOSES, rules="regional", options={"finish_drink": True})
    rig(host, others[0], "Zoe", losses_running=2)
    await play_until(host, [*others, host.client("Zoe")], lambda: others[0].view().ranking)
    await answer(host, zoe, "finish your drink?", word)
    assert host.room(others[0]).table.party.finisher is None
    assert drinks(others[0], "finish") == finishers


async def test_hold_stops_the_countdown_to_a_pass(host, chromium):
    hands = ("3c 3d 9h", "2c 6d Th", "7c 7d Jh", "Qc Kd Ah")
    zoe, ann = await in_turn(host, chromium, *hands, lead="3c 3d")
    deadline = host.client("Zoe").view().action(Hold).deadline
    await zoe.tap("Hold")
    await expect(zoe.button("Hold")).to_be_hidden()
    host.clock.advance(deadline - host.clock.now() + 1)
    assert ann.view().turn == ("Zoe",)
    await zoe.tap(zoe.button(PASS))
    await expect(zoe.status).to_contain_text("Cleo to play")
    assert last_play(ann) == "3c 3d"


async def test_an_accusation_can_be_read_and_answered_over_the_chat(host, chromium):
    zoe, (ann, *_) = await at_a_table(host, chromium)
    rig(host, ann, "Zoe", rules_owed=1, office=Office.TOP)
    host.client("Zoe").send(MakeRule("W" * 80))
    await zoe.tap("Chat")
    ann.send(CallOut("Cleo", 1))
    await expect(zoe.page.get_by_text("Did Cleo")).to_be_in_viewport(ratio=1)
    host.let_them_notice()
    await zoe.tap(zoe.button("Yes", exact=True))
    await zoe.answered()
    assert ann.view().party.charge is None


async def test_a_half_written_rule_is_there_after_a_reconnection_unless_it_was_closed(host, chromium):
    zoe, (ann, *_) = await at_a_table(host, chromium)
    rig(host, ann, "Zoe", rules_owed=1, office=Office.TOP)
    field = zoe.page.get_by_role("textbox", name="Your rule")
    await zoe.tap("Make a rule", "Write your own")
    await field.fill("No pointing")
    await zoe.page.evaluate("stream.onerror()")
    await expect(field).to_be_hidden()
    await zoe.tap("Make a rule", "Write your own")
    await expect(field).to_have_value("No pointing")
    await zoe.tap("Close", "Make a rule", "Write your own")
    await expect(field).to_have_value("")
