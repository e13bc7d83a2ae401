"""The Line API widget that fills the screen and shows a canvas."""

from collections.abc import Callable

from rich.segment import Segment
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from tui.drawing.canvas import Canvas
from tui.drawing.look import Depth, style


class Board(Widget):
    """Textual draws it whole after a resize or a dialog. For a move, `changes` gives just the cells that differ."""

    ALLOW_SELECT = False

    def __init__(self, paint: Callable[[Canvas], None], depth: Depth) -> None:
        super().__init__()
        self.depth = depth
        self.canvas = Canvas(0, 0)
        self._paint = paint

    def changes(self) -> str:
        before = self.canvas
        if not before.width:
            self.refresh()
            return ""
        self.repaint(before.width, before.height)
        return self.canvas.changes_since(before, self.depth)

    def forget(self) -> None:
        """The terminal no longer shows this canvas, so paint afresh when Textual next asks."""
        self.canvas = Canvas(0, 0)

    def repaint(self, width: int, height: int) -> None:
        canvas = Canvas(width, height)
        self._paint(canvas)
        self.canvas = canvas

    def render_line(self, y: int) -> Strip:
        if y >= self.canvas.height:
            return Strip.blank(self.canvas.width)
        return Strip([Segment(text, style(ink, self.depth)) for ink, text in self.canvas.runs(y)], self.canvas.width)

    def render_lines(self, crop: Region) -> list[Strip]:
        if self.size != self.canvas.area.size:
            self.repaint(*self.size)
        # Past Textual's line cache, which wouldn't know of cells that were sent as changes.
        return [self.render_line(y).crop(crop.x, crop.right) for y in crop.line_range]
