"""The column beside the felt: the rules that Presidents have made, and the log."""

from itertools import islice

from textual.geometry import Region, Size

from server.present.table.values import Tableau
from server.words.narrator import Line
from tui.drawing.canvas import Canvas, wrapped
from tui.drawing.look import TONES, Colour
from tui.drawing.picture import Picture

_FEW_ROWS = 3


class Sidebar(Picture, frozen=True):
    pinned: tuple[Line, ...]
    # The latest comes first.
    lines: tuple[Line, ...]
    scrolled: int

    @staticmethod
    def of(tableau: Tableau, height: int) -> "Sidebar":
        scrolled = tableau.scrolled
        return Sidebar(tableau.pinned, tuple(islice(tableau.log, scrolled, scrolled + height)), scrolled)

    def _pinned(self, size: Size) -> list[Line]:
        rows = [Line(row, line.tone) for line in self.pinned for row in wrapped(line.text, size.width - 2)]
        # The log keeps at least half of the lines. The help page has all of the rules.
        return rows[: max(0, size.height - 1) // 2]

    def pinned_rows(self, size: Size) -> int:
        return len(self._pinned(size))

    def paint(self, canvas: Canvas) -> None:
        rows = self._pinned(canvas.area.size)
        top, rest = canvas.area.split_horizontal(len(rows))
        canvas.fill(top, Colour.PLATE)
        for y, row in enumerate(rows):
            canvas.put(1, y, row.text, TONES[row.tone])
        self._paint_log(canvas, rest)

    def _paint_log(self, canvas: Canvas, region: Region) -> None:
        y = region.bottom
        if self.scrolled:
            y -= 1
            canvas.put(1, y, f"▼ {self.scrolled} newer (PgDn)", Colour.GOLD, bold=True)
            canvas.on_tap(region, "newest")
        for line in self.lines:
            rows = wrapped(line.text, region.width - 3)
            # In a log of a few rows, the tail of a line would be much of what there is, and makes no sense alone.
            if region.height <= _FEW_ROWS and y < region.bottom and y - len(rows) < region.y:
                return
            for number, row in reversed(list(enumerate(rows))):
                y -= 1
                if y < region.y:
                    return
                # The indent keeps a long chat line from passing for the game's own words.
                canvas.put(2 if number else 1, y, row, TONES[line.tone])
