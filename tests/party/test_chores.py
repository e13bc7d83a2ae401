"""Clearing the table, and the Beer Server's round."""

import pytest

from server.lobby.commands import Leave
from server.table.commands import AddBot, AnswerOffer, OfferDrinks, Sweep, Volunteer
from server.table.events import Offered, OrderIn, Swept
from tests.support.lobby import heard, play, refusal
from tests.support.rounds import after, deal, short_table, win

HANDS = ("3c 2c 5c 6c", "7c 2d 8c 9c", "7d 8d 9d Td", "7h 8h 9h Th")


def cleared(party, **create):
    """Bob's 2 has just cleared two cards. Dev dealt."""
    people = party.game(*HANDS, turn_clock=0, **create)
    play(people[0], "3c")
    play(people[1], "2d")
    return people


def test_dead_cards_lie_at_the_side_until_the_dealer_sweeps_them_in_round_one(party):
    ann, _, _, dev = cleared(party)
    party.clock.advance(60)
    assert ann.view().party.dead == 2
    refusal(ann, Sweep())
    dev.send(Sweep())
    assert (ann.view().party.dead, heard(ann, Swept)) == (0, [Swept("Dev", 2, late=False)])
    refusal(dev, Sweep())


def test_play_never_waits_for_a_sweep(party):
    _, bob, cleo, _ = cleared(party)
    play(bob, "7c")
    assert (cleo.view().your_turn, cleo.view().party.dead) == (True, 2)


def test_somebody_may_volunteer_in_round_one(party):
    ann, _, _, dev = cleared(party)
    ann.send(Volunteer())
    refusal(dev, Sweep())
    ann.send(Sweep())


def test_after_round_one_the_asshole_clears_and_nobody_can_volunteer(party):
    ann, *_ = people = after(party, "Cleo")
    deal(party, people, *HANDS)
    party.until_phase(ann, "play")
    assert ann.view().party.clearer == "Bob"
    refusal(ann, Volunteer())


def test_in_regional_a_sweep_happens_by_itself_five_seconds_after_a_two_and_the_table_is_told(party):
    ann, _, _, dev = cleared(party, rules="regional")
    assert dev.view().action(Sweep).deadline == party.clock.now() + 5
    assert party.clock.until(lambda: not ann.view().party.dead) == 5
    assert heard(ann, Swept) == [Swept("Dev", 2, late=True)]


def test_a_sweep_in_time_stops_the_countdown(party):
    ann, _, _, dev = cleared(party, rules="regional")
    dev.send(Sweep())
    party.clock.advance(10)
    assert heard(ann, Swept) == [Swept("Dev", 2, late=False)]


def test_a_bot_sweeps_for_a_clearer_who_leaves(party):
    ann, _, _, dev = cleared(party)
    dev.send(Leave())
    assert party.clock.until(lambda: not ann.view().party.dead) < 5


@pytest.fixture
def served(party):
    """Cleo, the Beer Server, has just offered."""
    people = after(party, "Ann", rules="regional", turn_clock=0)
    deal(party, people, *HANDS)
    people[2].send(OfferDrinks())
    return people


def test_players_say_yes_or_no_and_only_the_beer_server_sees_the_order(served):
    ann, bob, cleo, dev = served
    for client, yes in ((ann, True), (bob, False), (dev, True)):
        client.send(AnswerOffer(yes))
    assert (cleo.view().party.wanted, heard(cleo, OrderIn)) == (("Ann", "Dev"), [OrderIn("Cleo", ("Ann", "Dev"))])
    assert (bob.view().party.wanted, heard(bob, OrderIn)) == ((), [])


def test_only_the_beer_server_offers_and_only_once_a_round(party, served):
    party.clock.advance(20)
    for client in served:
        refusal(client, OfferDrinks())


def test_classic_has_no_beer_server(party):
    refusal(after(party, "Ann")[2], OfferDrinks())


def test_silence_is_a_no(party, served):
    ann, bob, cleo, _ = served
    ann.send(AnswerOffer(True))
    party.clock.advance(20)
    assert heard(cleo, OrderIn) == [OrderIn("Cleo", ("Ann",))]
    refusal(bob, AnswerOffer(True))


def test_the_order_does_not_wait_for_somebody_who_left(served):
    ann, bob, cleo, dev = served
    ann.send(AnswerOffer(True))
    bob.send(AnswerOffer(False))
    dev.send(Leave())
    assert heard(cleo, OrderIn) == [OrderIn("Cleo", ("Ann",))]


def test_an_offer_made_between_rounds_carries_on_through_the_deal(party):
    ann, _, cleo, _ = people = after(party, "Ann", rules="regional")
    cleo.send(OfferDrinks())
    ann.send(AnswerOffer(True))
    deal(party, people, *HANDS)
    assert cleo.view().party.wanted == ("Ann",)


def test_a_bot_beer_server_offers_and_bots_answer(party):
    [ann] = people = short_table(party, 1, rules="regional")
    for _ in range(3):
        ann.send(AddBot())
    win(party, people, "Ann")
    deal(party, people, *HANDS)
    party.clock.advance(18)
    assert heard(ann, Offered) == [Offered("Cogs")]
    ann.send(AnswerOffer(True))
    assert ann.view().party.offered_by is None
