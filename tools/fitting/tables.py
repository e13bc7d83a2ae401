"""The rules that are trained on, and how their rounds begin."""

from functools import cache
from random import Random

import numpy as np

from server.bots.model import whole_model
from server.bots.pack import pack_for
from server.bots.playouts import trade
from server.bots.rounds import Rounds
from server.game.clashes import nonsense, settled
from server.game.presets import PRESETS
from server.game.rules import OPENING_CARDS
from tests.bots.tables import near_a_preset, random_rules

# The share of training that each preset gets at four seats. The rest goes to other sizes and to made-up rules.
AT_FOUR_SEATS = {
    "classic": 0.17, "daifugo": 0.1, "tycoon": 0.1, "regional": 0.08, "french": 0.07, "standard": 0.03,
    "arschloch": 0.02,
}  # fmt: skip
AT_OTHER_SIZES = 0.11
# Each worker keeps the models of this many, since one with suits takes seconds to fill in.
MADE_UP, MADE_UP_DEEP = 240, 80
_SIZES = (3, 5, 5, 6, 6, 7, 8, 8, 8, 10, 12, 16)

model_for = cache(whole_model)


def some_table(random, worker):
    """Rules, and a number of seats."""
    draw = random.random() - sum(AT_FOUR_SEATS.values())
    if draw < 0:
        return PRESETS[random.choices(list(AT_FOUR_SEATS), list(AT_FOUR_SEATS.values()))[0]], 4
    while draw < AT_OTHER_SIZES:
        rules, seats = PRESETS[random.choice(["classic", "classic", *PRESETS])], random.choice(_SIZES)
        if rules.min_players <= seats <= rules.max_players and not nonsense(rules, seats):
            return rules, seats
    making = Random(f"fit {worker} {random.randrange(MADE_UP)}")
    seats = making.choice((4, 4, 4, 4, 4, 4, 5, 6, 8))
    return making.choice((random_rules, random_rules, near_a_preset))(making, seats), seats


def deep_table(random, worker):
    making = Random(f"deep {worker} {random.randrange(MADE_UP_DEEP)}")
    while True:
        seats = making.choice((4, 4, 4, 4, 4, 4, 5, 6, 8))
        rules = making.choice((random_rules, random_rules, random_rules, near_a_preset))(making, seats)
        rules = settled(rules.with_options({"decks": making.choice((2, 3, 4))}), seats, {})
        if pack_for(rules, seats).is_deep:
            return rules, seats


def dealt(model, count, rng):
    """First rounds. Whoever holds the opening card leads, and here they may lead anything."""
    pack, rounds = model.pack, Rounds(model, count)
    model.learn(rounds.top)
    cards = rng.permuted(np.tile(np.repeat(np.arange(len(pack.kinds)), pack.copies), (count, 1)), axis=1)
    if model.rules.equal_hands:
        cards = cards[:, : cards.shape[1] // pack.seats * pack.seats]
    seats = (np.arange(cards.shape[1]) + rng.integers(pack.seats, size=(count, 1))) % pack.seats
    cells = (np.arange(count)[:, None] * pack.seats + seats) * len(pack.kinds) + cards
    rounds.deal(np.bincount(cells.ravel(), minlength=rounds.hands.size).reshape(rounds.hands.shape).astype(np.int8))
    choose_leaders(rounds, model.rules.first_lead, rng)
    return rounds


def choose_leaders(rounds, lead, rng):
    chances = np.ones(rounds.sizes.shape)
    if lead in OPENING_CARDS:
        chances = rounds.hands[:, :, rounds.model.pack.kind(OPENING_CARDS[lead])] + 1e-9
    rounds.turn = (rng.exponential(size=chances.shape) / chances).argmin(1)


def exchange(rounds, decide, rng):
    """Makes these later rounds."""
    model, every = rounds.model, np.arange(len(rounds.turn))
    rules, ranking = model.rules, rng.permuted(np.tile(np.arange(model.pack.seats), (len(every), 1)), axis=1)

    def best(choices):
        return choices.moves[choices.starts + choices.counts - 1]

    def worst(choices):
        return choices.moves[choices.starts]

    if rules.fallen_president:
        rounds.defender = ranking[:, 0]
    trades = [(0, 2), (1, 1)][: 0 if rules.exchange == "none" else 1 + (model.pack.seats > 3)]
    for place, count in trades:
        winners, losers = ranking[:, place], ranking[:, -1 - place]
        rounds.privilege[every, winners], rounds.privilege[every, losers] = count, -count
        trade(rounds, winners, losers, "ask", count, decide if rules.exchange == "request" else best)
        trade(rounds, winners, losers, "give", count, worst if rules.exchange == "best-for-worst" else decide)
    choose_leaders(rounds, rules.later_lead, rng)
    if rules.later_lead in ("president", "asshole"):
        rounds.turn = ranking[:, 0 if rules.later_lead == "president" else -1]
