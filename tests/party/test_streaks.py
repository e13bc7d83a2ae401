"""Earning a rule, and finishing your drink."""

import pytest

from server.lobby.commands import Join, Leave
from server.table.commands import AddBot, FinishDrink, MakeRule, SitIn, SitOut
from server.table.events import RuleEarned, ThriceAsshole
from tests.support.lobby import heard, refusal, seats
from tests.support.rounds import after, deal, short_table, tallies, win


@pytest.mark.parametrize(
    ("option", "winners", "rules"),
    [
        ("three-running", "Ann Ann", 0),
        ("three-running", "Ann Ann Ann", 1),
        ("three-running", "Ann Ann Bob Ann", 0),
        ("three-running", "Ann Ann Ann Ann Ann", 1),
        ("three-running", "Ann Ann Ann Ann Ann Ann", 2),
        ("three-in-all", "Ann Bob Ann Bob Ann", 1),
        ("three-in-all", "Ann Bob Ann Ann Ann Ann", 1),
        ("three-in-all", "Ann Ann Ann Ann Bob Ann Ann", 2),
        ("off", "Ann Ann Ann", 0),
    ],
)
def test_three_presidencies_earn_a_rule_and_then_the_count_starts_again(party, option, winners, rules):
    people = short_table(party, options={"presidents_rule": option})
    win(party, people, *winners.split())
    assert heard(people[1], RuleEarned) == [RuleEarned("Ann")] * rules
    for _ in range(rules):
        people[0].send(MakeRule("No names"))
    refusal(people[0], MakeRule("No names"))


def test_missing_a_round_ends_a_run(party):
    _, bob, *_ = people = after(party, "Bob", "Bob", people=5)
    bob.send(SitOut())
    win(party, people, "Cleo")
    bob.send(SitIn())
    win(party, people, "Bob")
    assert not bob.view().action(MakeRule)


def test_presidencies_in_all_outlast_a_trip_to_the_lobby(party):
    ann, bob, *rest = people = after(party, "Bob", "Bob", people=5, rules="regional")
    bob.send(Leave())
    win(party, [ann, *rest], "Ann")
    bob.send(Join(ann.view().table))
    win(party, people, "Bob")
    assert bob.view().action(MakeRule)


def test_an_inherited_title_does_not_count(party):
    ann, bob, *rest = after(party, "Bob", "Bob", "Ann", people=5, rules="regional")
    ann.send(Leave())
    deal(party, [bob, *rest], "5c", "3c", "6c", "7c")
    assert seats(bob)["Bob"].title == "President"
    party.play_out([bob, *rest])
    assert not bob.view().action(MakeRule)


def test_a_bot_president_makes_a_rule(party):
    [ann] = people = short_table(party, 1)
    for _ in range(3):
        ann.send(AddBot())
    win(party, people, "Cogs", "Cogs", "Cogs")
    party.clock.until(lambda: ann.view().party.house_rules)
    [rule] = ann.view().party.house_rules
    assert rule.by == "Cogs"
    assert rule.rank is not None


def test_finishing_your_drink_is_off_until_the_table_turns_it_on(party):
    refusal(after(party, "Ann", "Ann", "Ann")[3], FinishDrink(True))


@pytest.fixture
def people(party):
    """Dev has been last three rounds running."""
    return after(party, "Ann", "Ann", "Ann", options={"finish_drink": True})


def test_the_asshole_three_rounds_running_finishes_their_drink(people):
    refusal(people[2], FinishDrink(True))
    people[3].send(FinishDrink(True))
    assert tallies(people[0]) == {"Dev": 5}


def test_a_player_may_decline_and_the_table_is_not_told(people):
    people[3].send(FinishDrink(False))
    assert (tallies(people[0]), heard(people[0])) == ({}, [])


def test_silence_declines(party, people):
    assert party.clock.until(lambda: not people[3].view().action(FinishDrink)) == 20
    assert tallies(people[0]) == {}


def test_the_assholes_count_starts_again_and_needs_three_running(party, people):
    win(party, people, "Ann", "Ann", "Bob", "Ann", "Ann")
    assert heard(people[0], ThriceAsshole) == []
    win(party, people, "Ann")
    assert heard(people[0], ThriceAsshole) == [ThriceAsshole("Dev")]
