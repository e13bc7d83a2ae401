from collections import Counter
from itertools import islice
from random import Random

import pytest

from server.bots.model import each, model_for, model_of
from server.bots.playout import Position, play_out
from server.bots.sampling import guesses
from server.game import deal, plays
from server.game.cards import RANKS
from server.game.plays import Move
from server.game.round import Round
from tests.bots.tables import after_exchange, random_hands, random_rules, turns


class Shadow:
    """Random players on the model, who make each move in a real round too and check that the two agree."""

    def __init__(self, model, round, random):
        self.model, self.round, self.random = model, round, random

    def catch_up(self):
        """Make the moves that a playout makes without asking."""
        round = self.round
        while not round.ranking:
            if thieves := [name for name in round.players if name not in round.turn and round.legal_plays(name)]:
                round.move(Move(thieves[0], round.legal_plays(thieves[0])[-1]))
            elif round.legal_plays(round.turn[0]):
                return
            else:
                round.move(Move(round.turn[0]))

    def policy(self, name):
        def move(hand, top):
            self.catch_up()
            model, round = self.model, self.round
            legal = round.legal_plays(name)
            assert round.turn == (name,)
            assert hand == model.hand(round.hands[name])
            assert top is model.top(round.pile)
            assert list(each(hand & top.legal)) == [model.play(cards) for cards in legal]
            assert (not hand & top.forced) == round.can_pass(name)
            cards = self.random.choice([*legal, ()] if round.can_pass(name) else legal)
            round.move(Move(name, cards))
            return model.play(cards)

        return move


@pytest.mark.parametrize("seed", range(40))
def test_the_fast_model_plays_as_the_real_round_does(seed):
    random = Random(seed)
    rules, seats = random_rules(random), random.choice((4, 4, 5, 7, 16))
    model = model_for(rules, len(deal.pack(rules, seats)) // len(RANKS))
    for _ in range(3):
        hands, me = random_hands(rules, seats, random), random.randrange(seats)
        round = Round(rules, hands, "P0")
        shadow = Shadow(model, round, random)
        packed, policies = [model.hand(hand) for hand in hands.values()], [shadow.policy(name) for name in hands]
        first = policies[0](packed[0], model.empty)
        place = play_out(model, Position(model.empty, None, 0), packed, policies, first, me)
        shadow.catch_up()
        assert round.ranking or not round.hands[f"P{me}"]
        while not round.ranking:
            round.move(Move(round.turn[0], next(iter(round.legal_plays(round.turn[0])), ())))
        assert round.ranking[place] == f"P{me}"


@pytest.mark.parametrize("seed", range(16))
def test_guesses_agree_with_all_that_was_seen(seed):
    random = Random(seed)
    table = after_exchange(random, random.choice((4, 4, 6)), "normal")
    for seen in islice(turns(table, random, "easy"), 0, None, 11):
        model, real = model_of(seen), table.round.hands
        found = list(islice(guesses(seen, model, random), 2))
        assert len(found) == 2
        for guess in found:
            hands = {
                name: [model.cards[bit][0] for bit in each(hand)] for name, hand in zip(real, guess.hands, strict=True)
            }
            assert [len(hand) for hand in hands.values()] == [len(hand) for hand in real.values()]
            assert ranks(*hands.values()) == ranks(*real.values())
            assert ranks(hands[seen.you]) == ranks(seen.hand)
            for move in reversed(seen.moves):
                hands[move.player] += move.cards
                if not move.cards:
                    assert not plays.objection_to_passing(seen.rules, move.on, tuple(hands[move.player]))
            for trade in seen.trades:
                assert all(ranks(hands[trade.loser])[rank] <= trade.count for rank in trade.missed)
                assert ranks(trade.down) <= ranks(hands[trade.loser])
                assert ranks(trade.up) - ranks(trade.down) <= ranks(hands[trade.winner])


def ranks(*hands):
    return Counter(card.rank for hand in hands for card in hand)
