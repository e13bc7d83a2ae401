"""A chart of a few lines, each with its player's name at its end."""

from itertools import pairwise

from server.present.dialogs import Trend, Trends
from tui.drawing.canvas import Canvas, clipped, width_of
from tui.drawing.look import Colour, Look, player_colour
from tui.drawing.picture import picture

# The columns before the lines start, for the zero.
_MARGIN = 2


@picture
def trends(canvas: Canvas, chart: Trends, look: Look) -> None:
    """A cell is two dots, one above the other."""
    span, bottom = (chart.highest - chart.lowest) or 1, 2 * canvas.height - 1

    def depth_of(value: float) -> int:
        return round((chart.highest - value) * bottom / span)

    labels = [f" {clipped(line.name, canvas.width // 4)} {line.values[-1]:+d}" for line in chart.lines]
    width = max(2, canvas.width - max(map(width_of, labels)) - _MARGIN - 1)
    canvas.put(0, depth_of(0) // 2, "0" + " ·" * (width // 2), Colour.EDGE)
    dots: dict[tuple[int, int], Trend] = {}
    # The leader is drawn last, and so is whole.
    for line in reversed(chart.lines):
        depths = [depth_of(_at(line, column / (width - 1))) for column in range(width)]
        for x, (before, depth) in enumerate(pairwise([depths[0], *depths]), _MARGIN):
            dots |= {(x, y): line for y in (depth, *range(min(before, depth) + 1, max(before, depth)))}
    for x, y in {(x, depth // 2) for x, depth in dots}:
        _draw_a_cell(canvas, x, y, dots.get((x, 2 * y)), dots.get((x, 2 * y + 1)), look)
    ends = _spread_out([depth_of(line.values[-1]) // 2 for line in chart.lines], canvas.height)
    for line, label, y in zip(chart.lines, labels, ends, strict=True):
        canvas.put(_MARGIN + width, y, label, player_colour(line.colour), bold=True)


def _draw_a_cell(canvas: Canvas, x: int, y: int, upper: Trend | None, lower: Trend | None, look: Look) -> None:
    line = upper or lower
    assert line
    if not look.has_pixels:
        # With no colour to tell them by, a line is drawn in its player's initial.
        canvas.put(x, y, line.name[0] if width_of(line.name[0]) == 1 else "*", player_colour(line.colour))
    else:
        under = player_colour(lower.colour) if upper and lower else None
        canvas.put(x, y, "▀" if upper else "▄", player_colour(line.colour), under)


def _at(line: Trend, share: float) -> float:
    """Its value so far along it, which may be between two rounds."""
    index, part = divmod(share * (len(line.values) - 1), 1)
    before, *after = line.values[int(index) : int(index) + 2]
    return before + part * (after[0] - before) if after else before


def _spread_out(wanted: list[int], height: int) -> list[int]:
    """A row each, in the same order from the top, and near the one that it wants."""
    rows, top_first = [0] * len(wanted), sorted(range(len(wanted)), key=wanted.__getitem__)
    free = 0
    for placed, index in enumerate(top_first):
        rows[index] = min(max(wanted[index], free), height - len(wanted) + placed)
        free = rows[index] + 1
    return rows
