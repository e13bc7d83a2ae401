"""A phone's heading, seats and log."""

from math import ceil

from textual.geometry import Region

from server.game.titles import Office
from server.present.table.values import Heading, Placard
from tui.drawing.canvas import Canvas, clipped, fitting, wrapped
from tui.drawing.cards import paint_slab
from tui.drawing.look import TARGET, TONES, Colour, Look, office_colour, player_colour
from tui.drawing.picture import Picture
from tui.table.pictures.seats import SeatPicture, heap_at, short_title


class ThumbHeader(Picture, frozen=True):
    heading: Heading
    yours: Placard | None

    def paint(self, canvas: Canvas) -> None:
        heading, seat = self.heading, self.yours.seat if self.yours else None
        rules, *details = heading.details
        details[1:1] = self.yours.tallies[:1] if self.yours else ()
        you = (seat.title or seat.name, player_colour(seat.colour)) if seat else ("Watching", Colour.SKY)
        lines = [(f"{heading.code} · {rules}", Colour.GOLD), (" · ".join(details), Colour.TEXT)]
        lines.append((heading.warning, Colour.ROSE) if heading.warning else you)
        for y, (text, colour) in enumerate(line for line in lines if line[0]):
            canvas.put(1, y, clipped(text, canvas.width - 1), colour, bold=not y)


class Chip(SeatPicture, frozen=True):
    """A seat in ten columns. A second row says how they stand, and a third has their sips or else their title."""

    def room_to_speak(self, place: Region, width: int) -> Region:
        """Only the third row has a tally."""
        return Region(place.x + (place.width - 1 - width) // 2, place.y + (place.height > 1), width, 1)

    def paint(self, canvas: Canvas) -> None:
        placard, seat, width, heap = self.placard, self.placard.seat, canvas.width - 1, heap_at(self.placard)

        def put(x: int, y: int, text: str, colour: Colour, bold: bool = False) -> int:
            return canvas.put(x, y, clipped(text, width - x), Colour.BLACK if placard.in_turn else colour, bold=bold)

        canvas.fill(canvas.area, Colour.FELT)
        canvas.fill(Region(0, 0, width, canvas.height), Colour.GOLD if placard.in_turn else Colour.PLATE)
        name = (placard.mark.strip() or "♛" * (seat.office is Office.TOP)) + placard.called
        count = "".join(placard.counts[-1:])
        name_colour = self.colour if seat.connected or seat.bot else Colour.MUTED
        count_colour = Colour.ROSE if seat.cards <= 2 else Colour.TEXT
        if canvas.height == 1:
            put(0, 0, clipped(name, width - len(count) - bool(count)), name_colour, bold=True)
            canvas.put(width - len(count) - 1, 0, heap[:1], Colour.SKY, Colour.BACK)
            put(width - len(count), 0, count, count_colour)
            return
        put(0, 0, name, name_colour, bold=True)
        sips, x = fitting(placard.tallies, width), len(count) + bool(count)
        title = short_title(placard, width - x) if canvas.height == 2 or sips else ""
        if placard.counts and not (heap or placard.news or title):
            put(0, 1, placard.counts[0], Colour.MUTED)
        elif not heap:
            put(
                x,
                1,
                *((news.text, TONES[news.tone]) if (news := placard.news) else (title, office_colour(seat.office))),
            )
        put(0, 1, count, count_colour, bold=True)
        canvas.put(width - len(heap), 1, heap, Colour.SKY, Colour.BACK)
        if sips:
            put(0, 2, sips, Colour.AMBER)
        else:
            put(0, 2, short_title(placard, width) or ("bot" if seat.bot else ""), office_colour(seat.office))


class LargeSeats(Picture, frozen=True):
    """A phone's seats are too small to tap, so they are drawn again where the hand was."""

    seats: tuple[Placard, ...]
    look: Look

    def paint(self, canvas: Canvas) -> None:
        canvas.fill(canvas.area, Colour.FELT)
        rows = max(1, min(canvas.height // TARGET.height, ceil(len(self.seats) / max(1, canvas.width // 16))))
        columns = max(1, ceil(len(self.seats) / rows))
        width, height = canvas.width // columns, min(5, canvas.height // rows)
        for index, placard in enumerate(self.seats):
            place = Region(index % columns * width, index // columns * height, width, height)
            paint_slab(canvas, place, player_colour(placard.seat.colour), self.look)
            canvas.centre(place.shrink((0, 1, 0, 1)), place.y + height // 2, placard.called, Colour.BLACK, bold=True)
            canvas.on_tap(place, placard)


class Coaching(Picture, frozen=True):
    text: str

    def paint(self, canvas: Canvas) -> None:
        canvas.fill(canvas.area, Colour.SKY)
        for y, row in enumerate(wrapped(self.text, canvas.width - 1)):
            canvas.put(1, y, row, Colour.BLACK)
