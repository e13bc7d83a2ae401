"""Stepping away, breaks, a seat that has waited too long, and a new name."""

import pytest

from server.bots.choose import choose
from server.game.refusal import Refused
from server.lobby.commands import ClaimSeat, Create, Join, Leave, Rejoin, Rename, Say, ShowRecap, ShowScores, Solo
from server.lobby.history.reports import Scores
from server.lobby.views import LobbyView, SeatLapsed
from server.present.table.steps import Step, next_step
from server.table import commands as do
from server.table.events import Notice, Recap, Released, Renamed
from tests.support.lobby import heard, refusal, seats

WAIT = 20 * 60


def at_the_results(party, **create):
    people = party.game(**create)
    party.play_out(people)
    return people


def rated_rounds(client):
    client.send(ShowScores())
    return {row.name: row.rounds for row in heard(client, Scores)[0].tonight}


def test_a_bot_plays_until_they_say_that_they_are_back(party):
    ann, bob, *others = party.game()
    bob.send(do.StepAway())
    bob.send(Say("two minutes"))
    party.play_out([ann, *others])
    assert (seats(ann)["Bob"].covered, seats(ann)["Bob"].stepped_away) == (True, True)
    assert next_step(bob.view()) is Step.COME_BACK
    bob.send(do.Back())
    assert (seats(ann)["Bob"].covered, next_step(bob.view())) in ((False, Step.READY), (False, Step.DEAL))


def test_their_own_cards_cannot_be_played_behind_the_bots_back(party):
    ann, *_ = party.game(options={"first_lead": "left-of-dealer"})
    move = choose(ann.view())
    ann.send(do.StepAway())
    assert (ann.view().legal, ann.view().action(do.Play)) == ((), None)
    assert "stepped away" in refusal(ann, move).reason


@pytest.mark.parametrize("how", ["steps away", "drops"])
def test_seat_and_title_wait_through_any_number_of_deals(party, how):
    ann, bob, *others = party.game()
    bob.send(do.StepAway()) if how == "steps away" else bob.close()
    for _ in range(4):
        office = next(place.office for place in party.play_out([ann, *others]) if place.name == "Bob")
        party.next_deal(ann)
        assert (seats(ann)["Bob"].status, seats(ann)["Bob"].office) == ("playing", office)


@pytest.mark.parametrize("how", ["steps away", "drops"])
def test_a_round_that_a_bot_played_from_the_deal_is_not_rated(party, how):
    ann, bob, *others = party.game()
    bob.send(do.StepAway()) if how == "steps away" else bob.close()
    party.play_out([ann, *others])
    party.next_deal(ann)
    party.play_out([ann, *others])
    expected = {"Ann": 2, "Bob": 1, "Cleo": 2, "Dev": 2}
    assert rated_rounds(ann) == expected
    party.restart()
    assert rated_rounds(party.person("Zed")) == expected


@pytest.mark.parametrize(("away", "rated"), [("with no connection", 2), ("stepped away", 1), ("and then dropped", 1)])
def test_only_somebody_who_could_not_see_their_hand_is_rated_for_being_back_in_time(party, away, rated):
    ann, bob, *others = at_the_results(party)
    token = bob.token()
    bob.close() if away == "with no connection" else bob.send(do.StepAway())
    party.next_deal(ann)
    if away != "stepped away":
        bob.close()
        (bob,) = party.rejoin([token])
    if bob.view().action(do.Back):
        bob.send(do.Back())
    party.play_out([ann, bob, *others])
    assert rated_rounds(ann)["Bob"] == rated


def test_neither_a_new_connection_nor_a_restart_brings_them_back(party):
    people = party.game()
    people[1].send(do.StepAway())
    tokens = [each.token() for each in people]
    party.restart()
    ann, bob, *others = party.rejoin(tokens)
    assert next_step(bob.view()) is Step.COME_BACK
    assert len(party.play_out([ann, *others])) == 4


def test_with_everybody_away_nothing_is_dealt_and_no_seat_is_lost(party):
    ann = party.person("Ann")
    ann.send(Solo())
    ann.send(do.StepAway())
    party.clock.advance(3 * WAIT)
    assert (ann.view().round, ann.view().phase) == (1, "results")


# Too late.


def two_at_a_table(party, **connection):
    """Ann is then the only one there, so the table waits for her however long she takes."""
    (ann,) = party.table(1, listed=connection.pop("listed", True))
    bob = party.join("Bob", ann, **connection)
    ann.send(do.Start())
    party.play_out([ann, bob])
    return ann, bob


def test_after_twenty_minutes_somebody_who_is_still_connected_is_told_in_the_lobby(party):
    ann, bob = two_at_a_table(party)
    bob.send(do.StepAway())
    party.clock.advance(WAIT - 1)
    assert bob.seated
    party.clock.advance(2)
    assert (heard(ann, Released), heard(bob, SeatLapsed)) == ([Released("Bob")], [SeatLapsed(ann.view().table)])
    assert isinstance(bob.view(), LobbyView)
    bob.send(Join(ann.view().table))
    assert not seats(ann)["Bob"].covered


@pytest.mark.parametrize("way_back", ["key", "cookie", "token", "name"])
def test_somebody_who_returns_too_late_is_told_once_even_after_a_restart(party, way_back):
    key = {"key": "SHA256:bob", "cookie": "browser:bob"}.get(way_back)
    ann, bob = two_at_a_table(party, key=key)
    code, token = ann.view().table, bob.token()
    bob.close()
    party.clock.advance(WAIT + 1)
    ann.send(do.Ready())
    party.restart()
    for told in ([SeatLapsed(code)], []):
        bob = party.lobby.connect("robert", key=key)
        if not key:
            bob.send(Rejoin(token) if way_back == "token" and told else Rename("Bob"))
        assert (heard(bob, SeatLapsed), bob.view().you, bob.view().named) == (told, "Bob", True)
        bob.close()


def test_a_programs_late_token_is_refused_with_the_reason(party):
    ann, bob = two_at_a_table(party)
    token = bob.token()
    bob.close()
    party.clock.advance(WAIT + 1)
    refused = refusal(party.lobby.connect("guest", by_api=True), Rejoin(token))
    assert (refused.code, f"{ann.view().table} waited 20 minutes" in refused.reason) == ("unknown_token", True)


def test_a_name_alone_does_not_give_away_an_unlisted_table(party):
    ann, bob = two_at_a_table(party, listed=False, address="10.0.0.2")
    bob.close()
    party.clock.advance(WAIT + 1)
    ann.send(do.Ready())
    assert heard(party.person("Bob", address="10.0.0.9"), SeatLapsed) == []


def test_a_claimant_who_is_too_late_is_told_so(party):
    ann, bob = two_at_a_table(party)
    owner = bob.player.id
    bob.close()
    claimant = party.lobby.connect("guest")
    claimant.send(ClaimSeat("Bob"))
    ann.send(do.Approve(True))
    claimant.send(do.StepAway())
    party.clock.advance(WAIT + 1)
    assert (len(heard(claimant, SeatLapsed)), claimant.player.id == owner) == (1, False)


def test_sitting_out_warns_a_title_holder_who_has_no_screen_to_ask_on(party):
    people = at_the_results(party, people=5)
    for place, warned in ((0, True), (2, False)):
        client = party.client(people[0].view().ranking[place].name)
        client.send(do.SitOut())
        assert any("costs your title: you are President" in each.text for each in heard(client, Notice)) == warned


# Breaks.


def test_a_break_does_not_ask_a_program_to_be_ready_again(party):
    ann, bob = party.table(2)
    program = party.person("Bot", by_api=True)
    program.send(Join(ann.view().table))
    ann.send(do.Start())
    party.play_out([ann, bob, program])
    program.send(do.Ready())
    bob.send(do.Ready())
    ann.send(do.TakeBreak())
    assert [seats(ann)[name].ready for name in ("Ann", "Bob", "Bot")] == [False, False, True]


@pytest.mark.parametrize("called", ["in the round", "at the results"])
def test_a_break_holds_the_next_deal_until_everybody_is_ready(party, called):
    ann, bob, *_ = people = party.game()
    if called == "at the results":
        party.play_out(people)
        ann.send(do.Ready())
    bob.send(do.TakeBreak())
    party.play_out(people)
    assert not any(each.view().action(do.DealNow) or each.view().clock for each in people)
    for each in reversed(people):
        party.clock.advance(600)
        assert (ann.view().round, ann.view().break_by) == (1, "Bob")
        each.send(do.Ready())
    assert (ann.view().round, ann.view().break_by) == (2, None)


def test_a_break_waits_for_a_locked_phone_and_keeps_its_seat_until_the_host_ends_it(party):
    ann, bob = two_at_a_table(party)
    bob.send(do.TakeBreak())
    bob.close()
    party.clock.advance(2 * WAIT)
    ann.send(do.Ready())
    party.clock.advance(WAIT - 1)
    assert ann.view().on_a_break
    ann.send(do.Unpause())
    party.clock.advance(60)
    assert (ann.view().round, seats(ann)["Bob"].status) == (2, "playing")


@pytest.mark.parametrize(("pace", "seconds"), [("instant", 0), ("normal", WAIT)])
def test_a_break_whose_caller_has_vanished_ends_without_the_host(party, pace, seconds):
    *others, dev = at_the_results(party, pace=pace)
    dev.send(do.TakeBreak())
    dev.close()
    for each in others:
        each.send(do.Ready())
    assert party.clock.until(lambda: others[0].view().round == 2) == pytest.approx(seconds)


def test_a_break_survives_a_restart_and_only_the_host_can_end_it(party):
    people = party.game()
    people[1].send(do.TakeBreak())
    assert "already" in refusal(people[2], do.TakeBreak()).reason
    tokens = [each.token() for each in people]
    party.restart()
    ann, bob, *_ = people = party.rejoin(tokens)
    assert (ann.view().break_by, refusal(bob, do.Unpause()).code) == ("Bob", "not_allowed")
    ann.send(do.Unpause())
    party.play_out(people)
    assert ann.view().clock


def test_a_program_that_has_said_ready_is_not_asked_again(party):
    (ann,) = party.table(1, pace="instant")
    program = party.join("Bob", ann, by_api=True)
    ann.send(do.Start())
    party.play_out([ann, program])
    program.send(do.Ready())
    ann.send(do.TakeBreak())
    ann.send(do.Ready())
    assert ann.view().round == 2


# A new name.


def test_a_name_changes_between_rounds_and_keeps_its_title_and_tally(party):
    ann, bob, *_ = people = party.game()
    with pytest.raises(Refused, match="between rounds"):
        bob.send(Rename("Rob"))
    party.play_out(people)
    before = seats(ann)["Bob"]
    assert refusal(bob, Rename("cleo")).code == "name_taken"
    bob.send(Rename("Rob"))
    assert heard(ann, Renamed) == [Renamed("Bob", "Rob")]
    ann.send(ShowRecap())
    assert "Bob" not in repr((ann.view(), heard(ann, Recap)))
    tokens = [each.token() for each in people]
    party.restart()
    ann, bob, *_ = party.rejoin(tokens)
    party.next_deal(ann)
    after = seats(ann)["Rob"]
    assert (bob.view().you, after.office, after.drinks >= before.drinks > 0) == ("Rob", before.office, True)


def test_somebody_who_has_left_a_hand_behind_keeps_their_name_everywhere_until_the_next_deal(party):
    ivy = party.person("Ivy")
    ivy.send(Create())
    ann, bob, *others = party.game()
    bob.send(Leave())
    bob.send(Join(ivy.view().table))
    for _ in range(2):
        assert "which you have left" in refusal(bob, Rename("Zoe")).reason
        party.play_out([ann, *others])
    party.next_deal(ann)
    bob.send(Rename("Zoe"))
    assert bob.view().you == "Zoe"


def test_taking_somebodys_old_name_shows_none_of_their_cards(party):
    people = at_the_results(party, people=5)
    party.next_deal(people[0])
    party.play_out(people)
    trader = next(each for each in people if each.view().your_trade)
    bystander = next(each for each in people if not each.view().your_trade)
    old = trader.player.name
    trader.send(Rename("Zed"))
    bystander.send(Rename(old))
    assert (bystander.view().you, bystander.view().trades, bystander.view().hand) == (old, (), ())
