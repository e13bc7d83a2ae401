"""The stage says one thing at a time: whose turn it is and what to beat, or what has just happened."""

from math import ceil

from textual.geometry import Region

from server.present.table.values import Announcement, Gathering, Leftovers, Ranking, Stage, ToBeat
from tui.drawing.canvas import Canvas, wrapped
from tui.drawing.lettering import draw_words
from tui.drawing.look import TONES, Colour, Look, ink_on
from tui.drawing.picture import Picture
from tui.drawing.spread import draw_spread
from tui.table.pictures.results import LeftoversPicture, RankedList, colour_of


class Headline(Picture, frozen=True):
    words: str
    ground: Colour
    look: Look
    # What it says instead, if the words don't fit in large letters.
    in_short: str = ""

    def paint(self, canvas: Canvas) -> None:
        room = canvas.area.shrink((0, 1, int(canvas.height > 4), 1))
        canvas.fill(canvas.area, self.ground)
        draw_words(canvas, room, self.words, ink_on(self.ground), self.look, self.in_short)


class ClockBar(Picture, frozen=True):
    left: int
    whole: float

    def paint(self, canvas: Canvas) -> None:
        canvas.fill(canvas.area, Colour.PLATE)
        urgent = self.left <= 5
        length = min(canvas.width - 5, ceil((canvas.width - 5) * self.left / self.whole))
        canvas.fill(Region(5, 0, length, 1), Colour.ALERT if urgent else Colour.MOSS)
        canvas.put(0, 0, f"{self.left:3}s", Colour.ROSE if urgent else Colour.TEXT, bold=True)


class Lines(Picture, frozen=True):
    """A few sentences, each as large as its share of the room allows."""

    lines: tuple[tuple[str, Colour], ...]
    look: Look

    def paint(self, canvas: Canvas) -> None:
        canvas.fill(canvas.area, Colour.FELT)
        height = min(8, canvas.height // max(1, len(self.lines)))
        top = (canvas.height - height * len(self.lines)) // 2
        for index, (text, colour) in enumerate(self.lines):
            draw_words(canvas, Region(1, top + index * height, canvas.width - 2, height), text, colour, self.look)


class Addresses(Picture, frozen=True):
    """The addresses are plain text, since they must be typed in small letters."""

    heading: str
    ways_in: tuple[str, ...]
    look: Look

    def paint(self, canvas: Canvas) -> None:
        canvas.fill(canvas.area, Colour.FELT)
        rows = [row for way in self.ways_in for row in wrapped(way, canvas.width - 2)]
        code, ways = canvas.area.shrink((0, 1, 1, 1)).split_horizontal(max(1, canvas.height - len(rows) - 1))
        draw_words(canvas, code, self.heading, Colour.GOLD, self.look)
        for y, row in enumerate(rows, ways.y):
            canvas.centre(ways, y, row, bold=True)


class LargePile(Picture, frozen=True):
    pile: ToBeat
    look: Look

    def paint(self, canvas: Canvas) -> None:
        pile, area = self.pile, canvas.area
        canvas.fill(area, Colour.FELT)
        if pile.warning:
            area, warning = area.split_horizontal(area.height - (3 if area.height > 13 else 1))
            canvas.fill(warning, Colour.ALERT)
            draw_words(canvas, warning, pile.warning, Colour.TEXT, self.look)
        if not pile.top:
            draw_words(canvas, area.shrink((area.height // 5, 2) * 2), pile.if_empty, Colour.MOSS, self.look)
            return
        side = area.width * (3 if len(pile.top) < 3 else 2) // 10 if len(pile.top) < 4 and area.width >= 70 else 0
        left, rest = area.split_vertical(side)
        cards, right = rest.split_vertical(rest.width - side)
        draw_spread(canvas, cards, pile.top, self.look)
        for region, (large, small) in zip((left, right) if side else (), pile.captions, strict=False):
            self._paint_caption(canvas, region, large.text, small, TONES[large.tone])

    def _paint_caption(self, canvas: Canvas, region: Region, large: str, small: str, colour: Colour) -> None:
        height = min(4, region.height - 1)
        top = region.y + (region.height - height - 1) // 2
        draw_words(canvas, Region(region.x + 1, top, region.width - 2, height), large, colour, self.look)
        canvas.centre(region, top + height, small, colour, bold=True)


class MatchBoard(Picture, frozen=True):
    """A match's points, apart from the titles on the seats. A long list is in plain text."""

    points: Ranking
    look: Look

    def paint(self, canvas: Canvas) -> None:
        lines = ceil(len(self.points.rows) / 2)
        height = min(6, (canvas.height - 1) // lines)
        if height < 3:
            RankedList(self.points, Colour.BACK).paint(canvas)
            return
        canvas.fill(canvas.area, Colour.BACK)
        canvas.centre(canvas.area, 0, self.points.heading, Colour.GOLD, bold=True)
        for index, row in enumerate(self.points.rows):
            place = Region(index // lines * canvas.width // 2, 1 + index % lines * height, canvas.width // 2, height)
            draw_words(canvas, place.shrink((0, 2, 0, 2)), f"{row.name} {row.notes[-1]}", colour_of(row), self.look)


def middle(stage: Stage, ways_in: tuple[str, ...], look: Look) -> Picture:
    match centre := stage.centre:
        case ToBeat():
            return LargePile(centre, look)
        case Gathering():
            return Addresses(centre.heading, ways_in, look)
        case Ranking():
            return MatchBoard(centre, look)
        case Leftovers():
            return LeftoversPicture(centre, look)
        case Announcement():
            return Lines(tuple((line.text, TONES[line.tone]) for line in centre.lines), look)
