"""A moment, painted as large as the room that it is given."""

from textual.geometry import Region, Size

from server.present.table.values import FRAMES, Spotlight
from tui.drawing.canvas import Canvas, width_of, wrapped
from tui.drawing.cards import MEDIUM, SMALL
from tui.drawing.lettering import draw_words, lettered
from tui.drawing.look import TONES, Colour, Look, ink_on
from tui.drawing.picture import Picture
from tui.drawing.spread import draw_spread

# With this much height, plain text is too small beside the headline.
_ROOM_FOR_A_LARGE_DETAIL = 14
_TWO_SMALL_LINES = 6


class SpotlightPicture(Picture, frozen=True):
    of: Spotlight
    look: Look
    with_cards: bool = True
    # In place of the one for its kind.
    ground: Colour | None = None

    def paint(self, canvas: Canvas) -> None:
        moment, staging = self.of.moment, self.of.staging
        ground = self.ground or TONES[staging.tone]
        canvas.fill(canvas.area, ground)
        if staging.stars:
            self._paint_stars(canvas)
        headline, cards, detail = self._divide(canvas.area.shrink((0, 1, canvas.height > _ROOM_FOR_A_LARGE_DETAIL, 1)))
        draw_words(canvas, headline, self._headline, ink_on(ground), self.look)
        draw_words(canvas, detail, moment.detail, ink_on(ground), self.look)
        face_up = len(moment.cards) * (self.of.frame + 1) // (FRAMES + 1) if staging.reveals else None
        draw_spread(canvas, cards, moment.cards, self.look, face_up)

    @property
    def _headline(self) -> str:
        return f"♛ {self.of.moment.headline}" if self.of.staging.crown else self.of.moment.headline

    def _divide(self, area: Region) -> tuple[Region, Region, Region]:
        """The headline has what the others can spare. What is then left over is shared between top and foot."""
        rows_of_detail = min(
            2, len(wrapped(self.of.moment.detail, area.width)), (area.height - 1) // 2 + (area.height == 2)
        )
        shows_cards = self.with_cards and bool(self.of.moment.cards)
        if area.height >= _ROOM_FOR_A_LARGE_DETAIL + MEDIUM.height * shows_cards:
            rows_of_detail = len(self._rows(self.of.moment.detail, area.width, area.height // 5 + 1))
        rest, rows_of_cards = area.height - rows_of_detail, 0
        if shows_cards and rest > SMALL.height:
            # The cards give way, so that the headline can have two lines of the smallest large letters.
            least = len(self._rows(self._headline, area.width, min(_TWO_SMALL_LINES, rest - MEDIUM.height)))
            share = min(rest * 11 // 20, rest - least)
            rows_of_cards = SMALL.height if rest <= MEDIUM.height else max(MEDIUM.height, share)
        rows_of_headline = len(self._rows(self._headline, area.width, rest - rows_of_cards))
        spare = rest - rows_of_cards - rows_of_headline
        headline = Region(area.x, (spare + 1) // 2 - (spare > 2), area.width, rows_of_headline)
        cards = Region(area.x, headline.bottom + (spare > 2), area.width, rows_of_cards)
        return headline, cards, Region(area.x, cards.bottom, area.width, rows_of_detail)

    def _rows(self, text: str, width: int, height: int) -> tuple[str, ...]:
        return lettered(text, Size(width, height), self.look).rows

    def _paint_stars(self, canvas: Canvas) -> None:
        """They fly outwards, and stay at the edges."""
        if canvas.height < 3 or width_of(self._headline) + 8 > canvas.width:
            return
        for y in range(0, canvas.height, 2):
            inset = (FRAMES - self.of.frame) * canvas.width // 14 + y % 4
            for x in (inset, canvas.width - 1 - inset):
                canvas.put(x, y, "★", Colour.PAPER, bold=True)
