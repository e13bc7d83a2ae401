from contextlib import suppress
from random import Random

import pytest

from server.game.refusal import Refused
from server.lobby.commands import Join, Leave, Say
from server.table.commands import AddBot, Pass, Ready, RemoveBot, SitIn, SitOut, Start
from server.table.events import Left, Said
from tests.support.lobby import Party, heard, refusal, seats

# Everybody goes out in seat order.
ONE_EACH = ("3c", "5c", "6c", "7c", "8c")


def titles(client):
    return {name: seat.title for name, seat in seats(client).items()}


@pytest.mark.parametrize(("rules", "size"), [("classic", 4), ("classic", 16), ("regional", 4), ("regional", 8)])
def test_a_table_plays_round_after_round(party, rules, size):
    people = party.table(2, rules=rules, seats=size)
    for _ in range(size - 2):
        people[0].send(AddBot())
    people[0].send(Start())
    for _ in range(3):
        ranking = party.play_out(people)
        assert len(ranking) == size
        party.next_deal(people[0])
        assert titles(people[0]) == {place.name: place.title for place in ranking}
        assert people[0].view().dealer == ranking[-1].name


def test_a_first_round_has_a_random_dealer_no_titles_and_no_exchange():
    views = [Party(Random(seed)).game()[0].view() for seed in range(20)]
    assert {view.dealer for view in views} == {"Ann", "Bob", "Cleo", "Dev"}
    assert not any(view.trades or any(seat.title for seat in view.seats) for view in views)


def test_a_late_arrival_watches_and_chats_until_the_next_deal_and_joins_as_neutral(party):
    people = party.game(*ONE_EACH[:4])
    eve = party.join("Eve", people[0])
    assert (eve.view().hand, eve.view().your_seat.status) == ((), "next_deal")
    assert refusal(eve, Pass()).reason == "You join at the next deal"
    eve.send(Say("hello"))
    assert heard(people[0], Said) == [Said("Eve", "hello")]
    party.play_out(people)
    party.next_deal(eve)
    assert eve.view().hand
    assert titles(eve)["Eve"] == "Neutral"


def test_a_late_arrival_takes_a_bots_seat_at_a_full_table(party):
    [ann] = party.game(people=1, seats=4)
    bob, cleo = party.join("Bob", ann), party.join("Cleo", ann)
    assert seats(ann)["Dynamo"].cards == 13
    party.play_out([ann])
    party.next_deal(ann)
    assert list(seats(ann)) == ["Ann", "Bleep", "Bob", "Cleo"]
    assert len(bob.view().hand) == len(cleo.view().hand) == 13


def test_before_the_game_a_person_takes_a_bots_seat_at_once(party):
    [ann] = party.table(1, seats=4)
    for _ in range(3):
        ann.send(AddBot())
    party.join("Bob", ann)
    assert list(seats(ann)) == ["Ann", "Bleep", "Cogs", "Bob"]


def test_a_bot_finishes_the_hand_of_somebody_who_leaves(party):
    ann, bob, cleo, dev = party.game()
    dev.send(Leave())
    assert heard(ann, Left) == [Left("Dev", bot_finishes=True)]
    assert seats(ann)["Dev"].covered
    assert "Dev" in [place.name for place in party.play_out([ann, bob, cleo])]


def test_somebody_who_leaves_and_comes_straight_back_has_their_hand(party):
    ann, *_ = party.game()
    before = ann.view()
    ann.send(Leave())
    ann.send(Join(before.table))
    assert (ann.view().hand, ann.view().your_seat.covered) == (before.hand, False)


def test_bots_keep_a_table_at_four_until_they_are_not_needed(party):
    *people, dev = party.game(*ONE_EACH[:4])
    dev.send(Leave())
    party.play_out(people)
    party.next_deal(people[0])
    assert list(seats(people[0])) == ["Ann", "Bob", "Cleo", "Bleep"]
    eve = party.join("Eve", people[0])
    party.play_out(people)
    party.next_deal(eve)
    assert list(seats(eve)) == ["Ann", "Bob", "Cleo", "Eve"]


def test_titles_are_dealt_again_among_those_who_stayed(party):
    ann, bob, *others = party.game(*ONE_EACH, people=5)
    party.play_out([ann, bob, *others])
    ann.send(Leave())
    party.next_deal(bob)
    assert titles(bob) == {"Bob": "President", "Cleo": "Vice President", "Dev": "Vice Asshole", "Eve": "Asshole"}


def test_if_fewer_than_four_stayed_the_next_round_is_a_first_round(party):
    ann, bob, *others = party.game(*ONE_EACH[:4])
    party.play_out([ann, bob, *others])
    ann.send(Leave())
    party.next_deal(bob)
    assert (set(titles(bob).values()), bob.view().trades) == ({None}, ())


def test_sitting_out_starts_at_the_next_deal_and_ends_as_neutral(party):
    ann, *others = party.game(*ONE_EACH, people=5)
    ann.send(SitOut())
    assert ann.view().hand
    party.play_out([ann, *others])
    party.next_deal(ann)
    assert (ann.view().hand, ann.view().your_seat.status) == ((), "sitting_out")
    ann.send(SitIn())
    party.play_out(others)
    party.next_deal(ann)
    assert ann.view().hand
    assert titles(ann)["Ann"] == "Neutral"


def test_nothing_is_dealt_while_everybody_sits_out(party):
    [ann] = party.game(people=1)
    ann.send(SitOut())
    party.play_out([ann])
    party.clock.advance(3600)
    assert (ann.view().round, ann.view().phase) == (1, "results")
    ann.send(SitIn())
    party.next_deal(ann)


@pytest.mark.parametrize("seed", range(6))
def test_no_amount_of_coming_and_going_jams_a_table(party, seed):
    rng = Random(seed)
    [ann] = party.game(people=1, rules=rng.choice(["classic", "regional"]), seats=4 + seed % 3)
    guests = [party.person(f"Guest{number}") for number in range(6)]
    commands = [Join(ann.view().table)] * 2 + [Leave(), SitOut(), SitIn(), Ready()]
    for _ in range(400):
        with suppress(Refused):
            if rng.random() < 0.2:
                ann.send(rng.choice([AddBot(), RemoveBot()]))
            else:
                rng.choice(guests).send(rng.choice(commands))
        party.clock.advance(rng.choice([0, 1, 20]))
        for client in (ann, *guests):
            # Somebody who never reads is cut off.
            client.take_events()
        dealt_in = [seat for seat in ann.view().seats if seat.status in ("playing", "out")]
        assert not dealt_in or 4 <= len(dealt_in) <= ann.view().settings.seats
    assert party.play_out([ann])
    assert ann.view().round > 1
