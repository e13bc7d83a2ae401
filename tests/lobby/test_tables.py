"""Finding, opening and closing tables."""

import asyncio

import pytest

from server.lobby.commands import Create, Join, Leave, QuickPlay, Say, Solo, Watch
from server.lobby.sessions import BACKLOG
from server.table.commands import AddBot, Depart, RemoveBot, Start
from server.table.events import NewHost, Notice
from tests.support.lobby import heard, refusal, seats


def test_the_list_shows_each_tables_rules_players_and_state(party):
    zoe = party.person("Zoe")
    ann, _ = party.table(2, rules="regional", name="Kitchen")
    [listing] = zoe.view().tables
    assert (listing.name, listing.rules, listing.people) == ("Kitchen", "regional", ("Ann", "Bob"))
    assert listing.state == "waiting"
    ann.send(Start())
    assert [(each.state, each.bots) for each in zoe.view().tables] == [("round 1", 2)]


async def test_the_list_is_live(party):
    zoe = party.person("Zoe")
    await zoe.changed()
    waiting = asyncio.ensure_future(zoe.changed())
    party.table(1)
    await waiting
    assert len(zoe.view().tables) == 1


def test_quick_play_joins_a_listed_table_that_is_waiting(party):
    [ann] = party.table(1, rules="regional")
    zoe = party.person("Zoe")
    zoe.send(QuickPlay())
    assert zoe.view().table == ann.view().table


@pytest.mark.parametrize(
    "other",
    [lambda party: party.table(1, listed=False), lambda party: party.table(4, seats=4), lambda party: party.game()],
    ids=["unlisted", "full", "started"],
)
def test_otherwise_quick_play_opens_a_classic_table(party, other):
    other(party)
    zoe = party.person("Zoe")
    zoe.send(QuickPlay())
    assert (zoe.view().host, zoe.view().rules.name, zoe.view().phase) == ("Zoe", "classic", "waiting")


def test_a_table_is_created_with_its_options_seats_pace_and_clock(party):
    [ann] = party.table(1, rules="regional", options={"drinks": True}, seats=5, pace="fast", turn_clock=15)
    settings = ann.view().settings
    assert (settings.rules.drinks, settings.seats, settings.pace, settings.turn_clock) == (True, 5, "fast", 15)


@pytest.mark.parametrize(
    ("create", "reason"),
    [
        (Create("regional", seats=9), "A regional table has 4 to 8 seats"),
        (Create(seats=3), "A classic table has 4 to 16 seats"),
        (Create(turn_clock=-1), "The turn clock is 5 to 600 seconds"),
        (Create("poker"), "Choose from classic, regional"),
        (Create(options={"decks": 9}), "decks must be one of"),
    ],
)
def test_bad_settings_open_no_table(party, create, reason):
    assert reason in refusal(party.person("Ann"), create).reason
    assert not party.lobby.rooms


def test_an_unlisted_table_is_joined_by_its_code_in_any_letter_case(party):
    [ann] = party.table(1, listed=False)
    code, zoe = ann.view().table, party.person("Zoe")
    assert len(code) == 4 and code.isalpha()
    assert zoe.view().tables == ()
    zoe.send(Join(code.lower()))
    assert list(seats(ann)) == ["Ann", "Zoe"]


def test_an_unknown_code_is_refused(party):
    assert refusal(party.person("Zoe"), Join("nope")).reason == "There is no table NOPE. Check the code"


def test_a_table_full_of_people_can_only_be_watched(party):
    code, zoe = party.table(4, seats=4)[0].view().table, party.person("Zoe")
    assert refusal(zoe, Join(code)).code == "table_full"
    zoe.send(Watch(code))
    assert zoe.view().you is None


def test_nobody_sits_at_two_tables(party):
    [ann] = party.table(1)
    for command in (Create(), Solo(), QuickPlay(), Join(ann.view().table), Watch(ann.view().table)):
        assert refusal(ann, command).code == "already_seated"


def test_the_host_adds_and_removes_bots(party):
    ann, _ = party.table(2, seats=4)
    ann.send(AddBot())
    ann.send(AddBot())
    assert refusal(ann, AddBot()).reason == "Every seat is taken"
    assert refusal(ann, RemoveBot("Bob")).reason == "Bob is not a bot that can be removed"
    ann.send(RemoveBot("Bleep"))
    assert list(seats(ann)) == ["Ann", "Bob", "Cogs"]


@pytest.mark.parametrize("command", [Start(), AddBot(), RemoveBot()], ids=repr)
def test_only_the_host_runs_the_table(party, command):
    ann, bob = party.table(2)
    ann.send(AddBot())
    assert ann.view().action(type(command)) and not bob.view().action(type(command))
    assert refusal(bob, command).reason == "Only the table's host, Ann, can do that"


def test_a_player_cannot_do_the_lobbys_chores(party):
    ann, bob = party.table(2)
    assert refusal(ann, Depart(bob.player.id)).code == "not_allowed"


def test_starting_fills_the_table_to_four_with_bots(party):
    ann, _ = party.game(people=2)
    assert [(seat.bot, seat.cards) for seat in ann.view().seats] == [(None, 13)] * 2 + [("normal", 13)] * 2
    assert refusal(ann, Start()).reason == "The game has already started"


@pytest.mark.parametrize("rules", ["classic", "regional"])
def test_solo_is_a_dealt_game_against_three_bots(party, rules):
    ann = party.person("Ann")
    ann.send(Solo(rules))
    party.until_phase(ann, "play")
    assert (ann.view().rules.name, len(ann.view().hand), len(ann.view().seats)) == (rules, 13, 4)
    assert ann.lobby_view().tables == ()


def test_the_hosts_role_passes_on_when_the_host_leaves(party):
    ann, bob = party.table(2)
    ann.send(Leave())
    assert heard(bob, NewHost) == [NewHost("Bob")]
    bob.send(Start())


def test_a_table_closes_when_its_last_person_leaves(party):
    [ann] = party.game(people=1)
    code, sam = ann.view().table, party.spectator(ann)
    ann.send(Leave())
    assert ann.view().tables == sam.view().tables == ()
    assert heard(sam, Notice) == [Notice(f"Table {code} has closed")]
    assert not party.lobby.rooms and not party.clock.timers


def test_a_reader_who_falls_far_behind_is_cut_off_and_holds_nobody_up(party):
    ann, bob = party.table(2)
    for _ in range(BACKLOG + 1):
        ann.send(Say("hello"))
        ann.take_events()
        party.clock.advance(1)
    assert bob.dismissed and not ann.dismissed
