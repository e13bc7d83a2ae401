"""The middle of the felt during play: the pile, and what must be beaten."""

from textual.geometry import Region

from server.game.cards import JOKER, JOKER_RANK, Cards
from server.game.plays import SQUARE, Pile, rank_of
from server.table.views import View
from server.words.prompts import to_beat
from tui.drawing.canvas import Canvas, clipped
from tui.drawing.cards import LARGE, MEDIUM, CardSize, draw_card, largest
from tui.drawing.look import Colour, Look
from tui.drawing.picture import Picture

_CAPTION = 20
_MOST_SHOWN = 6
_ROOM_FOR_CAPTIONS_BELOW = 13


class PilePicture(Picture, frozen=True):
    pile: Pile
    last_play: Cards
    counts_fours: bool
    look: Look

    @staticmethod
    def of(view: View, look: Look) -> "PilePicture":
        last_play = next((move.cards for move in reversed(view.moves) if move.cards), ())
        return PilePicture(view.pile, last_play, view.rules.four_in_a_row != "off", look)

    def paint(self, canvas: Canvas) -> None:
        canvas.fill(canvas.area, Colour.FELT)
        if canvas.height >= _ROOM_FOR_CAPTIONS_BELOW:
            self._paint_above_captions(canvas)
        elif canvas.height >= 2:
            self._paint_beside_captions(canvas)

    def _paint_above_captions(self, canvas: Canvas) -> None:
        size = largest(canvas.width - 2, canvas.height - 5, 4)
        place = _place(size, canvas.width - 2).translate((0, (canvas.height - size.height - 3) // 2))
        self._paint_cards(canvas, place.translate(((canvas.width - place.width) // 2, 0)), size, centred=True)
        for row, (text, colour) in enumerate(self._captions()):
            canvas.centre(canvas.area, place.bottom + 1 + row, text, colour, bold=not row)

    def _paint_beside_captions(self, canvas: Canvas) -> None:
        room = canvas.width - _CAPTION - 3
        # A row is kept for the dead cards, unless a phone would then have to show its smallest cards.
        rows = canvas.height if self.look.thumbs else canvas.height - 1
        height = LARGE.height if canvas.height >= LARGE.height + 3 else min(MEDIUM.height, rows)
        size = largest(room, height, 4)
        place = _place(size, room)
        place = place.translate(((canvas.width - place.width - _CAPTION - 2) // 2, (canvas.height - size.height) // 2))
        self._paint_cards(canvas, place, size, centred=False)
        for row, (text, colour) in enumerate(self._captions()):
            y = place.y + (size.height - 2) // 2 + row
            canvas.put(place.right + 2, y, clipped(text, _CAPTION), colour, bold=not row)

    def _paint_cards(self, canvas: Canvas, place: Region, size: CardSize, centred: bool) -> None:
        """The play that won the last pile stays in sight, dimmed, so that a 2 or a square is seen at all."""
        most = (place.width - size.width) // size.step + 1
        cards = self.pile.cards[-most:] or self.last_play[-4:]
        spare = place.width - size.fan(max(1, len(cards)))
        x = place.x + (spare // 2 if centred else spare)
        for index, card in enumerate(cards):
            paper = Colour.PAPER if self._is_in_the_run(len(cards) - index) else Colour.SHADE
            draw_card(canvas, x + index * size.step, place.y, card, size, self.look, paper)
        if not cards and size.height >= MEDIUM.height:
            canvas.frame(Region(x, place.y, size.width, size.height), Colour.MOSS)

    def _is_in_the_run(self, from_the_end: int) -> bool:
        pile = self.pile
        if not pile.top:
            return False
        rank = rank_of(pile.top)
        later = sum(card.rank == rank or card == JOKER for card in pile.cards[-from_the_end:])
        return pile.cards[-from_the_end].rank in (rank, JOKER_RANK) and later <= pile.run

    def _captions(self) -> list[tuple[str, Colour]]:
        pile = self.pile
        if pile.opening:
            return [("The 3♣ opens", Colour.TEXT)]
        beat = (f"Beat: {to_beat(pile)}" if pile.top else "Any lead goes", Colour.TEXT)
        if pile.reversed:
            # A revolution is easily forgotten, and it turns every card upside down.
            return [beat, ("REVOLUTION: low wins", Colour.GOLD)]
        if not pile.top:
            cleared = self.last_play and not pile.cards
            return [("Pile cleared" if cleared else "No top card", Colour.TEXT), ("Any lead goes", Colour.MOSS)]
        if self.counts_fours:
            dots = "●" * pile.run + "○" * (SQUARE - pile.run)
            return [beat, (f"{dots} of 4 in a row", Colour.MOSS)]
        return [beat]


def _place(size: CardSize, room: int) -> Region:
    """The space for as many of the pile's cards as are ever shown."""
    count = max(1, min(_MOST_SHOWN, (room - size.width) // size.step + 1))
    return Region(0, 0, size.fan(count), size.height)
