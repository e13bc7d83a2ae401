"""What the networks are shown of a decision, and of each move that is open at it. Nothing here reads another's hand.

Columns are given from the weakest to the strongest, so they are turned round during a revolution.
"""

from functools import cached_property, lru_cache
from math import comb, log2

import numpy as np

from server.bots.model import NEVER, PASS, single
from server.bots.pack import COLUMNS, JOKERS, Array, Pack
from server.bots.rounds import Choices, Rounds
from server.game import plays
from server.game.pile import SQUARE, Pile, forbidden_card

# A belief is the chance that a rival holds at least one, two and three cards of each column.
DEPTHS = 3
_MOST_OF_A_RANK, _MOST_IN_A_HAND, _SHARES = 64, 128, 32
_ONE_HOT = np.eye(COLUMNS, dtype=np.float32)
_ONES = np.ones(COLUMNS, np.float32)
# A count as four numbers, so that a single, a pair and a triple are each a thing of their own.
_STEPS = np.array([(n >= 1, n >= 2, n >= 3, max(n - 3, 0) ** 0.5) for n in range(_MOST_IN_A_HAND)], np.float32)
_PASSED_UP = np.array([0, 1, 0.5, 0.25, *[0] * (NEVER - 3)], np.float32)


def _by_chance() -> Array:
    """The log odds of a belief with no evidence, by how many of the column are unseen and the rival's share of all."""
    share, unseen = np.linspace(0, 1, _SHARES + 1), range(_MOST_OF_A_RANK)
    exactly = [[comb(n, k) * share**k * (1 - share) ** max(n - k, 0) for k in range(DEPTHS)] for n in unseen]
    at_least = np.clip(1 - np.cumsum(exactly, axis=1), 1e-5, 1 - 1e-3)
    odds: Array = np.log(at_least / (1 - at_least)).transpose(0, 2, 1).reshape(-1, DEPTHS).astype(np.float32)
    return odds


_BY_CHANCE = _by_chance()


class _Constants:
    """What follows from the rules alone."""

    def __init__(self, pack: Pack) -> None:
        rules = pack.rules
        depth = log2(pack.copies.sum() / pack.seats / 13)
        # fmt: off
        self.traits = np.array([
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
        # Whether the row's column goes on the other.
        self.beats = np.tri(COLUMNS, k=-(rules.equal_rank == "forbidden"), dtype=np.float32)
        # The columns that nobody may end on, with high cards winning and then with low.
        self.safe_to_end_on = np.ones((2, COLUMNS), np.float32)
        for low_wins, card in ((low_wins, card) for low_wins in (False, True) for card in pack.kinds[::-1]):
            is_safe = not forbidden_card(rules, Pile(reversed=low_wins), single(card))
            self.safe_to_end_on[int(low_wins), pack.column[card.rank]] = is_safe
        ranks = sum(plays.stretches(rules), ())
        self.in_sequences = np.array([card.rank in ranks for card in pack.kinds])
        self.suits = np.array([card.suit for card in pack.kinds])


_constants = lru_cache(maxsize=64)(_Constants)


def steps(counts: Array) -> Array:
    return _STEPS.take(counts, axis=0).reshape(*counts.shape[:-1], -1)


def _side_by_side(*parts: Array) -> Array:
    """Each part is a number for each row, or a row of numbers."""
    blocks = [part[:, None] if part.ndim == 1 else part for part in parts]
    return np.concatenate(blocks, axis=1, dtype=np.float32, casting="unsafe")


class Outlook:
    """Some decisions, each as its own seat sees it. Rivals are in playing order, from that seat's left."""

    def __init__(self, rounds: Rounds, choices: Choices) -> None:
        self._rounds, self._choices, self._pack = rounds, choices, rounds.model.pack
        self._constants, self._me = _constants(self._pack), (choices.rounds, choices.seats)
        self.rivals = (
            choices.rounds[:, None],
            (choices.seats[:, None] + np.arange(1, self._pack.seats)) % self._pack.seats,
        )
        self._top = rounds.model.tops[rounds.top[choices.rounds]]
        self._hand, self._sizes = rounds.columns[self._me], rounds.sizes[self.rivals]
        self._is_in_the_pile = (self._sizes > 0) & ~rounds.sidelined[self.rivals]
        # Hands that were set up, and not dealt, may hold more of a rank than the pack does.
        self.unseen = self.in_order(np.maximum(rounds.unplayed_columns[choices.rounds] - self._hand, 0))
        self._traits = np.broadcast_to(self._constants.traits, (len(self._hand), len(self._constants.traits)))

    def in_order(self, columns: Array, reversed: Array | None = None) -> Array:
        """Done twice, this gives back what it was given."""
        reversed = self._top["reversed"] if reversed is None else reversed
        if reversed.any():
            columns = columns.copy()
            columns[reversed] = columns[reversed][..., self._pack.turned]
        return columns

    @cached_property
    def nearest(self) -> tuple[Array, Array]:
        """For each decision, the next rival who has cards, the one after, and the last."""
        has_cards, rows = self._sizes > 0, np.arange(len(self._sizes))[:, None]
        so_far = has_cards.cumsum(1)
        wanted = np.minimum(so_far[:, -1:], [1, 2, self._pack.seats])
        return rows, np.count_nonzero(so_far[:, None, :] < wanted[:, :, None], axis=2)

    # What each rival may hold.

    def evidence(self) -> tuple[Array, Array]:
        """A row for each rival at each decision, and the log odds that its beliefs would have with no evidence."""
        rounds, rivals, sizes = self._rounds, self.rivals, self._sizes
        count, remembers = sizes.shape[1], rounds.remembers[self._me]
        shares = sizes / np.maximum(np.maximum(self.unseen.sum(1), sizes.sum(1)), 1)[:, None].astype(np.float32)
        shown = np.concatenate(
            [
                _PASSED_UP.take(self.in_order(rounds.passed_up[rivals])),
                np.minimum(self.in_order(rounds.played_over[rivals]), 3) / np.float32(3),
                np.minimum(self.in_order(rounds.played[rivals]), 2) / np.float32(2),
                np.minimum(rounds.splits[rivals], 3)[..., None] / np.float32(3),
            ],
            axis=2,
        )
        shown *= remembers[:, None, None]
        # A card that one rival can't have is the likelier to be with another.
        by_all = (shares[:, None, :] @ shown)[:, 0]
        about_me = (remembers, rounds.privilege[self._me] / 2, self._top["reversed"])
        shared = _side_by_side(steps(self.unseen), by_all, self._traits, *about_me).repeat(count, axis=0)
        sizes, privilege = sizes.ravel(), rounds.privilege[rivals].ravel()
        own = (shown.reshape(len(sizes), -1), shares.ravel(), sizes / 13, 1 / np.maximum(sizes, 1), privilege / 2)
        cells = self.unseen[:, None, :].astype(int) * (_SHARES + 1) + (shares * _SHARES + 0.5).astype(int)[:, :, None]
        return _side_by_side(shared, *own), _BY_CHANCE.take(cells, axis=0).reshape(len(sizes), -1)

    # The decision, and its moves.

    def describe(self, beliefs: Array) -> tuple[Array, Array]:
        """A row for each decision, and one for each move. `beliefs` is by decision, rival, column and depth."""
        lacks = np.log(1.0001 - beliefs).reshape(*self._sizes.shape, -1)
        whose = np.stack([self._sizes > 0, self._is_in_the_pile, self._is_the_next_in_the_pile], axis=1)
        lacking = (whose.astype(np.float32) @ lacks).reshape(len(lacks), -1, COLUMNS, DEPTHS).transpose(0, 1, 3, 2)
        # The chance that a set of each size and column stands: against everybody, the pile's players, and the next.
        stands = np.exp(lacking.reshape(-1, COLUMNS) @ self._constants.beats).reshape(lacking.shape)
        return self._decisions(beliefs, stands), self._moves(stands)

    @property
    def _is_the_next_in_the_pile(self) -> Array:
        first: Array = self._is_in_the_pile & (self._is_in_the_pile.cumsum(1) == 1)
        return first

    def _decisions(self, beliefs: Array, stands: Array) -> Array:
        rounds, choices, top, sizes = self._rounds, self._choices, self._top, self._sizes
        rows, nearest = self.nearest
        near, seats = sizes[rows, nearest], self.rivals[1][rows, nearest]
        own_size, defender = rounds.sizes[self._me], rounds.defender[choices.rounds]
        fewest = np.where(sizes > 0, sizes, 99).min(1)
        task = np.array([choices.task == "give", choices.task == "ask", choices.owed > 1])
        return _side_by_side(
            steps(self.in_order(self._hand)),
            steps(self.unseen),
            stands[:, 0].reshape(len(sizes), -1),
            beliefs[rows[:, 0], nearest[:, 0]].reshape(len(sizes), -1),
            self.in_order(_ONE_HOT[top["column"]]) * ~top["is_empty"][:, None],
            _STEPS[top["size"]],
            _STEPS[top["run"]],
            *(top[name] for name in ("reversed", "jack_back", "must_match", "is_sequence", "is_locked")),
            steps(near),
            near / 13,
            1 / np.maximum(near, 1),
            self._is_in_the_pile[rows, nearest],
            seats == rounds.owner[choices.rounds, None],
            seats == defender[:, None],
            own_size / 13,
            1 / own_size,
            (fewest - own_size) / 6,
            1 / fewest,
            _STEPS[np.count_nonzero(sizes, axis=1)],
            _STEPS[np.count_nonzero(self._is_in_the_pile, axis=1)],
            np.count_nonzero(rounds.is_out_cleanly[choices.rounds], axis=1) > 0,
            rounds.owner[choices.rounds] == choices.seats,
            defender == choices.seats,
            rounds.privilege[self._me] / 2,
            rounds.remembers[self._me],
            np.broadcast_to(task, (len(sizes), len(task))),
            self._traits,
        )

    def _moves(self, stands: Array) -> Array:
        model, choices = self._rounds.model, self._choices
        of, moves, is_a_play = choices.of, choices.moves, choices.task == "play"
        tops = self._rounds.top[choices.rounds][of]
        step = model.steps[tops, model.face[moves]] if is_a_play else np.zeros(len(of), model.steps.dtype)
        after, before = model.tops[step["top"] if is_a_play else tops], self._top[of]
        uses, size = model.uses_columns[moves], model.sizes[moves]
        kept = self._hand[of] + uses if choices.task == "ask" else self._hand[of] - uses
        rest, holds = self.in_order(kept, after["reversed"]), (kept > 0).astype(np.float32)
        column = np.where(before["reversed"], self._pack.turned[model.columns[moves]], model.columns[moves])
        depth, is_laid = np.clip(size, 1, DEPTHS) - 1, (moves != PASS) & is_a_play

        # How likely each set that is left is to be beaten when it is led.
        risks = np.concatenate([np.zeros((len(stands), 1, COLUMNS), np.float32), 1 - stands[:, 0]], axis=1)
        cells = (of[:, None] * (DEPTHS + 1) + np.minimum(rest, DEPTHS)) * COLUMNS + np.arange(COLUMNS)
        risk = risks.take(cells)
        losers, worst, sets = risk @ _ONES, risk.max(1), holds @ _ONES
        safe_ends = np.where(after["reversed"], *(holds @ self._constants.safe_to_end_on[::-1].T).T)
        low_wins = (before["reversed"] != before["jack_back"]).astype(int)
        rival_sizes = np.where(self._is_in_the_pile, self._sizes, 0)[of]
        return _side_by_side(
            steps(rest),
            risk,
            _ONE_HOT[column] * (moves != PASS)[:, None],
            _STEPS[size],
            _STEPS[np.minimum(sets, SQUARE).astype(int)],
            sets / 6,
            losers / 4,
            # The worst set goes last, when it no longer matters whether it stands.
            np.exp(worst - losers),
            (safe_ends == 0) & (sets > 0),
            (sets == 0) & model.ends_badly[low_wins, moves],
            (holds * uses) @ _ONES > uses[:, JOKERS],
            uses[:, JOKERS],
            stands[of, 1, depth, column] * is_laid,
            stands[of, 2, depth, column] * is_laid,
            stands[of, 1, np.minimum(depth + 1, DEPTHS - 1), 0] * is_laid,
            (rival_sizes == size[:, None]).any(1) & is_laid,
            size > rival_sizes.max(1),
            size > before["size"],
            step["clears"],
            step["takes_over"],
            step["skips"] > 0,
            after["run"] == SQUARE - 1,
            after["run"] == SQUARE - 2,
            after["reversed"] != before["reversed"],
            *(after[name] for name in ("jack_back", "must_match", "is_locked")),
            model.is_sequence[moves],
            self._suits(after),
        )

    def _suits(self, after: Array) -> Array:
        """What columns can't show: the sequences that a move leaves, and the unseen cards that could follow suit."""
        rounds, model, choices = self._rounds, self._rounds.model, self._choices
        if not model.rules.suits_count:
            return np.zeros((len(choices.of), 6), np.float32)
        # Each card is a bit, so a card's neighbour in its suit is four bits on.
        naturals = np.uint64((1 << 4 * len(model.rules.ladder)) - 1)
        hand, uses = _bits(rounds.hands[self._me]), _bits(model.uses[choices.moves]) & naturals
        unseen = (_bits(rounds.unplayed[choices.rounds]) & ~hand & naturals)[choices.of]
        kept = (hand[choices.of] ^ uses) & naturals
        usable = kept & _bits(self._constants.in_sequences[None])
        starts = usable & usable >> 4 & usable >> 8
        in_runs = starts | starts << 4 | starts << 8
        loose, each_rank = kept & ~in_runs, np.uint64(0x1111111111111)
        near = usable & loose
        suits: Array = uses
        for shift in (32, 16, 8, 4):
            suits = suits | suits >> shift
        following = unseen & (suits & 15) * each_rank
        weaker = uses ^ (uses - 1)
        following &= np.where(after["reversed"] != after["jack_back"], weaker, ~weaker)
        counts = [
            in_runs,
            in_runs & ~(in_runs << 4),
            (loose | loose >> 1 | loose >> 2 | loose >> 3) & each_rank,
            near & (near >> 4 | near >> 8),
            following,
        ]
        return _side_by_side(np.bitwise_count(np.stack(counts, axis=1)) / 4, (following == 0) & after["is_locked"])


def _bits(counts: Array) -> Array:
    padded = np.zeros((len(counts), 64), bool)
    padded[:, : counts.shape[1]] = counts
    return np.packbits(padded, axis=1, bitorder="little").view("<u8")[:, 0]
