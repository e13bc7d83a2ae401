"""A player's own cue to drink. It stays until they next act, and adds up meanwhile."""

from server.game.events import Drink
from server.words import party
from server.words.voice import Voice, listed
from tui.drawing.look import Colour
from tui.table.show.banners import Banner


class Cue:
    def __init__(self) -> None:
        self._drinks: list[Drink] = []

    def add(self, drink: Drink) -> None:
        self._drinks.append(drink)

    def clear(self) -> None:
        self._drinks = []

    def banner(self, voice: Voice) -> Banner | None:
        if not self._drinks:
            return None
        sips = sum(drink.why != "finish" for drink in self._drinks)
        owed = [party.owed(sips, voice)] if sips else []
        if sips < len(self._drinks):
            owed.insert(0, voice.say(party.FINISH_IT))
        reason = party.reason(self._drinks[-1], voice)
        detail = reason if len(self._drinks) == 1 else f"in all, the last {reason}"
        return Banner(listed(owed).upper(), detail, Colour.AMBER)
