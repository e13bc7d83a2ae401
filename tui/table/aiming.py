"""Choosing a seat on the table, to order its player a drink."""

from math import ceil

from textual.geometry import Region

from server.table.commands import OrderDrink
from server.table.views import SeatView, View
from tui.drawing.canvas import Canvas
from tui.drawing.look import TARGET, Colour, Look, player_colour
from tui.drawing.picture import Picture
from tui.drawing.slab import paint_slab


def targets(view: View) -> tuple[SeatView, ...]:
    """In playing order, from the viewer's left."""
    action, seats = view.action(OrderDrink), view.seats
    first = seats.index(view.your_seat) if view.your_seat else 0
    return tuple(seat for seat in (*seats[first:], *seats[:first]) if action and seat.name in action.choices)


def _ordering(seat: SeatView) -> str:
    # A name is a player's text, so it goes into an action only as digits.
    return f"screen.order_seat('{seat.name.encode().hex()}')"


class Sights(Picture, frozen=True):
    """It lies over the seats. Each that can be chosen can be tapped, and the chosen one says so."""

    placed: tuple[tuple[Region, SeatView], ...]
    chosen: str

    def paint(self, canvas: Canvas) -> None:
        for place, seat in self.placed:
            canvas.on_tap(place, _ordering(seat))
            if seat.name == self.chosen:
                line = Region(place.x, place.y + place.height // 2, place.width - (place.height == 1), 1)
                canvas.fill(line, Colour.AMBER)
                canvas.centre(line, line.y, f"▶ {seat.name} ◀", Colour.BLACK, bold=True)


class LargeSeats(Picture, frozen=True):
    """A phone's seats are too small to tap, so they are drawn again where the hand was."""

    seats: tuple[SeatView, ...]
    look: Look

    def paint(self, canvas: Canvas) -> None:
        canvas.fill(canvas.area, Colour.FELT)
        rows = max(1, min(canvas.height // TARGET.height, ceil(len(self.seats) / max(1, canvas.width // 16))))
        columns = max(1, ceil(len(self.seats) / rows))
        width, height = canvas.width // columns, min(5, canvas.height // rows)
        for index, seat in enumerate(self.seats):
            place = Region(index % columns * width, index // columns * height, width, height)
            paint_slab(canvas, place, player_colour(seat.colour), self.look)
            canvas.centre(place.shrink((0, 1, 0, 1)), place.y + height // 2, seat.name, Colour.BLACK, bold=True)
            canvas.on_tap(place, _ordering(seat))
