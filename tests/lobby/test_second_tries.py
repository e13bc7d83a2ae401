"""Playing a finished round again from one of its moves, and practice."""

import asyncio
import json
from random import Random

import pytest

from server.bots.choose import choose
from server.game.presets import PRESETS
from server.lobby.bot_workers import BotWorkers
from server.lobby.commands import Create, Leave, Practice, Rename, Retry, ShowReplay, Solo, Watch
from server.lobby.history.reports import Replay, Review, Reviewing
from server.table.commands import Play, Start
from server.table.events import Notice, Retried
from server.words.lobby import LOOKING_FOR_A_POINT
from tests.support.lobby import Party, heard, refusal
from tests.support.lunch import REGULARS, come, found, league_of, lunch


def replay(client, number=1):
    client.send(ShowReplay(number))
    return heard(client, Replay)[-1]


@pytest.fixture
def ann(party):
    """She has played one round with three others at a standing table."""
    lunch(party, found(party))
    return come(party, "Ann")


@pytest.mark.parametrize("rules", PRESETS)
def test_it_is_the_very_position_in_a_later_round_and_plays_on_through_a_restart(rules):
    party = Party(Random(3))
    code = found(party, rules=rules, seats=4)
    first, before = lunch(party, code, rounds=2)[1], party.store.last_round()
    ann = come(party, "Ann")
    shown = replay(ann, 2)
    move = shown.own_move(len(shown.frames) // 3)
    ann.send(Retry(2, move))
    view, frame = ann.view(), shown.frames[move - 1]
    assert (view.phase, view.hand, view.pile, len(view.moves)) == (
        "play",
        frame.hands["Ann"],
        frame.on_the_table,
        move - 1,
    )
    assert [(seat.name, seat.cards, bool(seat.bot)) for seat in view.seats] == [
        (name, len(hand), name != "Ann") for name, hand in frame.hands.items()
    ]
    assert (view.has_a_choice, view.trades, all(seat.title for seat in view.seats)) == (True, (), True)
    party.restart()
    ann = come(party, "Ann")
    assert (ann.view().hand, ann.view().pile) == (view.hand, view.pile)
    second = [place.name for place in party.play_out([ann])]
    assert heard(ann, Retried) == [Retried(2, move, first.index("Ann") + 1, second.index("Ann") + 1, "")]
    assert party.store.last_round() == before


def test_none_of_it_counts_and_there_is_no_next_deal(party, ann):
    def results():
        return league_of(ann), repr(party.lobby.history.career(ann.player.id)), party.store.last_round()

    before = results()
    ann.send(Retry(1, 1))
    party.play_out([ann])
    party.clock.advance(3600)
    assert (ann.view().phase, results()) == ("results", before)


def test_the_bots_are_of_a_solo_rounds_own_level(party):
    ann = come(party, "Ann")
    ann.send(Solo(level="easy"))
    party.play_out([ann])
    assert refusal(ann, Retry(1, 1)).code == "already_seated"
    ann.send(Leave())
    ann.send(Retry(1, 1))
    assert {seat.bot for seat in ann.view().seats} == {None, "easy"}


def test_one_second_try_takes_the_place_of_another(party, ann):
    ann.send(Retry(1, 5))
    ann.send(Retry(1, 2))
    assert (len(ann.view().moves), len(party.lobby.rooms)) == (1, 2)


def test_what_cannot_be_tried_again_is_refused_with_its_reason(party, ann):
    shown = replay(ann)
    last, out = len(shown.frames) - 1, next(at for at, each in enumerate(shown.frames) if not all(each.hands.values()))
    assert refusal(come(party, "Eve"), Retry(1, 1)).code == refusal(ann, Retry(2, 1)).code == "unknown_round"
    assert {refusal(ann, Retry(1, move)).reason for move in (0, last + 1)} == {f"Round 1 has moves 1 to {last}"}
    assert "You were out" in refusal(come(party, shown.frames[out].mover), Retry(1, out + 1)).reason
    record = shown.record | {"moves": [f"{shown.frames[1].mover} pass", *shown.record["moves"][1:]]}
    party.store.connection.execute("UPDATE rounds SET record = ?", (json.dumps(record),))
    assert "today's rules refuse" in refusal(ann, Retry(1, 1)).reason


def test_a_bot_with_a_persons_name_keeps_it_from_nobody_and_nobody_else_can_watch(party):
    people = party.game()
    party.play_out(people)
    ann, bob, *others = people
    hand = replay(ann).frames[0].hands["Ann"]
    for client in people:
        client.send(Leave())
    for client in (bob, *others):
        client.close()
    ann.send(Rename("Bob"))
    ann.send(Retry(1, 1))
    assert (ann.view().you, ann.view().hand, {seat.name for seat in ann.view().seats}) == ("Bob", hand, set(REGULARS))
    cleo = party.person("Cleo")
    assert refusal(cleo, Watch(ann.view().table)).code == "not_allowed"
    cleo.send(Create())
    cleo.send(Start())


def test_practice_deals_the_newest_point_that_has_been_tried_least_and_says_the_advice_afterwards(party, ann):
    assert "nothing to practise" in refusal(come(party, "Eve"), Practice()).reason
    shown = replay(ann)
    moves = shown.own_move(1), shown.own_move(8)
    party.store.save_review(ann.player.id, 1, {move: f"Advice {move}" for move in moves})
    dealt = []
    for _ in range(3):
        ann.send(Practice())
        dealt.append(len(ann.view().moves) + 1)
        assert ann.view().your_turn
    assert dealt == [*moves, moves[0]]
    party.play_out([ann])
    assert heard(ann, Retried)[0].advice == f"Advice {moves[0]}"


@pytest.mark.usefixtures("quick_reviews")
async def test_practice_reviews_rounds_by_itself_and_gives_nothing_away():
    party = Party(Random(1), workers=BotWorkers(1))
    try:
        ann = come(party, "Ann")
        ann.send(Solo("standard", pace="instant"))
        while not (view := ann.view()).ranking:
            # Her strongest cards go first, which is sure to be a mistake somewhere.
            ann.send(_rash(view)) if view.your_turn else party.clock.step()
        ann.send(Leave())
        ann.take_events()
        ann.send(Practice())
        await asyncio.wait_for(ann.finish_job(), 60)
        assert heard(ann, Notice | Review | Reviewing) == [Notice(LOOKING_FOR_A_POINT)]
        first = ann.view().settings.second_try
        assert (first.practice, first.advice.startswith(f"Move {first.move}: you")) == (True, True)
        assert party.store.unreviewed_rounds(ann.player.id, 5) == []
    finally:
        party.lobby.close()


def _rash(view):
    return Play(view.legal[-1]) if view.legal else choose(view)
