"""The rounds that the bots play in their heads, beside real ones."""

from random import Random

import numpy as np
import pytest

from server.bots.model import whole_model
from server.bots.rounds import Rounds
from server.game.pile import Move
from server.game.presets import PRESETS
from server.game.round import Round
from tests.bots.tables import as_held, random_hands, random_rules

AT_ONCE = 3


@pytest.mark.parametrize("seed", range(50))
def test_many_at_once_are_played_as_real_rounds_are(seed):
    random = Random(seed)
    seats = random.choice((3, 4, 4, 5, 7) if seed % 10 else (16,))
    rules = list(PRESETS.values())[seed] if seed < len(PRESETS) else random_rules(random, seats)
    model, names = whole_model(rules, seats), [f"P{seat}" for seat in range(seats)]
    real = [Round(rules, random_hands(rules, seats, random), "P0", random.sample(names, seats)) for _ in range(AT_ONCE)]
    rounds = Rounds(model, AT_ONCE)
    rounds.deal(np.array([[model.pack.counts(hand) for hand in each.hands.values()] for each in real]))
    if rules.fallen_president:
        rounds.defender = np.array([names.index(each.previous_ranking[0]) for each in real])
    while len(unfinished := rounds.unfinished):
        choices, chosen = rounds.choices(unfinished), []
        for at, (number, seat) in enumerate(zip(unfinished, choices.seats, strict=True)):
            round, offered = real[number], choices.moves[choices.of == at].tolist()
            squares = (each for each in names if each not in round.turn and round.legal_plays(each))
            name = names[seat]
            assert name == next(squares, round.turn[0])
            assert (model.top(round.pile), round.can_pass(name)) == (rounds.top[number], 0 in offered)
            assert {model.move(play) for play in round.legal_plays(name) if play.size <= 6} <= set(offered)
            chosen.append(random.choice(offered))
            play = model.plays[chosen[-1]]
            # The real round refuses whatever should not have been on offer.
            round.move(Move(name, *as_held(model, play, round.hands[name])) if play else Move(name))
        rounds.move(unfinished, choices.seats, np.array(chosen))
    assert rounds.places().tolist() == [[each.ranking.index(name) for name in names] for each in real]
