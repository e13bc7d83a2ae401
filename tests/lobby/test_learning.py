"""Hints, and the hard bot's workers."""

import multiprocessing

from server.bots.choose import choose
from server.game.cards import faces
from server.lobby.commands import Hint, Join, Solo, Tutorial
from server.lobby.rooms.bot_moves import SECONDS_OF_PATIENCE
from server.lobby.rooms.bot_workers import BotWorkers
from server.lobby.views import Hinted
from server.table import view_builder
from server.table.commands import Play
from tests.support.lobby import Party, heard, refusal
from tests.support.ssh import until

HANDS = ("5c 5d 9c", "6c 7d 8h", "Tc Jd Qh", "Kc Kd Ah")


def test_a_hint_is_a_legal_play_with_a_reason_for_its_asker_alone(party):
    ann, bob, *_ = party.game(*HANDS, rules="regional")
    ann.send(Hint())
    (hint,) = heard(ann, Hinted)
    assert hint.cards in ann.view().legal
    assert hint.advice == f"Play {faces(hint.cards)}: {hint.why}"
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
