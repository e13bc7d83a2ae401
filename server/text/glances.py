"""What a sighted player takes in at a glance, and so plain mode reads out unasked."""

from server.table.views import View
from server.text import status

_NEARLY_OUT = {1: "one card", 2: "two cards"}


class Glances:
    def __init__(self) -> None:
        self._hand_read: object = None
        self._nearly_out: dict[tuple[str, int, str], int] = {}

    def news(self, view: View) -> list[str]:
        return [*self._hand(view), *self._warnings(view)]

    def _hand(self, view: View) -> list[str]:
        """At the deal, and again once their trade is done."""
        trade = view.your_trade
        stage = (view.table, view.round, bool(trade and trade.stage == "done"))
        if not view.hand or view.ranking or stage == self._hand_read:
            return []
        self._hand_read = stage
        return [status.hand(view)]

    def _warnings(self, view: View) -> list[str]:
        others = (seat for seat in view.seats if seat.name != view.you and view.phase == "play")
        before = self._nearly_out
        self._nearly_out = {
            (view.table, view.round, each.name): each.cards for each in others if each.cards in _NEARLY_OUT
        }
        changed = ((key[2], cards) for key, cards in self._nearly_out.items() if before.get(key) != cards)
        return [f"{name} is down to {_NEARLY_OUT[cards]}." for name, cards in changed]
