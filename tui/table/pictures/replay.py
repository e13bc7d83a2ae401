"""One position of a replay: the seats above and below the pile, clockwise, each with its hand."""

from collections import Counter
from math import ceil
from typing import NamedTuple

from textual.geometry import Region, Size

from server.present.menus.looking_back import Still
from tui.drawing.canvas import Canvas, clipped
from tui.drawing.cards import MEDIUM, SMALL, TINY, CardSize, draw_card
from tui.drawing.look import Colour, Look, player_colour
from tui.drawing.picture import Inset, picture
from tui.table.pictures.pile import pile
from tui.table.pictures.seats import cloth

_FEWEST_PILE_ROWS = 4
_NARROWEST_SEAT = 14


class SeatPlan(NamedTuple):
    size: CardSize
    columns: int
    rows: int
    # A hand that is too long for its seat goes on to another line.
    lines: int

    @property
    def seat_height(self) -> int:
        return 1 + self.lines * self.size.height

    @property
    def height(self) -> int:
        return self.rows * self.seat_height + _FEWEST_PILE_ROWS


def seating(seats: int, most: int, room: Size) -> SeatPlan:
    """The largest cards that fit, for hands of up to `most`. If none do, it is taller than the room."""
    for size in (MEDIUM, SMALL, TINY):
        columns = max(1, min(ceil(seats / 2), room.width // max(_NARROWEST_SEAT, size.fan(most) + 1)))
        lines = ceil(most / _cards_a_line(size, room.width // columns)) or 1
        found = SeatPlan(size, columns, 2 * ceil(seats / 2 / columns), lines)
        if found.height <= room.height and (lines == 1 or size is not MEDIUM):
            break
    return found


def _cards_a_line(size: CardSize, width: int) -> int:
    return max(1, (width - size.width) // size.step + 1)


@picture
def replay_felt(canvas: Canvas, still: Still, most: int, look: Look) -> None:
    """`most` is how many cards the longest hand began with."""
    plan = seating(len(still.seats), most, canvas.area.size)
    band = plan.rows // 2 * plan.seat_height
    cloth(ring=canvas.width >= 64 and canvas.height >= plan.height + 3).paint(canvas)
    middle = canvas.area.shrink((band, canvas.width // 8 if canvas.width > 70 else 0) * 2)
    Inset(middle, pile(still.trick, look)).paint(canvas)
    far = ceil(len(still.seats) / 2)
    width = canvas.width // plan.columns
    for index in range(len(still.seats)):
        # The near side runs from right to left.
        row, column = divmod(index if index < far else index - far, plan.columns)
        x = column if index < far else plan.columns - 1 - column
        y = row * plan.seat_height + (0 if index < far else canvas.height - band)
        _paint_seat(canvas, still, look, Region(x * width, y, width, plan.seat_height), plan.size, index)


def _paint_seat(canvas: Canvas, still: Still, look: Look, place: Region, size: CardSize, seat: int) -> None:
    name, colour, cards = still.seats[seat]
    moved = name == still.mover
    label = clipped(f" {'▶ ' if moved else ''}{name}{'' if cards else ': out'} ", place.width)
    ink, ground = (Colour.BLACK, Colour.GOLD) if moved else (player_colour(colour), Colour.PLATE)
    canvas.centre(place, place.y, label, ink, ground, bold=True)
    each_line = _cards_a_line(size, place.width)
    left = place.x + (place.width - size.fan(min(len(cards), each_line))) // 2
    to_mark = Counter(still.marked * moved)
    for index, card in enumerate(cards):
        line, position = divmod(index, each_line)
        x, y = left + position * size.step, place.y + 1 + line * size.height
        paper = Colour.GOLD if to_mark[card] > 0 else Colour.SHADE if moved and still.marked else Colour.PAPER
        to_mark[card] -= 1
        draw_card(canvas, x, y, card, size, look, paper)
