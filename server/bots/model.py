"""The rules as tables, so that numpy can play many rounds at once. Every entry is filled in by asking the engine.

A *move* is the number of a play, and 0 is a pass. A *top* is the number of all that matters of a pile, but for its
owner and who is locked out. A top's row is worked out when a round first reaches it.
"""

from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np

from server.bots.pack import COLUMNS, Array, Pack, pack_for
from server.game import legal
from server.game import pile as piles
from server.game.cards import THREE_OF_SPADES, Card, Cards
from server.game.events import CLEARING
from server.game.pile import SQUARE, Pile
from server.game.plays import Play, play_of
from server.game.rules import Rules

PASS = 0
# In `Model.fewest`, for a rank that doesn't go at all.
NEVER = 9
_LARGEST_NOTED = 3

_TOP = [
    ("is_known", "?"), ("is_empty", "?"), ("reversed", "?"), ("jack_back", "?"), ("must_match", "?"),
    ("is_sequence", "?"), ("is_locked", "?"), ("column", "i1"), ("size", "i1"), ("run", "i1"), ("cleared", "i4"),
]  # fmt: skip
# What a move does to a top. `sidelines` is for a pass that keeps its player out of the pile.
_STEP = [("top", "i4"), ("clears", "?"), ("takes_over", "?"), ("sidelines", "?"), ("skips", "i1")]


class Model:
    def __init__(self, pack: Pack, plays: Sequence[Play]) -> None:
        """A model that is only to score some plays needs no others."""
        self.pack, self.rules = pack, pack.rules
        self.plays: list[Play | None] = [None, *plays]
        self.uses = np.array([pack.counts(play.cards if play else ()) for play in self.plays])
        self.uses_columns = self.uses @ pack.to_columns
        self.sizes = self.uses.sum(1, dtype=np.int8)
        self.columns = np.array([0, *(pack.column[play.rank] for play in plays)])
        self.is_sequence = np.array([False, *(play.kind == "sequence" for play in plays)])
        # With high cards winning, and then with low.
        self.ends_badly = np.array(
            [
                [False, *(piles.forbidden_card(self.rules, pile, play) is not None for play in plays)]
                for pile in (Pile(), Pile(reversed=True))
            ]
        )
        # Plays that differ only in where their jokers are do the same to a pile, and so share a *face*.
        faces: dict[object, tuple[int, Play]] = {}
        for play in plays:
            faces.setdefault(self._face_of(play), (len(faces) + 1, play))
        self._faces = [play for _, play in faces.values()]
        self.face = np.array([0, *(faces[self._face_of(play)][0] for play in plays)])

        self._piles: list[Pile] = []
        self._numbers: dict[Pile, int] = {}
        self.tops = np.zeros(0, _TOP)
        self.steps = np.zeros((0, len(faces) + 1), _STEP)
        # The moves that go on each top, in turn and then out of turn, as sets of bits.
        self.goes = np.zeros((0, 2, -(-len(self.plays) // 64)), np.uint64)
        # For each top and column, the fewest cards that would go.
        self.fewest = np.zeros((0, COLUMNS), np.int8)
        self.empty = self.top(Pile())

    def move(self, play: Play | None) -> int | None:
        """None for a play that this model lacks."""
        return self._moves.get(self._key_of(play)) if play else PASS

    @cached_property
    def _moves(self) -> dict[object, int]:
        return {self._key_of(play): move for move, play in enumerate(self.plays) if play}

    def _key_of(self, play: Play) -> object:
        return tuple(sorted(map(self.pack.kind, play.cards))), self._face_of(play)

    def _face_of(self, play: Play) -> object:
        return _plain_cards(self.rules, play), self.rules.three_of_spades and play.cards == (THREE_OF_SPADES,)

    # Sets of moves.

    def as_bits(self, wanted: Array) -> Array:
        """The last axis has a truth value for each move."""
        padded = np.zeros((*wanted.shape[:-1], 64 * self.goes.shape[-1]), bool)
        padded[..., : len(self.plays)] = wanted
        return np.packbits(padded, axis=-1).view(np.uint64)

    def held(self, hands: Array) -> Array:
        """The plays that each hand has the cards for."""
        kinds, levels, table = self._holding
        eights = np.packbits(hands[:, kinds] > levels, axis=1)
        held: Array = table[0][eights[:, 0]]
        for at in range(1, len(table)):
            held &= table[at][eights[:, at]]
        return held

    @cached_property
    def _holding(self) -> tuple[Array, Array, Array]:
        """The pack is taken eight cards at a time, with the plays that each of the 256 ways of holding them allows."""
        kinds = np.repeat(np.arange(len(self.pack.kinds)), self.pack.copies)
        levels = np.concatenate([np.arange(copies, dtype=np.int8) for copies in self.pack.copies])
        needs = np.packbits(self.uses[:, kinds] > levels, axis=1)
        return kinds, levels, self.as_bits(needs.T[:, None, :] & ~np.arange(256, dtype=np.uint8)[:, None] == 0)

    @cached_property
    def forcing(self) -> Array:
        """Somebody who can make one of these may not pass."""
        return self.as_bits(np.array([bool(play and legal.forbids_passing(self.rules, play)) for play in self.plays]))

    # Tops.

    def top(self, pile: Pile) -> int:
        if (pile := plain(self.rules, pile)) not in self._numbers:
            self._add(pile)
        return self._numbers[pile]

    def _add(self, pile: Pile) -> None:
        number = self._numbers[pile] = len(self._piles)
        self._piles.append(pile)
        if number == len(self.tops):
            self.tops, self.steps, self.goes, self.fewest = map(
                _larger, (self.tops, self.steps, self.goes, self.fewest)
            )
        shape = (False, False, 0, 0, 0)
        if pile.top:
            play = pile.play
            shape = (play.kind == "sequence", bool(pile.suit_lock), self.pack.column[play.rank], play.size, pile.run)
        cleared = self.top(piles.cleared(pile))
        self.tops[number] = (False, not pile.top, pile.reversed, pile.jack_back, pile.must_match, *shape, cleared)

    def step(self, tops: Array, moves: Array) -> Array:
        steps: Array = self.steps.take(tops * self.steps.shape[1] + self.face[moves])
        return steps

    def learn(self, tops: Array) -> None:
        """Call before looking up these tops' rows. It may replace the tables with larger ones."""
        for top in set(tops[~self.tops["is_known"][tops]].tolist()):
            self._fill_in(top)

    def _fill_in(self, top: int) -> None:
        rules, pile = self.rules, self._piles[top]
        goes = np.zeros((2, len(self._faces) + 1), bool)
        passed = piles.after_pass(rules, pile, "")
        steps = {PASS: (self.top(passed), False, False, bool(passed.locked), 0)}
        for face, play in enumerate(self._faces, 1):
            if not legal.objection(rules, pile, play, in_turn=True):
                goes[:, face] = True, not legal.objection(rules, pile, play, in_turn=False)
                effect, after = piles.effect(rules, pile, play), self.top(piles.after_play(rules, pile, "", play))
                steps[face] = (
                    after,
                    effect in CLEARING,
                    effect != "transparent",
                    False,
                    piles.skips(rules, pile, play),
                )
        self.steps[top, list(steps)] = list(steps.values())
        self.goes[top], self.fewest[top] = self.as_bits(goes[:, self.face]), fewest_on(self.pack, pile)
        self.tops["is_known"][top] = True


def plain(rules: Rules, pile: Pile) -> Pile:
    """All that matters of it to whoever plays next."""
    return Pile(
        top=_plain_cards(rules, pile.play) if pile.top else (),
        run=min(pile.run, 1 if rules.four_in_a_row == "off" else SQUARE),
        reversed=pile.reversed,
        must_match=pile.must_match,
        jack_back=pile.jack_back,
        suit_lock=pile.suit_lock,
    )


def _plain_cards(rules: Rules, play: Play) -> Cards:
    if rules.suit_lock:
        return play.reading
    return tuple(Card.of(play.rank if play.kind == "set" else card.rank, 0) for card in play.reading)


def _larger(table: Array) -> Array:
    return np.concatenate([table, np.zeros((len(table) + 16, *table.shape[1:]), table.dtype)])


@lru_cache(maxsize=4096)
def fewest_on(pack: Pack, pile: Pile) -> Array:
    """For each column, the fewest of its cards that go whatever their suits. A pass says that they were not there."""
    fewest = np.full(COLUMNS, NEVER, np.int8)
    for rank in () if pile.suit_lock else pack.rules.ranks:
        sets = (play_of((Card.of(rank, 0),) * size) for size in range(1, _LARGEST_NOTED + 1))
        goes = (play.size for play in sets if not legal.objection(pack.rules, pile, play, in_turn=True))
        fewest[pack.column[rank]] = next(goes, NEVER)
    return fewest


def whole_model(rules: Rules, seats: int) -> Model:
    pack = pack_for(rules, seats)
    return Model(pack, pack.every_play())


def single(card: Card) -> Play:
    """An exchange's cards are scored one at a time, as if each were a play."""
    return play_of((card,))


# A worker serves a few tables at a time.
model_for = lru_cache(maxsize=8)(whole_model)
