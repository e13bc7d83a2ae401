"""A phone's buttons, and where each is drawn. One that can't be used now is dim, and says why if it is tapped."""

from typing import NamedTuple

from textual.geometry import Region

from tui.drawing.canvas import Canvas
from tui.drawing.look import TARGET, Colour, Look
from tui.drawing.picture import Picture
from tui.drawing.slab import paint_slab

_SIDE_BUTTON, _SMALL_BUTTON = 7, 8


class Button(NamedTuple):
    label: str = ""
    action: str = ""
    # Its background, if it can be used now.
    colour: Colour | None = Colour.BACK

    @staticmethod
    def dim(label: str, why: str) -> "Button":
        """`why` must be words of our own, since it becomes part of an action."""
        return Button(label, f"screen.explain({why!r})", None)


def paint_button(canvas: Canvas, place: Region, button: Button, look: Look) -> None:
    if not button.label:
        return
    paint_slab(canvas, place, button.colour or Colour.PLATE, look)
    ink = Colour.EDGE if button.colour is None else Colour.TEXT if button.colour is Colour.BACK else Colour.BLACK
    canvas.centre(place.shrink((0, 1, 0, 1)), place.y + 1, button.label, ink, bold=button.colour is not None)
    if button.action:
        canvas.on_tap(place, button.action)


def _side_by_side(region: Region, count: int) -> list[Region]:
    edges = [region.x + region.width * index // count for index in range(count + 1)]
    return [Region(edges[index], region.y, edges[index + 1] - edges[index], region.height) for index in range(count)]


class ButtonRow(Picture, frozen=True):
    buttons: tuple[Button, ...]
    look: Look

    def paint(self, canvas: Canvas) -> None:
        for place, button in zip(_side_by_side(canvas.area, len(self.buttons)), self.buttons, strict=True):
            paint_button(canvas, place, button, self.look)


class ButtonPad(Picture, frozen=True):
    """The large button has one on either side. The rituals' go above those, or to their left on a low screen."""

    left: Button
    main: Button
    right: Button
    look: Look
    rituals: tuple[Button, ...] = ()

    def paint(self, canvas: Canvas) -> None:
        if canvas.height > TARGET.height:
            small, large = canvas.area.split_horizontal(canvas.height - TARGET.height)
        else:
            small, large = canvas.area.split_vertical(_SMALL_BUTTON * len(self.rituals))
        if self.rituals:
            for place, button in zip(_side_by_side(small, len(self.rituals)), self.rituals, strict=True):
                paint_button(canvas, place, button, self.look)
        left, rest = large.split_vertical(_SIDE_BUTTON)
        main, right = rest.split_vertical(rest.width - _SIDE_BUTTON)
        for place, button in ((left, self.left), (main, self.main), (right, self.right)):
            paint_button(canvas, place, button, self.look)
