"""Which cards are chosen. It may be any set of the hand's cards, and choosing a rank is a shortcut to one."""

from collections.abc import Iterator

from server.game.cards import JOKER, Card, Cards, Rank, by_rank, without
from server.game.plays import is_bad_finish, is_transparent, leaves_bad_finish, objection, rank_of
from server.table.commands import Ask, Give
from server.table.views import View


def _has_wild(play: Cards) -> bool:
    return play[-1] == JOKER != play[0]


def objection_to(view: View, cards: Cards) -> str | None:
    """The engine judges any set of cards. A view's `legal` has only one play for each rank and count."""
    return objection(view.rules, view.pile, cards, in_turn=view.your_turn)


def goes(view: View, cards: Cards) -> bool:
    return bool(view.legal) and objection_to(view, cards) is None


def is_a_bad_finish(view: View, cards: Cards) -> bool:
    """Whether this play would leave the viewer to end on a forbidden card."""
    return view.rules.bad_finish and goes(view, cards) and leaves_bad_finish(view.rules, view.hand, cards)


def is_the_lesson(view: View, cards: Cards) -> bool:
    """Any suits will do."""
    return view.lesson is not None and [card.rank for card in cards] == [card.rank for card in view.lesson.cards]


def way_out(view: View) -> Cards | None:
    """A move that doesn't leave the viewer to end on a forbidden card, if there is one. It is empty for a pass."""
    safe = [play for play in view.legal if not leaves_bad_finish(view.rules, view.hand, play)]
    forbidden = [play for play in safe if is_bad_finish(view.rules, rank_of(play))]
    if forbidden or safe:
        return max(forbidden, key=len) if forbidden else safe[0]
    return () if view.can_pass or not view.your_turn else None


class Selection:
    def __init__(self, view: View, *, by_taps: bool = False) -> None:
        self.view, self._by_taps = view, by_taps
        # The cards that were up after the last tap, and those of them that it brought along.
        self._brought: tuple[Cards, Cards] = ((), ())
        # Empty in turn means passing.
        self.cards: Cards = ()
        # In an exchange: the rank to ask for, and the cards already set aside to give.
        self.wanted: Rank | None = None
        self.set_aside: Cards = ()
        # The player chose these, so they are kept for as long as they can be.
        self.deliberate = False
        self.suggest()

    @property
    def all_cards(self) -> Cards:
        return self.set_aside + self.cards

    def follow(self, view: View) -> None:
        before, self.view = self.view, view
        if view.action(Give) or view.action(Ask):
            # The other pair's trade moves the version on, and must not undo a choice.
            if (view.hand, view.your_trade, view.paused) != (before.hand, before.your_trade, before.paused):
                self.suggest()
        elif (view.version, view.hand, view.paused) != (before.version, before.hand, before.paused):
            kept = self.deliberate and view.hand == before.hand and view.phase == before.phase
            if not kept or (view.your_turn and not goes(view, self.cards)):
                self.suggest()

    def suggest(self) -> None:
        view = self.view
        self.cards, self.set_aside, self.wanted, self.deliberate = (), (), None, False
        if asking := view.action(Ask):
            self.wanted = Rank.parse(asking.choices[-1])
        elif view.action(Give):
            self.cards = view.hand[:1]
        elif view.lesson and view.lesson.cards and not view.your_turn:
            self.cards = view.lesson.cards
        elif view.your_turn and view.legal:
            top = view.pile.top
            # The least that will do, without spending a wild joker or a transparent 4 unasked.
            ordinary = [play for play in view.legal if len(play) == len(top) and not _has_wild(play)]
            ordinary = [play for play in ordinary if not is_transparent(view.rules, rank_of(play))]
            self.cards = view.marked_square or self._usual(rank_of((ordinary or view.legal)[0]))
            if leaves_bad_finish(view.rules, view.hand, self.cards) and (safer := way_out(view)) is not None:
                self.cards = safer
            if self._by_taps and view.lesson and view.lesson.is_yours and not is_the_lesson(view, self.cards):
                # Cards that glow would be taken for the ones that the coach means.
                self.cards = ()

    @property
    def _free(self) -> Cards:
        return without(self.view.hand, self.set_aside)

    def _sizes(self, rank: Rank) -> list[Cards]:
        """The plays of this rank: the legal ones, or else any, so that the server can say what is wrong."""
        group = by_rank(self._free).get(rank, ())
        if self.view.action(Give):
            return [(card,) for card in dict.fromkeys(group)]
        legal = [play for play in self.view.legal if rank_of(play) == rank]
        return legal or [group[:count] for count in range(1, len(group) + 1)]

    def _usual(self, rank: Rank) -> Cards:
        """A lead is the whole set. Following takes the fewest cards that go."""
        sizes = [play for play in self._sizes(rank) if not _has_wild(play)] or self._sizes(rank)
        return sizes[-1] if self.view.phase == "play" and not self.view.pile.top and self.view.your_turn else sizes[0]

    def _holds(self, rank: Rank) -> bool:
        return bool(self.cards) and rank_of(self.cards) == rank

    @property
    def has_sizes(self) -> bool:
        return bool(self.cards) and len(self._sizes(rank_of(self.cards))) > 1

    def choose(self, rank: Rank) -> bool:
        """Choose a rank, or another count of the one already chosen. False if there is none to choose."""
        if self.wanted is not None:
            self.wanted = rank
            return True
        if not self._sizes(rank):
            return False
        if self._holds(rank) and self.deliberate:
            self.resize(1)
        elif not self._holds(rank):
            self.cards = self._usual(rank)
        self.deliberate = True
        return True

    def reach(self, card: Card, position: int) -> bool:
        """A tap on a card, counted from 0 in its group. True if it was already chosen, and so means "play it"."""
        if card == JOKER and self.cards and _has_wild(self.cards):
            return True
        if not self._holds(card.rank) or not self.deliberate:
            self.choose(card.rank)
            return False
        if card in self.cards and (position < len(self.cards) or self.view.action(Give)):
            return True
        with_it = (play for play in self._sizes(card.rank) if card in play)
        self.cards = next((play for play in with_it if len(play) > position or self.view.action(Give)), self.cards)
        return False

    def lift(self, card: Card) -> bool:
        """Adds a card, with whatever else it needs to go. False if it is their turn, and it can't go at all."""
        view, chosen = self.view, self.all_cards
        if (trade := view.your_trade) and view.action(Give):
            # Once there are enough, the card that was chosen first makes way.
            self._keep((*chosen, card)[-trade.count :])
            return True
        starts = self._starts(card)
        plays = [play for start in starts for play in self._grown(start) if goes(view, play)]
        # A joker that they haven't reached for is the last resort.
        reached_for = (*chosen, card).count(JOKER)
        play = min(plays, key=lambda play: play.count(JOKER) > reached_for, default=None)
        if play and view.marked_plays:
            self.take(play)
            self._brought = (play, tuple(each for each in play if each not in (*chosen, card)))
        elif not view.your_turn:
            self.take(starts[0])
        return bool(play) or not view.your_turn

    def lower(self, card: Card) -> None:
        self._keep(without(self.all_cards, [card]))

    def adopts(self, card: Card) -> bool:
        """Somebody who taps each card of a pair in turn finds the second up already, and wants it to stay."""
        play, along = self._brought
        if came_along := play == self.cards and self.deliberate and card in along:
            self._brought = (play, without(along, [card]))
        return came_along

    def _starts(self, card: Card) -> list[Cards]:
        """What a tap on this card may mean, likeliest first: beside those that are up, in place of one, or alone."""
        chosen, starts = self.cards, list[Cards]()
        if chosen and (card.rank == rank_of(chosen) or (self.deliberate and JOKER in (card, chosen[0]))):
            kept = chosen[:-1] if _has_wild(chosen) and card != JOKER else chosen[1:]
            starts += (*chosen, card), (*kept, card)
        starts.append((card,))
        if card == JOKER:
            # It has no rank of its own to make up a set with.
            starts += filter(_has_wild, self.view.legal)
        return starts

    def _grown(self, start: Cards) -> Iterator[Cards]:
        """These cards, and then with one more of their rank at a time. Jokers come last."""
        rank = rank_of(tuple(sorted(start)))
        spare = [card for card in without(self.view.hand, start) if card.rank == rank or card == JOKER]
        return (tuple(sorted((*start, *spare[:count]))) for count in range(len(spare) + 1))

    def step(self, step: int) -> None:
        """To the next rank that is worth stopping at. Passing is the stop before the first."""
        view = self.view
        if self.wanted is not None and (asking := view.action(Ask)):
            ranks = [Rank.parse(choice) for choice in asking.choices]
            self.wanted = ranks[((ranks.index(self.wanted) if self.wanted in ranks else -1) + step) % len(ranks)]
            return
        stops: list[Rank | None] = [None] if view.can_pass else []
        stops += dict.fromkeys(map(rank_of, view.legal)) if view.your_turn else by_rank(self._free)
        here = rank_of(self.cards) if self.cards else None
        if stops:
            at = stops.index(here) + step if here in stops else min(0, step)
            rank = stops[at % len(stops)]
            self.cards = () if rank is None else self._usual(rank)
            self.deliberate = True

    def resize(self, step: int) -> None:
        if self.cards:
            sizes = self._sizes(rank_of(self.cards))
            at = (sizes.index(self.cards) if self.cards in sizes else -1) + step
            self.cards = sizes[at % len(sizes)]
            self.deliberate = True

    def set_one_aside(self) -> None:
        self.set_aside += self.cards
        self.cards, self.deliberate = self._free[:1], False

    def take(self, cards: Cards, wanted: Rank | None = None) -> None:
        """Any cards at all, such as those of a hint."""
        self._keep(tuple(sorted(cards)))
        self.wanted = wanted

    def _keep(self, cards: Cards) -> None:
        self.set_aside, self.cards = (cards[:-1], cards[-1:]) if self.view.action(Give) else ((), cards)
        self.deliberate = True
