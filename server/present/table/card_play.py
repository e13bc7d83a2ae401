"""Choosing cards and making moves, with the guards against making one by accident."""

from collections import Counter
from functools import partial
from itertools import pairwise
from math import inf

from server.game.cards import JOKER, Card, Cards, Rank, by_rank, by_suit, faces
from server.game.pile import starts_a_lock
from server.game.plays import Play
from server.game.refusal import Refused
from server.game.rules import Rules
from server.present.dialogs import Entry, Menu
from server.present.table.selection import Selection
from server.present.table.steps import COMMANDS, Step, after_one_round, next_step
from server.present.table.values import HeldCard
from server.present.table.verdicts import objection_to, plays_of, stranded_by
from server.present.viewer import NUDGE, Viewer
from server.table import commands as do
from server.table.views import View
from server.words import table as words
from server.words.aloud import TO_NAME_A_JOKER
from server.words.prompts import WHICH_JOKER, as_typed, waiting_for
from server.words.voice import counts_as

# This is about a person's reaction time. A key so soon after a change was pressed for what came before it.
SECONDS_TO_NOTICE = 0.3
# A group of cards is never split between lines, so it must fit across a phone.
_LONGEST_ROW = 5


def in_rows(rules: Rules, hand: Cards) -> tuple[Cards, ...]:
    """By suit, with cards in a row kept together, so that a sequence can be seen."""
    rows: list[Cards] = []
    for suit in by_suit(hand):
        rows.append(suit[:1])
        for before, card in pairwise(suit):
            follows = rules.ranks.index(card.rank) - rules.ranks.index(before.rank) <= 1
            rows.append((*rows.pop(), card) if follows and len(rows[-1]) < _LONGEST_ROW else (card,))
    return tuple(rows)


class CardPlay:
    """Its methods raise `Refused` to say why nothing happens."""

    def __init__(self, viewer: Viewer) -> None:
        self.view = viewer.table
        self.step = next_step(self.view)
        self.selection = Selection(self.view, by_taps=viewer.device.page)
        self._viewer = viewer
        self._enter_changed = self._square_went = -inf
        self._lost_square: Cards = ()
        # What the jokers of the last hint stand for, by its version and its cards.
        self.hinted: dict[tuple[int, Cards], Cards] = {}
        self._warned_of: tuple[int, Cards] | None = None

    def follow(self, view: View) -> None:
        meant, could_square = self._what_enter_means(), self.view.square
        self.view, self.step = view, next_step(view)
        self.selection.follow(view)
        if self._what_enter_means() != meant:
            self._enter_changed = self._viewer.client.now()
        if could_square and could_square != view.square:
            self._lost_square, self._square_went = could_square, self._viewer.client.now()

    def _what_enter_means(self) -> object:
        view, selection = self.view, self.selection
        if self.step is Step.COME_BACK:
            return self.step
        position = (view.phase, view.paused, view.round, view.your_turn, view.your_trade, view.pile.top)
        return position, self.step is Step.TAKE_OVER, selection.cards, selection.wanted

    def check_it_was_seen(self, changed: float) -> None:
        if self._viewer.pressed_at - changed < SECONDS_TO_NOTICE:
            raise Refused(words.TOO_SOON, NUDGE)

    # Choosing.

    def choose_rank(self, rank: Rank) -> None:
        selection = self.selection
        before, was_deliberate = (selection.cards, selection.wanted), selection.deliberate
        if not selection.choose(rank):
            raise Refused(words.NONE_HELD.format(rank=rank.spoken), "not_held")
        self._hold_while_choosing()
        if before == (selection.cards, selection.wanted) and (was_deliberate or selection.wanted):
            raise Refused(self._why_it_stays(), NUDGE)

    def next_rank(self, step: int) -> None:
        before = (self.selection.cards, self.selection.wanted)
        self._hold_while_choosing()
        self.selection.step(step)
        if before == (self.selection.cards, self.selection.wanted):
            raise Refused(words.NOTHING_ELSE, NUDGE)

    def resize(self, step: int) -> None:
        before = self.selection.cards
        self._hold_while_choosing()
        self.selection.resize(step)
        if self.selection.cards == before:
            raise Refused(self._why_it_stays(), NUDGE)

    def next_play(self, step: int) -> None:
        before = self.selection.cards
        self._hold_while_choosing()
        self.selection.next_play(step)
        if self.selection.cards == before:
            raise Refused(words.NOTHING_ELSE, NUDGE)

    @property
    def is_by_suit(self) -> bool:
        return self.view.rules.suits_count and self._viewer.client.player.preferences.by_suit

    @property
    def groups(self) -> tuple[Cards, ...]:
        """The hand as it is laid out."""
        return in_rows(self.view.rules, self.view.hand) if self.is_by_suit else tuple(by_rank(self.view.hand).values())

    def point(self, step: int) -> None:
        self._hold_while_choosing()
        self.selection.point(step, sum(self.groups, ()))

    def stop_pointing(self) -> None:
        self.selection.cursor = None

    def turn_the_one_pointed_at(self, *, up: bool) -> None:
        assert self.selection.cursor
        self.turn_card(self.selection.cursor, up=up)
        # A card that was suggested stays up once it has been asked for.
        self.selection.stand_by()

    def tap_card(self, held: HeldCard) -> Menu | None:
        """In a terminal, a click on a chosen card plays it, unless it takes several clicks to choose."""
        self._check_cards_are_wanted()
        selection = self.selection
        if selection.cursor or not self.view.rules.goes_by_rank:
            self.turn_card(held.card, up=held.card not in selection.all_cards)
        elif selection.reach(*held):
            return self.confirm()
        self._hold_while_choosing()
        return None

    def turn_card(self, card: Card, *, up: bool) -> None:
        """On a page, a tap lifts a card or lowers it. It may be there already, if an earlier tap brought it along."""
        self._check_cards_are_wanted()
        view, selection = self.view, self.selection
        self._hold_while_choosing()
        if selection.adopts(card):
            return
        chosen = selection.all_cards.count(card)
        if not up and chosen:
            selection.lower(card)
        elif up and chosen < view.hand.count(card) and not selection.lift(card):
            best_try = by_rank(view.hand)[card.rank][: len(view.pile.top) or None]
            raise Refused(objection_to(view, (card,) if len(best_try) == 1 else best_try) or self.why_not_now())

    def _check_cards_are_wanted(self) -> None:
        if self.selection.wanted:
            raise Refused(words.ASK_FIRST)

    def tap_rank(self, rank: Rank) -> None:
        if self.selection.wanted == rank and not self._viewer.device.page:
            self.confirm()
        else:
            self.choose_rank(rank)

    def _hold_while_choosing(self) -> None:
        """Somebody who reaches for their 2 must not be passed for."""
        if self.view.plays and self.view.action(do.Hold):
            self._viewer.do(do.Hold())

    def _why_it_stays(self) -> str:
        if wanted := self.selection.wanted:
            return words.ONE_AT_A_TIME.format(rank=wanted.spoken)
        if not self.selection.cards:
            return words.CHOOSE_A_RANK
        rank = self.selection.cards[0].rank
        if sum(card.rank == rank for card in self.view.hand) == 1:
            return words.ONLY_ONE.format(rank=rank.spoken)
        return (words.NO_OTHER_COUNT if self.view.your_turn else words.NO_OTHERS).format(rank=rank.spoken)

    # Moving.

    def confirm(self) -> Menu | None:
        view, selection, send = self.view, self.selection, self._viewer.carry_out
        self.check_it_was_seen(self._enter_changed)
        if command := COMMANDS.get(self.step):
            send(command)
        elif self.step is Step.DONE:
            for command in after_one_round(view):
                send(command)
        elif self.step is Step.ASK and selection.wanted:
            send(do.Ask(selection.wanted))
        elif self.step is Step.GIVE and view.your_trade and len(selection.all_cards) < view.your_trade.count:
            selection.set_one_aside()
        elif self.step is Step.GIVE:
            send(do.Give(selection.all_cards))
        elif view.phase == "play" and selection.cards:
            # Out of turn too, so that the table can say what is wrong.
            return self.play(selection.cards, view.version, self.hinted.get((view.version, selection.cards), ()))
        elif self.step in (Step.PLAY, Step.PASS, Step.PASS_AHEAD):
            send(do.Pass(view.version))
        else:
            raise Refused(self.why_not_now(), NUDGE)
        return None

    def play(self, cards: Cards, version: int | None = None, read_as: Cards = ()) -> Menu | None:
        """A play that would needlessly put them last must be made twice. One with two readings is asked about."""
        view, chosen = self.view, self.view.rules.in_order(cards)
        avoidable = view.can_pass or len(view.plays) > 1
        if avoidable and stranded_by(view, chosen) and self._warned_of != (view.version, chosen):
            self._warned_of = (view.version, chosen)
            raise Refused(self._viewer.say(words.WOULD_FINISH_LAST))
        if not read_as and len(ways := plays_of(view, chosen)) > 1 and Counter(chosen) <= Counter(view.hand):
            return self._ask_about_jokers(ways, version)
        self._send_a_play(do.Play(cards, version, read_as))
        return None

    def _ask_about_jokers(self, ways: list[Play], version: int | None) -> Menu:
        view, cards = self.view, ways[0].cards
        question = self._viewer.say(WHICH_JOKER, count=cards.count(JOKER))
        if self._viewer.device.aloud:
            typed = (
                f"{as_typed(cards, with_suits=True)} as {as_typed(each.stand_ins, with_suits=True)}" for each in ways
            )
            raise Refused(TO_NAME_A_JOKER.format(question=question, choices=", or ".join(typed)))

        def entry(play: Play) -> Entry:
            note = counts_as(play) + words.WHICH_LOCKS * starts_a_lock(view.rules, view.pile, play)
            label = faces(play.stand_ins) if view.rules.suits_count else as_typed(play.stand_ins)
            return Entry("", label, partial(self.play, cards, version, play.reading), note)

        return Menu(question, list(map(entry, ways)), start_at=0, is_in_a_move=True)

    def pass_the_turn(self) -> None:
        """In a terminal, the letter that comes before its Enter is the guard."""
        if self._viewer.device.page:
            self.check_it_was_seen(self._enter_changed)
        self._viewer.carry_out(do.Pass(self.view.version))

    def square(self) -> None:
        if not (cards := self.view.square):
            raise Refused(self.why_no_square())
        if cards != self._lost_square:
            self.check_it_was_seen(self._square_went)
        self._send_a_play(do.Play(cards, self.view.version))

    def _send_a_play(self, play: do.Play) -> None:
        self._viewer.carry_out(play)
        # Somebody who plays on has passed up the round's chance to offer drinks.
        self._viewer.memory.seat.declined_in = self.view.round

    def why_no_square(self) -> str:
        counts_fours = self.view.rules.four_in_a_row != "off"
        return words.NO_SQUARE_NOW if counts_fours else words.NO_SQUARES_HERE

    def why_not_now(self) -> str:
        view = self.view
        return words.NOT_YOUR_TURN if view.phase == "play" and view.hand and not view.paused else waiting_for(view)
