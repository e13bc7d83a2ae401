"""A phone's heading, seats and log."""

from textual.geometry import Region

from server.game.events import Passed, Skipped
from server.game.titles import Office
from server.table.views import View
from server.words.voice import Voice, counted, tally
from tui.drawing.canvas import Canvas, clipped, wrapped
from tui.drawing.look import Colour, office_colour, player_colour
from tui.drawing.picture import Picture
from tui.table.header import Header
from tui.table.seats import Seat, dead_pile, short_title


class Heading(Picture, frozen=True):
    lines: tuple[tuple[str, Colour], ...]

    @staticmethod
    def of(view: View, voice: Voice) -> "Heading":
        header, seat = Header.of(view), view.your_seat
        rules, *details = header.details
        if seat and seat.drinks:
            details.insert(1, counted(seat.drinks, voice.sip))
        you = (seat.title or seat.name) if seat else "Watching"
        lines = [(f"{view.table} · {rules}", Colour.GOLD), (" · ".join(details), Colour.TEXT)]
        lines.append(
            (you, player_colour(seat.colour) if seat else Colour.SKY) if view.saved else ("NOT SAVED", Colour.ROSE)
        )
        return Heading(tuple(line for line in lines if line[0]))

    def paint(self, canvas: Canvas) -> None:
        for y, (text, colour) in enumerate(self.lines):
            canvas.put(1, y, clipped(text, canvas.width - 1), colour, bold=not y)


class Chip(Seat, frozen=True):
    """A seat in ten columns. A second row says how they stand, and a third has their sips or else their title."""

    def room_to_speak(self, place: Region, width: int) -> Region:
        """Only the third row has a tally."""
        return Region(place.x + (place.width - 1 - width) // 2, place.y + (place.height > 1), width, 1)

    def paint(self, canvas: Canvas) -> None:
        seat, width, heap = self.seat, canvas.width - 1, dead_pile(self.dead)

        def put(x: int, y: int, text: str, colour: Colour, bold: bool = False) -> int:
            return canvas.put(x, y, clipped(text, width - x), Colour.BLACK if self.in_turn else colour, bold=bold)

        canvas.fill(canvas.area, Colour.FELT)
        canvas.fill(Region(0, 0, width, canvas.height), Colour.GOLD if self.in_turn else Colour.PLATE)
        mark = self.mark.strip() or "♛" * (seat.office is Office.TOP)
        name = mark + ("You" if self.yours else seat.name)
        count = str(seat.cards) if seat.status == "playing" else ""
        name_colour = self.colour if seat.connected or seat.bot else Colour.MUTED
        count_colour = Colour.ROSE if seat.cards <= 2 else Colour.TEXT
        if canvas.height == 1:
            put(0, 0, clipped(name, width - len(count) - bool(count)), name_colour, bold=True)
            canvas.put(width - len(count) - 1, 0, heap[:1], Colour.SKY, Colour.BACK)
            put(width - len(count), 0, count, count_colour)
            return
        put(0, 0, name, name_colour, bold=True)
        after_the_count = put(0, 1, count, count_colour, bold=True) + bool(count)
        sips = tally(seat.drinks, self.sip, width)
        title = short_title(seat, width - after_the_count) if canvas.height == 2 or sips else ""
        usual = (title, office_colour(seat.office)) if title else ("card" + "s" * (seat.cards != 1), Colour.MUTED)
        put(after_the_count, 1, *(("", Colour.MUTED) if heap else self._news or usual))
        canvas.put(width - len(heap), 1, heap, Colour.SKY, Colour.BACK)
        if sips:
            put(0, 2, sips, Colour.AMBER)
        else:
            put(0, 2, short_title(seat, width) or "bot" * bool(seat.bot), office_colour(seat.office))

    @property
    def _news(self) -> tuple[str, Colour] | None:
        seat = self.seat
        if not seat.bot and (seat.covered or not seat.connected):
            return "bot in" if seat.covered and not seat.stepped_away else "away", Colour.AMBER
        if seat.status != "playing" or self.is_next:
            return self.status
        if self.phase == "deal":
            return ("down", Colour.MUTED) if self.face_down else ("up", Colour.MOSS)
        if not self.in_turn and isinstance(seat.last, Skipped):
            return "skip", Colour.ROSE
        if not self.in_turn and (seat.locked_out or isinstance(seat.last, Passed)):
            return "passed", Colour.MUTED
        return None


class Coaching(Picture, frozen=True):
    text: str

    def paint(self, canvas: Canvas) -> None:
        canvas.fill(canvas.area, Colour.SKY)
        for y, row in enumerate(wrapped(self.text, canvas.width - 1)):
            canvas.put(1, y, row, Colour.BLACK)
