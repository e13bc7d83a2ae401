"""A pass's timing proves nothing about the hand."""

import pytest
from pytest import approx

from server.game.events import Passed
from server.present.table.steps import is_called, next_step
from server.table.commands import Hold, Pass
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
