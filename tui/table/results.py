"""The end of a round: what was left on the table, the new order, and a match's points."""

from math import ceil
from typing import NamedTuple

from textual.geometry import Region, Size

from server.game.cards import Cards
from server.game.titles import Office
from server.table.views import Place, View
from server.words import results
from tui.drawing.canvas import Canvas, clipped, width_of
from tui.drawing.lettering import draw_words
from tui.drawing.look import Colour, Look, office_colour, player_colour
from tui.drawing.picture import Inset, Picture
from tui.drawing.spread import draw_spread
from tui.table.seats import without_the_drink

_NARROWEST_COLUMN, _WIDEST_COLUMN = 19, 44
_ROOM_FOR_A_MATCH_BESIDE = 64


class EndingPicture(Picture, frozen=True):
    """The last play stays to be seen, beside the cards that never got played."""

    # Each has a label, a shorter one, and its cards.
    sides: tuple[tuple[str, str, Cards], ...]
    footnote: str
    look: Look
    # The share of the leftover cards that have been turned up so far.
    turned: float = 1.0

    @staticmethod
    def of(view: View, look: Look, turned: float = 1.0) -> "EndingPicture":
        if (ending := view.ending) is None:
            return EndingPicture((), "", look)
        sides = [(f"{ending.last_play.player} played", "Last play", ending.last_play.cards)]
        sides += [(f"{name} was left with", f"{name} had", cards) for name, cards in ending.left]
        footnote = f"♛ {view.ranking[0].name}: {results.ONE_MORE.lower()}" if ending.nearly_a_rule else ""
        return EndingPicture(tuple(sides), footnote, look, turned)

    def paint(self, canvas: Canvas) -> None:
        canvas.fill(canvas.area, Colour.FELT)
        area = canvas.area
        if self.footnote and area.height > 3:
            area, foot = area.split_horizontal(area.height - 1)
            canvas.centre(foot, foot.y, self.footnote, Colour.GOLD, bold=True)
        area = area.shrink((max(0, area.height - 20) // 2 + (area.height > 12), 0) * 2)
        needs = [max(width_of(label) + 1, 3 * len(cards) + 4) for label, _, cards in self.sides]
        x, rows_for_a_label = 0, 3 if area.height >= 16 else 2 if area.height >= 10 else 1
        for index, ((label, in_short, cards), need) in enumerate(zip(self.sides, needs, strict=True)):
            side = Region(x, area.y, area.width * need // sum(needs), area.height)
            heading, rest = side.split_horizontal(rows_for_a_label)
            colour = Colour.ROSE if index else Colour.MOSS
            draw_words(canvas, heading, clipped(label, side.width), colour, self.look, in_short)
            draw_spread(canvas, rest, cards, self.look, int(len(cards) * self.turned) if index else None)
            x = side.right


class _Line(NamedTuple):
    name: str
    colour: Colour
    # What is said of them, from the fullest form to the shortest.
    notes: tuple[str, ...]
    note_colour: Colour
    # The places that they rose, or fell.
    rise: int = 0


class RankedList(Picture, frozen=True):
    heading: str
    lines: tuple[_Line, ...]
    ground: Colour

    def columns_in(self, size: Size) -> int:
        return ceil(len(self.lines) / max(1, size.height - 1))

    def paint(self, canvas: Canvas) -> None:
        columns = self.columns_in(canvas.area.size)
        rows = ceil(len(self.lines) / columns)
        pitch = 2 if rows * 2 + 2 <= canvas.height else 1
        width = min(_WIDEST_COLUMN, canvas.width // columns)
        left, top = (canvas.width - width * columns + 1) // 2, max(0, canvas.height - rows * pitch - 1) // 2
        canvas.fill(canvas.area, self.ground)
        canvas.centre(canvas.area, top, self.heading, Colour.GOLD, bold=True)
        for index, line in enumerate(self.lines):
            place = Region(left + index // rows * width, top + pitch + index % rows * pitch, width - 1, 1)
            self._paint_line(canvas, place, index + 1, line)

    def _paint_line(self, canvas: Canvas, place: Region, number: int, line: _Line) -> None:
        canvas.fill(place, Colour.PLATE)
        x, right = canvas.put(place.x, place.y, f"{number:2} ", Colour.MUTED), place.right
        if any(each.rise for each in self.lines) and place.width >= 14:
            right -= 4
            arrow, colour = ("▲", Colour.MOSS) if line.rise > 0 else ("▼", Colour.ROSE)
            canvas.put(right + 1, place.y, f"{arrow}{abs(line.rise)}" if line.rise else "", colour, bold=True)
        room = right - x - min(width_of(line.name), 8) - 1
        note = next((note for note in line.notes if width_of(note) <= room), "")
        canvas.put(x, place.y, clipped(line.name, right - x - width_of(note) - bool(note)), line.colour, bold=True)
        canvas.put(right - width_of(note), place.y, note, line.note_colour, bold=True)


class Standings(Picture, frozen=True):
    """A match's points have a panel of their own, so that nobody takes them for this round's order."""

    order: RankedList
    match: RankedList | None

    @staticmethod
    def of(view: View) -> "Standings":
        lines = tuple(_finisher(view, place, number) for number, place in enumerate(view.ranking, 1))
        return Standings(
            RankedList(f"Round {view.round}: the new order", lines, Colour.FELT),
            match_points(view) if view.rules.match_rounds else None,
        )

    def _panels(self, area: Region) -> list[tuple[Region, RankedList]]:
        if self.match is None:
            return [(area, self.order)]
        if area.width >= _ROOM_FOR_A_MATCH_BESIDE or area.height < 2 * min(5, len(self.order.lines) + 1):
            halves = area.split_vertical(area.width * 11 // 20)
        else:
            halves = area.split_horizontal(area.height // 2)
        return list(zip(halves, (self.order, self.match), strict=True))

    def fits(self, size: Size) -> bool:
        return all(
            place.width >= _NARROWEST_COLUMN * each.columns_in(place.size) for place, each in self._panels(size.region)
        )

    def paint(self, canvas: Canvas) -> None:
        for place, panel in self._panels(canvas.area):
            Inset(place, panel).paint(canvas)


def match_points(view: View) -> RankedList:
    lines = (
        _Line(seat.name, player_colour(seat.colour), (f"{seat.points} points", str(seat.points)), Colour.TEXT)
        for seat in results.by_points(view)
    )
    return RankedList(results.match_heading(view), tuple(lines), Colour.BACK)


def _finisher(view: View, place: Place, number: int) -> _Line:
    seat, name = view.seat(place.name), place.name
    if name in view.offenders:
        name += f" (ended on {results.ended_on(view, name)})"
    elif name == view.you:
        name += " (you)"
    if seat and seat.ready:
        name += " ✓"
    notes: tuple[str, ...]
    title, initials = place.title, "".join(word[0] for word in place.title.split())
    notes = (
        title,
        title.replace("Vice President", "V.Pres.").replace("Vice ", "V."),
        without_the_drink(title),
        initials,
    )
    if place.office is Office.TOP:
        notes = (f"♛ {title}", title, "♛")
    elif place.office is Office.MIDDLE:
        notes = (title,)
    colour = player_colour(seat.colour) if seat else Colour.MUTED
    return _Line(name, colour, notes, office_colour(place.office), place.before - number if place.before else 0)
