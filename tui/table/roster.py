"""The seats on one line, for a window with no room for more."""

from typing import NamedTuple

from server.table.views import View
from tui.drawing.canvas import Canvas, clipped, width_of
from tui.drawing.look import Colour, player_colour
from tui.drawing.picture import Picture

_FEWEST_LETTERS = 4


class _Entry(NamedTuple):
    name: str
    cards: str
    in_turn: bool
    colour: Colour


class Roster(Picture, frozen=True):
    entries: tuple[_Entry, ...]

    @staticmethod
    def of(view: View) -> "Roster":
        """It starts with whoever is in turn, so those who play next are the ones that fit."""
        entries = [
            _Entry(
                "You" if seat.name == view.you else seat.name,
                f" {seat.cards}" if seat.status == "playing" else "",
                seat.name in view.turn,
                player_colour(seat.colour),
            )
            for seat in view.seats
            if seat.status in ("playing", "seated")
        ]
        first = next((index for index, entry in enumerate(entries) if entry.in_turn), 0)
        return Roster((*entries[first:], *entries[:first]))

    def paint(self, canvas: Canvas) -> None:
        canvas.put(0, 0, " " * canvas.width, on=Colour.PLATE)
        x, letters = 0, max(_FEWEST_LETTERS, canvas.width // max(1, len(self.entries)) - 5)
        for name, cards, in_turn, own_colour in self.entries:
            text = f"{'▶' if in_turn else ' '}{clipped(name, letters)}{cards} "
            if x + width_of(text) > canvas.width:
                canvas.put(min(x, canvas.width - 1), 0, "…", Colour.MUTED)
                return
            colour, ground = (Colour.BLACK, Colour.GOLD) if in_turn else (own_colour, Colour.PLATE)
            x = canvas.put(x, 0, text, colour, ground, bold=in_turn)
