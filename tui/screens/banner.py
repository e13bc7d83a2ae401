"""The game's name, as large as there is room for."""

from server.game.cards import parse_cards
from server.words.lobby import MOTTO
from tui.drawing.canvas import Canvas
from tui.drawing.cards import MEDIUM, draw_fan
from tui.drawing.look import Colour, Look
from tui.drawing.picture import picture

_LETTERS = (
    "█▀▄ █▀▄ █▀▀ ▄▀▀ █ █▀▄ █▀▀ █▄ █ ▀█▀ ▄▀▀",
    "█▀  █▀▄ █▀▀  ▀▄ █ █ █ █▀▀ █ ▀█  █   ▀▄",
    "▀   ▀ ▀ ▀▀▀ ▀▀  ▀ ▀▀  ▀▀▀ ▀  ▀  ▀  ▀▀ ",
)
_LEFT, _RIGHT = parse_cards("3c 7d Js"), parse_cards("Kh As 2d")
_HEIGHT = len(_LETTERS) + 1


@picture
def masthead(canvas: Canvas, look: Look) -> None:
    area, top = canvas.area, (canvas.height - _HEIGHT + 1) // 2
    canvas.fill(area, Colour.FELT)
    if canvas.height < _HEIGHT or look.ascii:
        canvas.centre(area, max(0, top + 1), "P R E S I D E N T S", Colour.GOLD, bold=True)
    else:
        for y, letters in enumerate(_LETTERS, top):
            canvas.centre(area, y, letters, Colour.GOLD)
    if canvas.height >= _HEIGHT:
        canvas.centre(area, top + 3, MOTTO, Colour.MOSS)
        if canvas.width >= 76:
            draw_fan(canvas, canvas.width // 2 - 36, top, _LEFT, MEDIUM, look)
            draw_fan(canvas, canvas.width // 2 + 24, top, _RIGHT, MEDIUM, look)
