from server.lobby.commands import Leave, ShowRecap
from server.table.commands import CallOut, End, Judge, MakeRule, SitOut
from server.table.events import Comeback, LastRound, Recap, Reign, RuleEarned, Standing
from server.words.recap import recap_sections
from server.words.voice import Voice
from tests.support.lobby import heard, refusal
from tests.support.rounds import after, deal, tallies, win


def test_the_recap_has_titles_drinks_the_longest_reign_the_biggest_comeback_and_the_rules(party):
    ann, bob, _, dev = after(party, "Ann", "Ann", "Ann", "Dev")
    ann.send(MakeRule("No names"))
    ann.send(CallOut("Bob"))
    dev.send(Judge(True))
    bob.send(ShowRecap())
    [recap] = heard(bob, Recap)
    assert heard(ann, Recap) == []
    assert recap.standings[1] == Standing("Bob", (2, 2, 2, 3), drinks=1, colour=1)
    assert (recap.reign, recap.comeback) == (Reign("Ann", 3), Comeback("Dev", before=4, after=1, round=4))
    sections = dict(recap_sections(recap, Voice()))
    assert sections["Places over 4 rounds"][0].split() == ["Ann", "1st", "1st", "1st", "2nd"]
    assert (sections["Sips"], sections["Rules made"]) == (["Bob 1"], ["Ann: No names"])


def test_there_is_no_recap_before_a_round_has_finished(party):
    refusal(party.game()[0], ShowRecap())


def test_whoever_leaves_gets_the_recap_and_so_do_the_spectators_of_a_closing_table(party):
    people = after(party, "Ann")
    sam = party.spectator(people[0])
    for client in people:
        client.send(Leave())
    assert [len(heard(client, Recap)) for client in (*people, sam)] == [1] * 5


def test_nobody_wins_overall_and_the_host_ends_the_game_after_the_round_in_progress(party):
    ann, bob, *_ = people = after(party, "Ann")
    deal(party, people, "3c", "5c", "6c", "7c")
    refusal(bob, End())
    ann.send(End())
    assert heard(bob, (LastRound, Recap)) == [LastRound("Ann")]
    party.play_out(people)
    party.until_phase(ann, "waiting")
    assert [recap.sizes for recap in heard(bob, Recap)] == [(4, 4)]


def test_the_host_can_close_a_last_round_that_everybody_has_sat_out_of(party):
    ann, *_ = people = party.game()
    ann.send(End())
    party.play_out(people)
    for client in people:
        client.send(SitOut())
    ann.send(End())
    assert ann.view().phase == "waiting"


def test_a_new_game_has_no_titles_tallies_rules_or_counts(party):
    ann, *_ = people = after(party, *["Ann"] * 5, rules="regional")
    ann.send(MakeRule("No names"))
    ann.send(CallOut("Bob"))
    ann.send(Judge(True))
    ann.send(End())
    view = ann.view()
    assert (view.party.house_rules, tallies(ann), {seat.title for seat in view.seats}) == ((), {}, {None})
    win(party, people, "Ann")
    assert heard(ann, RuleEarned) == []
