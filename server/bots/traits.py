"""What the networks are told of a table that follows from its rules and its size alone."""

from functools import lru_cache
from math import log2

import numpy as np

from server.bots.model import single
from server.bots.pack import COLUMNS, Pack
from server.bots.threats import Threats
from server.game import plays
from server.game.pile import Pile, forbidden_card


class Traits:
    def __init__(self, pack: Pack) -> None:
        rules = pack.rules
        depth = log2(pack.copies.sum() / pack.seats / 13)
        # fmt: off
        self.options = np.array([
            rules.twos in ("high", "low"), rules.twos == "low", rules.twos == "clear-single", rules.transparent_fours,
            rules.must_play == "never", rules.must_play == "always", rules.pass_locks_out,
            rules.pass_locks_out and rules.owner_plays_on, rules.larger_sets,
            rules.larger_sets and not rules.larger_sets_need_rank, rules.equal_rank == "forbidden",
            rules.equal_rank in ("skip", "skip-each"), rules.equal_rank == "skip-each", rules.equal_rank == "ou-rien",
            rules.four_in_a_row != "off", rules.four_in_a_row == "any-time", rules.bad_finish is True,
            rules.bad_finish == "power-cards", rules.going_out_clears, rules.joker_count / 2, rules.three_of_spades,
            rules.revolution, bool(rules.eight_clears), rules.jack_back, rules.sequences == "suited",
            rules.sequences == "any-suit", rules.suit_lock, rules.pack == 32, depth,
            log2(rules.decks_for(pack.seats)), log2(pack.seats / 4),
        ], np.float32)
        # fmt: on
        self.threats = Threats(pack)
        # The columns that nobody may end on, with high cards winning and then with low.
        self.safe_to_end_on = np.ones((2, COLUMNS), np.float32)
        for low_wins, card in ((low_wins, card) for low_wins in (False, True) for card in pack.kinds[::-1]):
            is_safe = not forbidden_card(rules, Pile(reversed=low_wins), single(card))
            self.safe_to_end_on[int(low_wins), pack.column[card.rank]] = is_safe
        ranks = sum(plays.stretches(rules), ())
        self.in_sequences = np.array([card.rank in ranks for card in pack.kinds])


traits_of = lru_cache(maxsize=64)(Traits)
