"""The daily deal: the same cards for everybody, one try each, and a board that spoils nothing."""

import re

import pytest

from server.lobby.commands import ClaimSeat, Configure, Daily, DeleteProfile, Join, Leave, ShowBoard, Watch
from server.lobby.history.boards import DailyBoard
from server.table.commands import AddBot, End, Ready, SitOut, StepAway
from tests.support.lobby import Party, heard, refusal
from tests.support.lunch import come, set_the_date, until_tomorrow


def begin(party, name):
    client = come(party, name)
    client.send(Daily())
    return client


def finish(party, name):
    client = begin(party, name)
    place = [each.name for each in party.play_out([client])].index(name) + 1
    client.send(Leave())
    return client, place


def board(client, command=ShowBoard()):  # noqa: B008
    client.send(command)
    return heard(client, DailyBoard)[-1]


def test_everybody_gets_the_same_hand_and_the_same_answers_from_the_bots_until_midnight(party):
    set_the_date(party, 2027, 1, 5, 0, 1)
    ann = begin(party, "Ann")
    hand = ann.view().hand
    party.play_out([ann])
    party.restart()
    set_the_date(party, 2027, 1, 5, 23, 50)
    bob = begin(party, "Bob")
    assert bob.view().hand == hand
    party.play_out([bob])
    assert [move.cards for move in bob.view().moves] == [move.cards for move in ann.view().moves]
    set_the_date(party, 2027, 1, 6, 0, 1)
    assert begin(party, "Cleo").view().hand != hand


def test_another_server_has_another_deal_even_with_the_same_shuffle_and_clock():
    assert begin(Party(), "Ann").view().hand != begin(Party(), "Ann").view().hand


@pytest.mark.parametrize("way_out", ["leaving", "finishing", "staying away"])
def test_there_is_no_second_try(party, way_out):
    set_the_date(party, 2027, 1, 5, 1)
    ann = begin(party, "Ann")
    if way_out == "finishing":
        party.play_out([ann])
    if way_out == "staying away":
        ann.close()
        party.clock.advance(13 * 3600)
    else:
        ann.send(Leave())
    party.restart()
    shown = board(ann := come(party, "Ann"), Daily())
    assert (ann.at_table, shown.tried, shown.place is not None) == (False, True, way_out == "finishing")


def test_a_try_outlasts_a_restart_and_counts_for_the_day_that_it_began(party):
    set_the_date(party, 2027, 1, 5, 23, 59)
    begin(party, "Ann")
    party.restart()
    set_the_date(party, 2027, 1, 6, 0, 5)
    party.play_out([ann := come(party, "Ann")])
    assert ann.daily_standing() == (False, None, 1)
    ann.send(Daily())
    assert ann.view().phase == "play"


def test_its_one_round_cannot_be_changed_dealt_again_or_left_to_a_bot(party):
    ann = begin(party, "Ann")
    for command in (Configure(hints=True), StepAway(), SitOut(), End(), AddBot()):
        assert refusal(ann, command).code == "not_allowed"
    party.play_out([ann])
    ann.send(Ready())
    party.clock.advance(3600)
    assert (ann.view().phase, ann.view().round, ann.solo_records()) == ("results", 1, ())


def test_nobody_else_can_see_it_being_played(party):
    gus = party.person("Gus", address="here")
    gus.send(Daily())
    code, bob = gus.view().table, party.person("Bob", address="here")
    gus.close()
    for command in (Join(code), Watch(code), ClaimSeat("Gus", code)):
        assert refusal(bob, command).code == "not_allowed"
    assert bob.view().tables == ()


def test_the_board_compares_places_and_has_cards_only_for_those_who_have_finished(party):
    ann, place = finish(party, "Ann")
    bob, cleo = begin(party, "Bob"), come(party, "Cleo")
    for reader in (bob, cleo):
        shown = board(reader)
        assert [(each.name, each.place) for each in shown.players] == [("Ann", place), ("Bob", None)]
        assert (shown.hand, shown.share, [each.plays for each in shown.players]) == ((), (), [(), ()])
    shown = board(ann)
    assert shown.hand == bob.view().hand
    assert set(sum(shown.players[0].plays, ())) <= set(shown.hand)
    assert shown.players[0].plays


def test_a_guest_may_play_but_is_on_nobody_elses_board_and_nor_is_a_deleted_profile(party):
    finish(party, "Ann")[0].send(DeleteProfile())
    gus = party.person("Gus")
    gus.send(Daily())
    assert ([each.name for each in board(gus).players], board(come(party, "Bob")).players) == (["Gus"], ())


def test_a_streak_is_of_days_running_on_which_it_was_finished(party):
    set_the_date(party, 2027, 1, 30, 12)
    streaks, week = [], []
    for does in (finish, finish, finish, None, finish, begin, finish):
        until_tomorrow(party)
        alive = (ann := come(party, "Ann")).daily_standing().streak
        ann.close()
        if does is begin:
            begin(party, "Ann").send(Leave())
        week.append(finish(party, "Ann")[1] if does is finish else "-")
        streaks.append((alive, ann.daily_standing().streak))
    assert streaks == [(0, 1), (1, 2), (2, 3), (3, 3), (0, 1), (1, 0), (0, 1)]
    shown = board(come(party, "Ann"))
    assert shown.best_streak == 3
    assert shown.share[0] == "Presidents daily deal, 6 February 2027"
    assert re.fullmatch(rf"{week[-1]}\w\w of 4, 1 day running", shown.share[1])
    assert shown.share[2:] == (f"Last 7 days: {' '.join(map(str, week))}",)


def test_it_is_not_dealt_while_a_try_could_not_be_stored(party, logged_errors):
    party.store.connection.execute("PRAGMA query_only = 1")
    ann = come(party, "Ann")
    assert refusal(ann, Daily()).code == "not_saved"
    logged_errors.clear()
