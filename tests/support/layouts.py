"""Paints a table as it stands at many sizes, without the cost of resizing its app."""

from itertools import product

from textual.geometry import Region

from tui.display.arrangement import arrange_display
from tui.drawing.picture import painted
from tui.table.arrangement import arrange
from tui.table.show.instant import Instant
from tui.table.thumbs.arrangement import arrange_for_thumbs

# Each is on one side of a size at which the layout changes.
WIDTHS = (1, 39, 40, 47, 63, 64, 78, 79, 100, 119, 120, 170, 320)
HEIGHTS = (1, 9, 10, 11, 12, 14, 17, 19, 20, 22, 23, 24, 27, 30, 35, 36, 38, 56, 100)
TERMINALS = tuple(product(WIDTHS, HEIGHTS))
PHONES = (*product((40, 63, 70, 320), (30, 34, 100)), *product((65, 93, 320), (17, 19, 22, 29)))
DISPLAYS = ((80, 24), (80, 100), (106, 30), (120, 31), (160, 48), (320, 24), (320, 100))


def _arrange_display(area, shown):
    return arrange_display(area.size, shown, "")


def check_every_layout(app, terminals=TERMINALS, phones=PHONES):
    with app._context():
        table = app.screen
        shown, instant = table.shown(), Instant(table.client.now())
        prompt, scene = table._prompt_bar(table._prompt(shown), shown, instant), table.scene(shown, instant)
    layouts = [(arrange, size) for size in terminals] + [(arrange_for_thumbs, size) for size in phones]
    layouts += [(_arrange_display, size) for size in DISPLAYS if shown.read_only]
    for arranged, size in layouts:
        area = Region(0, 0, *size)
        for place, pictures in arranged(area, shown).at_this_instant(prompt, scene).values():
            if place.area:
                assert area.contains_region(place), size
                assert {len(part) for row in painted(pictures, place.size).rows for part in row} == {place.width}
