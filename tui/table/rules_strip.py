"""The strip above the prompt: the rules in five lines for a newcomer, or the tutorial's coaching."""

from functools import lru_cache

from server.game.rules import Rules
from server.table.views import View
from server.words import rulebook
from server.words.coaching import coaching
from server.words.voice import Voice
from tui.drawing.canvas import Canvas, wrapped
from tui.drawing.look import Colour
from tui.drawing.picture import Picture


class RulesStrip(Picture, frozen=True):
    rows: tuple[str, ...] = ()
    coaching: bool = False

    @staticmethod
    def of(view: View, voice: Voice, width: int, wanted: bool) -> "RulesStrip":
        if view.lesson:
            rows = wrapped(coaching(view, voice), min(78, width - 2))
            # It is always as tall, so that the table doesn't jump about between steps.
            return RulesStrip(rows + ("",) * ((2 if width >= 64 else 3) - len(rows)), coaching=True)
        if wanted and view.phase != "results" and view.you:
            return RulesStrip(_five_lines(view.rules, voice._replace(you=None), width - 2))
        return RulesStrip()

    def paint(self, canvas: Canvas) -> None:
        canvas.fill(canvas.area, Colour.SKY if self.coaching else Colour.PLATE)
        x = max(1, (canvas.width - max(map(len, self.rows), default=0)) // 2)
        for y, row in enumerate(self.rows):
            canvas.put(x, y, row, Colour.BLACK if self.coaching else Colour.MOSS)


@lru_cache(maxsize=64)
def _five_lines(rules: Rules, voice: Voice, width: int) -> tuple[str, ...]:
    return tuple(row for line in rulebook.in_five_lines(rules, voice) for row in wrapped(line, width))
