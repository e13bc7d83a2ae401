"""What a review may know and say, and who may have one."""

import asyncio
from concurrent.futures import BrokenExecutor
from random import Random

import msgspec
import pytest

from server.bots.choose import choose
from server.bots.second_look import second_look
from server.game.cards import Rank, parse_cards, without
from server.game.plays import play_of
from server.game.presets import PRESETS
from server.game.record import Record, RecordSeat, set_up
from server.lobby import limits
from server.lobby.bot_workers import BotWorkers
from server.lobby.commands import ShowReview
from server.lobby.history import decisions
from server.lobby.history.reports import THE_EXCHANGE, Review, ReviewFailed
from server.table.commands import Ask, Give, StepAway
from server.table.view_builder import view
from server.words import coaching as words
from server.words.explanations import turning_point
from tests.bots.tables import recorded
from tests.bots.tables import set_up as table_of
from tests.support.guest import until
from tests.support.lobby import Party, heard, refusal

pytestmark = pytest.mark.usefixtures("quick_reviews")
HANDS = ("3c 5c", "6c 7d", "Tc Jd", "Kc Ah")


def with_other_hidden_cards(stored, player, move, random):
    """The same round up to this move, with the cards that the others still held dealt again."""
    record = msgspec.json.decode(stored, type=Record)
    round, moves = set_up(record)
    for made in moves[: move - 1]:
        round.move(made)
    hidden = [card for name, hand in round.hands.items() if name != player for card in hand]
    random.shuffle(hidden)
    hands = {name: without(dealt, round.hands[name]) for name, dealt in round.dealt.items()}
    for name, held in round.hands.items():
        hands[name] += held if name == player else tuple(hidden.pop() for _ in held)
    seats = [RecordSeat(name, " ".join(map(str, hand))) for name, hand in hands.items()]
    return msgspec.json.encode(msgspec.structs.replace(record, seats=seats, moves=record.moves[:move])).decode()


LEVELS, PLAYER = ["easy", "normal", "normal", "normal"], "Bot 0"


def test_a_review_cannot_depend_on_cards_that_were_hidden_at_that_move():
    # Anybody may pass here, so every other deal of the hidden cards allows the same moves.
    stored, random, findings = recorded(PRESETS["standard"], LEVELS, 1), Random(2), []
    for turn in decisions.decisions(stored, PLAYER):
        other = with_other_hidden_cards(stored, PLAYER, turn.move, random)
        assert msgspec.json.decode(other)["seats"] != msgspec.json.decode(stored)["seats"] or turn.move > 40
        assert list(decisions.decisions(other, PLAYER))[-1] == turn
        if len(findings) < 2 and (found := decisions.judge(stored, PLAYER, turn.move)):
            findings.append(found)
            assert decisions.judge(other, PLAYER, turn.move) == found
    assert findings


def test_a_move_as_good_as_any_is_no_mistake_whatever_the_draws():
    turns = decisions.decisions(recorded(PRESETS["standard"], LEVELS, 1), PLAYER)
    turn, found = next((each, found) for each in turns if (found := second_look(*each[1:])))
    assert [second_look(turn.view, found.better, seed) for seed in (1, 2)] == [None, None]


@pytest.mark.parametrize(("blunder", "said"), [(Ask, "asked for"), (Give, "gave back")])
def test_a_review_finds_a_poor_request_and_a_poor_gift(blunder, said, monkeypatch):
    def chooser(seen):
        if not seen.action(blunder):
            return choose(seen, "normal")
        return Give(seen.hand[-2:]) if blunder is Give else Ask(Rank.parse(seen.action(Ask).choices[0]))

    monkeypatch.setattr("server.bots.second_look._DEALS", 150)
    # With seats by rank, the first bot is President.
    rules = PRESETS["tycoon"].with_options({"seats_by_rank": True, "exchange": "request"})
    records = (recorded(rules, [chooser, *LEVELS[1:]], seed, later=True) for seed in range(4))
    point = next(filter(None, (decisions.judge(each, PLAYER, THE_EXCHANGE) for each in records)))
    assert point.sentence.startswith(f"The exchange: you {said}")
    assert not point.can_be_retried
    assert "Hints" not in point.sentence


def test_a_review_owns_up_when_it_faults_what_a_hint_suggests():
    records = (recorded(PRESETS["tycoon"], ["normal"] * 4, seed) for seed in range(12))
    moves = ((each, turn.move) for each in records for turn in decisions.decisions(each, PLAYER))
    point = next(filter(None, (decisions.judge(each, PLAYER, move) for each, move in moves)))
    assert point.sentence.endswith(" Hints miss this.")


def test_a_stored_round_has_its_trades(party):
    people = party.game(*HANDS, options={"exchange": "best-for-choice"})
    party.play_out(people)
    party.next_deal(people[0])
    party.play_out(people)
    record = msgspec.json.decode(people[0].record(2), type=Record)
    assert sorted((len(seat.took.split()), len(seat.gave.split())) for seat in record.seats) == [
        (0, 0),
        (0, 0),
        (1, 1),
        (2, 2),
    ]


@pytest.mark.parametrize(
    ("played", "better", "lead", "deed", "why"),
    [
        ("Kc", "9c", 0, "split your Kings", "Leading the 9 keeps your Kings together"),
        ("Kc", "Kc Kd", 0, "led one King", "Leading both Kings leaves no odd one behind"),
        ("2c", "9c", 0, "spent the 2", "Leading the 9 saves the 2 for later"),
        ("9c", "Kc Kd", 0.4, "led the 9", "Leading both Kings is likelier to win you the lead"),
        ("9c", "Kc Kd", 0, "led the 9", "Leading both Kings sheds 2 cards while you can"),
        ("9c", "2c", 0, "led the 9", "Leading the 2 is harder to beat"),
        ("9c", "", 0, "led the 9", "Passing saves the 9 for later"),
    ],
)
def test_a_turning_point_says_what_was_done_what_was_better_and_why(played, better, lead, deed, why):
    seen = view(table_of("classic", "9c Kc Kd 2c", "3c", "4c", "5c"), "P0")
    options = [(play_of(parse_cards(cards)) if cards else None,) for cards in (played, better)]
    said = turning_point(14, seen, *options, 0.5, lead)
    assert said == f"Move 14: you {deed}. {why}, and finishes half a place higher on average."


@pytest.mark.parametrize(
    ("place", "prospects", "mistakes", "said"),
    [(4, 3.4, 0, "The deal was to blame"), (1, 3.4, 0, "played well"), (4, 2, 0, "fell badly"), (4, 2, 2, "better")],
)
def test_the_verdict_blames_the_deal_only_for_a_weak_hand_that_lost(place, prospects, mistakes, said):
    assert said in words.verdict(place, 4, prospects, mistakes)


@pytest.fixture
async def party():
    party = Party(workers=BotWorkers(1))
    yield party
    party.lobby.close()


async def review_for(client, number=None):
    client.send(ShowReview(number))
    return (await until(lambda: heard(client, Review | ReviewFailed)))[0]


def finished(party):
    people = party.game(*HANDS)
    party.play_out(people)
    return people


async def test_only_a_rounds_own_players_may_review_it_and_only_once_it_is_over(party):
    ann, *others = party.game(*HANDS)
    assert refusal(ann, ShowReview()).code == "unknown_round"
    party.play_out([ann, *others])
    assert refusal(party.person("Eve"), ShowReview(1)).code == "unknown_round"
    ann.send(ShowReview())
    assert not heard(others[0], Review)


async def test_a_bots_moves_and_hands_that_were_set_up_are_not_judged(party):
    ann, bob, *others = party.game("3c 5c 8c", "6c 7d 9d", "Tc Jd Qd", "Kc Ah As")
    bob.send(StepAway())
    party.play_out([ann, *others])
    assert (await review_for(bob)).verdict == words.BY_A_BOT
    assert (await review_for(others[0])).verdict == words.NOT_A_FULL_DEAL


async def test_reviews_are_limited_but_one_that_is_done_is_free(party):
    people = finished(party)
    for _ in range(limits.REVIEWS.burst):
        party.rng.stack(*HANDS)
        party.next_deal(people[0])
        party.play_out(people)
    done = [await review_for(people[0], number + 1) for number in range(limits.REVIEWS.burst)]
    assert refusal(people[0], ShowReview()).code == "rate_limited"
    assert await review_for(people[0], 1) == done[0]


async def test_a_review_waits_for_every_bot_that_is_thinking():
    workers, order = BotWorkers(1), []
    seen = view(table_of("classic", "9c Kc Kd 2c", "3c", "4c", "5c"), "P0")
    try:
        workers.think(seen, 0, lambda _: order.append("first bot"))
        waiting = asyncio.create_task(workers.when_free(len, "review"))
        await asyncio.sleep(0)
        workers.think(seen, 0, lambda _: order.append("second bot"))
        order.append(await waiting)
    finally:
        workers.close()
    assert order == ["first bot", "second bot", 6]


async def test_a_damaged_round_is_an_apology(party, logged_errors):
    ann, *_ = finished(party)
    party.store.connection.execute("UPDATE rounds SET record = '{}'")
    assert isinstance(await review_for(ann), ReviewFailed)
    logged_errors.clear()


async def test_work_that_is_dropped_with_the_workers_fails_and_is_not_waited_for():
    workers = BotWorkers(1)
    waiting = [asyncio.create_task(workers.when_free(len, "review")) for _ in range(8)]
    await asyncio.sleep(0)
    # A pool that nobody refers to may finish its work instead.
    _pool = workers._pool
    workers.close()
    assert isinstance((await asyncio.gather(*waiting, return_exceptions=True))[-1], BrokenExecutor)
