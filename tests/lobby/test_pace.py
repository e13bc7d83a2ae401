import sys
from itertools import count

import pytest
from pytest import approx

from server.game.cards import parse_cards
from server.game.events import Handed, Passed, Played
from server.lobby.commands import Say, Solo
from server.table.commands import Ask, Pass, Play, Ready, SitIn, SitOut
from server.table.events import TimedOut
from server.table.phases.trading import SECONDS_TO_TRADE
from server.table.settings import PACES
from server.table.state import Result
from tests.support.lobby import Party, heard, play, refusal

NORMAL = PACES["normal"]
HANDS = ("3c Kc Ad", "5c 6c 7d", "8c Ac As", "9c Tc Jd")
ONE_EACH = ("3c", "5c", "6c", "7c")


def next_move(party, client):
    """Seconds until the table moves by itself."""
    version = client.view().version
    return party.clock.until(lambda: client.view().version > version)


def in_exchange(party, **create):
    people = party.game(*ONE_EACH, **create)
    party.play_out(people)
    party.next_deal(people[0])
    return people


def test_a_bot_pauses_before_it_moves(party):
    [ann] = party.game(*HANDS, people=1)
    play(ann, "3c")
    assert next_move(party, ann) == approx(NORMAL.move)


def test_a_player_with_no_legal_play_passes_after_the_same_pause_where_anybody_who_can_play_must(party):
    ann, *_ = party.game(*HANDS, options={"first_lead": "left-of-dealer", "must_play": "always"})
    play(ann, "Kc")
    assert next_move(party, ann) == approx(NORMAL.move)
    assert heard(ann, Passed) == [Passed("Bob")]


@pytest.mark.parametrize(
    "others", [("3d 3h 5c", "Kd Kh Ks", "6c 7c 8c"), ("3d 3h 5c", "Kd 6c 7c", "Kh Ks 8c")], ids=["held", "split"]
)
def test_the_pause_is_longer_where_a_square_could_be_made_whether_or_not_anybody_can(party, others):
    ann, *_ = party.game("Kc 9c 9d", *others, rules="regional", options={"larger_sets": False})
    play(ann, "Kc")
    assert next_move(party, ann) == approx(NORMAL.race)


def test_a_bot_completes_a_square_out_of_turn_but_not_at_once(party):
    ann, _ = party.game("7c 7d 9c", "8c 8d 9d", "5c 5d 6c", "7h 7s 3c", people=2, rules="regional")
    play(ann, "7c 7d")
    assert NORMAL.move < next_move(party, ann) < NORMAL.race
    assert heard(ann, Played)[-1] == Played("Cogs", parse_cards("7h 7s"), "four", out_of_turn=True)


def test_greedy_leads_all_of_its_lowest_rank_and_follows_with_the_fewest_cards(party):
    party.rng.stack("8c 8d 8h", "3c 3d 9c", "5c 5d 5h", "Jc Qc Kc")
    ann = party.person("Ann")
    ann.send(Solo(level="greedy"))
    party.clock.until(lambda: len(ann.view().moves) == 2)
    assert [move.cards for move in ann.view().moves] == [parse_cards("3c 3d"), parse_cards("5c 5d")]


def test_play_fast_forwards_once_only_bots_hold_cards(party):
    [ann] = party.game("3c 3d", "5c 6c", "7c 8c", "9c Tc", people=1)
    play(ann, "3c 3d")
    assert next_move(party, ann) < NORMAL.moment + NORMAL.move / 2


def test_when_the_turn_clock_runs_out_a_bot_covers_the_seat(party):
    ann, bob, *_ = party.game(*HANDS)
    assert ann.view().action(Play).deadline == party.clock.now() + 30
    assert next_move(party, ann) == approx(30)
    assert heard(bob, TimedOut) == [TimedOut("Ann")]
    assert (bob.view().turn, ann.view().your_seat.covered) == (("Bob",), True)


@pytest.mark.parametrize("create", [{"people": 1}, {"turn_clock": 0}, {"pace": "instant"}], ids=str)
def test_there_is_no_turn_clock_alone_or_where_the_table_has_none(party, create):
    ann, *_ = party.game(*HANDS, **create)
    party.clock.advance(3600)
    assert (ann.view().clock, ann.view().moves) == (None, ())


def test_somebody_who_was_playing_alone_gets_a_whole_turn_when_company_arrives(party):
    [ann] = party.game(*HANDS, people=1)
    party.clock.advance(3600)
    party.join("Bob", ann)
    assert next_move(party, ann) == approx(30)


def test_somebody_who_was_trading_alone_gets_the_whole_time_when_company_arrives(party):
    [ann] = in_exchange(party, people=1, rules="regional")
    party.clock.advance(3600)
    party.join("Bob", ann)
    assert party.clock.until(lambda: not ann.view().action(Ask)) == approx(SECONDS_TO_TRADE)


def test_at_instant_pace_the_server_never_passes_for_a_person(party):
    ann, bob, *_ = party.game(*HANDS, pace="instant", options={"first_lead": "left-of-dealer"})
    play(ann, "Kc")
    party.clock.advance(3600)
    assert (bob.view().turn, bob.view().can_pass) == (("Bob",), True)


def test_the_next_deal_comes_on_a_countdown_so_nobody_can_hold_up_the_table(party):
    people = party.game(*ONE_EACH)
    party.play_out(people)
    assert party.clock.until(lambda: people[0].view().round == 2) == approx(3 * NORMAL.moment + NORMAL.results)


def test_the_next_deal_comes_at_once_when_everybody_is_ready(party):
    people = party.game(*ONE_EACH)
    party.play_out(people)
    for person in people:
        assert person.view().round == 1
        person.send(Ready())
    assert people[0].view().round == 2


def test_the_countdown_starts_afresh_at_a_table_where_everybody_sat_out(party):
    ann, bob = party.game(*ONE_EACH, people=2)
    ann.send(SitOut())
    bob.send(SitOut())
    party.play_out([ann, bob])
    party.clock.advance(3600)
    ann.send(SitIn())
    assert party.clock.until(lambda: ann.view().round == 2) == approx(NORMAL.results)


def test_each_trader_sees_what_left_and_what_arrived(party):
    ann, _, _, dev = in_exchange(party)
    trade = ann.view().your_trade
    assert trade == dev.view().your_trade
    assert heard(ann, Handed) == [Handed("Dev", "Ann", trade.up), Handed("Ann", "Dev", trade.down)]


def test_the_lead_waits_until_the_traders_have_seen_their_cards(party):
    *people, dev = in_exchange(party)
    for person in people:
        person.send(Ready())
    party.clock.advance(NORMAL.look / 2)
    assert dev.view().phase == "exchange"
    dev.send(Ready())
    assert dev.view().phase == "play"


def test_nobody_can_hold_up_the_exchange(party):
    ann, *_ = in_exchange(party, rules="regional")
    assert party.until_phase(ann, "play") == approx(SECONDS_TO_TRADE + NORMAL.look)
    assert (len(ann.view().hand), ann.view().turn) == (13, ("Ann",))


def test_the_version_rises_with_a_move_but_not_with_chat(party):
    ann, bob, *_ = party.game(*HANDS)
    version = ann.view().version
    bob.send(Say("hurry up"))
    play(ann, "3c", version)
    assert ann.view().version == bob.view().version > version


def test_a_move_meant_for_an_earlier_position_is_refused(party):
    ann, bob, *_ = party.game(*HANDS, options={"must_play": "never"})
    version = bob.view().version
    play(ann, "3c")
    assert refusal(bob, Play(parse_cards("5c"), version)).code == "stale"
    assert refusal(bob, Pass(version)).code == "stale"


def test_a_square_stands_for_as_long_as_it_is_legal(party):
    ann, bob, _, dev = party.game("7c 7d 9c", "3c 5c 6c", "8c 8d 9d", "7h 7s 3d", rules="regional")
    play(ann, "7c 7d")
    version = dev.view().version
    bob.send(Pass())
    play(dev, "7h 7s", version)
    assert dev.view().turn == ("Dev",)


def test_round_200_runs_no_more_of_our_code_than_an_early_round():
    def lines_run(rounds_played):
        party, lines = Party(), count()
        clients = party.game(people=8)
        party.room(clients[0]).table.results += [Result(("a", "b"), ("A", "B"))] * rounds_played

        def trace(frame, event, argument):
            if frame.f_globals.get("__name__", "").startswith("server."):
                next(lines)
                return trace
            return None

        sys.settrace(trace)
        try:
            party.play_out(clients)
        finally:
            sys.settrace(None)
        return next(lines)

    # The early round goes first, so that it is the one to fill any cache.
    assert 1.01 * lines_run(1) > lines_run(199)


def test_where_anybody_may_pass_an_automatic_pass_comes_at_no_fixed_time(party):
    ann, *_ = party.game("3c 2c", *(f"{rank}c {rank}d" for rank in "456"), rules="standard")
    play(ann, "3c")
    for name, card in (("Bob", "4c"), ("Cleo", "5c"), ("Dev", "6c")):
        play(party.client(name), card)
    play(ann, "2c")
    waits = []
    for _ in range(3):
        moves = len(ann.view().moves)
        waits.append(party.clock.until(lambda: len(ann.view().moves) > moves))  # noqa: B023
    pace = PACES["normal"]
    assert len({round(wait, 2) for wait in waits}) == 3
    assert all(pace.race <= wait <= pace.race + pace.hesitation for wait in waits)
