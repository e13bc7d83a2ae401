"""On a page, a tap lifts a card with whatever it needs to go, or lowers it. Zoe is second to play."""

import pytest

from server.game.cards import faces, parse_cards
from server.game.refusal import Refused
from server.lobby.commands import Tutorial
from server.table.commands import Give, Pause
from tests.support.front_end import PHONE, hand, her_turn
from tests.support.lobby import play

# A set must be answered by one of its size, and no card is special.
PLAIN = {"larger_sets": False, "four_in_a_row": "off", "transparent_fours": False, "jokers": True, "decks": 2}
SQUARES = PLAIN | {"four_in_a_row": "any-time"}


def tapped(zoe, taps):
    """A card with a minus before it is lowered."""
    for tap in taps.split():
        zoe.lift(tap.removeprefix("-"), up=not tap.startswith("-"))
    return " ".join(map(str, zoe.tableau.hand.chosen))


@pytest.mark.parametrize(
    ("to_beat", "cards", "taps", "chosen"),
    [
        pytest.param("8c", "9d Kd Kh", "Kh", "Kh", id="another rank takes the place of the suggestion"),
        pytest.param("8c", "9d 9h 9s", "9s", "9s", id="a suit is swapped"),
        pytest.param("8c", "9d 9h 9s", "9d 9d", "9d", id="a card that is up stays up"),
        pytest.param("8c", "9d 9h 9s", "-9d", "", id="a card is lowered"),
        pytest.param("8c", "9d 9h 9s", "-9s", "9d", id="a card that is down stays down"),
        pytest.param("8c", "9d 9h 9s", "Ks -Ks", "9d", id="a card that is not held is never up"),
        pytest.param("8c 8d", "9d 9h Kc Kd Ks", "Ks", "Kc Ks", id="a pair is completed"),
        pytest.param("8c 8d", "9d 9h Kc Kd Ks", "Ks -Kc", "Kc Ks", id="the card that came along is tapped too"),
        pytest.param("8c 8d", "9d 9h Kc Kd Ks", "Ks -Kc -Kc", "Ks", id="and then again"),
        pytest.param("8c 8d", "9d 9h Kc Kd Ks", "Ks Kc -Kc", "Ks", id="or before it was seen to be up"),
        pytest.param("8c 8d", "9d 9h Kc Kd Ks", "Ks Kd", "Kd Ks", id="one of a pair is swapped"),
        pytest.param("8c 8d", "9d 9h Kc Kd Ks", "-9d", "9h", id="half a pair may be left up"),
        pytest.param("8c 8d", "9d 9h Kc Kd Xx", "Kd", "Kc Kd", id="a joker is spared"),
        pytest.param("8c 8d", "9d 9h Kd Xx", "Kd", "Kd Xx", id="a joker completes a pair"),
        pytest.param("8c 8d", "9d 9h Kc Kd Xx", "Kd Xx", "Kd Xx", id="a joker stands in for one of a chosen pair"),
        pytest.param("8c 8d", "9d 9h Kc Kd Xx", "Kd Xx Kc", "Kc Kd", id="and makes way again"),
        pytest.param("8c 8d", "9d 9h Xx", "Xx", "9d Xx", id="a lone joker finds a partner"),
        pytest.param("8c 8d", "9d 9h Xx", "-9d -9h Xx", "9d Xx", id="even with nothing up"),
        pytest.param("8c 8d", "9d 9h Xx Xx", "Xx Xx", "Xx Xx", id="two jokers are a pair"),
        pytest.param("8c", "9d Kd Xx", "Kd Xx", "Xx", id="a joker goes alone on a single"),
        pytest.param("8c", "9d Kd Xx", "Xx Kd", "Kd", id="and is put back for another card"),
        pytest.param("8c 8d", "9d 9h Kd Kd", "Kd", "Kd Kd", id="twins from two decks are a pair"),
        pytest.param("8c 8d", "9d 9h Kd Kd", "Kd -Kd", "Kd", id="only one twin is lowered"),
        pytest.param("8c 8d", "9d 9h Kd Kd", "Kd -Kd Kd Kd", "Kd Kd", id="no more twins are up than are held"),
    ],
)
def test_what_is_up_after_these_taps(party, to_beat, cards, taps, chosen):
    zoe, _ = her_turn(party, cards, to_beat, device=PHONE, options=PLAIN)
    assert tapped(zoe, taps) == chosen
    assert zoe.client.view().hand == tuple(sorted(parse_cards(cards))), "A tap played a card"


@pytest.mark.parametrize(
    ("cards", "taps", "chosen"),
    [
        pytest.param("8d 8h 8s Kd", "Kd 8d", "8d", id="one card matches"),
        pytest.param("8d 8h 8s Kd", "Kd 8d 8s", "8d 8h 8s", id="a second brings the third"),
        pytest.param("8d 8h Kd Xx", "Kd 8d 8h", "8h", id="a joker is not spent on it unasked"),
        pytest.param("8d 8h Kd Xx", "Kd 8d Xx", "8d 8h Xx", id="unless it is tapped"),
    ],
)
def test_reaching_a_square_in_turn(party, cards, taps, chosen):
    zoe, _ = her_turn(party, cards, device=PHONE, options=SQUARES)
    assert tapped(zoe, taps) == chosen


@pytest.mark.parametrize(("cards", "left"), [("9s", "9d 9h Kd"), ("9s 9d", "9h Kd"), ("9h 9s", "9d Kd")])
def test_any_suits_of_a_rank_can_be_chosen_and_are_the_ones_played(party, cards, left):
    zoe, _ = her_turn(party, "9d 9h 9s Kd", device=PHONE)
    zoe.choose(cards)
    assert zoe.tableau.prompt.action.tone
    zoe.tap(zoe.tableau.prompt.action.control)
    assert hand(zoe) == left


@pytest.mark.parametrize(
    ("taps", "chosen", "goes"),
    [("-3c -3d -3h 3h", "3c 3h", True), ("-3c", "3d 3h", False), ("-3c -3d 3c", "3c 3h", True)],
)
def test_the_opening_three_brings_the_three_of_clubs(party, taps, chosen, goes):
    zoe, _ = party.seated("5c 5d 5h 5s", "3c 3d 3h Kd", "7c 9c 6c 6h", "Jc Qc 6d 7d", device=PHONE)
    assert (tapped(zoe, taps), bool(zoe.tableau.prompt.action.tone)) == (chosen, goes)
    assert tapped(zoe, "Kd") == chosen
    assert zoe.detail == "The first play must have the 3♣ in it"


@pytest.mark.parametrize(
    ("to_beat", "dim", "tried"), [("8c", "3d", "3d"), ("8c 8d", "3d", "3d 3h"), ("8c 8d", "Kd", "Kd")]
)
def test_a_dim_card_stays_down_and_gives_the_engines_reason(party, to_beat, dim, tried):
    zoe, _ = her_turn(party, "3d 3h 9d 9h Kd", to_beat, device=PHONE, options=PLAIN)
    with pytest.raises(Refused) as refused:
        play(zoe.client, tried)
    before = zoe.chosen
    assert parse_cards(dim)[0].rank not in zoe.tableau.hand.playable
    zoe.lift(dim)
    assert (zoe.chosen, zoe.scene.message.text) == (before, refused.value.reason)


def test_half_a_pair_gets_the_engines_reason_before_and_after_it_is_tried(party):
    zoe, _ = her_turn(party, "3d 9d 9h Kd", "8c 8d", device=PHONE)
    with pytest.raises(Refused) as refused:
        play(zoe.client, "9h")
    zoe.lift("9d", up=False)
    assert (zoe.detail, zoe.tableau.prompt.action.tone) == (refused.value.reason, None)
    zoe.tap("play")
    assert (zoe.scene.message.text, hand(zoe)) == (refused.value.reason, "3d 9d 9h Kd")


def test_with_nothing_up_the_play_button_never_passes(party):
    zoe, ann = her_turn(party, "3d 9d Kd", device=PHONE, options={"must_play": "never"})
    zoe.choose("")
    zoe.tap("play")
    assert (ann.view().turn, zoe.scene.message.tone) == (("Zoe",), "alarm")
    zoe.press("enter")
    assert "You pass" in zoe.log


def test_a_set_chosen_ahead_of_the_turn_keeps_its_suits(party):
    hands = ("8c 5c 5d 5h", "9d 9h 9s Kd", "7c 9c 6c 6h", "Jc Qc 6d 7d")
    zoe, (ann, *_) = party.seated(*hands, rules="regional", device=PHONE)
    assert tapped(zoe, "Kd 9s 9d") == "9d 9s"
    play(ann, "8c")
    assert (zoe.chosen, zoe.tableau.prompt.action.tone) == ("9♦ 9♠", "loud")


def test_a_lesson_points_at_its_card_and_no_other_is_up(party):
    zoe = party.arrive("Zoe", Tutorial("classic"), device=PHONE)
    zoe.wait()
    zoe.tap("play")
    party.clock.until(lambda: zoe.client.view().lesson.topic == "beat")
    assert (zoe.chosen, faces(zoe.tableau.hand.pointed_at)) == ("", "10♥")
    zoe.lift("Th")
    assert (zoe.chosen, zoe.tableau.hand.pointed_at, zoe.tableau.prompt.action.tone) == ("10♥", (), "loud")


def test_a_tap_stops_the_countdown_to_a_pass(party):
    hands = ("3c Ac", "2d 3d", "7c 9c", "Jc Qc")
    zoe, (ann, *_) = party.seated(*hands, options={"first_lead": "left-of-dealer"}, device=PHONE)
    play(ann, "Ac")
    zoe.lift("2d")
    party.clock.advance(10)
    assert ann.view().turn == ("Zoe",)


def test_no_card_moves_while_the_game_is_paused_and_the_tap_is_told_why(party):
    zoe, ann = her_turn(party, "3d 9d Kd", device=PHONE)
    ann.send(Pause())
    assert "Kd" not in tapped(zoe, "Kd")
    assert "Paused" in zoe.scene.message.text


def test_a_tap_takes_the_seat_back_from_a_bot_and_lifts_nothing(party):
    zoe, _ = her_turn(party, "3d 9d Kd Ah", device=PHONE)
    zoe.wait(31)
    assert tapped(zoe, "3d") == ""
    assert "You are back" in zoe.log


# Out of turn, after Zoe's 5 and Cleo's 8.


def after_an_eight(party, eights, hints):
    hands = ("3c Jd Jh Js Qd", f"5c {eights} Kd", "8c 9c 6c 6h 6s", "Jc Qc 6d 7d 7h")
    zoe, (ann, cleo, _) = party.seated(*hands, rules="regional", options=SQUARES, hints=hints, device=PHONE)
    for client, card in ((ann, "3c"), (zoe.client, "5c"), (cleo, "8c")):
        play(client, card)
    zoe.wait()
    return zoe


def test_with_hints_one_tap_lifts_the_whole_square(party):
    zoe = after_an_eight(party, "8d 8h 8s", hints=True)
    assert tapped(zoe, "8h") == "8d 8h 8s"


def test_without_hints_a_tap_shows_the_same_whether_or_not_there_is_a_square(party):
    def shown(zoe):
        zoe.lift("8d")
        tableau = zoe.tableau
        return zoe.chosen, tableau.prompt, tableau.buttons, tableau.hand.playable, zoe.scene.message

    holder = after_an_eight(party, "8d 8h 8s", hints=False)
    assert faces(holder.client.view().square) == "8♦ 8♥ 8♠"
    assert shown(holder) == shown(after_an_eight(type(party)(), "8d 8h 9s", hints=False))
    assert holder.chosen == "8♦"


def test_without_hints_a_square_that_is_spotted_can_be_lifted_and_played(party):
    zoe = after_an_eight(party, "8d 8h 8s", hints=False)
    assert tapped(zoe, "8s 8d 8h") == "8d 8h 8s"
    assert zoe.tableau.prompt.action.tone is None
    zoe.tap("play")
    assert hand(zoe) == "Kd"


# In an exchange.


@pytest.fixture
def giver(party):
    """A President, who has two cards to give."""
    winner = party.client(party.play_out(party.game(rules="standard"))[0].name)
    party.next_deal(winner)
    party.clock.until(lambda: winner.view().action(Give))
    return party.front_end(winner, PHONE)


def test_a_gift_is_toggled_and_its_oldest_card_makes_way(giver):
    suggested, second, third = map(str, giver.client.view().hand[:3])
    assert tapped(giver, third) == f"{suggested} {third}"
    assert tapped(giver, second) == f"{third} {second}"
    assert tapped(giver, f"-{third}") == second
    assert tapped(giver, f"-{second}") == ""


def test_any_two_cards_can_be_given(giver):
    gift = giver.client.view().hand[1::6][:2]
    giver.choose(" ".join(map(str, gift)))
    giver.wait()
    giver.tap("confirm")
    assert giver.client.view().your_trade.down == gift


@pytest.mark.parametrize("count", [0, 1])
def test_too_few_cards_are_never_given(giver, count):
    before = hand(giver)
    giver.choose(" ".join(before.split()[5 : 5 + count]))
    giver.wait()
    giver.tap("confirm")
    assert hand(giver) == before


def test_a_tap_on_a_card_while_asking_leaves_the_rank_picker_and_says_why(party):
    ann, *_ = people = party.game("8c", "9c", "Tc", "Jc", rules="regional")
    party.play_out(people)
    party.next_deal(ann)
    asker = party.front_end(ann, PHONE)
    picker = asker.tableau.centre
    assert tapped(asker, str(ann.view().hand[0])) == ""
    assert (asker.tableau.centre, picker.wanted.spoken, asker.scene.message.tone) == (picker, "2", "alarm")
