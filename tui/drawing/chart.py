"""Everybody's place in each round. Each cell says its place, so the colours need no legend."""

from textual.geometry import Region

from server.game.titles import Office, office
from server.table.events import Recap
from server.words.voice import ordinal
from tui.drawing.canvas import Canvas, clipped
from tui.drawing.lettering import draw_words
from tui.drawing.look import OFFICE_COLOURS, Colour, Look, player_colour
from tui.drawing.picture import picture

_NAMES, _NARROWEST_CELL = 13, 5
# From this height a line has room for large letters, with a gap under them.
_LARGE_LINE, _TALLEST_LINE = 4, 6


def rounds_that_fit(width: int) -> int:
    return max(1, (width - _NAMES) // _NARROWEST_CELL)


@picture
def chart(canvas: Canvas, recap: Recap, look: Look) -> None:
    area = canvas.area
    standings = recap.standings[: max(1, area.height - 1)]
    pitch = max(1, min(_TALLEST_LINE, (area.height - 1) // len(standings)))
    large = pitch >= _LARGE_LINE
    names = max(_NAMES, area.width // 4) if large else _NAMES
    count = min(len(recap.sizes), rounds_that_fit(area.width - names + _NAMES))
    step = max(_NARROWEST_CELL, min(2 * pitch + 12, (area.width - names) // count))
    left = max(0, area.width - names - step * count) // 2 if pitch > 1 else 0
    height = pitch - (pitch > 1)

    columns = [Region(left + names + index * step, 0, step - 1, 1) for index in range(count)]
    for number, column in enumerate(columns, recap.rounds - count + 1):
        canvas.centre(column, 0, f"Round {number}" if step > 9 else f"R{number}", Colour.MUTED)
    for line, standing in enumerate(standings):
        y, colour = 1 + line * pitch, player_colour(standing.colour)
        if large:
            draw_words(canvas, Region(left, y, names - 1, height), standing.name, colour, look)
        else:
            canvas.put(left, y, clipped(standing.name, names - 1), colour, bold=True)
        for column, place, size in zip(columns, standing.places[-count:], recap.sizes[-count:], strict=True):
            if place:
                _paint_place(canvas, look, Region(column.x, y, column.width, height), place, size)


def _paint_place(canvas: Canvas, look: Look, cell: Region, place: int, size: int) -> None:
    held = office(place - 1, size)
    neutral = held is Office.MIDDLE
    canvas.fill(cell, Colour.PLATE if neutral else OFFICE_COLOURS[held])
    crown = "♛" * (held is Office.TOP and cell.height == 1)
    words = str(place) if cell.height > 2 else crown + ordinal(place)
    draw_words(canvas, cell, words, Colour.TEXT if neutral else Colour.BLACK, look)
