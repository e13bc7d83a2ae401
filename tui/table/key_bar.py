"""The table's bottom line: the bindings that are active now, each of which can be tapped.

Textual's `Footer` mounts its keys again whenever they change, which here is at every change of turn. With it, a
viewer's update costs 78 times a bare SSH write, which is five times the cost of this.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from textual.binding import Binding
from textual.geometry import Region
from textual.widget import Widget

from tui.drawing.canvas import Canvas, width_of
from tui.drawing.look import Colour
from tui.drawing.picture import Picture


class KeyHint(NamedTuple):
    key: str
    label: str
    action: str

    @property
    def width(self) -> int:
        return width_of(self.key) + width_of(self.label) + 3


def key_hints(owner: Widget, wording: Mapping[str, str], namespace: str = "") -> Iterator[KeyHint]:
    """`wording` replaces the descriptions of some actions. One that it leaves empty still works, but isn't shown."""
    for binding in owner.BINDINGS:
        if isinstance(binding, Binding) and binding.show:
            name = binding.action.partition("(")[0]
            if (label := wording.get(name, binding.description)) and owner.check_action(name, ()):
                key = binding.key_display or binding.key.partition(",")[0]
                yield KeyHint(key, label, namespace + binding.action)


class KeyBar(Picture, frozen=True):
    hints: tuple[KeyHint, ...]

    def paint(self, canvas: Canvas) -> None:
        """Shows as many as fit. The last is the menu, which always has its place."""
        canvas.fill(canvas.area, Colour.PLATE)
        *others, last = self.hints
        x, y, bottom = 0, 0, canvas.height - 1
        for hint in others:
            if y < bottom and x + hint.width > canvas.width:
                x, y = 0, y + 1
            if y < bottom or x + hint.width <= canvas.width - last.width:
                _paint_hint(canvas, x, y, hint)
                x += hint.width
        _paint_hint(canvas, canvas.width - last.width, bottom, last)


def _paint_hint(canvas: Canvas, x: int, y: int, hint: KeyHint) -> None:
    after = canvas.put(x + 1, y, hint.key, Colour.GOLD, bold=True)
    canvas.put(after + 1, y, hint.label)
    canvas.on_tap(Region(x, y, hint.width, 1), hint.action)
