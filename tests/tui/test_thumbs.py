"""Choosing cards with a thumb, and what a phone's table says."""

import pytest

from server.game.cards import by_rank, faces, parse_cards
from server.present.table.selection import Selection
from server.table.commands import Give
from tests.support.lobby import Party, play, seats

PHONE = (40, 34)


def tapped(view, cards):
    selection = Selection(view)
    for card in parse_cards(cards):
        selection.thumb(card, by_rank(view.hand)[card.rank].index(card))
    return faces(selection.all_cards)


@pytest.mark.parametrize(
    ("taps", "chosen"),
    [
        ("7c", "7♣"),
        ("7d", "7♣ 7♦"),
        ("7h 7c", "7♣"),
        ("7d Xx", "7♣ 7♦ Joker"),
        ("7d Xx Xx", "Joker"),
        ("7c Xx Kd", "K♦"),
    ],
)
def test_a_tap_chooses_a_rank_up_to_that_card_and_a_joker_joins_it(taps, chosen):
    hands = ("7c 7d 7h Kd Xx", "3c 4c 5c 6c 8c", "3d 4d 5d 6d 8d", "3h 4h 5h 6h 8h")
    ann, *_ = Party().game(*hands, rules="tycoon", options={"first_lead": "left-of-dealer"})
    assert tapped(ann.view(), taps) == chosen


def test_a_gift_is_toggled_and_its_oldest_card_makes_way():
    party = Party()
    people = party.game(rules="standard")
    winner = party.client(party.play_out(people)[0].name)
    party.next_deal(winner)
    party.clock.until(lambda: winner.view().action(Give))
    view = winner.view()
    suggested, second, third = view.hand[:3]
    assert tapped(view, f"{second}") == faces((suggested, second))
    assert tapped(view, f"{second} {third}") == faces((second, third))
    assert tapped(view, f"{second} {suggested}") == faces((second,))


async def test_closing_the_rules_takes_the_seat_back_from_a_bot(host):
    zoe, (ann, *_) = await host.seated("3c 5d 9h", "4c 6d Th", "7c 8d Jh", "Qc Kd Ah", size=PHONE)
    play(ann, "3c")
    await zoe.sees("YOUR TURN")
    await zoe.tap("Rules")
    await zoe.sees("In short")
    host.clock.until(lambda: seats(ann)["Zoe"].covered)
    await zoe.sees("A bot is playing for you")
    await zoe.tap("Close ")
    await zoe.stops_seeing("A bot is playing for you")
    assert not seats(ann)["Zoe"].covered
