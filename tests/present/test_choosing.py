"""Choosing cards, and the guards against a move by accident. Zoe is second to play."""

import pytest

from server.game.cards import faces
from server.lobby.commands import Solo
from server.table.commands import Pause, Unpause
from tests.support.front_end import PHONE, hand, her_turn
from tests.support.lobby import play, seats

FREE_LEAD = {"rules": "tycoon", "options": {"first_lead": "left-of-dealer"}}
JOKERS = ("5c 5d 6c", "9d Xx Kd", "7c 3s 6h", "Jc Qc 6d")


def test_the_usual_play_is_one_key(party):
    zoe, _ = her_turn(party, "3d 9d Kd")
    assert zoe.detail == "Enter plays 9♦"
    zoe.press("enter")
    assert "You play 9♦" in zoe.log


def test_a_rank_key_chooses_and_up_changes_how_many(party):
    zoe, _ = her_turn(party, "9d Td Th")
    assert "YOUR TURN" in zoe.headline
    for keys, detail in (
        ("10", "Enter plays 10♦"),
        (["up"], "Enter plays 10♦ 10♥"),
        (["left"], "Enter plays 9♦"),
        ("a", "You have no Aces"),
    ):
        zoe.press(*keys)
        assert zoe.detail == detail


def test_a_rank_twice_and_enter_still_plays_a_pair(party):
    zoe, _ = her_turn(party, "3d Qd Qh")
    assert zoe.detail == "Enter plays Q♦"
    zoe.press("q", "q", "enter")
    assert "You play Q♦ Q♥" in zoe.log


def test_a_refused_play_says_why_and_changes_nothing(party):
    zoe, _ = her_turn(party, "9d 9h Kd", "8c 8d")
    assert "YOUR TURN" in zoe.headline
    zoe.press("k", "enter")
    assert "A single can't go on a pair" in zoe.detail
    assert hand(zoe) == "9d 9h Kd"


def test_a_choice_made_ahead_of_your_turn_is_kept_if_it_still_goes(party):
    zoe, (ann, *_) = party.seated("8c 5c", "9d Ad", "7c 9c", "Jc Qd", rules="regional")
    zoe.press("a")
    play(ann, "8c")
    assert zoe.detail == "Enter plays A♦"


def test_with_no_legal_play_you_pass_by_yourself(party):
    zoe, (ann, *_) = party.seated("Ac 5c", "3d 9d", "7c 9c", "Jc Qc", rules="regional")
    play(ann, "Ac")
    assert zoe.headline == "You can't beat one Ace"
    party.clock.step()
    assert "You pass" in zoe.log


def test_x_chooses_a_joker_and_only_the_three_of_spades_answers_it(party):
    zoe, (ann, cleo, _) = party.seated(*JOKERS, **FREE_LEAD)
    play(ann, "5c")
    assert zoe.detail == "Enter plays 9♦"
    zoe.press("x")
    assert zoe.detail == "Enter plays Joker"
    zoe.wait()
    zoe.press("enter")
    assert "You play Joker" in zoe.log
    assert [faces(each) for each in cleo.view().legal] == ["3♠"]


def test_a_wild_joker_is_offered_when_it_is_the_only_way(party):
    zoe, (ann, *_) = party.seated(*JOKERS, **FREE_LEAD)
    play(ann, "5c 5d")
    assert zoe.detail == "Enter plays 9♦ Joker"
    zoe.press("k")
    assert zoe.detail == "Enter plays K♦ Joker"


def test_h_chooses_a_play_and_says_why(party):
    zoe, (ann, *_) = party.seated("8c 5c 5d 3s", "9d 9h Jd 3d", "7c 9c 6c 3c", "Jc Qc 6d 3h", rules="regional")
    play(ann, "8c")
    assert zoe.detail == "Enter plays 9♦"
    zoe.press("h")
    advised = zoe.tableau.hand.chosen
    assert zoe.detail.startswith(f"Play {faces(advised)}: ")
    assert len(advised) == sum(card.rank == advised[0].rank for card in zoe.client.view().hand), "A set was split"
    zoe.wait()
    zoe.press("enter")
    assert "You play" in zoe.log
    assert ann.view().pile.top == advised


@pytest.mark.parametrize("key", ["h", "2"])
def test_the_key_for_holding_or_a_reach_for_the_two_stops_the_countdown(party, key):
    zoe, (ann, *_) = party.seated("3c Ac", "2d 3d", "7c 9c", "Jc Qc", options={"first_lead": "left-of-dealer"})
    play(ann, "Ac")
    assert "h holds" in zoe.detail
    zoe.press(key)
    assert zoe.scene.countdown == (30, 30)
    party.clock.advance(10)
    assert ann.view().turn == ("Zoe",)


# With a mouse.


@pytest.mark.parametrize(
    ("clicks", "chosen"),
    [("Kd", "K♦"), ("7c", "7♣ 7♦ 7♥"), ("Kd 7c", "7♣ 7♦ 7♥"), ("7c Xx", "Joker")],
)
def test_a_click_chooses_a_rank(party, clicks, chosen):
    ann, *_ = party.game("7c 7d 7h Kd Xx", "3c 4c 5c 6c 8c", "3d 4d 5d 6d 8d", "3h 4h 5h 6h 8h", **FREE_LEAD)
    terminal = party.front_end(ann)
    for card in clicks.split():
        terminal.tap_card(card)
    assert terminal.chosen == chosen


# Guards.


def test_enter_is_ignored_just_after_the_screen_changed_the_selection(party):
    zoe, (ann, *_) = party.seated("Qc 5c", "9d Ad", "7c 9c", "Jc Qd", rules="regional")
    zoe.press("9")
    zoe.wait(5)
    play(ann, "Qc")
    assert zoe.detail == "Enter plays A♦"
    zoe.wait(0.29)
    zoe.press("enter")
    assert (hand(zoe), zoe.detail) == ("9d Ad", "The table changed just then. Try again")
    zoe.wait(0.02)
    zoe.press("enter")
    assert hand(zoe) == "9d"


def test_so_is_a_tap_on_play(party):
    zoe, (ann, *_) = party.seated("Qc 5c", "9d Ad", "7c 9c", "Jc Qd", rules="regional", device=PHONE)
    zoe.wait(5)
    play(ann, "Qc")
    zoe.tap("play")
    assert hand(zoe) == "9d Ad"
    zoe.wait()
    zoe.tap("play")
    assert hand(zoe) == "9d"


def test_the_enter_after_a_rank_that_is_not_held_plays_nothing(party):
    zoe, _ = her_turn(party, "3d 9d Kd")
    zoe.press("q", "enter")
    assert hand(zoe) == "3d 9d Kd"


@pytest.mark.parametrize("before", ["talk", "a page"])
def test_a_second_enter_plays_nothing_and_a_third_does(party, before):
    zoe, ann = her_turn(party, "3d 9d Kd")
    if before == "talk":
        zoe.say("hi")
        assert "Zoe: hi" in zoe.log
    else:
        zoe.press("?")
        zoe.close()
    assert zoe.detail == "Enter plays 9♦"
    zoe.wait(1)
    zoe.press("enter")
    assert "Not a slip" in zoe.detail
    assert ann.view().turn == ("Zoe",)
    zoe.wait(1)
    zoe.press("enter")
    assert "You play 9♦" in zoe.log


def test_the_enter_for_a_pass_that_has_gone_by_plays_nothing(party):
    zoe, (ann, *_) = party.seated("3c 5c 5d", "3d 9d Kd", "7c 9c 6c", "Jc Qc 6d", rules="standard")
    play(ann, "3c")
    assert zoe.detail == "Enter plays 9♦"
    zoe.press("p")
    assert zoe.detail == "Press Enter to pass"
    ann.send(Pause())
    assert "Paused" in zoe.headline
    ann.send(Unpause())
    assert zoe.detail == "Enter plays 9♦"
    zoe.wait(1)
    zoe.press("enter")
    assert "Not a slip" in zoe.detail


def test_a_letter_says_what_enter_will_do_and_esc_calls_it_off(party):
    zoe, _ = her_turn(party, "3d 9d Kd")
    zoe.press("m")
    assert zoe.detail == "Press Enter to open the menu"
    zoe.press("escape")
    assert (zoe.detail, zoe.dialog) == ("Enter plays 9♦", None)
    zoe.press("m", "enter")
    assert "Invite friends" in [entry.label for entry in zoe.entries]


def test_after_the_turn_clock_any_key_takes_over_and_plays_nothing(party):
    zoe, _ = her_turn(party, "9d Kd Ah")
    zoe.wait(31)
    assert zoe.headline == "A bot is playing for you"
    before = hand(zoe)
    zoe.press("enter")
    assert "You are back" in zoe.log
    assert hand(zoe) == before


def test_closing_the_rules_takes_the_seat_back_from_a_bot(party):
    zoe, (ann, *_) = party.seated("3c 5d 9h", "4c 6d Th", "7c 8d Jh", "Qc Kd Ah", device=PHONE)
    play(ann, "3c")
    assert "Your turn" in zoe.headline
    zoe.tap("help")
    assert zoe.dialog.parts[0][0] == "In short"
    party.clock.until(lambda: seats(ann)["Zoe"].covered)
    assert "A bot is playing for you" in zoe.scene.alert
    zoe.close()
    assert "A bot is playing for you" not in zoe.scene.alert + zoe.headline
    assert not seats(ann)["Zoe"].covered


# A bad finish.


def test_a_play_that_leaves_only_twos_and_fours_needs_a_second_enter(party):
    zoe, _ = her_turn(party, "9d 2d 4d")
    assert zoe.detail == "Enter plays 4♦"
    zoe.press("9")
    assert (zoe.detail, zoe.tableau.prompt.warning) == ("Ending on a 2 is last! Play the 4 now", True)
    zoe.press("enter")
    assert "Enter again" in zoe.detail
    assert hand(zoe) == "4d 9d 2d"
    zoe.press("enter")
    assert "You play 9♦" in zoe.log


def test_on_a_phone_it_needs_a_second_tap(party):
    zoe, _ = her_turn(party, "9d 9h 2d", device=PHONE)
    zoe.choose("9d 9h")
    zoe.tap("play")
    assert (zoe.detail, hand(zoe)) == ("You'd finish last. Tap Play again to do it", "9d 9h 2d")
    zoe.tap("play")
    assert hand(zoe) == "2d"


@pytest.mark.parametrize(
    ("rules", "cards", "chosen", "key", "warning"),
    [
        ("regional", "Jc Jd 2c", "2♣", "j", "Ending on a 2 is last! Play the 2 now"),
        ("french", "Ac 2c 2d", "2♣ 2♦", "a", "Ending on a 2 is last! Play the 2s now"),
    ],
)
def test_the_chosen_lead_keeps_a_way_out_and_a_bad_finish_is_explained(party, rules, cards, chosen, key, warning):
    party.rng.stack(cards, "2h 5c 5d", "7c 9c 6c", "Js Qc 6d")
    zoe = party.arrive("Zoe", Solo(rules))
    me = zoe.client
    assert zoe.detail == f"Enter plays {chosen}"
    zoe.press(key)
    assert zoe.detail == warning
    play(me, cards.partition(" 2")[0])
    party.clock.until(lambda: me.view().your_turn)
    play(me, hand(zoe))
    assert "Ending on a 2 puts you at the bottom" in zoe.detail
