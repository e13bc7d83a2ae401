"""Hints, tutorials, what a player is told of their results, and the hard bot's workers."""

import multiprocessing

import pytest
from msgspec import structs

from server.bots.choose import choose
from server.game.cards import faces, parse_cards
from server.game.events import Drink
from server.game.pile import Move
from server.lobby.bot_workers import BotWorkers
from server.lobby.commands import Create, Hint, Join, Leave, ShowProfile, ShowRounds, Solo, Tutorial
from server.lobby.history.reports import Profile, Rounds
from server.lobby.rooms.bot_moves import SECONDS_OF_PATIENCE
from server.lobby.views import Hinted
from server.present.table.presenter import advice
from server.present.table.verdicts import stranded_by, way_out
from server.table import view_builder
from server.table.commands import Pass, Play, Ready, Start, StepAway
from server.table.courses import COURSES, Course
from server.words.coaching import coaching
from server.words.party import reason
from server.words.prompts import bad_finish_warning
from server.words.results import why_you_sank
from server.words.rulebook import as_text
from server.words.voice import Voice
from tests.bots.tables import set_up
from tests.support.guest import until
from tests.support.lobby import Party, heard, play, refusal
from tui.table.layouts.regions import PROMPT_WIDTH

HANDS = ("5c 5d 9c", "6c 7d 8h", "Tc Jd Qh", "Kc Kd Ah")


def test_a_hint_is_a_legal_play_with_a_reason_for_its_asker_alone(party):
    ann, bob, *_ = party.game(*HANDS, rules="regional")
    ann.send(Hint())
    (hint,) = heard(ann, Hinted)
    assert hint.cards in ann.view().legal
    assert advice(hint) == f"Play {faces(hint.cards)}: {hint.why}"
    assert not heard(bob)
    assert "nothing to decide" in refusal(bob, Hint()).reason


def test_a_table_can_forbid_hints(party):
    ann, *_ = party.game(*HANDS, rules="regional", hints=False)
    assert not ann.view().action(Hint)
    assert "without hints" in refusal(ann, Hint()).reason


def test_the_tutorial_is_never_in_the_way(party):
    ann, bob = party.person("Ann"), party.person("Bob")
    ann.send(Tutorial())
    assert "tutorial" in refusal(bob, Join(ann.view().table)).reason
    assert "For this lesson, play 3" in refusal(ann, Play(ann.view().hand[-1:])).reason
    ann.close()
    assert not party.lobby.rooms


@pytest.mark.parametrize(("command", "rules"), [(Tutorial(), "regional"), (Tutorial("Classic"), "classic")])
def test_a_program_finishes_a_tutorial_by_playing_whatever_is_offered(party, command, rules):
    ann = party.person("Ann", by_api=True)
    ann.send(command)
    while (view := ann.view()).phase != "results":
        if view.lesson.cards:
            assert view.legal == (view.lesson.cards,)
            ann.send(Play(view.legal[0]))
        else:
            party.clock.step()
    assert (view.rules.name, view.ranking[0].name) == (rules, "Ann")


def test_a_learner_who_is_ordered_a_sip_is_told_why(party):
    ann = party.person("Ann")
    ann.send(Tutorial("classic"))
    while (view := ann.view()).phase != "results":
        if view.lesson.is_yours:
            ann.send(Play(view.lesson.cards) if view.lesson.cards else Pass())
        else:
            party.clock.step()
    ann.send(Ready())
    party.clock.until(lambda: ann.view().phase == "deal")
    voice = Voice.at(ann.view().settings, "Ann")
    assert coaching(ann.view(), voice).startswith("The Asshole picks up first")
    heard(ann)
    party.clock.until(lambda: ann.view().lesson.topic == "ordered")
    [order] = [event for event in heard(ann) if isinstance(event, Drink)]
    assert (order.why, order.players) == ("order", ("Ann",))
    assert reason(order, voice) == f"because {order.by} has the power"
    party.clock.until(lambda: order.by not in ann.view().party.face_down)
    assert coaching(ann.view(), voice).startswith("You did nothing wrong: the Asshole may give out sips until")


def test_there_are_only_two_tutorials(party):
    assert refusal(party.person("Ann"), Tutorial("tycoon")).reason == "There are tutorials for classic and regional"


def test_a_tutorial_that_an_earlier_version_dealt_is_played_on_after_a_restart(party, monkeypatch):
    hands, moves = COURSES["regional"]
    with monkeypatch.context() as earlier:
        earlier.setitem(COURSES, "regional", Course(tuple(hand[:-1] for hand in hands), moves[:1]))
        ann = party.person("Ann", key="ann")
        ann.send(Tutorial())
        play(ann, "3h")
        party.clock.until(lambda: ann.view().your_turn)
    before = ann.view()
    party.restart()
    ann = party.lobby.connect("Ann", key="ann")
    assert (ann.view().hand, ann.view().moves) == (before.hand, before.moves)
    assert party.play_out([ann])


@pytest.mark.parametrize(
    ("rules", "led", "hand", "cards", "warning"),
    [
        ("regional", "", "Tc Td 4c 4d", "Tc Td", "Ending on a 4 is last! Play the 4 now"),
        ("french", "5c", "Tc 2c 2d", "Tc", "Ending on a 2 is last! Play the 2s now"),
        ("standard", "5c 5d", "Tc Td 2c", "Tc Td", "Ending on a 2 is last! Pass instead"),
    ],
)
def test_the_warning_of_a_bad_finish_says_what_to_do_and_fits_a_phone(rules, led, hand, cards, warning):
    table = set_up(rules, f"{led} Qc" if led else hand, hand, "3c", "3d")
    table.settings = structs.replace(table.settings, rules=table.rules.with_options({"bad_finish": True}))
    if led:
        table.round.move(Move("P0", parse_cards(led)))
    view = view_builder.view(table, table.round.turn[0])
    assert bad_finish_warning(view, stranded_by(view, parse_cards(cards)), way_out(view)) == warning
    assert len(warning) <= PROMPT_WIDTH


def test_a_president_who_falls_is_told_why(party):
    people = party.game("3c", "5c", "7c", "9c", options={"fallen_president": True, "exchange": "none"})
    party.play_out(people)
    party.rng.stack("5c", "3c", "7c", "9c")
    party.next_deal(people[0])
    party.play_out(people)
    assert [why_you_sank(each.view(), Voice()) for each in people[:2]] == ["A President must win again or be last", ""]


def test_the_profile_and_the_list_of_rounds_both_say_that_a_bot_finished_a_win(party):
    ann, *others = party.game("3c", "5c", "7c", "9c")
    ann.send(StepAway())
    party.play_out(others)
    for command in (ShowProfile(), ShowRounds()):
        ann.send(command)
    profile, rounds = heard(ann, Profile | Rounds)
    assert (profile.rounds, profile.titles["President"]) == (1, 0)
    assert "A bot finished 1 round for you in 1st or 2nd place" in as_text(profile.sections)
    assert "1st of 4, finished by a bot" in as_text(rounds.sections)


def test_a_solo_record_outlasts_a_restart_and_leaves_out_rounds_with_other_people(party):
    ann = party.person("Ann", key="ann")
    for rules, level in (("classic", "easy"), ("classic", "easy"), ("standard", "normal")):
        party.rng.stack("3c", "5d", "7c", "Jc")
        ann.send(Solo(rules, level))
        party.play_out([ann])
        ann.send(Leave())
    ann.send(Create())
    bob = party.join("Bob", ann)
    ann.send(Start())
    party.play_out([ann, bob])
    party.restart()
    records = party.lobby.connect("Ann", key="ann").solo_records()
    assert [each.description for each in records] == [
        "Against easy bots at classic: won 2 of 2",
        "Against normal bots at standard: won 1 of 1",
    ]


def against_hard_bots(party):
    """Returns Ann and her table, with a hard bot to move."""
    ann = party.person("Ann")
    ann.send(Solo("regional", "hard"))
    ann.send(choose(ann.view()))
    return ann, party.room(ann).table


async def test_a_hard_bot_thinks_in_another_process_during_its_pause():
    party = Party(workers=BotWorkers(1))
    try:
        ann, table = against_hard_bots(party)
        bot = table.named(ann.view().turn[0])
        expected = choose(view_builder.view(table, bot.id), "hard", table.luck + table.version)
        await until(lambda: party.room(ann)._bots._thought.command)
        assert party.clock.until(lambda: len(ann.view().moves) == 2) <= table.pace.race
        assert ann.view().moves[-1].cards == getattr(expected, "cards", ())
    finally:
        party.lobby.close()


async def test_with_its_workers_dead_a_hard_bot_plays_on(logged_errors):
    party = Party(workers=BotWorkers(1))
    others = set(multiprocessing.active_children())
    try:
        ann, table = against_hard_bots(party)
        for worker in set(multiprocessing.active_children()) - others:
            worker.kill()
        await until(lambda: not party.room(ann)._bots._thought.pending)
        assert party.clock.until(lambda: len(ann.view().moves) == 2) <= table.pace.race
        logged_errors.clear()
    finally:
        party.lobby.close()


async def test_with_its_workers_busy_a_hard_bot_plays_as_normal():
    party = Party(workers=BotWorkers(1))
    try:
        # The test never yields to the loop, so no worker's answer arrives.
        ann, table = against_hard_bots(party)
        bot = table.named(ann.view().turn[0])
        expected = choose(view_builder.view(table, bot.id), "normal", table.luck + table.version)
        assert party.clock.until(lambda: len(ann.view().moves) == 2) <= table.pace.race + SECONDS_OF_PATIENCE
        assert ann.view().moves[-1].cards == getattr(expected, "cards", ())
        assert party.play_out([ann])
    finally:
        party.lobby.close()
