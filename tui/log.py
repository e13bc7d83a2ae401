"""The running account of play and chat."""

from collections import deque
from collections.abc import Hashable
from itertools import islice

from textual.geometry import Region

from server.words.narrator import Line, Tone
from tui.drawing.canvas import Canvas, wrapped
from tui.drawing.look import Colour

KEPT = 300
_COLOURS: dict[Tone, Colour] = {
    "plain": Colour.TEXT,
    "quiet": Colour.MUTED,
    "loud": Colour.GOLD,
    "drink": Colour.AMBER,
    "chat": Colour.SKY,
    "tip": Colour.MOSS,
}


class Log:
    def __init__(self) -> None:
        self.lines: deque[Line] = deque(maxlen=KEPT)
        # How many of the newest lines are scrolled out of sight.
        self._back = 0

    def add(self, line: Line) -> None:
        self.lines.append(line)
        if self._back:
            self.scroll(1)

    def scroll(self, lines: int) -> None:
        self._back = max(0, min(self._back + lines, len(self.lines) - 1))

    def showing(self, height: int) -> Hashable:
        """All that decides how it looks at this height."""
        return self._back, *islice(reversed(self.lines), self._back, self._back + height)

    def paint(self, canvas: Canvas, region: Region) -> None:
        if not region.area:
            return
        canvas.fill(region, Colour.NIGHT)
        y = region.bottom
        if self._back:
            y -= 1
            canvas.put(region.x + 1, y, f"▼ {self._back} newer (PgDn)", Colour.GOLD, bold=True)
            canvas.on_tap(region, lambda: self.scroll(-KEPT))
        for index in range(len(self.lines) - 1 - self._back, -1, -1):
            line = self.lines[index]
            rows = wrapped(line.text, region.width - 3)
            for number in range(len(rows) - 1, -1, -1):
                y -= 1
                if y < region.y:
                    return
                # The indent keeps a long chat line from passing for the game's own words.
                canvas.put(region.x + 1 + bool(number), y, rows[number], _COLOURS[line.tone])
