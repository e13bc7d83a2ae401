"""The widget that holds the table's regions."""

from collections.abc import Mapping

from textual.app import ComposeResult
from textual.geometry import Offset, Region, Size, Spacing
from textual.layout import ArrangeResult, Layout, WidgetPlacement
from textual.strip import Strip
from textual.widget import Widget

from tui.runtime.terminal_app import TerminalApp
from tui.table.arrangement import Drawing
from tui.table.region import TableRegion

_NOTHING = Drawing(Region())
# The later ones lie over the earlier: the centre is on the felt.
_REGIONS = ("header", "tools", "felt", "centre", "sidebar", "invitation", "rules", "prompt", "hand", "keys")


class _RegionLayout(Layout):
    """Puts each region at its `place`. Setting its offset and size as styles would cost a refresh for each style."""

    def arrange(self, parent: Widget, children: list[Widget], size: Size, greedy: bool = True) -> ArrangeResult:
        shown = [each for each in children if isinstance(each, TableRegion) and each.place.area]
        return [WidgetPlacement(region.place, Offset(), Spacing(), region) for region in shown]


class Board(Widget):
    app: TerminalApp

    def __init__(self) -> None:
        super().__init__()
        self._regions = {name: TableRegion(name) for name in _REGIONS}

    @property
    def layout(self) -> Layout:
        return _RegionLayout()

    def compose(self) -> ComposeResult:
        yield from self._regions.values()

    def render_lines(self, crop: Region) -> list[Strip]:
        """The regions cover all of it, and Textual would draw a background under them at every layout."""
        return [Strip.blank(crop.width)] * crop.height

    def show(self, drawings: Mapping[str, Drawing], *, under_a_dialog: bool, typing: bool) -> None:
        cells, depth = "", self.app.look.depth
        for name, region in self._regions.items():
            covered = under_a_dialog or (typing and name == "keys")
            cells += region.draw(drawings.get(name, _NOTHING), depth, covered=covered)
        if cells:
            self.app.write_cells(cells)
