"""The game's name, as large as there is room for."""

from textual.geometry import Region

from server.game.cards import parse_cards
from tui.drawing.canvas import Canvas
from tui.drawing.cards import MEDIUM, draw_fan
from tui.drawing.look import Colour, Look

_LETTERS = (
    "█▀▄ █▀▄ █▀▀ ▄▀▀ █ █▀▄ █▀▀ █▄ █ ▀█▀ ▄▀▀",
    "█▀  █▀▄ █▀▀  ▀▄ █ █ █ █▀▀ █ ▀█  █   ▀▄",
    "▀   ▀ ▀ ▀▀▀ ▀▀  ▀ ▀▀  ▀▀▀ ▀  ▀  ▀  ▀▀ ",
)
_LEFT, _RIGHT = parse_cards("3c 7d Js"), parse_cards("Kh As 2d")
MOTTO = "Get rid of your cards. Rule the table."
HEIGHT = 6


def paint_banner(canvas: Canvas, region: Region, look: Look) -> None:
    canvas.fill(region, Colour.FELT)
    top = region.y + (region.height - 4) // 2
    if region.height < HEIGHT or look.ascii:
        canvas.centre(region, max(region.y, top + 1), "P R E S I D E N T S", Colour.GOLD, bold=True)
    else:
        for row, letters in enumerate(_LETTERS):
            canvas.centre(region, top + row, letters, Colour.GOLD)
    if region.height >= HEIGHT:
        canvas.centre(region, top + 3, MOTTO, Colour.MOSS)
        if region.width >= 76:
            middle = region.x + region.width // 2
            draw_fan(canvas, middle - 36, top, _LEFT, MEDIUM, look)
            draw_fan(canvas, middle + 24, top, _RIGHT, MEDIUM, look)
