"""Awards are for what really happened, and everybody has one."""

import pytest

from server.lobby.commands import ShowRecap
from server.table.commands import AddBot, OrderDrink, RemoveBot, Start, Sweep
from server.table.events import Award, Recap
from server.words.recap import award_words
from tests.support.lobby import heard, play
from tests.support.moments import happen
from tests.support.rounds import after, deal, short_table, win


def recap(party, people):
    party.play_out(people)
    people[0].send(ShowRecap())
    return heard(people[0], Recap)[-1]


def holders(recap):
    return {award.kind: award.name for award in recap.awards}


def test_the_longest_reign_and_the_biggest_comeback(party):
    awards = recap(party, after(party, "Ann", "Ann", "Ann", "Dev")).awards
    assert awards[:2] == (Award("reign", "Ann", 3), Award("comeback", "Dev", 3, place=1, round=4))


def test_a_tie_or_a_single_round_on_top_is_no_reign(party):
    assert "reign" not in holders(recap(party, after(party, "Ann", "Ann", "Bob", "Bob")))


@pytest.mark.parametrize(
    ("moment", "kind", "name"),
    [("stolen_square", "thief", "Dev"), ("touched", "touching", "Cleo"), ("too_slow", "sweeper", "Dev")],
)
def test_a_moment_is_remembered(party, moment, kind, name):
    assert holders(recap(party, happen(party, moment)))[kind] == name


def test_a_quick_sweep_and_one_skip_are_too_trivial(party):
    people = happen(party, "skip")
    assert not holders(recap(party, people)).keys() & {"skipped", "sweeper"}


def test_the_slowest_sweep_is_timed_from_when_the_cards_died(party):
    people = party.game("3c 5c", "2d 6c", "7c 8c", "9c Tc", turn_clock=0)
    play(people[0], "3c")
    party.clock.advance(100)
    play(people[1], "2d")
    party.clock.advance(42)
    people[3].send(Sweep())
    assert Award("sweeper", "Dev", 42) in recap(party, people).awards


def test_drinking_changes_no_award(party):
    people = after(party, "Ann", turn_clock=0)
    before = recap(party, people).awards
    deal(party, people, "3c", "5c", "6c", "7c")
    people[3].send(OrderDrink("Bob"))
    people[0].send(ShowRecap())
    [later] = heard(people[0], Recap)
    assert (later.standings[1].drinks, later.awards) == (1, before)


@pytest.mark.parametrize("rules", ["classic", "regional", "french"])
def test_after_a_real_evening_everybody_has_an_award_that_can_be_put_in_words(party, rules):
    people = party.table(7, rules=rules)
    people[0].send(Start())
    for _ in range(3):
        party.play_out(people)
        party.next_deal(people[0])
    final = recap(party, people)
    assert {award.name for award in final.awards} == {seat.name for seat in people[0].view().seats}
    assert all(all(award_words(award, final)) for award in final.awards)


def test_a_bot_that_is_added_again_keeps_its_award_and_gets_no_second(party):
    [ann] = people = short_table(party, 1)
    for _ in range(3):
        ann.send(AddBot())
    win(party, people, "Cogs", "Cogs")
    ann.send(RemoveBot("Cogs"))
    # It is needed again to make up the numbers.
    party.next_deal(ann)
    final = recap(party, people)
    assert [standing.name for standing in final.standings].count("Cogs") == 1
    assert [award.kind for award in final.awards if award.name == "Cogs"] == ["reign"]
