"""Which cards are chosen. It may be any set of the hand's cards, and choosing a rank is a shortcut to one."""

from collections import Counter
from collections.abc import Iterator

from server.game.cards import JOKER, Card, Cards, Rank, by_rank, without
from server.game.plays import has_a_wild_joker, is_of_one_rank, is_transparent
from server.present.table.verdicts import goes, is_the_lesson, stranded_by, way_out
from server.table.commands import Ask, Give
from server.table.views import View


def _by_jokers(cards: Cards) -> tuple[int, bool]:
    """That a joker could make up a set is plain to see, so the sequences that it could make come first."""
    return cards.count(JOKER), JOKER in cards and is_of_one_rank(cards)


def _position(view: View) -> object:
    return view.version, view.hand, view.paused, view.is_passing_ahead_now


class Selection:
    def __init__(self, view: View, *, by_taps: bool = False) -> None:
        self.view, self._by_taps = view, by_taps
        # The cards that were up after the last tap, and those of them that it brought along.
        self._brought: tuple[Cards, Cards] = ((), ())
        # Those that they last lifted one by one.
        self._picked: Cards = ()
        # Empty in turn means passing.
        self.cards: Cards = ()
        # In an exchange: the rank to ask for, and the cards already set aside to give.
        self.wanted: Rank | None = None
        self.set_aside: Cards = ()
        # The player chose these, so they are kept for as long as they can be.
        self.deliberate = False
        # In a terminal, while they pick cards one by one.
        self.cursor: Card | None = None
        self.suggest()

    @property
    def all_cards(self) -> Cards:
        return self.set_aside + self.cards

    def follow(self, view: View) -> None:
        before, self.view = self.view, view
        if view.hand != before.hand:
            self.cursor = None
        if view.action(Give) or view.action(Ask):
            # The other pair's trade moves the version on, and must not undo a choice.
            if (view.hand, view.your_trade, view.paused) != (before.hand, before.your_trade, before.paused):
                self.suggest()
        elif _position(view) != _position(before):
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
        elif view.your_turn and view.plays and not view.is_passing_ahead_now:
            top = view.pile.top
            # The least that will do, without spending a wild joker or a transparent 4 unasked.
            ordinary = [play for play in view.legal if len(play) == len(top) and not has_a_wild_joker(play)]
            ordinary = [play for play in ordinary if not is_transparent(view.rules, play[0].rank)]
            self.cards = view.marked_square or self._usual((ordinary or view.legal)[0][0].rank)
            if stranded_by(view, self.cards) and (safer := way_out(view)) is not None:
                self.cards = safer
            if self._by_taps and view.lesson and view.lesson.is_yours and not is_the_lesson(view, self.cards):
                # Cards that glow would be taken for the ones that the coach means.
                self.cards = ()

    @property
    def _free(self) -> Cards:
        return without(self.view.hand, self.set_aside)

    @property
    def _choices(self) -> list[Cards]:
        """The cards of each legal play, once. Where there are so many more, those that spend no joker come first."""
        choices = list(dict.fromkeys(self.view.legal))
        return choices if self.view.rules.goes_by_rank else sorted(choices, key=_by_jokers)

    def _sizes(self, rank: Rank) -> list[Cards]:
        """The plays from this rank: the legal ones, or else any, so that the server can say what is wrong."""
        group = by_rank(self._free).get(rank, ())
        if self.view.action(Give):
            return [(card,) for card in dict.fromkeys(group)]
        legal = [play for play in self._choices if play[0].rank == rank]
        return legal or [group[:count] for count in range(1, len(group) + 1)]

    def _usual(self, rank: Rank) -> Cards:
        """A lead is the whole set. Following takes the fewest cards that go."""
        sizes = [play for play in self._sizes(rank) if not has_a_wild_joker(play)] or self._sizes(rank)
        is_a_lead = self.view.phase == "play" and not self.view.pile.top and self.view.your_turn
        return next(filter(is_of_one_rank, reversed(sizes)), sizes[0]) if is_a_lead else sizes[0]

    def _holds(self, rank: Rank) -> bool:
        return bool(self.cards) and self.cards[0].rank == rank

    @property
    def has_sizes(self) -> bool:
        return bool(self.cards) and len(self._sizes(self.cards[0].rank)) > 1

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
        if card == JOKER and self.cards and has_a_wild_joker(self.cards):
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
        if self.cursor or self._is_building:
            is_added = chosen == self._picked or card.rank in by_rank(chosen)
            self.take((*chosen, card) if is_added else (card,))
            self.stand_by()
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
        else:
            return False
        self.stand_by()
        return True

    @property
    def _is_building(self) -> bool:
        """Whether another card joins those that are up, whatever it is. A sequence goes only once it is whole."""
        view, wanted = self.view, len(self.view.pile.top) if self.view.your_turn else 0
        is_their_own = self.deliberate and bool(self.cards) and self.cards == self._picked
        return is_their_own and not view.rules.goes_by_rank and not 0 < wanted <= len(self.cards)

    def lower(self, card: Card) -> None:
        self._keep(without(self.all_cards, [card]))
        self.stand_by()

    def stand_by(self) -> None:
        """The cards that are up are now the player's own, to be added to."""
        self._picked, self.deliberate = self.cards, True

    def adopts(self, card: Card) -> bool:
        """Somebody who taps each card of a pair in turn finds the second up already, and wants it to stay."""
        play, along = self._brought
        if came_along := play == self.cards and self.deliberate and card in along:
            self._brought = (play, without(along, [card]))
        return came_along

    def _starts(self, card: Card) -> list[Cards]:
        """What a tap on this card may mean, likeliest first: beside those that are up, in place of one, or alone."""
        chosen, starts = self.cards, list[Cards]()
        if chosen and (card.rank == chosen[0].rank or (self.deliberate and JOKER in (card, chosen[0]))):
            kept = chosen[:-1] if has_a_wild_joker(chosen) and card != JOKER else chosen[1:]
            starts += (*chosen, card), (*kept, card)
        starts.append((card,))
        if card == JOKER:
            # It has no rank of its own to make up a set with.
            starts += filter(has_a_wild_joker, self.view.legal)
        return starts

    def _grown(self, start: Cards) -> Iterator[Cards]:
        """These cards, and then with one more of their rank at a time. Then any other play that has them."""
        rank = min(start).rank
        spare = [card for card in without(self.view.hand, start) if card.rank == rank or card == JOKER]
        yield from (self.view.rules.in_order((*start, *spare[:count])) for count in range(len(spare) + 1))
        if not self.view.rules.goes_by_rank:
            yield from (cards for cards in self._choices if Counter(start) <= Counter(cards))

    def step(self, step: int) -> None:
        """To the next rank that is worth stopping at. Passing is the stop before the first."""
        view = self.view
        if self.wanted is not None and (asking := view.action(Ask)):
            ranks = [Rank.parse(choice) for choice in asking.choices]
            self.wanted = ranks[((ranks.index(self.wanted) if self.wanted in ranks else -1) + step) % len(ranks)]
            return
        stops: list[Rank | None] = [None] if view.can_pass else []
        stops += dict.fromkeys(play[0].rank for play in view.legal) if view.your_turn else by_rank(self._free)
        here = self.cards[0].rank if self.cards else None
        if stops:
            at = stops.index(here) + step if here in stops else min(0, step)
            rank = stops[at % len(stops)]
            self.cards = () if rank is None else self._usual(rank)
            self.deliberate = True

    def next_play(self, step: int) -> None:
        if choices := self._choices:
            at = choices.index(self.cards) + step if self.cards in choices else min(0, step)
            self.take(choices[at % len(choices)])

    def point(self, step: int, in_sight: Cards) -> None:
        """`in_sight` is the hand as it is laid out."""
        cards = list(dict.fromkeys(in_sight))
        here = self.cursor or next(iter(self.cards), cards[0])
        self.cursor = cards[(cards.index(here) + step) % len(cards)]

    def resize(self, step: int) -> None:
        if self.cards:
            sizes = self._sizes(self.cards[0].rank)
            at = (sizes.index(self.cards) if self.cards in sizes else -1) + step
            self.cards = sizes[at % len(sizes)]
            self.deliberate = True

    def set_one_aside(self) -> None:
        self.set_aside += self.cards
        self.cards, self.deliberate = self._free[:1], False

    def take(self, cards: Cards, wanted: Rank | None = None) -> None:
        """Any cards at all, such as those of a hint."""
        self._keep(self.view.rules.in_order(cards))
        self.wanted = wanted

    def _keep(self, cards: Cards) -> None:
        self.set_aside, self.cards = (cards[:-1], cards[-1:]) if self.view.action(Give) else ((), cards)
        self.deliberate = True
