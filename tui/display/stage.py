"""The stage says one thing at a time: whose turn it is and what to beat, or what has just happened."""

from math import ceil

from textual.geometry import Region

from server.game.plays import SQUARE, Pile
from server.table.views import View
from server.words import results
from server.words.prompts import not_back_yet, to_beat, waiting_for
from server.words.voice import Voice, four_name
from tui.drawing.canvas import Canvas, wrapped
from tui.drawing.lettering import draw_words
from tui.drawing.look import Colour, Look, ink_on, player_colour
from tui.drawing.picture import Picture
from tui.drawing.spread import draw_spread
from tui.table import panels
from tui.table.results import EndingPicture, match_points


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


class Gathering(Picture, frozen=True):
    """The addresses are plain text, since they must be typed in small letters."""

    table: str
    ways_in: tuple[str, ...]
    look: Look

    def paint(self, canvas: Canvas) -> None:
        canvas.fill(canvas.area, Colour.FELT)
        rows = [row for way in self.ways_in for row in wrapped(way, canvas.width - 2)]
        code, ways = canvas.area.shrink((0, 1, 1, 1)).split_horizontal(max(1, canvas.height - len(rows) - 1))
        draw_words(canvas, code, f"Table {self.table}", Colour.GOLD, self.look)
        for y, row in enumerate(rows, ways.y):
            canvas.centre(ways, y, row, bold=True)


class ToBeat(Picture, frozen=True):
    pile: Pile
    # What four in a row is called here, if it counts.
    square: str | None
    look: Look

    def paint(self, canvas: Canvas) -> None:
        pile, area = self.pile, canvas.area
        canvas.fill(area, Colour.FELT)
        if pile.reversed:
            area, warning = area.split_horizontal(area.height - (3 if area.height > 13 else 1))
            canvas.fill(warning, Colour.ALERT)
            draw_words(canvas, warning, "Revolution: low wins", Colour.TEXT, self.look)
        if not pile.top:
            words = "The 3♣ opens" if pile.opening else "Any lead goes"
            draw_words(canvas, area.shrink((area.height // 5, 2) * 2), words, Colour.MOSS, self.look)
            return
        side = area.width * (3 if len(pile.top) < 3 else 2) // 10 if len(pile.top) < 4 and area.width >= 70 else 0
        label, rest = area.split_vertical(side)
        cards, run = rest.split_vertical(rest.width - side)
        draw_spread(canvas, cards, pile.top, self.look)
        if side:
            self._paint_caption(canvas, label, "Match" if pile.must_match else "Beat", to_beat(pile), Colour.TEXT)
        if side and self.square:
            dots = "●" * pile.run + "○" * (SQUARE - pile.run)
            self._paint_caption(canvas, run, dots, f"to a {self.square}", Colour.MOSS)

    def _paint_caption(self, canvas: Canvas, region: Region, large: str, small: str, colour: Colour) -> None:
        height = min(4, region.height - 1)
        top = region.y + (region.height - height - 1) // 2
        draw_words(canvas, Region(region.x + 1, top, region.width - 2, height), large, colour, self.look)
        canvas.centre(region, top + height, small, colour, bold=True)


def headline(view: View, look: Look) -> Headline:
    seat = view.seat(view.turn[0]) if view.turn else None
    if view.paused:
        return Headline("Paused", Colour.PLATE, look)
    if view.on_a_break:
        return Headline(f"A break. {not_back_yet(view)}", Colour.PLATE, look, in_short="A break")
    if seat:
        return Headline(f"{seat.name} to play", player_colour(seat.colour), look, in_short=seat.name)
    words = {
        "waiting": "Scan to join",
        "deal": f"{view.party.power} has the power",
        "exchange": "The exchange",
        "play": f"Round {view.round}",
        "results": "That was the last round" if view.last_round else waiting_for(view),
    }
    return Headline(words[view.phase], Colour.PLATE, look)


def middle(view: View, voice: Voice, look: Look, ways_in: tuple[str, ...]) -> Picture:
    match view.phase:
        case "play":
            return ToBeat(view.pile, None if view.rules.four_in_a_row == "off" else four_name(view.rules), look)
        case "waiting":
            return Gathering(view.table, ways_in, look)
        case "results" if view.rules.match_rounds:
            return MatchBoard.of(view, look)
        case "results":
            return EndingPicture.of(view, look)
    words = panels.deal(view, voice) if view.phase == "deal" else panels.other_trades(view)
    return Lines(words.lines, look)


class MatchBoard(Picture, frozen=True):
    """A match's points, apart from the titles on the seats. A long list is in plain text."""

    heading: str
    rows: tuple[tuple[str, Colour], ...]
    plain: Picture
    look: Look

    @staticmethod
    def of(view: View, look: Look) -> "MatchBoard":
        rows = tuple((f"{seat.name} {seat.points}", player_colour(seat.colour)) for seat in results.by_points(view))
        return MatchBoard(results.match_heading(view), rows, match_points(view), look)

    def paint(self, canvas: Canvas) -> None:
        lines = ceil(len(self.rows) / 2)
        height = min(6, (canvas.height - 1) // lines)
        if height < 3:
            self.plain.paint(canvas)
            return
        canvas.fill(canvas.area, Colour.BACK)
        canvas.centre(canvas.area, 0, self.heading, Colour.GOLD, bold=True)
        for index, (words, colour) in enumerate(self.rows):
            place = Region(index // lines * canvas.width // 2, 1 + index % lines * height, canvas.width // 2, height)
            draw_words(canvas, place.shrink((0, 2, 0, 2)), words, colour, self.look)
