"""The table's top line."""

from server.table.views import View
from tui.drawing.canvas import Canvas, clipped
from tui.drawing.look import Colour
from tui.drawing.picture import Picture


class Header(Picture, frozen=True):
    code: str
    details: tuple[str, ...]
    watchers: int
    saved: bool

    @staticmethod
    def of(view: View) -> "Header":
        details = [view.rules.name]
        if view.round:
            of_match = f" of {view.rules.match_rounds}" if view.rules.match_rounds else ""
            details.append(f"round {view.match_round if of_match else view.round}{of_match}")
        if rules := view.next_rules:
            details.append("new rules next" if rules.name == view.rules.name else f"{rules.name} next")
        if view.break_by and not view.on_a_break:
            details.append("then a break")
        if view.last_round:
            details.append("the last")
        if view.settings.name:
            details.append(view.settings.name)
        return Header(view.table, tuple(details), len(view.watchers), view.saved)

    def paint(self, canvas: Canvas) -> None:
        right = canvas.width
        if not self.saved:
            right -= len(warning := " NOT SAVED ")
            canvas.put(right, 0, warning, on=Colour.ALERT)
        elif self.watchers:
            right -= len(count := f"{self.watchers} watching ")
            canvas.put(right, 0, count, Colour.MUTED)
        x = canvas.put(1, 0, f"Table {self.code}" if canvas.width >= 60 else self.code, Colour.GOLD, bold=True)
        canvas.put(x, 0, clipped("".join(f" · {detail}" for detail in self.details), right - x - 1))
