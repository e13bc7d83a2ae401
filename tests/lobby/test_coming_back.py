"""Who you are, and getting your seat back."""

import logging

import pytest

from server.game.refusal import Refused
from server.lobby.commands import BeGuest, ClaimSeat, Join, Prefer, Rejoin, Rename, Resume, Say, ShowToken, Watch
from server.lobby.handlers.claims import SECONDS_TO_APPROVE
from server.lobby.limits import SECONDS_DESERTED
from server.lobby.views import HeldSeat, Token
from server.table.commands import Approve, Pass, Pause, Start, Unpause
from server.table.people.presence import SECONDS_OF_GRACE
from tests.support.lobby import heard, play, refusal, seats


def token_of(client):
    client.send(ShowToken())
    return heard(client, Token)[-1].token


@pytest.fixture
def pair(party):
    """Ann is a guest and the host. Bob has a key."""
    [ann] = party.table(1)
    bob = party.join("Bob", ann, key="bob")
    ann.send(Start())
    party.until_phase(ann, "play")
    return ann, bob


def test_a_key_is_a_lasting_profile(party):
    ann = party.person("Ann", key="ann")
    party.restart()
    again = party.lobby.connect("root", key="ann")
    assert (again.view().you, again.view().named, again.player.id) == ("Ann", True, ann.player.id)
    assert refusal(again, Prefer("no such setting", True))


@pytest.mark.parametrize("name", ["Ann", "aNN", "A n n", "BOB", "B ob"])
def test_nobody_can_take_a_profiles_name_or_a_seated_players(party, pair, name):
    party.restart()
    with pytest.raises(Refused, match="is taken"):
        party.person("Zoe").send(Rename(name))


def test_a_token_is_shown_only_on_request_and_is_neither_stored_nor_logged(party, pair, caplog):
    caplog.set_level(logging.DEBUG, "presidents")
    ann, bob = pair
    assert not heard(ann, Token)
    token = token_of(ann)
    kept = "".join(party.store.connection.iterdump()) + caplog.text + repr((ann.view(), bob.view(), heard(bob)))
    assert token not in kept and token.replace("-", "") not in kept


def test_a_token_outlasts_a_restart_and_is_replaced_on_use(party, pair):
    token, hand = token_of(pair[0]), pair[0].view().hand
    party.restart()
    back = party.lobby.connect("guest")
    back.send(Rejoin(token))
    assert (back.view().you, back.view().hand) == ("Ann", hand)
    assert token_of(back) != token
    back.close()
    assert "works once" in refusal(party.lobby.connect("guest"), Rejoin(token)).reason


def test_at_an_instant_table_the_dropped_are_covered_together(party):
    ann, *others = party.game("3c 9c", "5c Tc", "6c Jc", "7c Qc", pace="instant")
    for each in others:
        each.close()
    party.clock.advance(SECONDS_OF_GRACE)
    assert [seat.covered for seat in seats(ann).values()] == [False, True, True, True]


def test_a_dropped_player_keeps_their_hand_and_is_covered_once_their_turn_has_waited(party):
    ann, bob, *_ = party.game("3c 9c", "5c Tc", "6c Jc", "7c Qc", turn_clock=0)
    hand, token = bob.view().hand, token_of(bob)
    bob.close()
    party.clock.advance(10 * SECONDS_OF_GRACE)
    play(ann, "3c")
    party.clock.advance(SECONDS_OF_GRACE - 1)
    assert (seats(ann)["Bob"].connected, seats(ann)["Bob"].covered) == (False, False)
    party.clock.advance(1)
    assert seats(ann)["Bob"].covered
    (back := party.lobby.connect("bob")).send(Rejoin(token))
    assert back.view().hand in (hand[:1], hand[1:])
    assert not seats(ann)["Bob"].covered


@pytest.mark.parametrize("rules", ["classic", "regional"])
@pytest.mark.parametrize("who", [0, 1])
def test_a_dropped_player_never_holds_up_the_only_other_person(party, rules, who):
    people = party.table(2, rules=rules, turn_clock=0)
    party.rng.stack("3c Ac", "Kc Ad", "3d 4h", "3h 5s")
    people[0].send(Start())
    party.play_out(people)
    party.next_deal(people[0])
    people.pop(who).close()
    assert party.play_out(people)


def test_a_word_of_chat_sends_the_covering_bot_away(party):
    ann, *_ = party.game("3c 9c", "5c Tc", "6c Jc", "7c Qc")
    party.clock.until(lambda: ann.view().moves)
    assert ann.view().your_seat.covered
    ann.send(Say("sorry, here"))
    assert not ann.view().your_seat.covered


def test_one_connection_holds_a_seat_and_the_newcomer_chooses_before_seeing_a_card(party, pair):
    old, new = pair[1], party.lobby.connect("bob", key="bob")
    hand = old.view().hand
    assert new.view().seat == HeldSeat(old.view().table, in_use=True)
    new.send(Resume())
    assert new.view().hand == hand
    assert old.dismissed and not old.seated
    old.close()
    assert new.view().your_seat.connected


def test_the_newcomer_can_watch_or_play_as_somebody_else(party, pair):
    old, new = pair[1], party.lobby.connect("bob", key="bob")
    new.send(Watch(old.view().table))
    assert new.view().hand == ()
    new.send(BeGuest())
    new.send(Join(old.view().table))
    assert new.view().you != "Bob" and old.seated


@pytest.mark.parametrize("how", [{"read_only": True}, {"resume": False}], ids=str)
def test_watching_and_one_shot_commands_never_take_a_seat(party, pair, how):
    pair[1].close()
    assert not party.lobby.connect("bob", key="bob", **how).seated


@pytest.mark.parametrize("answer", [True, False, None])
def test_a_guest_asks_for_their_empty_seat_and_only_the_host_can_approve(party, answer):
    ann, bob, _, dev = party.game(turn_clock=0)
    phone = party.person("Phone")
    assert refusal(phone, ClaimSeat("Dev", ann.view().table)).reason.startswith("No empty seat there has")
    dev.close()
    phone.send(ClaimSeat("Dev", ann.view().table))
    assert (bob.view().claim.seat, phone.view().hand) == ("Dev", ())
    for other in (bob, phone):
        assert refusal(other, Approve(True)).reason == "Only the table's host, Ann, can do that"
    if answer is None:
        party.clock.advance(SECONDS_TO_APPROVE)
    else:
        ann.send(Approve(answer))
    assert (bob.view().claim, phone.view().you, phone.view().hand) == (None, "Dev" if answer else None, ())


def test_a_keys_seat_cannot_be_claimed(party, pair):
    pair[1].close()
    assert "SSH key" in refusal(party.person("Zoe"), ClaimSeat("Bob", pair[0].view().table)).reason


def test_a_table_with_nobody_connected_pauses_and_closes_after_12_hours(party, pair):
    sam = party.spectator(pair[0])
    for client in pair:
        client.close()
    before = sam.view()
    party.clock.advance(SECONDS_DESERTED - 1)
    assert before.paused and sam.view() == before
    party.clock.advance(1)
    assert not party.lobby.rooms and not list(party.store.tables())


def test_the_host_can_pause_and_the_clock_stands_still(party):
    ann, bob, *_ = party.game()
    party.clock.advance(10)
    assert refusal(bob, Pause()).reason == "Only the table's host, Ann, can do that"
    ann.send(Pause())
    party.clock.advance(100)
    assert refusal(ann, Pass()).reason == "The table is paused"
    ann.send(Unpause())
    assert ann.view().clock.deadline == pytest.approx(party.clock.now() + 20)


def test_the_next_person_acts_as_host_until_the_host_is_back(party, pair):
    ann, bob = pair
    token = token_of(ann)
    ann.send(Pause())
    ann.close()
    bob.send(Unpause())
    party.lobby.connect("guest").send(Rejoin(token))
    assert bob.view().host == "Ann"
