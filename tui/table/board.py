"""The table's regions, and the widget that holds them."""

from collections.abc import Mapping

from textual.app import ComposeResult
from textual.geometry import Offset, Region, Size, Spacing
from textual.layout import ArrangeResult, Layout, WidgetPlacement
from textual.strip import Strip
from textual.widget import Widget

from tui.drawing.canvas import Canvas
from tui.drawing.changes import all_cells, changes
from tui.drawing.look import Depth
from tui.drawing.picture import painted
from tui.runtime.terminal_app import TerminalApp
from tui.runtime.widths import has_doubtful_width
from tui.table.layouts.panel import Panel
from tui.widgets.picture_view import PictureView

_NOTHING = Panel(Region())
# The later ones lie over the earlier: the centre is on the felt.
_REGIONS = ("header", "felt", "centre", "sidebar", "invitation", "rules", "prompt", "hand", "keys")


class TableRegion(PictureView):
    """While nothing lies over it, it sends the terminal the cells that have changed, without the compositor.

    Everybody at a table is redrawn at every move, and through the compositor that costs more than twice as much. The
    compositor draws it under a dialog, and after each layout.
    """

    def __init__(self, id: str) -> None:
        super().__init__(id=id)
        # Where it belongs, and where the compositor last drew it. They differ until the next layout.
        self.place = self._drawn_at = Region()
        self._canvas = Canvas(self.place.size)

    @property
    def canvas(self) -> Canvas:
        return self._canvas

    def render_lines(self, crop: Region) -> list[Strip]:
        self._drawn_at = self.region
        return super().render_lines(crop)

    def draw(self, panel: Panel, depth: Depth, *, covered: bool) -> str:
        """Returns the cells to write to the terminal, or none if the compositor is to draw them."""
        place, pictures = panel.place, panel.pictures
        before, self.pictures, self._canvas = self._canvas, pictures, painted(pictures, place.size)
        if place != self.place:
            self._move_to(place)
            if self._drawn_at and not covered:
                # Crowded standings move every viewer's regions at a round's last card, and that move shouldn't
                # wait for a table's worth of layouts.
                cells = all_cells(self._canvas, place.offset, depth)
                return "" if has_doubtful_width(cells) else cells
        elif place != self._drawn_at:
            self.refresh()
        elif covered:
            # Refreshed under a dialog, a widget would have its whole screen sent again.
            self.app.screen.refresh(place)
        elif has_doubtful_width(cells := changes(before, self._canvas, place.offset, depth)):
            # It may spill into the next region, which only the compositor would draw again.
            self.refresh()
        else:
            return cells
        return ""

    def _move_to(self, place: Region) -> None:
        if self.place and self.place != self._drawn_at:
            # It was never laid out there, so the compositor doesn't know of the cells that it left.
            self.screen.refresh(self.place)
        self.place = place
        # Left to find this out during the layout, Textual would run a second one.
        self.set_reactive(Widget.virtual_size, place.size)
        self.refresh(layout=True)


class _RegionLayout(Layout):
    """Puts each region at its `place`. Setting its offset and size as styles would cost a refresh for each style."""

    def arrange(self, parent: Widget, children: list[Widget], size: Size, greedy: bool = True) -> ArrangeResult:
        shown = [each for each in children if isinstance(each, TableRegion) and each.place.area]
        return [WidgetPlacement(region.place, Offset(), Spacing(), region) for region in shown]


class Board(Widget, can_focus=True):
    """It has the focus unless a line is being typed."""

    app: TerminalApp
    FOCUS_ON_CLICK = False

    def __init__(self) -> None:
        super().__init__()
        self._regions = {name: TableRegion(name) for name in _REGIONS}
        self._panels: Mapping[str, Panel] = {}

    @property
    def layout(self) -> Layout:
        return _RegionLayout()

    def compose(self) -> ComposeResult:
        yield from self._regions.values()

    def render_lines(self, crop: Region) -> list[Strip]:
        """The regions cover all of it, and Textual would draw a background under them at every layout."""
        return [Strip.blank(crop.width)] * crop.height

    def show(self, panels: Mapping[str, Panel], *, under_a_dialog: bool, typing: bool) -> None:
        cells, app, before, self._panels = "", self.app, self._panels, panels
        for name, region in self._regions.items():
            if (panel := panels.get(name)) != before.get(name):
                covered = under_a_dialog or (typing and name == "keys")
                cells += region.draw(panel or _NOTHING, app.look.depth, covered=covered)
        if cells:
            app.write_cells(cells, typing=typing)
