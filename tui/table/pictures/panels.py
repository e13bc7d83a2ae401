"""The middle of the felt outside play: waiting for the start, the deal and the exchange."""

from math import ceil

from textual.geometry import Region, Size

from server.present.table.values import Asking, Gathering, Swap
from server.words.narrator import Line
from tui.drawing.canvas import Canvas, wrapped, wrapped_into
from tui.drawing.cards import MEDIUM, SMALL, TINY, CardSize, draw_back, draw_face, draw_fan, largest
from tui.drawing.look import TONES, Colour, Look
from tui.drawing.picture import picture

_RANK_SIZES = (MEDIUM, CardSize(5, 4, 5), CardSize(4, 4, 4), SMALL)


@picture
def notice(canvas: Canvas, heading: str, lines: tuple[Line, ...]) -> None:
    """A heading, and some lines under it, in the middle of the felt."""
    canvas.fill(canvas.area, Colour.FELT)
    rows = [Line(row, "loud") for row in wrapped(heading, canvas.width - 2)][: canvas.height]
    for line in lines:
        # Half a sentence is worse than none.
        if len(rows) + len(more := wrapped(line.text, canvas.width - 2)) <= canvas.height:
            rows += [Line(row, line.tone) for row in more]
    for y, row in enumerate(rows, (canvas.height - len(rows)) // 2):
        canvas.centre(canvas.area, y, row.text, TONES[row.tone], bold=row.tone == "loud")


@picture
def too_small(canvas: Canvas, least: Size) -> None:
    advice = f"A table needs {least.width}×{least.height}. Make the window bigger or the font smaller."
    notice(f"Too small: {canvas.width}×{canvas.height}", (Line(advice),)).paint(canvas)


@picture
def waiting(canvas: Canvas, gathering: Gathering, ways_in: tuple[str, ...]) -> None:
    """The ways in have their rows first, and the house rules have what is left."""
    spare = canvas.height - 1 - sum(len(wrapped(way, canvas.width - 2)) for way in ways_in)
    rules = [Line(row, "caution") for row in wrapped_into(gathering.house_rules, Size(canvas.width - 2, spare)) if row]
    lead_in = [Line(gathering.lead_in, "good")] if ways_in and spare > len(rules) else []
    notice(gathering.heading, (*lead_in, *map(Line, ways_in), *rules)).paint(canvas)


@picture
def swapping(canvas: Canvas, swap: Swap, look: Look) -> None:
    count = swap.count
    canvas.fill(canvas.area, Colour.FELT)
    for half, (label, cards) in zip(canvas.area.split_vertical(canvas.width // 2), swap.sides, strict=True):
        size = largest(half.width - 2, half.height - (3 if half.height > 8 else 1), 2)
        x, y = half.x + (half.width - size.fan(count)) // 2, max(0, half.height - size.height - 1) // 2
        canvas.centre(half, y, label.text, TONES[label.tone], bold=True)
        for index in range(count):
            draw_back(canvas, x + index * size.step, y + 1, size)
        draw_fan(canvas, x + (count - len(cards)) * size.step, y + 1, cards, size, look)


@picture
def rank_picker(canvas: Canvas, asking: Asking) -> None:
    """The ranks to ask for, with those already missed crossed out."""
    rows = 2 if canvas.width < 64 and canvas.height > 2 * (SMALL.height + 1) else 1
    count, room = ceil(len(asking.ranks) / rows), canvas.width + 1
    # The heading has a row, and each row of cards has one for the chosen card to rise into.
    sizes = (each for each in _RANK_SIZES if rows * (each.height + 1) < canvas.height)
    size = next((each for each in sizes if (each.width + 1) * count <= room), TINY)
    pitch = min(size.width + 1, room // count)
    left, first = (room - pitch * count) // 2, max(0, canvas.height - rows * (size.height + 1)) // 2 + 1
    # Two rows are never so cramped that they must do without the heading.
    first = max(first, rows)
    canvas.fill(canvas.area, Colour.FELT)
    canvas.centre(canvas.area, first - 2, asking.heading, Colour.GOLD, bold=True)
    for index, rank in enumerate(asking.ranks):
        x, y, missed = left + index % count * pitch, first + index // count * (size.height + 1), rank in asking.missed
        top, paper = y, Colour.SHADE if missed else Colour.PAPER
        if rank == asking.wanted:
            top, paper = y - 1, Colour.GOLD
        draw_face(canvas, x, top, rank.face, "×" if missed else "?", size, Colour.BLACK, paper)
        canvas.on_tap(Region(x, y - 1, pitch, size.height + 1), rank)
