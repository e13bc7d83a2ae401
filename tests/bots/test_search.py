"""What a bot makes of its view: the position that the networks read, and its guesses at the hidden cards."""

from itertools import islice
from random import Random

import numpy as np
import pytest

from server.bots import shrewd
from server.bots.choose import choose
from server.bots.guessing import guesses, reading
from server.bots.model import Model, model_for
from server.bots.network import trained
from server.bots.position import Position, options, pack_of
from server.bots.rounds import Rounds
from server.cli.contest import Contest
from server.game.cards import parse_cards
from server.game.exchange import Exchange
from server.game.pile import Move
from server.game.presets import PRESETS
from server.game.round import Round
from server.table.view_builder import in_a_round, in_an_exchange
from tests.bots.tables import after_exchange, as_held, random_hands, turns


def guessed(seen, count):
    position = shrewd.to_search(seen, [])
    return position, guesses(position, reading(trained(position.model.pack), position), count, np.random.default_rng(0))


@pytest.mark.parametrize("name", ["classic", "tycoon", "daifugo"])
def test_a_view_is_scored_as_its_round_was_in_training(name):
    rules, model = PRESETS[name], model_for(PRESETS[name], 4)
    real, rounds = Round(rules, random_hands(rules, 4, Random(1)), "P0"), Rounds(model, 1)
    rounds.deal(np.array([[model.pack.counts(hand) for hand in real.hands.values()]]))
    while len(unfinished := rounds.unfinished):
        choices = rounds.choices(unfinished)
        scores, seen = trained(model.pack).judge(rounds, choices).scores, in_a_round(real, f"P{choices.seats[0]}")
        if seen.your_turn and seen.plays:
            position = Position(seen, Model(pack_of(seen), seen.plays))
            from_the_view = trained(model.pack).judge(position.rounds, position.choices(options(seen))).scores
            assert from_the_view.max() == pytest.approx(scores.max(), abs=1e-3)
        moves = choices.moves[choices.best(scores)]
        play = model.plays[moves[0]]
        real.move(Move(seen.you, *as_held(model, play, seen.hand)) if play else Move(seen.you))
        rounds.move(unfinished, choices.seats, moves)


@pytest.mark.parametrize("seed", range(10))
def test_guesses_have_the_hidden_cards_and_the_real_rounds_standing(seed):
    random = Random(seed)
    table = after_exchange(random, random.choice((4, 4, 6)), "easy")
    for seen in islice((each for each in turns(table, random, "easy") if each.your_turn), 0, None, 11):
        (position, deals), real = guessed(seen, 4), table.round
        pack = position.model.pack
        assert (deals.sizes == [len(hand) for hand in real.hands.values()]).all()
        assert (deals.hands[:, position.seat] == pack.counts(seen.hand)).all()
        assert (
            deals.hands.sum(1) + pack.counts(card for move in real.moves for card in move.cards) <= pack.copies
        ).all()
        assert [deals.places()[0, real.players.index(name)] for name in real.finishers] == list(
            range(len(real.finishers))
        )


@pytest.mark.parametrize("seed", range(4))
def test_guesses_keep_to_what_a_trade_showed(seed):
    table = after_exchange(Random(seed), 4, "easy", exchange="best-for-worst")
    trade = table.exchange.trades[0]
    position, deals = guessed(in_a_round(table.round, trade.winner, table.exchange), 50)
    pack, held = position.model.pack, deals.columns[:, table.round.players.index(trade.loser)]
    given, above = pack.counts(trade.down) @ pack.to_columns, pack.column[trade.up[0].rank] + 1
    assert ((held >= given).all(1) & (held[:, above:] == given[above:]).all(1)).mean() > 0.9


def test_somebody_who_had_to_pass_is_not_guessed_to_hold_what_would_have_gone():
    hands = ("3c 3d 4c 4d 5c 5d 6c 6d 7c 7d Jc Jd Jh", "3h 3s 4h 4s 5h 5s 6h 6s 7h 7s 8c 8d 8h")
    others = ("8s 9c 9d 9h Tc Td Qc Qd Kc Kd Ac 2c 2d", "9s Th Ts Js Qh Qs Kh Ks Ad Ah As 2h 2s")
    rules = PRESETS["classic"].with_options({"larger_sets": False})
    round = Round(rules, {f"P{seat}": parse_cards(hand) for seat, hand in enumerate((*hands, *others))}, "P0")
    round.move(Move("P0", parse_cards("Jc")))
    round.move(Move("P1"))
    position, deals = guessed(in_a_round(round, "P2"), 200)
    aces = deals.columns[:, :, position.model.pack.column[parse_cards("Ac")[0].rank]].mean(0)
    assert aces[1] < 0.05


@pytest.mark.parametrize("options", [{}, {"decks": 3, "revolution": True}])
def test_reading_the_play_gives_guesses_that_are_nearer_the_truth(options):
    rules, misses = PRESETS["classic"].with_options(options), np.zeros(2)
    for deal in range(3):
        contest = Contest(rules, ["normal"] * 4, deal, 0)
        while min(map(len, (real := contest.round).hands.values())) > 5:
            contest.move()
        position, read = guessed(in_a_round(real, real.turn[0]), 60)
        pack = position.model.pack
        blind = guesses(position, 0 * reading(trained(pack), position), 60, np.random.default_rng(0))
        truth = [pack.counts(hand) @ pack.to_columns for hand in real.hands.values()]
        misses += [np.abs(deals.columns - truth).sum() for deals in (read, blind)]
    assert misses[0] < 0.92 * misses[1]


def test_each_card_that_hard_gives_back_is_played_out_on_full_hands(monkeypatch):
    rules, dealt = PRESETS["standard"], []
    hands = random_hands(rules, 4, Random(0))
    exchange = Exchange(rules, hands, ranking := tuple(hands))
    exchange.begin()
    exchange.give("P1", exchange.hands["P1"][:1])

    def choices(rounds, live, real=Rounds.choices):
        if (rounds.unplayed == rounds.model.pack.copies).all():
            dealt.append(np.unique(rounds.sizes).tolist())
        return real(rounds, live)

    monkeypatch.setattr(Rounds, "choices", choices)
    exchange.give("P0", choose(in_an_exchange(exchange, ranking, "P0"), "hard").cards)
    assert dealt[0] == dealt[-1] == [13]
    assert len(dealt) >= 2
