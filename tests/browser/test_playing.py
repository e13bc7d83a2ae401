"""A phone plays by taps alone."""

import pytest

from server.game.cards import parse_cards
from server.game.events import Drink, FourInARow
from server.game.titles import Office
from server.present.table.steps import Step, next_step
from server.table.commands import CallOut, MakeRule, OfferDrinks, Pass
from server.table.events import Judged, OrderIn, Swept, Volunteered
from tests.browser.taps import act, at_a_table, tap_card
from tests.support.chromium import SIDEWAYS, SMALL_PHONE
from tests.support.guest import ENTER, UP, until
from tests.support.lobby import heard, play
from tests.support.situations import play_until

pytestmark = pytest.mark.asyncio(loop_scope="module")

# Played out, the first of these makes Zoe the President, and the second makes her the Asshole.
ZOE_WINS = ("3c 4d", "Kc Ad", "3d 4h", "3h 4s")
ZOE_LOSES = ("3c Ac", "2c 2d", "Kc Ad", "Kd Ah")


def rig(host, client, name, **state):
    """Puts a seat where several rounds would have brought it."""
    room = host.room(client)
    for field, value in state.items():
        setattr(room.table.named(name), field, value)
    room.table.views.clear()
    room.publish()


@pytest.mark.parametrize(("rules", "size"), [("classic", SMALL_PHONE), ("regional", SIDEWAYS)])
async def test_three_rounds_beside_an_ssh_player(host, chromium, rules, size):
    # Short hands keep it quick. Zoe wins the first round, so that she has an exchange to make.
    host.rng.stack("3c Ac As", "4d 5d 6d", "4h 5h 7h", "4s 5s 8s")
    for _ in range(2):
        host.rng.stack("3c 6c 9c 9d Kc", "4d 6d Td Ts Ad", "3h 7h 7s Jh 2h", "5s 8s 8h Qs As")
    zoe = await chromium.named(host, "Zoe", size=size)
    await zoe.tap("New table", "Open the table")
    if rules != "classic":
        await zoe.tap("classic", "regional")
        await zoe.tap("regional", "Open the table")
    await zoe.tap("Open the table", "Start the game")
    phone = host.client("Zoe")
    sam = await host.guest("Sam", f"join {phone.view().table}")
    await zoe.sees("Sam")
    host.let_them_notice()
    await zoe.tap("Start the game", "round 1")

    steps, terminal = set(), host.client("Sam")
    while (phone.view().round, phone.view().phase) != (3, "results"):
        if step := await act(host, zoe, phone):
            steps.add(step)
        elif next_step(view := terminal.view()) in (Step.PLAY, Step.ASK, Step.GIVE):
            # Two Enters straight after a third would be taken for one key held down.
            sam.type(f"{ENTER}{UP}" * (next_step(view) is Step.GIVE and view.your_trade.count == 2) + ENTER)
            await until(lambda: terminal.view().version != view.version)
        else:
            host.clock.step()
    assert phone.view().rules.name == rules
    assert steps >= {Step.PLAY, Step.READY, *((Step.PICK_UP,) if rules == "classic" else (Step.ASK, Step.GIVE))}
    await sam.sees("Round 3")
    await zoe.sees("Round 3: the new order")


async def test_a_square_out_of_turn_and_volunteering_and_the_sweep(host, chromium):
    hands = ("3c 5c 7c", "7d 7h 7s", "3d 6d 6h", "3h 3s 5d")
    zoe, (ann, cleo, dev) = await at_a_table(
        host, chromium, *hands, rules="regional", options={"must_play": "never", "pass_locks_out": False}
    )
    await zoe.tap("Square", "This lights up when")
    await zoe.tap("Sweep", "Yes, I'll sweep")
    await zoe.tap("Yes, I'll sweep", "You volunteer")
    assert heard(ann, Volunteered)
    play(ann, "3c")
    for each in (host.client("Zoe"), cleo, dev):
        each.send(Pass())
    play(ann, "7c")
    host.client("Zoe").send(Pass())
    await zoe.sees("You can complete the square!")
    host.let_them_notice()
    await zoe.sees("Play 7♦ 7♥ 7♠")
    await zoe.tap("Square")
    assert (await until(lambda: heard(ann, FourInARow)))[0].player == "Zoe"


async def test_the_five_seconds_after_a_two(host, chromium):
    zoe, (ann, *_) = await at_a_table(host, chromium, "3c 5c 6c", "2d 7d 8d", "8c 9c Tc", "8h 9d Td", rules="regional")
    host.room(ann).table.party.clearer = "Zoe"
    play(ann, "3c")
    await zoe.sees("YOUR TURN")
    host.let_them_notice()
    await tap_card(zoe, *parse_cards("2d"))
    await zoe.tap("Play 2♦", "SWEEP!")
    assert "SWEEP!" in await zoe.page.title()
    await zoe.tap("Sweep")
    assert not (await until(lambda: heard(ann, Swept)))[0].late


async def until_the_second_deal(host, chromium, *hands, **create):
    zoe, others = await at_a_table(host, chromium, *hands, **create)
    everybody = [*others, host.client("Zoe")]
    await play_until(host, everybody, lambda: everybody[0].view().round == 2)
    return zoe, others


async def test_picking_up_early_costs_a_sip_and_the_president_orders_one(host, chromium):
    zoe, (ann, *_) = await until_the_second_deal(host, chromium, *ZOE_WINS)
    await zoe.sees("HANDS OFF")
    host.let_them_notice()
    await zoe.tap("Pick up early", "TAKE A SIP")
    assert "TAKE A SIP" in await zoe.page.title()
    host.clock.until(lambda: ann.view().party.power == "Zoe")
    await host.settled(zoe)
    await zoe.tap("Order", "WHO DRINKS?")
    await zoe.tap("Cleo")
    assert (await until(lambda: [each for each in heard(ann, Drink) if each.why == "order"]))[0].players == ("Cleo",)


async def test_the_beer_servers_offer_made_and_answered(host, chromium):
    zoe, others = await at_a_table(host, chromium, rules="regional")
    rig(host, others[0], "Ann", office=Office.SECOND_LAST)
    others[0].send(OfferDrinks())
    await zoe.tap("Yes")
    await zoe.stops_seeing("Yes")
    host.clock.advance(21)
    assert heard(others[0], OrderIn)[0].wanted == ("Zoe",)
    host.room(others[0]).table.party.offer = None
    rig(host, others[0], "Zoe", office=Office.SECOND_LAST)
    await host.settled(zoe)
    await zoe.tap("Offer", "You offer")


async def test_making_a_rule_calling_out_and_judging(host, chromium):
    zoe, (ann, cleo, _) = await at_a_table(host, chromium)
    rig(host, ann, "Zoe", rules_owed=1, office=Office.TOP)
    await host.settled(zoe)
    await zoe.tap("Rule  ▌", "Write your own")
    await zoe.tap("Write your own", "OK")
    await zoe.page.locator("input").fill("No pointing")
    await zoe.tap("OK", "Call")
    assert ann.view().party.house_rules[0].text == "No pointing"
    ann.send(CallOut("Cleo", 1))
    await zoe.tap("Yes")
    assert (await until(lambda: heard(ann, Judged)))[0].upheld

    rig(host, ann, "Ann", rules_owed=1)
    ann.send(MakeRule("No names"))
    host.clock.advance(25)
    await host.settled(zoe)
    await zoe.tap("Call", "Which rule?")
    await zoe.tap("│ No names", "Who broke it?")
    await zoe.tap("Cleo")
    assert (await until(lambda: cleo.view().party.charge)).by == "Zoe"


async def test_declining_to_finish_a_drink(host, chromium):
    zoe, others = await at_a_table(host, chromium, *ZOE_LOSES, rules="regional", options={"finish_drink": True})
    rig(host, others[0], "Zoe", losses_running=2)
    await play_until(host, [*others, host.client("Zoe")], lambda: others[0].view().ranking)
    await zoe.tap("▐ No ")
    await until(lambda: host.room(others[0]).table.party.finisher is None)
    assert not [each for each in heard(others[0], Drink) if each.why == "finish"]


async def test_a_very_large_hand_is_chosen_by_rank_and_then_by_count(host, chromium):
    zoe, others = await at_a_table(host, chromium, options={"decks": 4})
    client = host.client("Zoe")
    await play_until(host, [*others, client], lambda: client.view().your_turn and client.view().pile.top)
    await host.settled(zoe)
    host.let_them_notice()
    await zoe.tap("▐ K ", "Play K♣ ")
    await zoe.tap("More", "two Kings")
    await zoe.tap("More", "three Kings")
    await zoe.tap("Fewer", "two Kings")
    await zoe.tap("Play K")
    await until(lambda: [card.rank.face for card in client.view().moves[-1].cards] == ["K", "K"])
