"""One round, from the first lead to the ranking.

Always true:

- Every card dealt is in exactly one hand or has been played once.
- Until the round is over, `turn` names somebody who holds cards and has a legal move.
- A refused move changes nothing: all checks come before the first change.
- The owner never has the turn while their play is the top, because the pile clears first.
"""

from collections.abc import Iterator, Mapping

from msgspec import structs

from server.game import plays
from server.game.cards import THREE_OF_CLUBS, Cards, without
from server.game.events import (
    Cleared,
    Clearing,
    Drink,
    Effect,
    Event,
    FourInARow,
    Passed,
    Played,
    RoundOver,
    Skipped,
    WentOut,
)
from server.game.plays import Move, Pile
from server.game.refusal import Refused
from server.game.rules import Rules


class Round:
    def __init__(self, rules: Rules, hands: Mapping[str, Cards], lead: str | None = None) -> None:
        """`hands` is in seat order. With no `lead`, the holders of the 3♣ open."""
        self.rules = rules
        self.players = tuple(hands)
        self.hands = {player: tuple(sorted(hand)) for player, hand in hands.items()}
        self.dealt = dict(self.hands)
        self.lead = lead
        self.pile = Pile(opening=lead is None)
        self.turn: tuple[str, ...] = (lead,) if lead else tuple(p for p in hands if THREE_OF_CLUBS in hands[p])
        self.moves: list[Move] = []
        self.finishers: list[str] = []
        self.offenders: list[str] = []
        self.ranking: tuple[str, ...] | None = None
        if not self.turn:
            raise Refused("Nobody holds the 3♣ to open with, and no lead is named")
        if len(self.players) == 1:
            self._end()

    def legal_plays(self, player: str) -> tuple[Cards, ...]:
        if self.ranking:
            return ()
        return plays.legal_plays(self.rules, self.pile, self.hands[player], in_turn=player in self.turn)

    def can_pass(self, player: str) -> bool:
        return player in self.turn and not plays.objection_to_passing(self.rules, self.pile, self.hands[player])

    def move(self, move: Move) -> list[Event]:
        """Make a move and return what it led to, or raise `Refused`."""
        if self.ranking:
            raise Refused("The round is over", "round_over")
        made = Move(move.player, move.cards, self.pile)
        events = list(self._play(move.player, move.cards) if move.cards else self._pass(move.player))
        self.moves.append(made)
        return events

    def _pass(self, player: str) -> Iterator[Event]:
        if player not in self.turn:
            raise Refused("It isn't your turn", "illegal_move")
        if reason := plays.objection_to_passing(self.rules, self.pile, self.hands[player]):
            raise Refused(reason, "illegal_move")
        yield Passed(player)
        if self.rules.drinks:
            yield Drink((player,), "pass")
        yield from self._move_on(player)

    def _play(self, player: str, as_laid: Cards) -> Iterator[Event]:
        cards, in_turn = tuple(sorted(as_laid)), player in self.turn
        rest = without(self.hands[player], cards)
        if reason := plays.objection(self.rules, self.pile, cards, in_turn=in_turn):
            raise Refused(reason, "illegal_move")

        effect = self._effect(cards)
        self.hands[player] = rest
        laid = self.pile.cards + as_laid
        if effect == "transparent":
            self.pile = structs.replace(self.pile, cards=laid)
        else:
            self.pile = Pile(laid, cards, player, plays.run_after(self.pile, cards))
        yield Played(player, cards, effect, out_of_turn=not in_turn)

        if effect == "four":
            yield FourInARow(player, plays.rank_of(cards))
            if self.rules.drinks:
                yield Drink(self.players, "social")
        if not rest:
            yield self._go_out(player, cards)

        if len(self._holders()) == 1:
            yield self._end()
        elif effect == "four" or effect == "deuce":
            yield self._clear(effect, player)
        elif not rest and self.rules.going_out_clears:
            yield self._clear("out", player)
        else:
            yield from self._move_on(player, skips=effect == "match")

    def _effect(self, cards: Cards) -> Effect:
        rank = plays.rank_of(cards)
        if plays.is_transparent(self.rules, rank):
            return "transparent"
        if plays.makes_four(self.rules, self.pile, cards):
            return "four"
        if plays.is_deuce(self.rules, rank):
            return "deuce"
        if plays.is_match(self.pile, cards):
            return "match"
        return "beat" if self.pile.top else "lead"

    def _move_on(self, player: str, skips: int = 0) -> Iterator[Event]:
        for seat in self._after(player):
            # The owner's seat ends the pile even when the owner is out.
            if seat == self.pile.owner:
                yield self._clear("unbeaten", seat)
                return
            if not self.hands[seat]:
                continue
            if not skips:
                self.turn = (seat,)
                return
            skips -= 1
            yield Skipped(seat, by=player)
            if self.rules.drinks:
                yield Drink((seat,), "skip")

    def _clear(self, why: Clearing, winner: str) -> Cleared:
        leader = next(seat for seat in (winner, *self._after(winner)) if self.hands[seat])
        cleared = Cleared(why, self.pile.cards, leader)
        self.pile = Pile()
        self.turn = (leader,)
        return cleared

    def _go_out(self, player: str, last: Cards) -> WentOut:
        if plays.is_bad_finish(self.rules, plays.rank_of(last)):
            self.offenders.append(player)
            return WentOut(player, None)
        self.finishers.append(player)
        return WentOut(player, len(self.finishers))

    def _end(self) -> RoundOver:
        self.ranking = (*self.finishers, *self._holders(), *reversed(self.offenders))
        self.pile = Pile()
        self.turn = ()
        return RoundOver(self.ranking)

    def _holders(self) -> list[str]:
        return [player for player in self.players if self.hands[player]]

    def _after(self, player: str) -> tuple[str, ...]:
        """Once round the table from this player's left, ending with them."""
        start = self.players.index(player) + 1
        return self.players[start:] + self.players[:start]
