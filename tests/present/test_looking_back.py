"""The pile as it is shown, and a finished round's review and replay."""

import pytest

from server.game.cards import JOKER, faces
from server.lobby.commands import Leave, Solo
from server.lobby.history.decisions import decisions
from server.lobby.history.reports import THE_EXCHANGE, Review, TurningPoint
from server.table.commands import Start
from tests.support.lobby import play
from tests.support.situations import give_a_review


@pytest.mark.parametrize(
    ("plays", "to_beat", "caption"),
    [
        (["7c", "7d"], "7♦", "Beat: one 7"),
        (["7c", "7d", "7h"], "7♥", "Beat: one 7"),
        (["7c", "8c 8d"], "8♣ 8♦", "Beat: two 8s"),
    ],
)
def test_only_the_last_of_some_matched_singles_is_to_be_beaten(party, plays, to_beat, caption):
    hands = ("7c Kc Kd", "7d 8c 8d", "7h 9c 9d", "5c 5d Jc")
    people = party.game(*hands, options={"first_lead": "left-of-dealer", "equal_rank": "allowed"})
    for person, cards in zip(people, plays, strict=False):
        play(person, cards)
    trick = party.front_end(people[3]).tableau.centre
    assert len(trick.cards) == len(" ".join(plays).split())
    assert faces([card for card, stands_out in zip(trick.cards, trick.to_beat, strict=True) if stands_out]) == to_beat
    assert trick.captions[0].text == caption


def test_a_turning_point_opens_with_your_own_hand_first_and_the_whole_round_in_the_order_of_play(party):
    zoe, people = party.gathered("Zoe", seats=8)
    people += [party.join(name, people[0]) for name in ("Eve", "Finn", "Gus", "Hal")]
    people[0].send(Start())
    party.play_out(people)
    points = give_a_review(party, zoe.client)
    zoe.press("v", "enter")
    for point in points:
        zoe.pick(point.sentence)
        still = zoe.dialog.still
        (name, _, cards), *others = still.seats
        assert (name, still.mover, still.marked) == ("Zoe", "Zoe", point.better)
        assert set(point.better) <= set(cards)
        assert [name for name, *_ in others] == ["Cleo", "Dev", "Eve", "Finn", "Gus", "Hal", "Ann"]
        zoe.close()
    zoe.pick("Replay the whole round")
    assert zoe.dialog.still.seats[0][0] == "Ann"


def test_a_point_in_the_exchange_opens_on_your_hand_with_its_advice(party):
    zoe, people = party.gathered("Zoe", seats=4)
    people[0].send(Start())
    party.play_out(people)
    held = next(decisions(zoe.client.record(None), "Zoe")).view.hand[0]
    point = TurningPoint(THE_EXCHANGE, (), (held, JOKER), 0.5, "The exchange: you gave back the 2.")
    party.lobby.reviews._done[1, zoe.client.player.id] = Review(1, (point,), "")
    zoe.press("v", "enter")
    zoe.pick(point.sentence)
    still = zoe.dialog.still
    assert (still.title, still.story) == ("After the exchange: better cards in gold", point.sentence)
    assert (still.seats[0][0], still.mover, still.marked) == ("Zoe", "Zoe", (held,))


def test_solo_keeps_a_record_and_suggests_the_next_level_after_three_wins(party):
    zoe = party.arrive("Zoe")
    me = zoe.client
    for said in ("Won 1 of 1 v easy. Solo rating 9", "Won 2 of 2 v easy", "Won 3 of 3. Try normal bots next!"):
        party.rng.stack("3c", "5d", "7c", "Jc")
        me.send(Solo("classic", "easy"))
        assert "round 1" in zoe.tableau.heading.details
        play(me, "3c")
        party.until_phase(me, "results")
        assert said in zoe.detail
        me.send(Leave())
        assert zoe.dialog.heading == "That's the game!"
        zoe.close()
    zoe.pick("s", "1")
    assert zoe.dialog.text.startswith(f"You are rated {me.solo_records()[0].rating}.")
    assert "easy: won 3 of 3" in [entry.label for entry in zoe.entries]
    assert [entry.label for entry in zoe.entries if "you have earned this" in entry.note] == ["normal"]
    zoe.close()
    zoe.pick("s", "2")
    assert zoe.dialog.heading == "Which bots?"
    assert "won 3" not in str([entry.label for entry in zoe.entries])
