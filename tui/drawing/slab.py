"""The shape of a button, or of a card that is too large for a frame."""

from textual.geometry import Region

from tui.drawing.canvas import Canvas
from tui.drawing.look import Colour, Look


def paint_slab(canvas: Canvas, place: Region, colour: Colour, look: Look) -> None:
    """It stops half a cell short of each edge, so neighbours stand apart with no dead cell between them.

    A terminal without the shades or the signs for that gets a frame.
    """
    if not look.has_shades:
        canvas.frame(place, Colour.EDGE, colour)
        return
    across = place.width - 2
    canvas.put(place.x, place.y, f"▗{'▄' * across}▖", colour)
    for y in range(place.y + 1, place.bottom - 1):
        canvas.put(place.x, y, "▐", colour)
        canvas.put(place.right - 1, y, "▌", colour)
    canvas.put(place.x, place.bottom - 1, f"▝{'▀' * across}▘", colour)
    canvas.fill(place.shrink((1, 1, 1, 1)), colour)
