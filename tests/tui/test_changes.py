"""Whatever is painted, the changes bring a terminal to the same cells and colours as drawing it whole."""

import pyte
from hypothesis import given, settings
from hypothesis import strategies as st
from textual.geometry import Region

from tui.drawing.changes import changes
from tui.drawing.look import Colour
from tui.drawing.tiles import Tile, coated, flattened, laid_out

AREA = Region(0, 0, 16, 4)
TILINGS = [(), (Region(0, 0, 7, 4), Region(7, 1, 8, 2)), (Region(0, 0, 7, 4), Region(8, 0, 8, 4))]
COLOURS = st.sampled_from([Colour.NIGHT, Colour.GOLD, Colour.FELT])
# Some run off an edge, and some cover half of a wide character.
texts = st.tuples(
    st.integers(-2, 16), st.integers(-1, 4), st.text("ab  ♣酒", max_size=9), COLOURS, COLOURS, st.booleans()
)


def tile(region, puts):
    return Tile(region, tuple(puts), lambda canvas: [canvas.put(*each) for each in puts])


@st.composite
def frames(draw):
    tiles = [tile(region, draw(st.lists(texts, max_size=4))) for region in draw(st.sampled_from(TILINGS))]
    over = draw(st.lists(st.sampled_from([Region(1, 1, 3, 1), Region(5, 1, 6, 1)]), max_size=1))
    return coated(laid_out([tile(AREA, []), *tiles]), [tile(region, [draw(texts)]) for region in over])


def shown(output):
    screen = pyte.Screen(*AREA.size)
    pyte.Stream(screen).feed("\x1b[?7l" + output)
    cells = (screen.buffer[y][x] for y in range(AREA.height) for x in range(AREA.width))
    return [(cell.data, cell.bg, cell.data != " " and (cell.fg, cell.bold)) for cell in cells]


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(frames(), min_size=2, max_size=3))
def test_changes_add_up_to_the_last_frame(sequence):
    steps = "".join(changes(before, after, "256") for before, after in zip([[], *sequence], sequence, strict=False))
    assert shown(steps) == shown(changes([], sequence[-1], "256"))
    assert [glyph for glyph, *_ in shown(steps)] == [each for row, _ in flattened(sequence[-1]).rows for each in row]
    assert changes(sequence[-1], sequence[-1], "256") == ""
