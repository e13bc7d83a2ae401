import pytest

from server.game.cards import Rank
from server.game.events import Drink
from server.lobby.commands import Leave, Say
from server.table.commands import AddBot, BanWord, CallOut, ChangeOption, DrinkOnRank, Judge, MakeRule
from server.table.events import Judged
from server.table.views import HouseRule
from tests.support.lobby import heard, refusal
from tests.support.rounds import after, deal, short_table, tallies, win


@pytest.fixture
def people(party):
    """Ann has earned a rule."""
    return after(party, "Ann", "Ann", "Ann")


def test_play_does_not_wait_for_a_rule_and_rules_add_up_for_everybody_to_see(party, people):
    ann, bob, *_ = people
    win(party, people, "Bob", "Bob", "Bob")
    ann.send(MakeRule("No\x1b names"))
    bob.send(MakeRule("No pointing"))
    win(party, people, "Cleo")
    expected = (HouseRule("Ann", text="No names"), HouseRule("Bob", text="No pointing"))
    assert party.spectator(ann).view().party.house_rules == expected


@pytest.mark.parametrize(
    "rule",
    [
        MakeRule(" "),
        MakeRule("x" * 201),
        BanWord("two words"),
        BanWord("x" * 25),
        ChangeOption("decks", 9),
        ChangeOption("max_players", 2),
        ChangeOption("drinks", True),
    ],
)
def test_a_rule_that_makes_no_sense_is_refused_and_not_spent(people, rule):
    refusal(people[0], rule)


@pytest.mark.parametrize(
    ("word", "said", "sips"),
    [("card", "my CARD!", 1), ("card", "card card", 1), ("card", "discard", 0), ("酒", "我要酒了", 1)],
)
def test_a_banned_word_in_chat_is_a_sip(people, word, said, sips):
    ann, bob, *_ = people
    ann.send(BanWord(word))
    bob.send(Say(said))
    assert heard(ann, Drink) == [Drink(("Bob",), "word", by="Ann")] * sips


def test_playing_the_chosen_rank_is_a_sip_for_the_rules_maker_too(party, people):
    people[0].send(DrinkOnRank(Rank.parse("3")))
    win(party, people, "Bob", "Ann")
    assert heard(people[0], Drink) == [Drink(("Bob",), "rank", by="Ann"), Drink(("Ann",), "rank", by="Ann")]


def test_a_changed_option_holds_from_the_next_deal(party, people):
    ann = people[0]
    deal(party, people, "3c", "5c", "6c", "7c")
    ann.send(ChangeOption("decks", 2))
    party.play_out(people)
    assert ann.view().rules.decks == "auto"
    party.next_deal(ann)
    assert len(ann.view().hand) == 26


def test_there_is_nothing_to_call_out_before_a_rule_is_made(people):
    refusal(people[1], CallOut("Cleo"))


@pytest.fixture
def called(people):
    people[0].send(MakeRule("No names"))
    people[3].send(CallOut("Cleo"))
    return people


@pytest.mark.parametrize(("upheld", "sips"), [(True, {"Cleo": 1}), (False, {})])
def test_anybody_calls_out_a_breach_and_the_president_judges_it(called, upheld, sips):
    ann, bob, *_ = called
    refusal(bob, Judge(upheld))
    ann.send(Judge(upheld))
    assert (heard(bob, Judged), tallies(bob)) == ([Judged("Ann", "Cleo", upheld)], sips)


def test_one_call_is_judged_at_a_time_and_it_names_a_real_rule_and_player(called):
    ann, bob, *_ = called
    refusal(bob, CallOut("Dev"))
    ann.send(Judge(False))
    for call in (CallOut("Dev", 0), CallOut("Dev", 2), CallOut("Nobody")):
        refusal(bob, call)


def test_a_call_that_nobody_judges_is_dismissed(party, called):
    party.clock.advance(20)
    assert heard(called[1], Judged) == [Judged(None, "Cleo", upheld=False)]


def test_the_tables_host_judges_when_the_president_has_left(called):
    ann, bob, *_ = called
    ann.send(Leave())
    bob.send(Judge(True))
    assert tallies(bob) == {"Cleo": 1}


def test_a_call_can_be_judged_after_the_accused_has_gone(party, called):
    ann, _, cleo, _ = called
    cleo.send(Leave())
    party.clock.until(lambda: ann.view().phase != "results")
    next(client for client in called if client is not cleo and client.view().action(Judge)).send(Judge(True))
    assert heard(ann, Drink) == []


def test_a_bot_president_judges_and_never_against_itself(party):
    [ann] = people = short_table(party, 1)
    for _ in range(3):
        ann.send(AddBot())
    win(party, people, "Cogs", "Cogs", "Cogs")
    party.clock.until(lambda: ann.view().action(CallOut))
    ann.send(CallOut("Cogs"))
    party.clock.advance(5)
    assert heard(ann, Judged) == [Judged("Cogs", "Cogs", upheld=False)]
