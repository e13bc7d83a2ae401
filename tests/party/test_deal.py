import pytest

from server.game.events import Drink
from server.lobby.commands import Leave
from server.table.commands import AddBot, OrderDrink, PickUp
from server.table.events import PowerPassed
from tests.support.lobby import heard, refusal
from tests.support.rounds import after, deal, short_table, tallies, win

HANDS = ("3c Kc", "5c 6c", "8c Ac", "9c Tc")


@pytest.fixture
def people(party):
    """Round two lies face down. Ann is President and Dev is the Asshole."""
    people = after(party, "Ann", turn_clock=0)
    deal(party, people, *HANDS)
    return people


def test_round_one_has_no_picking_up_and_no_power(party):
    ann, *_ = party.game(*HANDS)
    assert (len(ann.view().hand), ann.view().party.power) == (2, None)


def test_regional_has_no_picking_up_and_no_power(party):
    people = after(party, "Ann", rules="regional")
    deal(party, people, *HANDS)
    assert (people[0].view().phase, people[0].view().party.power) == ("play", None)


def test_the_cards_lie_face_down_until_each_player_picks_theirs_up(people):
    ann, bob, *_ = people
    assert ann.view().hand == ()
    ann.send(PickUp())
    assert (len(ann.view().hand), bob.view().hand) == (2, ())
    refusal(ann, PickUp())


def test_whoever_picks_up_before_the_asshole_drinks(people):
    ann, bob, cleo, dev = people
    for client in (bob, dev, ann, cleo):
        client.send(PickUp())
    assert heard(ann, Drink) == [Drink(("Bob",), "early", by="Dev")]
    assert ann.view().phase == "play"


def test_the_asshole_has_the_power_until_picking_up_and_then_the_president_has_it(people):
    ann, bob, _, dev = people
    refusal(ann, OrderDrink("Dev"))
    dev.send(OrderDrink("Ann"))
    dev.send(PickUp())
    refusal(dev, OrderDrink("Ann"))
    ann.send(OrderDrink("Dev"))
    assert heard(bob, (PowerPassed, Drink)) == [
        PowerPassed("Dev"),
        Drink(("Ann",), "order", by="Dev"),
        PowerPassed("Ann"),
        Drink(("Dev",), "order", by="Ann"),
    ]


@pytest.mark.parametrize(("phase", "holder", "seconds"), [("deal", 3, 4), ("play", 0, 15)])
def test_orders_have_a_cooldown(party, people, phase, holder, seconds):
    party.until_phase(people[0], phase)
    people[holder].send(OrderDrink("Bob"))
    party.clock.advance(seconds - 0.5)
    assert "Not so fast" in refusal(people[holder], OrderDrink("Cleo")).reason
    party.clock.advance(0.5)
    people[holder].send(OrderDrink("Bob"))
    assert tallies(people[0]) == {"Bob": 2}


@pytest.mark.parametrize("name", ["Dev", "Nobody", ""])
def test_an_order_is_for_somebody_else_at_the_table(people, name):
    refusal(people[3], OrderDrink(name))


def test_the_power_ends_with_the_round(party, people):
    party.play_out(people)
    assert not any(client.view().action(OrderDrink) for client in people)


def test_a_table_that_walks_away_is_picked_up_for_on_a_visible_clock_and_nobody_drinks(party, people):
    ann = people[0]
    assert ann.view().clock.deadline == party.clock.now() + 20
    assert party.clock.until(lambda: ann.view().party.power == "Ann") == 20
    assert party.until_phase(ann, "play") == 5
    assert tallies(ann) == {}


@pytest.mark.parametrize("leaver", [0, 2, 3], ids=["President", "Vice Asshole", "Asshole"])
def test_leaving_during_the_deal_stalls_nothing(party, people, leaver):
    people[leaver].send(Leave())
    assert party.until_phase(people[1], "play") <= 25


def test_bots_use_the_power_and_pick_up(party):
    [ann] = people = short_table(party, 1)
    for _ in range(3):
        ann.send(AddBot())
    win(party, people, "Cogs")
    deal(party, people, *HANDS)
    assert party.clock.until(lambda: ann.view().party.power == "Cogs") < 10
    party.clock.advance(30)
    assert [drink.by for drink in heard(ann, Drink) if drink.why == "order"] == ["Bleep", "Cogs"]
