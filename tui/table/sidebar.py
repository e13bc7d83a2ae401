"""The column beside the felt: the rules that Presidents have made, and the log."""

from textual.geometry import Region, Size

from server.table.views import View
from server.words import party
from server.words.narrator import Line, Tone
from server.words.voice import Voice, listed
from tui.drawing.canvas import Canvas, wrapped
from tui.drawing.look import Colour
from tui.drawing.picture import Picture
from tui.table.log import KEPT, Log

TONE_COLOURS: dict[Tone, Colour] = {
    "plain": Colour.TEXT,
    "quiet": Colour.MUTED,
    "loud": Colour.GOLD,
    "drink": Colour.AMBER,
    "chat": Colour.SKY,
    "tip": Colour.MOSS,
}
_FEW_ROWS = 3


class Sidebar(Picture, frozen=True):
    pinned: tuple[tuple[str, Colour], ...]
    # The latest comes first.
    lines: tuple[Line, ...]
    scrolled: int

    @staticmethod
    def of(view: View, voice: Voice, log: Log, height: int) -> "Sidebar":
        pinned = [(f"Fetch for {listed(view.party.wanted)}", Colour.SKY)] if view.party.wanted else []
        for rule in reversed(view.party.house_rules):
            pinned.append((f"♛ {party.rule_text(rule, view.rules, voice)}", Colour.GOLD))
        return Sidebar(tuple(pinned), log.newest(height), log.scrolled)

    def _pinned(self, size: Size) -> list[tuple[str, Colour]]:
        rows = [(row, colour) for text, colour in self.pinned for row in wrapped(text, size.width - 2)]
        # The log keeps at least half of the lines. The help page has all of the rules.
        return rows[: max(0, size.height - 1) // 2]

    def pinned_rows(self, size: Size) -> int:
        return len(self._pinned(size))

    def paint(self, canvas: Canvas) -> None:
        region, rows = canvas.area, self._pinned(canvas.area.size)
        top, rest = region.split_horizontal(len(rows))
        canvas.fill(top, Colour.PLATE)
        for y, (row, colour) in enumerate(rows, region.y):
            canvas.put(1, y, row, colour)
        self._paint_log(canvas, rest)

    def _paint_log(self, canvas: Canvas, region: Region) -> None:
        y = region.bottom
        if self.scrolled:
            y -= 1
            canvas.put(1, y, f"▼ {self.scrolled} newer (PgDn)", Colour.GOLD, bold=True)
            canvas.on_tap(region, f"screen.scroll_log({-KEPT})")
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
                canvas.put(2 if number else 1, y, row, TONE_COLOURS[line.tone])
