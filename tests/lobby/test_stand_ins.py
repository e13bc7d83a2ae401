"""No table waits for a host who has wandered off, and a locked phone is not a departure."""

import pytest

from server.game.refusal import Refused
from server.lobby import commands as ask
from server.lobby.rooms.host_watch import SECONDS_TO_ACT
from server.table import commands as do
from server.table.events import HostBack, PlayingOn, Recap, StandingIn
from tests.support.lobby import heard, refusal, seats

PHONE = "browser:ann"
SHORT_MATCH = ask.Configure(options={"match_rounds": 2})


def waiting(party):
    return party.table(4), do.Start()


def paused(party):
    people = party.game()
    people[0].send(do.Pause())
    return people, do.Unpause()


def on_a_break(party):
    people = party.game()
    party.play_out(people)
    people[0].send(do.TakeBreak())
    for each in people[1:]:
        each.send(do.Ready())
    return people, do.Unpause()


@pytest.mark.parametrize("situation", [waiting, paused, on_a_break])
def test_the_longest_seated_stands_in_after_two_minutes_and_everybody_is_told(party, situation):
    (ann, bob, _, dev), way_on = situation(party)
    ann.send(do.SeatOrder(("Dev", "Cleo")))
    party.clock.advance(SECONDS_TO_ACT - 1)
    assert refusal(bob, way_on).code == "not_allowed"
    party.clock.advance(1)
    assert heard(dev, StandingIn)[-1:] == [StandingIn("Bob", "Ann")]
    bob.send(way_on)
    party.until_phase(bob, "play")
    ann.send(ask.Say("sorry"))
    assert (dev.view().host, heard(dev, HostBack)) == ("Ann", [HostBack("Ann")])


def test_an_idle_stand_in_gives_way_too_and_an_idle_host_can_still_start(party):
    ann, _, cleo = party.table(3)
    party.clock.advance(2 * SECONDS_TO_ACT)
    assert cleo.view().host == "Cleo"
    assert ann.view().action(do.Start)
    ann.send(do.Start())
    assert cleo.view().host == "Ann"


def test_neither_time_alone_nor_talk_counts_as_wandering_off(party):
    (ann,) = party.table(1)
    party.clock.advance(600)
    bob = party.join("Bob", ann)
    for _ in range(3):
        party.clock.advance(SECONDS_TO_ACT - 1)
        assert bob.view().host == "Ann"
        ann.send(ask.Say("one more coming"))


def test_a_host_who_is_sat_out_for_silence_is_not_host_again_until_they_act(party):
    ann, *others = party.game(turn_clock=5)
    for _ in range(4):
        party.play_out(others)
        party.next_deal(others[0])
    assert (seats(ann)["Ann"].status, ann.view().host) == ("sitting_out", "Bob")
    ann.send(do.SitIn())
    assert ann.view().host == "Ann"


def test_a_stand_in_cannot_remove_the_absent_hand_the_table_over_or_end_their_game(party):
    people = party.game()
    party.play_out(people)
    people[0].send(do.TakeBreak())
    mal, pal = party.join("Mal", people[0]), party.join("Pal", people[0])
    for each in people:
        each.send(do.StepAway()) if each is people[1] else each.close()
    assert (mal.view().host, mal.view().action(ask.Remove).choices) == ("Mal", ("Pal",))
    for command in (ask.Remove("Ann"), ask.Remove("Bob"), do.MakeHost("Pal"), do.End(), SHORT_MATCH):
        assert "only standing in" in refusal(mal, command).reason
    mal.send(ask.Remove("Pal"))
    assert not pal.seated


def locked(party, started):
    """Ann's phone has been locked for 40 seconds, and she is the table's only person."""
    ann = party.person("Ann", key=PHONE)
    ann.send(ask.Create())
    if started:
        ann.send(do.Start())
    view = ann.view()
    ann.close()
    party.clock.advance(40)
    return view


@pytest.mark.parametrize("started", [False, True])
@pytest.mark.parametrize("way", ["link", "party"])
def test_a_latecomer_is_seated_while_the_hosts_phone_is_locked_and_no_card_is_played_away(party, started, way):
    before, bob = locked(party, started), party.person("Bob")
    bob.send(ask.Join(before.table) if way == "link" else ask.JoinParty())
    assert (list(party.lobby.rooms), bob.seated) == ([before.table], True)
    party.clock.advance(600)
    ann = party.lobby.connect("", key=PHONE)
    assert (ann.view().hand, ann.view().host, ann.view().paused) == (before.hand, "Ann", False)
    party.play_out([ann]) if started else ann.send(do.Start())
    party.play_out([ann, bob])
    party.next_deal(ann)
    assert bob.view().hand


def test_after_two_minutes_a_latecomer_may_play_on_without_them(party):
    before, bob = locked(party, started=True), party.person("Bob")
    bob.send(ask.Join(before.table))
    assert refusal(bob, do.Unpause()).code == "not_allowed"
    party.clock.advance(SECONDS_TO_ACT)
    assert refusal(bob, do.End()).code == "not_allowed"
    bob.send(do.Unpause())
    party.until_phase(bob, "results")


def test_a_full_table_is_found_out_before_a_seat_elsewhere_is(party):
    ann, *_ = party.table(4, seats=4)
    (zoe := party.person("Zoe")).send(ask.Create())
    assert refusal(zoe, ask.Join(ann.view().table)).code == "table_full"


@pytest.mark.parametrize("played", [1, 3], ids=["cut short", "played out"])
def test_the_finale_names_the_matchs_winner_and_is_kept_until_the_next_game(party, played):
    ann, bob = people = party.game(people=2, rules="tycoon")
    for number in range(played):
        party.next_deal(ann) if number else None
        party.play_out(people)
    best, tokens = max(seat.points for seat in ann.view().seats), [ann.token(), bob.token()]
    ann.send(do.End())
    (finale,) = heard(bob, Recap)
    assert finale.winner.points == best
    party.restart()
    ann, bob = party.rejoin(tokens)
    bob.send(ask.ShowRecap())
    assert heard(bob, Recap) == [finale, finale]
    ann.send(do.Start())
    with pytest.raises(Refused, match="No round has finished"):
        bob.send(ask.ShowRecap())


def test_a_last_round_can_be_taken_back_by_the_host(party):
    ann, bob = people = party.game(people=2)
    assert refusal(ann, do.PlayOn()).reason == "Nobody has called a last round"
    ann.send(do.End())
    assert refusal(bob, do.PlayOn()).code == "not_allowed"
    ann.send(do.PlayOn())
    assert heard(bob, PlayingOn) == [PlayingOn("Ann")]
    party.play_out(people)
    party.next_deal(ann)
    assert ann.view().round == 2
