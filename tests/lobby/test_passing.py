"""A pass's timing proves nothing about the hand."""

import pytest
from pytest import approx

from server.game.events import Passed
from server.present.table.steps import is_called, next_step
from server.table.commands import Hold, Pass, PassAhead
from server.table.events import TimedOut
from server.table.settings import PACES
from tests.support.lobby import Party, heard, play, refusal

NOTHING, ONLY_A_TWO = "5c 6d", "5c 2d"


def bobs_turn(hand, **create):
    party = Party()
    ann, bob, *_ = party.game("Ac 3d", hand, "7c 8c", "9c Tc", **create)
    play(ann, "Ac")
    ann.take_events()
    return party, ann, bob


def classic(hand, **create):
    return bobs_turn(hand, options={"first_lead": "left-of-dealer"}, **create)


@pytest.mark.parametrize("pace", ["relaxed", "normal", "fast"])
@pytest.mark.parametrize("bob_does", ["nothing", "pass", "hold", "drop"])
def test_the_others_see_and_hear_the_same_at_the_same_times_whether_or_not_he_has_a_two(pace, bob_does):
    def witnessed(hand):
        party, ann, bob = classic(hand, pace=pace)
        timeline = [is_called(bob.view(), next_step(bob.view()))]
        party.clock.advance(1)
        {"pass": lambda: bob.send(Pass()), "hold": lambda: bob.send(Hold()), "drop": bob.close}.get(bob_does, int)()
        while "Bob" in ann.view().turn and not ann.view().seat("Bob").covered:
            timeline.append((party.clock.now(), ann.view(), ann.take_events()))
            party.clock.step()
        return [*timeline, (party.clock.now(), ann.view(), ann.take_events())]

    assert witnessed(NOTHING) == witnessed(ONLY_A_TWO)


def test_the_countdown_is_long_enough_to_play_the_two():
    party, ann, bob = classic(ONLY_A_TWO)
    assert bob.view().action(Hold).deadline == approx(party.clock.now() + 4)
    party.clock.advance(3.9)
    play(bob, "2d")
    assert not heard(ann, Passed)


@pytest.mark.parametrize("rules", ["classic", "standard", "regional"])
def test_holding_leaves_the_usual_turn_clock_and_outlasts_a_restart(rules):
    party, ann, bob = bobs_turn(NOTHING, rules=rules, options={"first_lead": "left-of-dealer"})
    bob.send(Hold())
    assert (heard(ann), bob.view().action(Hold)) == ([], None)
    tokens = [ann.token(), bob.token()]
    party.restart()
    ann, bob = party.rejoin(tokens)
    assert party.clock.until(lambda: heard(ann, Passed | TimedOut)) == approx(30)


@pytest.mark.parametrize(("hand", "pace"), [("Ad 2d", "normal"), (ONLY_A_TWO, "instant"), (NOTHING, "instant")])
def test_nobody_else_is_passed_for(hand, pace):
    party, ann, bob = classic(hand, pace=pace)
    assert refusal(bob, Hold()).reason == refusal(ann, Hold()).reason == "Nobody is about to pass for you"
    party.clock.advance(2 * PACES["normal"].countdown)
    assert bob.view().your_turn


# Passing ahead.


def passing_ahead(bobs_hand, rules="standard", **create):
    """Ann leads a 5 with more to follow, and Bob has asked beforehand to be passed for, unless he has nothing."""
    party = Party()
    hands = ("5c 9c Kc", bobs_hand, "6h Th 3h", "7s 3s 4s")
    people = party.game(*hands, rules=rules, options={"first_lead": "left-of-dealer"}, **create)
    play(people[0], "5c")
    return party, *people


@pytest.mark.parametrize("pace", ["relaxed", "normal", "fast"])
def test_the_others_cannot_tell_passing_ahead_from_having_nothing(pace):
    def witnessed(hand, command):
        party, ann, bob, *_ = passing_ahead(hand, pace=pace)
        ann.take_events()
        bob.send(command)
        timeline = [(ann.view(), ann.take_events())]
        party.clock.until(lambda: "Bob" not in ann.view().turn)
        return [*timeline, (party.clock.now(), ann.view(), ann.take_events())]

    assert witnessed("Ad Ah As", PassAhead()) == witnessed("3d 4d 4h", PassAhead(False))


@pytest.mark.parametrize("pace", ["normal", "instant"])
def test_it_lasts_through_a_restart_and_until_the_pile_clears(pace):
    party, *people = passing_ahead("Ad Ah As", pace=pace)
    people[1].send(PassAhead())
    tokens = [client.token() for client in people]
    party.restart()
    ann, bob, cleo, dev = party.rejoin(tokens)
    for anns in ("9c", None):
        party.clock.until(lambda: cleo.view().your_turn)
        cleo.send(Pass())
        dev.send(Pass())
        if anns is None:
            break
        assert not bob.view().passing_ahead
        play(ann, anns)
        party.clock.advance(10)
        assert bob.view().your_turn
        bob.send(PassAhead())
    assert [move.cards for move in ann.view().moves if move.player == "Bob"] == [(), ()]


def test_it_covers_every_turn_of_one_pile():
    party, ann, bob, cleo, dev = passing_ahead("Ad Ah As")
    bob.send(PassAhead())
    party.clock.until(lambda: cleo.view().your_turn)
    play(cleo, "6h"), play(dev, "7s"), play(ann, "9c")
    party.clock.until(lambda: cleo.view().your_turn)
    assert (ann.view().seat("Bob").covered, bob.view().passing_ahead) == (False, True)


@pytest.mark.parametrize("change_of_mind", [Hold(), PassAhead(False)])
def test_he_can_take_it_back_before_the_pass_comes(change_of_mind):
    party, _, bob, *_ = passing_ahead("Ad Ah As")
    bob.send(PassAhead())
    bob.send(change_of_mind)
    party.clock.advance(20)
    assert (bob.view().your_turn, bob.view().passing_ahead) == (True, False)


@pytest.mark.parametrize("rules", ["classic", "regional"])
def test_it_never_passes_for_somebody_who_must_play(rules):
    party, _, bob, *_ = passing_ahead("Ad Ah As", rules)
    bob.send(PassAhead())
    party.clock.advance(20)
    assert is_called(bob.view(), next_step(bob.view()))
    play(bob, "Ad")
    assert not bob.view().passing_ahead
