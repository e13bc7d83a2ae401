"""A Line API widget that shows pictures."""

from functools import lru_cache
from itertools import groupby
from operator import itemgetter

from rich.segment import Segment
from textual import events
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from server.present.table.values import Target
from tui.drawing.canvas import Canvas, Row
from tui.drawing.look import Depth, style
from tui.drawing.picture import Picture, painted
from tui.runtime.terminal_app import TerminalApp


class PictureView(Widget):
    app: TerminalApp

    class Tapped(Message):
        def __init__(self, target: Target | None) -> None:
            """`target` is what the picture marked that cell with, if anything."""
            super().__init__()
            self.target = target

    def __init__(self, *pictures: Picture, id: str | None = None) -> None:
        super().__init__(id=id)
        self.pictures = pictures

    @property
    def canvas(self) -> Canvas:
        return painted(self.pictures, self.outer_size)

    def show(self, *pictures: Picture) -> None:
        if pictures != self.pictures:
            self.pictures = pictures
            self.refresh()

    def render_lines(self, crop: Region) -> list[Strip]:
        """Rows are cached by their contents, so Textual's own cache of this widget's lines is passed by."""
        return [self.render_line(y).crop(*crop.column_span) for y in crop.line_range]

    def render_line(self, y: int) -> Strip:
        rows, width = self.canvas.rows, self.outer_size.width
        return _strip(rows[y], self.app.look.depth).adjust_cell_length(width) if y < len(rows) else Strip.blank(width)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if event.button == 1:
            self.post_message(self.Tapped(self.canvas.target_at(event.x, event.y)))


@lru_cache(maxsize=512)
def _strip(row: Row, depth: Depth) -> Strip:
    glyphs, inks = row
    runs = groupby(zip(inks, glyphs, strict=True), key=itemgetter(0))
    segments = [Segment("".join(glyph for _, glyph in run), style(ord(ink), depth)) for ink, run in runs]
    return Strip(segments, len(glyphs))
