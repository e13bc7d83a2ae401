"""What a seat knows for certain about the other hands, and a deal that agrees with it."""

from collections import Counter
from random import Random

from server.bots.model import Model, dealt_in, seen
from server.game import deal
from server.game.cards import THREE_OF_SPADES, Rank
from server.table.views import SeatView, TradeView, View

# How many of each rank, for each seat.
Counts = list[list[int]]


def _has_thrown_in(view: View, seat: SeatView) -> bool:
    return view.rules.fallen_president == "at-once" and seat.name == view.defender and (seat.place or 1) > 1


class Knowledge:
    def __init__(self, view: View, model: Model) -> None:
        seats, face_up = dealt_in(view), seen(view)
        pack = deal.pack(view.rules, len(seats))
        in_pack = Counter(card.rank for card in pack)
        self._kinds = model.kinds
        self.names = [seat.name for seat in seats]
        self.sizes = [0 if seat.name == view.you else seat.cards for seat in seats]
        self.unseen = [max(in_pack[rank] - face_up[rank], 0) for rank in self._kinds]
        # The cards that a fallen President threw in are unseen too, so they are guessed like any other hand.
        self.thrown_in = next((index for index, seat in enumerate(seats) if _has_thrown_in(view, seat)), None)
        if self.thrown_in is not None:
            self.sizes[self.thrown_in] = max(sum(self.unseen) - sum(self.sizes), 0)
        shown = (view.hand, *(move.cards for move in view.moves))
        self.unseen_spades = max(pack.count(THREE_OF_SPADES) - sum(cards.count(THREE_OF_SPADES) for cards in shown), 0)
        # Bounds as at the first lead, which the moves then bring up to date.
        self.least: Counts = [[0] * len(self._kinds) for _ in seats]
        self.most: Counts = [[model.width] * len(self._kinds) for _ in seats]
        for trade in view.trades:
            self._learn_from_trade(view, trade)
        for move in view.moves:
            seat = self.names.index(move.player)
            least, most = self.least[seat], self.most[seat]
            for card in move.cards:
                index = self._kinds.index(card.rank)
                least[index] = max(least[index] - 1, 0)
                most[index] -= 1
            if not move.cards and move.on:
                forced = model.top(move.on).forced
                for index, column in enumerate(model.columns):
                    most[index] = min(most[index], (column & ~forced).bit_count())

    def _learn_from_trade(self, view: View, trade: TradeView) -> None:
        winner, loser = self.names.index(trade.winner), self.names.index(trade.loser)
        up, down = (Counter(card.rank for card in cards) for cards in (trade.up, trade.down))
        lacked: list[Rank] = list(trade.missed)
        if up and view.rules.exchange != "request":
            lacked = [rank for rank in self._kinds if rank > min(up)]
        for rank in lacked:
            # Onlookers don't see what went back, which may be the very rank that was missed.
            self.most[loser][self._kinds.index(rank)] = down[rank] if down else trade.count
        if view.you in (trade.winner, trade.loser):
            other, holds = (loser, down) if view.you == trade.winner else (winner, up - down)
            for rank, count in holds.items():
                self.least[other][self._kinds.index(rank)] = count

    def deal(self, random: Random) -> Counts | None:
        """Hands within the bounds, or None if there are none, as when the hands didn't come from a whole pack."""
        hands = [list(least) for least in self.least]
        loose = [index for index, n in enumerate(self.unseen) for _ in range(n - sum(hand[index] for hand in hands))]
        random.shuffle(loose)
        for index in loose:
            self._place(hands, index, set(), random)
        return hands if [sum(hand) for hand in hands] == self.sizes else None

    def _place(self, hands: Counts, index: int, tried: set[int], random: Random) -> bool:
        """Find a card a hand, moving others on if need be. An augmenting path, so it never misses a way."""
        tried.add(index)
        seats = [seat for seat, hand in enumerate(hands) if hand[index] < self.most[seat][index]]
        room = [self.sizes[seat] - sum(hands[seat]) for seat in seats]
        if any(space > 0 for space in room):
            hands[random.choices(seats, [max(space, 0) for space in room])[0]][index] += 1
            return True
        for seat in seats:
            hand = hands[seat]
            for other in range(len(self._kinds)):
                if other in tried or hand[other] <= self.least[seat][other]:
                    continue
                hand[other] -= 1
                hand[index] += 1
                if self._place(hands, other, tried, random):
                    return True
                hand[other] += 1
                hand[index] -= 1
        return False
