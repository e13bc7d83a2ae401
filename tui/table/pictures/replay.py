"""One position of a replay: the seats above and below the pile, clockwise, each with its hand."""

from collections import Counter
from math import ceil
from typing import NamedTuple

from textual.geometry import Region, Size

from server.game.cards import Cards
from server.present.menus.looking_back import Still
from tui.drawing.canvas import Canvas, clipped
from tui.drawing.cards import MEDIUM, SMALL, TINY, CardSize, draw_card
from tui.drawing.look import Colour, Look, player_colour
from tui.drawing.picture import Inset, Picture
from tui.table.pictures.pile import PilePicture
from tui.table.pictures.seats import Felt

_FEWEST_PILE_ROWS = 4
_NARROWEST_SEAT = 14


class Seating(NamedTuple):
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


def seating(seats: int, most: int, room: Size) -> Seating:
    """The largest cards that fit, for hands of up to `most`. If none do, it is taller than the room."""
    for size in (MEDIUM, SMALL, TINY):
        columns = max(1, min(ceil(seats / 2), room.width // max(_NARROWEST_SEAT, size.fan(most) + 1)))
        lines = ceil(most / _cards_a_line(size, room.width // columns)) or 1
        found = Seating(size, columns, 2 * ceil(seats / 2 / columns), lines)
        if found.height <= room.height and (lines == 1 or size is not MEDIUM):
            break
    return found


def _cards_a_line(size: CardSize, width: int) -> int:
    return max(1, (width - size.width) // size.step + 1)


class ReplayFelt(Picture, frozen=True):
    still: Still
    # How many cards the longest hand began with.
    most: int
    look: Look

    def paint(self, canvas: Canvas) -> None:
        plan = seating(len(self.still.seats), self.most, canvas.area.size)
        band = plan.rows // 2 * plan.seat_height
        Felt(ring=canvas.height >= plan.height + 3).paint(canvas)
        middle = canvas.area.shrink((band, canvas.width // 8 if canvas.width > 70 else 0) * 2)
        Inset(middle, PilePicture(self.still.trick, self.look)).paint(canvas)
        far = ceil(len(self.still.seats) / 2)
        width = canvas.width // plan.columns
        for index, seat in enumerate(self.still.seats):
            # The near side runs from right to left.
            row, column = divmod(index if index < far else index - far, plan.columns)
            x = column if index < far else plan.columns - 1 - column
            y = row * plan.seat_height + (0 if index < far else canvas.height - band)
            self._paint_seat(canvas, Region(x * width, y, width, plan.seat_height), plan.size, seat)

    def _paint_seat(self, canvas: Canvas, place: Region, size: CardSize, seat: tuple[str, int, Cards]) -> None:
        name, colour, cards = seat
        moved = name == self.still.mover
        label = clipped(f" {'▶ ' if moved else ''}{name}{'' if cards else ': out'} ", place.width)
        ink, ground = (Colour.BLACK, Colour.GOLD) if moved else (player_colour(colour), Colour.PLATE)
        canvas.centre(place, place.y, label, ink, ground, bold=True)
        each_line = _cards_a_line(size, place.width)
        left = place.x + (place.width - size.fan(min(len(cards), each_line))) // 2
        to_mark = Counter(self.still.marked * moved)
        for index, card in enumerate(cards):
            line, position = divmod(index, each_line)
            x, y = left + position * size.step, place.y + 1 + line * size.height
            paper = Colour.GOLD if to_mark[card] > 0 else Colour.SHADE if moved and self.still.marked else Colour.PAPER
            to_mark[card] -= 1
            draw_card(canvas, x, y, card, size, self.look, paper)
