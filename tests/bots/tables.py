"""Tables with no lobby, for bots to play at."""

import msgspec

from server.bots.choose import choose
from server.cli.contest import Contest
from server.game import deal
from server.game.cards import parse_cards, without
from server.game.clashes import settled
from server.game.exchange import Exchange
from server.game.presets import PRESETS
from server.game.record import record_of
from server.game.round import Round
from server.game.rules import OPTIONS
from server.table import referee
from server.table.commands import Ask, BeginPlay, Give
from server.table.phases import trading
from server.table.seat import Seat
from server.table.settings import Settings
from server.table.state import Table
from server.table.view_builder import view


def random_rules(random, seats=4, **fixed):
    """Most sets of options clash somewhere, and the usual one gives way."""
    options = {name: random.choice(values) for name, values in OPTIONS.items()}
    # Each of these would otherwise rule out so much else that it was seldom tried.
    options |= {name: OPTIONS[name][0] for name in ("pack", "sequences", "suit_lock") if random.random() < 0.5}
    return settled(PRESETS["classic"].with_options(options | fixed), seats, {})


def near_a_preset(random, seats=4):
    changed = random.sample(sorted(OPTIONS.keys() - {"decks", "pack"}), 6)
    rules = random.choice(list(PRESETS.values()))
    return settled(rules.with_options({name: random.choice(OPTIONS[name]) for name in changed}), seats, {})


def random_hands(rules, seats, random):
    names, pack = [f"P{seat}" for seat in range(seats)], deal.pack(rules, seats)
    return deal.deal(rules, tuple(random.sample(pack, len(pack))), names, names[-1])


def seated(rules, names):
    seats = [Seat(id=name, name=name) for name in names]
    return Table("TEST", Settings(rules=rules, seats=len(seats)), seats, dealer=seats[-1].name, round_number=2)


def set_up(rules, *hands):
    """P0 leads."""
    cards = {f"P{seat}": parse_cards(hand) for seat, hand in enumerate(hands)}
    table = seated(PRESETS[rules], cards)
    table.round, table.phase = Round(table.rules, cards, "P0"), "play"
    return table


def as_held(model, play, hand):
    """The model's play with the very cards of a real hand, which may be of other suits where those don't count."""
    cards = ()
    for card in play.cards:
        cards += (next(each for each in without(hand, cards) if model.pack.kind(each) == model.pack.kind(card)),)
    swapped = dict(zip(play.cards, cards, strict=True))
    return cards, tuple(swapped.get(card, card) for card in play.read_as)


def after_exchange(random, seats, level, **fixed):
    rules = random_rules(random, seats, **fixed)
    if seats == 3:
        rules = rules.with_options({"three_players": True})
    hands = random_hands(rules, seats, random)
    table = seated(rules, hands)
    table.order = tuple(random.sample(list(hands), seats))
    table.exchange = Exchange(rules, hands, table.order)
    trading.begin(table)
    for name in table.order[:2]:
        while (seen := view(table, name)).action(Ask) or seen.action(Give):
            referee.apply(table, name, choose(seen, level), 0)
    if table.phase == "exchange":
        assert table.exchange.done
        referee.apply(table, None, BeginPlay(), 0)
    return table


def turns(table, random, level):
    """Each view that a bot is asked about. Its move is made afterwards, and raises if it is refused."""
    round = table.round
    while not round.ranking:
        name = random.choice([name for name in round.players if name in round.turn or round.legal_plays(name)])
        seen = view(table, name)
        yield seen
        referee.apply(table, name, choose(seen, level, random.randrange(1000)), 0)


def recorded(rules, levels, seed, later=False):
    """The record of a round that bots played. The first is called Bot 0."""
    contest = Contest(rules, levels, seed, 0, later=later)
    contest.finish()
    return msgspec.json.encode(record_of(contest.round, contest.exchange.trades)).decode()
