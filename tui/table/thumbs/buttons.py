"""A phone's buttons, and where each is drawn. One that can't be used now is dim, and says why if it is tapped."""

from textual.geometry import Region

from server.present.table.values import Button, Tableau
from tui.drawing.canvas import Canvas
from tui.drawing.cards import paint_slab
from tui.drawing.look import TARGET, TONES, Colour, Look, ink_on
from tui.drawing.picture import Picture

_SIDE_BUTTON, _SMALL_BUTTON = 7, 8
# Each of these places has the first of its controls that has a button. Any other control goes in the small row.
_TOOLS = ("help", "talk", "menu")
_LEFT, _RIGHT = ("remove_bot", "leave", "hold", "unpause", "review", "hint"), ("add_bot", "claim", "pass")
_NONE = Button("", "")


def tools(tableau: Tableau, look: Look) -> "ButtonRow":
    return ButtonRow(tuple(_first_of(tableau, control) for control in _TOOLS), look)


def pad(tableau: Tableau, look: Look) -> "ButtonPad":
    left, large = _first_of(tableau, *_LEFT), tableau.prompt.action
    if tableau.yours is None:
        return ButtonPad(_first_of(tableau, "leave"), _first_of(tableau, "sit_down"), _first_of(tableau, "claim"), look)
    if tableau.phase == "waiting":
        large = large if large.tone else Button("help", "How to play", "loud")
        return ButtonPad(left, large, _first_of(tableau, "add_bot"), look)
    small = tuple(each for each in tableau.buttons if each.control not in (*_TOOLS, *_LEFT, *_RIGHT))
    return ButtonPad(left, large, _first_of(tableau, *_RIGHT), look, small)


def _first_of(tableau: Tableau, *controls: str) -> Button:
    return next((each for control in controls for each in tableau.buttons if each.control == control), _NONE)


def paint_button(canvas: Canvas, place: Region, button: Button, look: Look) -> None:
    if button.label:
        ground = TONES[button.tone] if button.tone else Colour.PLATE
        paint_slab(canvas, place, ground, look)
        ink = ink_on(ground) if button.tone else Colour.EDGE
        canvas.centre(place.shrink((0, 1, 0, 1)), place.y + 1, button.label, ink, bold=bool(button.tone))
        canvas.on_tap(place, button.control)


def _paint_side_by_side(canvas: Canvas, region: Region, buttons: tuple[Button, ...], look: Look) -> None:
    for index, button in enumerate(buttons):
        left, right = (region.x + region.width * edge // len(buttons) for edge in (index, index + 1))
        paint_button(canvas, Region(left, region.y, right - left, region.height), button, look)


class ButtonRow(Picture, frozen=True):
    buttons: tuple[Button, ...]
    look: Look

    def paint(self, canvas: Canvas) -> None:
        _paint_side_by_side(canvas, canvas.area, self.buttons, self.look)


class ButtonPad(Picture, frozen=True):
    """The large button has one on either side. The small ones go above those, or to their left on a low screen."""

    left: Button
    main: Button
    right: Button
    look: Look
    small: tuple[Button, ...] = ()

    def paint(self, canvas: Canvas) -> None:
        if canvas.height > TARGET.height:
            small, large = canvas.area.split_horizontal(canvas.height - TARGET.height)
        else:
            small, large = canvas.area.split_vertical(_SMALL_BUTTON * len(self.small))
        _paint_side_by_side(canvas, small, self.small, self.look)
        left, rest = large.split_vertical(_SIDE_BUTTON)
        main, right = rest.split_vertical(rest.width - _SIDE_BUTTON)
        for place, button in ((left, self.left), (main, self.main), (right, self.right)):
            paint_button(canvas, place, button, self.look)
