"""A chart of a few lines, each with its player's name at its end."""

from itertools import pairwise

from server.present.dialogs import Trend, Trends
from tui.drawing.canvas import Canvas, clipped, width_of
from tui.drawing.look import Colour, player_colour
from tui.drawing.picture import picture


@picture
def trends(canvas: Canvas, chart: Trends) -> None:
    span, bottom = (chart.highest - chart.lowest) or 1, canvas.height - 1

    def row_of(value: float) -> int:
        return round((chart.highest - value) * bottom / span)

    labels = [f" {clipped(line.name, canvas.width // 4)} {line.values[-1]:+d}" for line in chart.lines]
    width = max(2, canvas.width - max(map(width_of, labels)) - 3)
    canvas.put(0, row_of(0), "0" + " ·" * (width // 2), Colour.EDGE)
    ends = _spread_out([row_of(line.values[-1]) for line in chart.lines], canvas.height)
    # The leader is drawn last, and so is whole.
    for line, label, end in reversed(list(zip(chart.lines, labels, ends, strict=True))):
        rows = [row_of(_at(line, column / (width - 1))) for column in range(width)]
        for x, (before, after) in enumerate(pairwise([*rows, end]), 2):
            _draw_a_step(canvas, x, before, after, player_colour(line.colour))
        canvas.put(width + 2, end, label, player_colour(line.colour), bold=True)


def _at(line: Trend, share: float) -> float:
    """Its value so far along it, which may be between two rounds."""
    index, part = divmod(share * (len(line.values) - 1), 1)
    before, *after = line.values[int(index) : int(index) + 2]
    return before + part * (after[0] - before) if after else before


def _draw_a_step(canvas: Canvas, x: int, before: int, after: int, colour: Colour) -> None:
    for y in range(min(before, after), max(before, after)):
        canvas.put(x, y, "│", colour)
    leaves, arrives = "──" if before == after else "╯╭" if after < before else "╮╰"
    canvas.put(x, before, leaves, colour)
    canvas.put(x, after, arrives, colour)


def _spread_out(wanted: list[int], height: int) -> list[int]:
    """A row each, in the same order from the top, and near the one that it wants."""
    rows, top_first = [0] * len(wanted), sorted(range(len(wanted)), key=wanted.__getitem__)
    free = 0
    for placed, index in enumerate(top_first):
        rows[index] = min(max(wanted[index], free), height - len(wanted) + placed)
        free = rows[index] + 1
    return rows
