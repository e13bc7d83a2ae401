"""What a table's host can change while the party goes on."""

import pytest

from server.game.presets import PRESETS
from server.game.refusal import Refused
from server.lobby.commands import (
    Configure,
    Create,
    Join,
    JoinParty,
    Leave,
    Remove,
    SaveRules,
    ShuffleSeats,
    Solo,
    Tutorial,
)
from server.table import commands as do
from server.table.events import Configured, FoundFull, HeavyRound, NewHost, NewRules, Notice, Reseated, SteppedAway
from server.table.views import HouseRule
from server.text import typed
from server.words.narrator import narrate
from tests.support.lobby import NAMES, Party, heard, refusal, seats


def titles(client):
    return {name: seat.office for name, seat in seats(client).items()}


def sentence(client, kind):
    (event,) = heard(client, kind)
    return narrate(event, client.view().rules).text


def test_rules_wait_for_the_next_deal_and_the_rest_change_at_once(party):
    ann, bob, *_ = people = party.game(people=5)
    ann.send(Configure("regional", {"jokers": True}, "Den", 6, "relaxed", 0, False, "light", False))
    view = bob.view()
    assert (view.rules, view.next_rules) == (PRESETS["classic"], PRESETS["regional"].with_options({"jokers": True}))
    assert list(view.settings.choices.values()) == ["Den", 6, "relaxed", 0, False, "light", False, False]
    assert party.lobby.rooms.listings == ()
    assert sentence(bob, Configured) == (
        'Ann changes the table. Next deal: regional rules, with changes. Now: its name is "Den", 6 seats, '
        "relaxed pace, no turn clock, hidden from the lobby, light drinking, hints off"
    )

    party.play_out(people)
    won, tallies = titles(bob), [seat.drinks for seat in bob.view().seats]
    party.next_deal(ann)
    assert (bob.view().rules, bob.view().next_rules) == (view.next_rules, None)
    assert heard(bob, NewRules) == [NewRules("regional")]
    assert (titles(bob), [seat.drinks for seat in bob.view().seats]) == (won, tallies)
    assert any(tallies)


def test_before_the_start_everything_changes_at_once_and_spare_bots_go(party):
    (ann,) = party.table(1, seats=16)
    for _ in range(9):
        ann.send(do.AddBot())
    ann.send(Configure("regional"))
    assert (ann.view().rules.name, ann.view().settings.seats, len(ann.view().seats)) == ("regional", 8, 8)
    assert party.lobby.rooms.listings[0].rules == "regional"


def test_options_add_up_and_a_change_can_be_taken_back(party):
    ann, *_ = party.game()
    ann.send(Configure(options={"jokers": True}))
    ann.send(Configure(options={"revolution": True}))
    assert ann.view().next_rules == PRESETS["classic"].with_options({"jokers": True, "revolution": True})
    ann.send(Configure("Classic", pace="fast"))
    ann.send(typed.command("configure classic eight_clears=on", ann.view()))
    assert (ann.view().next_rules.jokers, ann.view().next_rules.eight_clears) == (True, True)
    ann.send(Configure("classic", {}))
    assert ann.view().next_rules is None


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (Configure("regional", pace="fast"), "9 people have seats, and regional is for 8 at most"),
        (Configure(seats=6), "9 people have seats, so 6 is too few"),
        (Configure(seats=17), "4 to 16 seats"),
        (Configure(turn_clock=2), "5 to 600 seconds"),
        (Configure("poker"), "no rule set called 'poker'"),
        (Configure(options={"three_of_spades": True}), "Turn on Jokers"),
        (Configure(name="x" * 25), "too long"),
    ],
)
def test_a_change_that_cannot_work_is_refused_whole_with_the_reason(party, change, reason):
    ann, *_ = party.game(people=8, seats=9)
    party.join("Ivy", ann)
    assert reason in refusal(ann, change).reason


@pytest.mark.parametrize(
    "command", [Configure(pace="fast"), do.SeatOrder(("Bob",)), ShuffleSeats(), do.MakeHost("Cleo"), do.MakeRoom()]
)
def test_only_the_host_may(party, command):
    ann, bob, *_ = party.game()
    assert refusal(bob, command).code == "not_allowed"
    assert refusal(party.spectator(ann, read_only=False), command).code == "read_only"


def test_a_tutorial_and_a_family_servers_points_cannot_be_changed():
    party = Party(family=True)
    (ann,) = party.table(1)
    ann.send(Configure(sips="full"))
    assert ann.view().settings.sips == "points"
    bob = party.person("Bob")
    bob.send(Tutorial())
    assert "tutorial" in refusal(bob, Configure("classic")).reason


def test_a_table_can_outgrow_rules_that_it_is_about_to_leave_and_survive_a_restart(party):
    people = party.game(people=8, rules="regional")
    people[0].send(Configure("classic", seats=9))
    party.join("Ivy", people[0])
    party.play_out(people)
    tokens = [each.token() for each in party.clients()]
    party.restart()
    people = party.rejoin(tokens)
    party.next_deal(people[0])
    assert (people[0].view().rules.name, [seat.status for seat in people[0].view().seats]) == (
        "classic",
        ["playing"] * 9,
    )


def test_a_shorter_turn_clock_starts_afresh(party):
    ann, *_ = party.game(turn_clock=600, options={"first_lead": "left-of-dealer"})
    party.clock.advance(100)
    ann.send(Configure(turn_clock=15))
    assert ann.view().clock.deadline == party.clock.now() + 15


def test_a_presidents_option_outlasts_a_change_of_rules_and_cannot_be_overruled(party):
    ann, bob, *_ = people = party.game()
    party.room(ann).table.named("Bob").rules_owed = 1
    bob.send(do.ChangeOption("jokers", True))
    ann.send(Configure("regional"))
    assert "President's rule" in refusal(ann, Configure(options={"jokers": False})).reason
    party.play_out(people)
    party.next_deal(ann)
    assert (ann.view().rules.name, ann.view().rules.jokers) == ("regional", True)
    assert ann.view().party.house_rules == (HouseRule("Bob", option="jokers", value=True),)


def test_a_new_host_can_keep_rules_that_the_last_one_saved(party):
    ann = party.person("Ann")
    ann.send(SaveRules("ours", "classic", {"jokers": True}))
    ann.send(Create("ours"))
    bob = party.join("Bob", ann)
    ann.send(Leave())
    bob.send(Configure("ours", pace="fast"))
    assert bob.view().rules.jokers


def test_a_match_that_the_host_calls_counts_from_its_own_first_round(party):
    ann, *_ = people = party.game(pace="instant")
    for number in range(1, 7):
        if number == 3:
            ann.send(Configure("tycoon"))
        party.play_out(people)
        view = ann.view()
        assert (sum(seat.points for seat in view.seats), view.last_round) == (60 * max(0, number - 3), number == 6)
        for each in people:
            each.send(do.Ready())


@pytest.mark.parametrize("when", ["in its last round", "once it is won"])
@pytest.mark.parametrize("length", [0, 5])
def test_a_match_that_is_lengthened_or_dropped_at_the_last_moment_does_not_end_the_game(party, when, length):
    ann, *_ = people = party.game(options={"match_rounds": 2})
    party.play_out(people)
    party.next_deal(ann)
    if when == "once it is won":
        party.play_out(people)
    ann.send(Configure(options={"match_rounds": length}))
    party.play_out(people)
    won = titles(ann)
    party.next_deal(ann)
    assert (ann.view().round, titles(ann)) == (3, won)


def test_a_round_that_has_to_be_dealt_again_keeps_a_stand_in_hosts_changes_and_a_break(party):
    ann, bob, *_ = people = party.game(seats=4)
    party.play_out(people)
    party.next_deal(ann)
    party.clock.until(lambda: seats(bob)["Ann"].covered)
    bob.send(Configure(seats=5, sips="light"))
    bob.send(do.TakeBreak())
    zed = party.join("Zed", bob)
    room = party.room(bob)
    room._deal_again()
    room._carry_on()
    assert (bool(zed.view().your_seat.cards), zed.view().settings.sips, zed.view().break_by) == (True, "light", "Bob")


def test_what_was_changed_for_the_next_deal_holds_for_the_next_game(party):
    ann, *_ = people = party.game()
    ann.send(Configure("regional"))
    ann.send(do.SeatOrder(("Dev", "Cleo")))
    party.play_out(people)
    ann.send(do.End())
    assert (ann.view().rules.name, list(seats(ann))) == ("regional", ["Dev", "Cleo", "Ann", "Bob"])


# The order of the seats.


def test_seats_take_their_new_order_at_the_next_deal_and_a_skip_goes_by_it(party):
    ann, bob, cleo, _ = people = party.game(options={"exchange": "none", "later_lead": "president", "pick_up": False})
    ann.send(do.SeatOrder(("cleo", "Ann")))
    assert list(seats(bob)) == ["Ann", "Bob", "Cleo", "Dev"]
    assert sentence(cleo, Reseated) == "Ann reseats the table for the next deal: Cleo, Ann, Bob, Dev"
    party.play_out(people)
    party.next_deal(ann)
    order, view = ["Cleo", "Ann", "Bob", "Dev"], bob.view()
    assert list(seats(bob)) == order
    assert view.next == order[(order.index(view.turn[0]) + 1) % 4]


@pytest.mark.parametrize(
    ("players", "reason"), [((), "Name the players"), (("Bob", "bob"), "Bob is named twice"), (("Zed",), "Nobody")]
)
def test_an_order_that_makes_no_sense_is_refused(party, players, reason):
    assert reason in refusal(party.table()[0], do.SeatOrder(players)).reason


def test_a_table_that_seats_by_rank_says_why_it_cannot_be_reordered(party):
    ann, *_ = party.game(options={"seats_by_rank": True})
    assert "by rank" in refusal(ann, ShuffleSeats()).reason


def test_shuffling_moves_people_and_loses_nobody(party):
    ann, *_ = party.table(8)
    ann.send(ShuffleSeats())
    assert list(seats(ann)) != list(NAMES) == sorted(seats(ann))


# Who hosts.


def test_the_table_is_handed_to_somebody_who_is_here(party):
    ann, bob, cleo = party.game(people=3)
    cleo.send(do.StepAway())
    assert ann.view().action(do.MakeHost).choices == ("Bob",)
    for name, reason in (("Bleep", "a bot"), ("Cleo", "away"), ("Ann", "already")):
        assert reason in refusal(ann, do.MakeHost(name)).reason
    ann.send(do.MakeHost("bob"))
    assert (heard(cleo, NewHost), bool(bob.view().action(Configure)), ann.view().action(Configure)) == (
        [NewHost("Bob")],
        True,
        None,
    )


def test_a_host_who_leaves_is_followed_by_somebody_who_is_here(party):
    ann, bob, cleo = party.game(people=3)
    bob.close()
    ann.send(Leave())
    assert heard(cleo, NewHost) == [NewHost("Cleo")]


# A full table.


def knock(party, name, host, **connection):
    guest = party.person(name, **connection)
    return guest, refusal(guest, Join(host.view().table))


def test_the_host_is_asked_once_and_a_yes_seats_whoever_found_the_table_full(party):
    ann, bob, *_ = party.game(seats=4)
    zed, refused = knock(party, "Zed", ann)
    refusal(zed, Join(ann.view().table))
    assert (refused.code, heard(bob, FoundFull)) == ("table_full", [FoundFull("Zed")])
    assert (ann.view().wants_a_seat, bob.view().wants_a_seat) == ("Zed", None)
    ann.send(do.MakeRoom())
    assert (zed.view().you, ann.view().settings.seats, ann.view().action(do.MakeRoom)) == ("Zed", 5, None)


def test_a_program_is_told_of_the_room_and_left_to_join(party):
    ann, *_ = party.game(seats=4)
    zed, _ = knock(party, "Zed", ann, by_api=True)
    ann.send(do.MakeRoom())
    assert (zed.seated, heard(zed, Notice)) == (False, [Notice(f"Table {ann.view().table} has room for you now")])


def test_a_no_is_passed_on_and_not_asked_again_for_a_while(party):
    ann, *_ = party.table(seats=4)
    zed, _ = knock(party, "Zed", ann)
    ann.send(do.MakeRoom(yes=False))
    assert "no room" in heard(zed, Notice)[0].text
    for seconds, asked in ((0, None), (121, "Zed")):
        party.clock.advance(seconds)
        refusal(zed, Join(ann.view().table))
        assert (ann.view().wants_a_seat, ann.view().settings.seats) == (asked, 4)


def test_the_question_goes_when_its_asker_does(party):
    ann, *_ = party.table(seats=4)
    knock(party, "Zed", ann)[0].close()
    assert ann.view().action(do.MakeRoom) is None


def test_no_room_can_be_made_beyond_the_rules(party):
    ann, *_ = party.game(people=8, rules="regional")
    assert "regional is for 8 at most" in knock(party, "Zed", ann)[1].reason
    assert ann.view().action(do.MakeRoom) is None


# Going light.


def heavy_round(party, people, sips):
    party.room(people[0]).table.party.sips = sips
    party.play_out(people)


@pytest.mark.parametrize("yes", [True, False])
def test_light_cues_are_offered_once_after_more_than_ten_sips_a_head(party, yes):
    ann, bob, *_ = people = party.game(options={"drinks": False, "pick_up": False})
    heavy_round(party, people, 40)
    assert ann.view().action(do.GoLight) is None
    party.next_deal(ann)
    heavy_round(party, people, 41)
    assert (heard(bob, HeavyRound), bob.view().action(do.GoLight)) == ([HeavyRound(11)], None)
    ann.send(do.GoLight(yes))
    assert bob.view().settings.sips == ("light" if yes else "full")
    ann.send(Configure(sips="full"))
    party.next_deal(ann)
    heavy_round(party, people, 99)
    assert ann.view().action(do.GoLight) is None


def test_a_real_crowds_sips_bring_the_offer(party):
    ann, *_ = people = party.game(people=4, options={"decks": 4})
    party.play_out(people)
    assert sum(seat.drinks for seat in ann.view().seats) > 40
    assert ann.view().action(do.GoLight)


# Finding the party.


def test_a_latecomer_joins_the_fullest_listed_table_even_in_mid_round(party):
    party.person("Ivy").send(Create())
    ann, *_ = party.game(people=3)
    party.person("Jo").send(Solo())
    zed = party.person("Zed")
    assert (zed.view().party.people, zed.view().playing_solo) == (("Ann", "Bob", "Cleo"), ("Jo",))
    zed.send(JoinParty())
    assert (zed.view().table, zed.view().your_seat.status) == (ann.view().table, "next_deal")


def test_a_person_watches_a_full_party_while_its_host_is_asked_for_room(party):
    ann, *_ = party.game(seats=4)
    zed = party.person("Zed")
    zed.send(JoinParty())
    assert (zed.view().table, zed.seated, ann.view().wants_a_seat) == (ann.view().table, False, "Zed")
    assert "being asked" in heard(zed, Notice)[0].text


@pytest.mark.parametrize("why", ["unlisted", "full", "deserted", "removed"])
def test_with_no_party_to_join_a_table_is_opened_that_grows_to_sixteen(party, why):
    people = party.game(seats=4 if why == "full" else 8, listed=why != "unlisted")
    zed = party.person("Zed", by_api=True)
    if why == "removed":
        zed.send(Join(people[0].view().table))
        people[0].send(Remove("Zed"))
    for each in people if why == "deserted" else ():
        each.close()
    party.clock.advance(20 * 60 + 1 if why == "deserted" else 0)
    zed.send(JoinParty())
    assert (list(seats(zed)), zed.view().settings.seats, zed.view().rules.name) == (["Zed"], 16, "classic")
    with pytest.raises(Refused, match="Leave it first"):
        zed.send(JoinParty())


def test_everybody_is_told_who_stands_in_for_a_host_who_steps_away(party):
    ann, bob, cleo = party.game(people=3)
    ann.send(do.StepAway())
    assert sentence(cleo, SteppedAway) == "Ann steps away: a bot covers. Bob is host meanwhile"
    assert refusal(ann, Configure(pace="fast")).reason == "Only the table's host, Bob, can do that"
    heard(bob, SteppedAway)
    cleo.send(do.StepAway())
    assert sentence(bob, SteppedAway) == "Cleo steps away: a bot covers"
