"""Standing tables: what they keep, who belongs, who may do what, and their limits."""

import pytest

from server.lobby import limits
from server.lobby.commands import (
    ClaimSeat,
    CloseTable,
    Configure,
    Create,
    DeleteProfile,
    Join,
    JoinParty,
    Leave,
    Mute,
    Remove,
    Rename,
    Resume,
    ShowLeague,
    Solo,
)
from server.lobby.handlers import configuring
from server.lobby.history.boards import points_for
from server.table import referee, standing
from server.table.commands import AddBot, Approve, End, MakeHost, MakeRule, Ready, Start, StartAfresh, Unpause
from server.table.events import Notice, SatDown
from tests.support.lobby import heard, refusal, rig
from tests.support.lunch import REGULARS, come, found, gather, go, league_of, lunch, play_rounds, until_tomorrow

HANDS = ("3c 5c", "6c 7d", "Tc Jd", "Kc Ah")


@pytest.fixture
def code(party):
    """Four members have played one round."""
    code = found(party)
    party.rng.stack(*HANDS)
    lunch(party, code)
    return code


def codes(client):
    return [table.code for table in client.lobby_view().tables]


def test_only_a_host_with_a_profile_can_make_a_table_stand(party):
    guest = party.person("Gus")
    assert refusal(guest, Create(standing=True)).code == "no_profile"
    guest.send(Create())
    assert refusal(guest, Configure(standing=True)).code == "no_profile"


def test_a_table_that_is_made_to_stand_in_mid_game_has_its_players_and_its_rounds(party):
    ann = come(party, "Ann")
    ann.send(Create())
    people = [ann, *gather(party, code := ann.view().table, REGULARS[1:])]
    (ranking,) = play_rounds(party, people)
    go(people[1:2])
    ann.send(Configure(standing=True))
    go([ann, *people[2:]])
    assert [each.name for each in league_of(come(party, "Bob"), code).players] == ranking


def test_an_empty_one_has_no_timer_and_is_in_nobody_elses_way(party, code):
    assert not party.clock.timers
    party.restart()
    assert not party.clock.timers
    stranger = come(party, "Sam")
    assert codes(stranger) == []
    stranger.send(JoinParty())
    assert stranger.view().table != code


def test_it_never_gives_way_to_a_new_table(party, code, monkeypatch):
    monkeypatch.setattr(limits, "MAX_TABLES", 1)
    assert refusal(come(party, "Sam"), Create()).code == "too_many_tables"


def test_members_see_it_first_with_who_is_there_even_if_it_is_unlisted(party):
    come(party, "Sam").send(Create())
    code = found(party, listed=False)
    lunch(party, code)
    bob, (cleo, dev) = come(party, "Bob"), gather(party, code, ("Cleo", "Dev"))
    dev.close()
    first, _ = bob.view().tables
    assert (first.code, first.yours, first.here, first.people) == (code, True, ("Cleo",), ("Cleo", "Dev"))
    assert code not in codes(come(party, "Stranger"))
    assert cleo.view().table == code


def test_members_who_are_elsewhere_are_told_when_somebody_sits_down(party, code):
    bob, cleo, dev, stranger = (come(party, name) for name in ("Bob", "Cleo", "Dev", "Sam"))
    cleo.send(Solo())
    ann = come(party, "Ann")
    dev.send(Mute("Ann"))
    ann.send(Join(code))
    told = [heard(each, SatDown) for each in (bob, cleo, dev, stranger, ann)]
    assert told == [[SatDown("Ann", code, "Lunch")]] * 2 + [[]] * 3


def test_any_member_can_start_it_but_a_stranger_must_wait_for_one(party, code):
    (sam,) = gather(party, code, ["Sam"])
    assert sam.view().host is None
    for command in (Start(), Configure(name="Mine"), AddBot(), Remove("Ann"), CloseTable(code), ShowLeague(code)):
        assert refusal(sam, command).code == "not_allowed"
    (dev,) = gather(party, code, ["Dev"])
    play_rounds(party, [sam, dev])
    assert "Sam" in [each.name for each in league_of(sam).players]
    gather(party, code, ["Ann"])
    assert sam.view().host == "Ann"


def test_a_member_who_stands_in_can_do_nothing_that_takes_it_from_the_others(party, code):
    bob, _ = gather(party, code, ("Bob", "Cleo"))
    for command in (
        Configure(standing=False),
        Configure(listed=False),
        Remove("Cleo"),
        Remove("Dev"),
        MakeHost("Cleo"),
        StartAfresh(),
        CloseTable(code),
    ):
        assert refusal(bob, command).code == "not_allowed"


def test_ending_a_game_keeps_the_titles_and_the_rules_until_the_host_starts_afresh(party, code):
    ann, *_ = people = gather(party, code)
    (ranking,) = play_rounds(party, people)
    rig(party, ann, "Ann", rules_owed=1)
    ann.send(MakeRule("No pointing"))
    ann.send(End())
    assert (ann.view().last_time, len(ann.view().party.house_rules)) == (tuple(ranking), 1)
    ann.send(StartAfresh())
    assert (ann.view().last_time, ann.view().party.house_rules) == ((), ())
    assert league_of(ann).rounds == 2


def test_somebody_who_stays_on_with_the_bots_changes_neither_the_titles_nor_the_league(party, code):
    ann, *others = people = gather(party, code)
    (ranking,) = play_rounds(party, people)
    before = league_of(ann)
    go(others)
    party.next_deal(ann)
    party.play_out([ann])
    assert league_of(ann) == before
    go([ann])
    (bob,) = gather(party, code, ["Bob"])
    assert (bob.view().last_time, [seat.name for seat in bob.view().seats]) == (tuple(ranking), ["Bob"])


def test_a_bot_that_fills_in_keeps_its_title_and_goes_when_it_is_not_needed(party):
    code = found(party)
    (ranking,) = lunch(party, code, REGULARS[:3])
    ann, *_ = people = gather(party, code, REGULARS[:3])
    ann.send(Start())
    assert [ann.view().seat(name).title for name in (ranking[0], ranking[-1])] == ["President", "Asshole"]
    go(people)
    assert sorted(lunch(party, code)[0]) == sorted(REGULARS)


def test_quitting_between_rounds_leaves_no_seat_for_a_bot_to_play(party, code):
    ann, bob, *_ = people = gather(party, code)
    play_rounds(party, people)
    bob.prepare_to_quit()
    bob.close(on_purpose=True)
    assert ann.view().seat("Bob") is None


def test_a_deserted_round_waits_an_hour_and_is_then_put_away(party, code):
    people = gather(party, code)
    people[0].send(Start())
    for client in people:
        client.close()
    party.clock.advance(limits.SECONDS_UNTIL_ADJOURNED - 1)
    (bob := come(party, "Bob")).close()
    assert bob.lobby_view().seat.table == code
    until_tomorrow(party)
    bob = come(party, "Bob")
    assert (bob.at_table, codes(bob), party.clock.timers, league_of(bob).rounds) == (False, [code], [], 1)


def test_one_that_keeps_failing_is_put_away_and_not_closed(party, code, monkeypatch, logged_errors):
    ann, *_ = gather(party, code)
    ann.send(Start())
    with monkeypatch.context() as broken:
        broken.setattr(referee.playing, "dues", lambda table: [1 / 0] if table.phase == "play" else [])
        party.clock.until(lambda: not ann.at_table)
    logged_errors.clear()
    assert len(lunch(party, code)[0]) == 4


def test_a_guest_is_a_member_for_the_day(party, code):
    (ann,) = gather(party, code, ["Ann"])
    gus = party.join("Gus", ann)
    play_rounds(party, [ann, gus])
    assert "Gus" in [each.name for each in league_of(gus).players]
    go([gus, ann])
    ann = come(party, "Ann")
    assert (ann.members(code), league_of(ann).rounds) == (list(REGULARS), 2)


@pytest.mark.parametrize("where", ["away", "in the lobby", "seated"])
def test_the_host_removes_a_member_wherever_either_of_them_is(party, code, where):
    bob = {"away": lambda: None, "in the lobby": lambda: come(party, "Bob")}.get(where)
    bob = bob() if bob else gather(party, code, ["Bob"])[0]
    ann = come(party, "Ann")
    before = {each.name: each for each in league_of(ann).players}
    ann.send(Remove("bob", code))
    if bob:
        assert (heard(bob, Notice), bob.at_table) == ([Notice(f"Ann removed you from table {code}")], False)
    bob = come(party, "Bob")
    assert (codes(bob), refusal(bob, Join(code)).code, refusal(bob, ShowLeague(code)).code) == (
        [],
        "removed",
        "not_allowed",
    )
    assert list(league_of(ann).players) == [each for name, each in before.items() if name != "Bob"]
    assert refusal(ann, Remove("Bob", code)).code == "unknown_player"


def test_a_member_can_stop_being_one_and_has_their_points_again_if_they_come_back(party, code):
    bob = come(party, "Bob")
    bob.send(Remove("Bob", code))
    assert codes(bob) == []
    bob.close()
    lunch(party, code)
    assert {each.rounds for each in league_of(come(party, "Bob")).players} == {2}


@pytest.mark.parametrize("going", [lambda code: DeleteProfile(), lambda code: Remove("Ann", code)])
def test_the_oldest_member_takes_over_from_a_host_who_goes_and_the_last_one_closes_it(party, code, going):
    come(party, "Ann").send(going(code))
    bob = come(party, "Bob")
    assert bob.view().tables[0].yours_to_run
    for name in ("Cleo", "Dev", "Bob"):
        bob.send(Remove(name, code))
    assert not party.lobby.rooms


def test_a_deleted_profiles_name_goes_from_all_that_it_keeps(party, code):
    people = gather(party, code)
    play_rounds(party, people)
    rig(party, people[0], "Dev", rules_owed=1)
    people[-1].send(MakeRule("No pointing"))
    go(people)
    come(party, "Dev").send(DeleteProfile())
    assert "Dev" not in repr(list(party.store.tables()))


def test_the_host_closes_it_for_good_and_its_members_are_told(party, code):
    bob, (cleo,) = come(party, "Bob"), gather(party, code, ["Cleo"])
    come(party, "Ann").send(CloseTable(code.lower()))
    assert [heard(each, Notice) for each in (bob, cleo)] == [[Notice(f"Table {code} was closed by Ann")]] * 2
    party.restart()
    assert (dict(party.lobby.rooms), party.store.connection.execute("SELECT * FROM leagues").fetchall()) == ({}, [])


def test_one_that_no_longer_stands_closes_as_any_other_does(party, code):
    (ann,) = gather(party, code, ["Ann"])
    ann.send(Configure(standing=False))
    assert refusal(ann, ShowLeague()).code == "not_standing"
    ann.send(Leave())
    assert not party.lobby.rooms


def test_a_new_table_with_an_old_code_has_none_of_the_old_ones_rounds(party, code, monkeypatch):
    come(party, "Ann").send(CloseTable(code))
    monkeypatch.setattr(party.rng, "choice", lambda words: code)
    assert found(party) == code
    assert league_of(come(party, "Ann")).players == ()


def test_each_limit_is_named_when_it_is_met(party, code, monkeypatch):
    monkeypatch.setattr(configuring, "MAX_STANDING_TABLES", 4)
    monkeypatch.setattr(standing, "MOST_MEMBERS", 5)
    found(party), found(party)
    assert "You host 3 standing tables" in refusal(come(party, "Ann"), Create(standing=True)).reason
    found(party, "Bob")
    assert "has 4 standing tables" in refusal(come(party, "Cleo"), Create(standing=True)).reason
    gather(party, code, ["Eve"])
    assert "has 5 members" in refusal(come(party, "Finn"), Join(code)).reason
    gather(party, code, ["Dev"])


@pytest.mark.parametrize("people", range(2, 17))
def test_a_round_is_worth_the_same_on_average_at_any_size(people):
    points = [points_for(place, people) for place in range(people)]
    assert (points[0], points[-1], sum(points), len(set(points))) == (100, 0, 50 * people, people)


def test_leaving_a_hand_to_a_bot_puts_a_member_last_in_the_league(party):
    code = found(party)
    ann, *others = gather(party, code)
    party.rng.stack("3c 2c", "6c 7d", "Tc Jd", "4c 5h")
    ann.send(Start())
    ann.send(Leave())
    assert party.play_out(others)[0].name == "Ann"
    last = league_of(ann).players[-1]
    assert (last.name, last.points, last.presidencies) == ("Ann", 0, 0)


def test_opening_the_league_reads_no_round_that_has_been_counted(party, code):
    ann, *_ = people = gather(party, code)
    play_rounds(party, people)
    ann.send(Ready())
    party.restart()
    ann, queries = come(party, "Ann"), []
    party.store.connection.set_trace_callback(queries.append)
    assert league_of(ann).rounds == 2
    assert not [query for query in queries if "places" in query]


def table_of(party, code):
    return party.lobby.rooms[code].table


def test_a_member_who_waits_with_a_newcomer_goes_on_hosting(party, code):
    ann, _ = gather(party, code, ["Ann", "Sam"])
    party.clock.advance(600)
    assert not party.clock.timers
    ann.send(Start())


def test_a_stranger_is_not_sent_to_one_that_no_member_is_at(party, code):
    bob, _ = gather(party, code, ["Bob", "Sam"])
    go([bob])
    stranger, member = come(party, "Tom"), come(party, "Cleo")
    member.send(JoinParty())
    assert member.view().table == code
    go([member])
    stranger.send(JoinParty())
    assert stranger.view().table != code


def test_a_stranger_who_sits_at_a_deserted_round_does_not_keep_it_waiting(party, code):
    people = gather(party, code)
    people[0].send(Start())
    for each in people:
        each.close()
    gather(party, code, ["Sam"])
    party.clock.advance(limits.SECONDS_UNTIL_ADJOURNED + 1)
    assert table_of(party, code).adjourned


def test_a_host_who_left_in_mid_round_does_not_hold_it_up(party, code):
    lunch(party, code, ("Ann", "Bob", "Cleo", "Eve"))
    ann, *others = gather(party, code)
    ann.send(Start())
    party.until_phase(ann, "exchange")
    go([ann])
    for each in others:
        each.close()
    gather(party, code, ["Eve"])[0].send(Unpause())
    assert not table_of(party, code).stopped


def test_a_round_with_the_bots_while_the_others_are_coming_costs_them_no_titles(party, code):
    before = table_of(party, code).last_time.names
    (ann,) = gather(party, code, ["Ann"])
    play_rounds(party, [ann])
    gather(party, code, REGULARS[1:])
    ann.send(Ready())
    party.clock.until(lambda: table_of(party, code).round_number == 2)
    assert table_of(party, code).order == before


def test_a_removed_member_cannot_take_back_a_seat_that_was_claimed_from_them(party, code):
    ann, cleo = gather(party, code, ["Ann", "Cleo"])
    eve = come(party, "Eve", "browser:eve")
    eve.send(Join(code))
    play_rounds(party, [ann, cleo, eve])
    eve.close()
    party.person("Xan").send(ClaimSeat("Eve", code))
    ann.send(Approve(True))
    ann.send(Remove("Eve", code))
    assert refusal(party.lobby.connect("Eve", key="browser:eve"), Resume()).code == "not_seated"


def test_it_passes_only_to_a_member_who_could_have_opened_it(party, monkeypatch):
    ann, guest = come(party, "Ann"), party.person("Gus")
    ann.send(Create(standing=True))
    guest.send(Join(code := ann.view().table))
    found(party, host="Bob")
    bob, cleo = gather(party, code, ["Bob", "Cleo"])
    play_rounds(party, [ann, guest, bob, cleo])
    monkeypatch.setattr(configuring, "MAX_STANDING_EACH", 1)
    assert [refusal(ann, MakeHost(name)).code for name in ("Gus", "Bob")] == ["no_profile", "too_many_tables"]
    ann.send(Remove("Ann", code))
    assert table_of(party, code).host == cleo.player.id


def test_a_guest_who_comes_back_is_the_one_who_has_the_name(party, code):
    ann, bob = gather(party, code, ["Ann", "Bob"])
    first = party.person("Gus")
    first.send(Join(code))
    play_rounds(party, [ann, bob, first])
    go([first])
    party.next_deal(ann)
    second = party.person("Gus")
    second.send(Join(code))
    party.play_out([ann, bob])
    party.next_deal(ann)
    party.play_out([ann, bob, second])
    assert [each.name for each in league_of(ann).players].count("Gus") == 1
    ann.send(Remove("Gus"))
    assert not second.seated


def test_the_last_president_is_shown_as_they_are_known_now(party, code):
    president, other = (come(party, name) for name in table_of(party, code).last_time.names[:2])
    president.send(Rename("Zoe"))
    party.restart()
    assert come(party, other.player.name).lobby_view().tables[0].president == "Zoe"
    party.lobby.connect("", key=president.player.key).send(Remove("Zoe", code))
    assert table_of(party, code).last_time.names[0] == standing.FORMER_MEMBER
