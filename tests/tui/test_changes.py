"""Whatever is painted, the changes bring a terminal to the same cells and colours as drawing it whole."""

from itertools import pairwise

import pyte
from hypothesis import given, settings
from hypothesis import strategies as st
from textual.geometry import Offset, Size

from tui.drawing.canvas import Canvas
from tui.drawing.changes import changes
from tui.drawing.look import Colour

SIZE, ORIGIN = Size(16, 4), Offset(3, 1)
COLOURS = st.sampled_from([Colour.NIGHT, Colour.GOLD, Colour.FELT])
# Some run off an edge, and some cover half of a wide character.
texts = st.tuples(
    st.integers(-2, 16), st.integers(-1, 4), st.text("ab  ♣酒", max_size=9), COLOURS, COLOURS, st.booleans()
)


@st.composite
def canvases(draw):
    canvas = Canvas(SIZE)
    for text in draw(st.lists(texts, max_size=8)):
        canvas.put(*text)
    return canvas


def shown(*sequence):
    # No canvas here has this background, so the first change writes every cell.
    unlike_any = Canvas(SIZE)
    unlike_any.fill(unlike_any.area, Colour.BACK)
    screen = pyte.Screen(SIZE.width + ORIGIN.x, SIZE.height + ORIGIN.y)
    steps = (changes(before, after, ORIGIN, "256") for before, after in pairwise([unlike_any, *sequence]))
    pyte.Stream(screen).feed("\x1b[?7l" + "".join(steps))
    cells = (screen.buffer[ORIGIN.y + y][ORIGIN.x + x] for y in range(SIZE.height) for x in range(SIZE.width))
    return [(cell.data, cell.bg, cell.data != " " and (cell.fg, cell.bold)) for cell in cells]


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(canvases(), min_size=2, max_size=3))
def test_changes_add_up_to_the_last_canvas(sequence):
    last = sequence[-1]
    assert shown(*sequence) == shown(last)
    assert [glyph for glyph, *_ in shown(*sequence)] == [glyph for row, _ in last.rows for glyph in row]
    assert changes(last, last.copy(), ORIGIN, "256") == ""
