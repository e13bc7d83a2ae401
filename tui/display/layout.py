"""Where each part of the big display goes: the stage above, the seats along the foot, and the code in a corner."""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

from textual.geometry import Region, Size

from tui.drawing.lettering import can_be_lettered, lettered
from tui.drawing.look import Look

# Anything smaller gets a spectator's ordinary table.
MIN_SIZE = Size(80, 24)
# A name must be at least a thirtieth of the screen's height, so above this many rows it needs large letters.
ROWS_FOR_PLAIN_TEXT = 30
_NARROWEST_PLAIN_SEAT, _WIDEST_SEAT_PER_ROW = 13, 14
# The smallest large letters are this wide, and a name can be told by so many of them.
_LETTER_WIDTH, _FEWEST_LETTERS = 4, 5
# A long name needs more of it than an invitation does.
_NARROWEST_STAGE, _NARROWEST_IN_A_GAME = 44, 60


class SeatShape(NamedTuple):
    """The rows that a seat's name and its fan of cards have. There is a line above them, and one below."""

    name: int
    fan: int

    @property
    def height(self) -> int:
        return self.name + self.fan + (2 if self.fan else 1)


class DisplayLayout(NamedTuple):
    header: Region
    stage: Region
    invitation: Region
    rules: Region
    felt: Region
    # These are measured from the felt's corner, and the others from the screen's.
    seats: tuple[Region, ...]
    shape: SeatShape


def is_big(size: Size) -> bool:
    return size.width >= MIN_SIZE.width and size.height >= MIN_SIZE.height


@lru_cache(maxsize=32)
def lay_out(
    size: Size, names: tuple[str, ...], codes: tuple[Size, ...], rule_lines: int, *, dealt: bool, look: Look
) -> DisplayLayout:
    """`codes` are the sizes that the QR code may have, the best first."""
    header, rest = size.region.split_horizontal(1)
    shape, rows = _seat_rows(size, names, dealt, look)
    rest, felt = rest.split_horizontal(rest.height - rows * shape.height)
    rest, rules = rest.split_horizontal(rest.height - rule_lines)
    spare = rest.width - (_NARROWEST_IN_A_GAME if dealt else _NARROWEST_STAGE)
    fitting = (code for code in codes if code.height <= rest.height and code.width <= spare)
    stage, invitation = rest.split_vertical(rest.width - next(fitting, Size(-2, 0)).width - 2)
    return DisplayLayout(header, stage, invitation, rules, felt, _places(felt, len(names), rows, shape), shape)


def _seat_rows(size: Size, names: tuple[str, ...], dealt: bool, look: Look) -> tuple[SeatShape, int]:
    """The shape of a seat, and how many rows of them there are. They get half of the screen at most."""
    if not names:
        return SeatShape(1, 0), 0
    needed = size.height > ROWS_FOR_PLAIN_TEXT
    large = SeatShape(6 if look.ascii else max(3, ceil(size.height / 19)), 3 * dealt)
    most_rows = (size.height // 2) // large.height if needed else 1
    for rows in range(1, most_rows + 1):
        room = Size(size.width // ceil(len(names) / rows) - 3, large.name)
        whole = all(lettered(name, room, look).tall > 1 or not can_be_lettered(name) for name in names)
        if whole or (needed and rows == most_rows and room.width >= _LETTER_WIDTH * _FEWEST_LETTERS):
            return large, rows
    rows = ceil(len(names) / (size.width // _NARROWEST_PLAIN_SEAT))
    return SeatShape(1, (2 if rows * 5 <= size.height * 2 // 5 else 1) * dealt), rows


def _places(felt: Region, count: int, rows: int, shape: SeatShape) -> tuple[Region, ...]:
    """In playing order, read as a page is."""
    columns = ceil(count / max(1, rows)) or 1
    pitch = min(felt.width // columns, _WIDEST_SEAT_PER_ROW * max(2, shape.name))
    left = (felt.width - pitch * columns + 1) // 2
    return tuple(
        Region(left + at % columns * pitch, at // columns * shape.height, pitch, shape.height) for at in range(count)
    )
