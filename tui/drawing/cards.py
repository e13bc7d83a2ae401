"""Card faces and backs in five sizes, with portraits on the court cards and jokers."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from textual.geometry import Region, Size

from server.game.cards import JOKER, Card
from tui.drawing.canvas import Canvas, Row
from tui.drawing.look import Colour, Look

# Five pixels by eight: gold, skin, eyes, hair, beard, lips and the suit's own colour, on the card's paper.
_PIXELS = {
    "K": "g.g.g ggggg sssss seses sssss bblbb cbbbc ccbcc",
    "Q": ".g.g. .ggg. hsssh heseh hsssh hslsh hcsch ccgcc",
    "J": "...cg .cccc hhhhh seses sssss .sls. ccscc cgcgc",
    "X": "g...g lc.cl .clc. seses sssss lsssl .lll. cgcgc",
}
_PAINTS = {
    "g": Colour.AMBER, "s": Colour.SKIN, "e": Colour.BLACK, "h": Colour.RAIL, "b": Colour.EDGE, "l": Colour.ALERT,
}  # fmt: skip
# A card with little room has only a hat, over the middle line of a sketch.
_HATS = {"K": "g.g ggg", "Q": ".g. hgh", "J": "..g ccc", "X": "g.g lcl"}
# These are for a terminal that can't show pixels.
_SKETCHES = {
    "K": ("WWW", "o_o", "\\V/"),
    "Q": ("\\^/", "^.^", "/~\\"),
    "J": ("_n/", "o.o", "/|\\"),
    "X": ("v^v", "^o^", "/*\\"),
}


class CardSize(NamedTuple):
    width: int
    height: int
    # How much shows of a card that lies under another.
    step: int

    def fan(self, count: int) -> int:
        return self.width + self.step * (count - 1)


HUGE, LARGE, MEDIUM = CardSize(13, 9, 4), CardSize(9, 7, 3), CardSize(6, 4, 3)
SMALL, TINY = CardSize(3, 2, 3), CardSize(2, 2, 2)
SIZES = (HUGE, LARGE, MEDIUM, SMALL, TINY)

_TWO_COLOURS = (Colour.BLACK, Colour.RED, Colour.RED, Colour.BLACK)
_FOUR_COLOURS = (Colour.GREEN, Colour.BLUE, Colour.RED, Colour.BLACK)
# Where the pips go on a huge card: five rows, each with a left, a middle and a right place.
_PIPS = {
    "2": ".x. ... ... ... .x.", "3": ".x. ... .x. ... .x.", "4": "x.x ... ... ... x.x",
    "5": "x.x ... .x. ... x.x", "6": "x.x ... x.x ... x.x", "7": "x.x .x. x.x ... x.x",
    "8": "x.x .x. x.x .x. x.x", "9": "x.x x.x .x. x.x x.x", "10": "x.x x.x x.x x.x x.x",
}  # fmt: skip


def largest(width: int, height: int, count: int = 1) -> CardSize:
    return next((size for size in SIZES if size.fan(count) <= width and size.height <= height), TINY)


def ink_of(card: Card, look: Look) -> Colour:
    return Colour.BLUE if card == JOKER else (_FOUR_COLOURS if look.four_colour else _TWO_COLOURS)[card.suit]


def draw_card(
    canvas: Canvas, x: int, y: int, card: Card, size: CardSize, look: Look, paper: Colour = Colour.PAPER
) -> None:
    if card.rank.letter in _PIXELS and size.height >= MEDIUM.height:
        canvas.stamp(x, y, _court_card(card, size, look, paper))
    else:
        draw_face(canvas, x, y, card.rank.face, card.sign, size, ink_of(card, look), paper)


@cache
def _court_card(card: Card, size: CardSize, look: Look, paper: Colour) -> list[Row]:
    face, ink = Canvas(Size(size.width, size.height)), ink_of(card, look)
    face.stamp(0, 0, _face(card.rank.face, card.sign, size, ink, paper))
    place = Region(2, 1, 3, 2) if size is MEDIUM else face.area.shrink((1, 2, 2, 2))
    face.fill(place, paper)
    _draw_portrait(face, place.translate((size is LARGE, 0)), card.rank.letter, ink, paper, look)
    if card == JOKER and size is not MEDIUM:
        face.centre(face.area, size.height - 2, " JOKER ", ink, paper, bold=True)
    return face.rows


def draw_face(canvas: Canvas, x: int, y: int, rank: str, sign: str, size: CardSize, ink: Colour, paper: Colour) -> None:
    canvas.stamp(x, y, _face(rank, sign, size, ink, paper))


@cache
def _face(rank: str, sign: str, size: CardSize, ink: Colour, paper: Colour) -> list[Row]:
    width, height, _ = size
    face = Canvas(Size(width, height))
    if height < MEDIUM.height:
        face.put(0, 0, rank.ljust(width), ink, paper, bold=True)
        face.put(0, 1, sign.ljust(width), ink, paper, bold=True)
        return face.rows
    face.frame(face.area, Colour.EDGE, paper)
    face.put(1, 1, rank, ink, paper, bold=True)
    face.put(1, 2, sign, ink, paper, bold=True)
    if height == MEDIUM.height:
        return face.rows
    face.put(width - 1 - len(rank), height - 2, rank, ink, paper, bold=True)
    if size is HUGE and rank in _PIPS:
        for row, pips in enumerate(_PIPS[rank].split()):
            face.put(4, 2 + row, " ".join(pips).replace("x", sign).replace(".", " "), ink, paper)
    else:
        face.put(width // 2, height // 2, sign, ink, paper, bold=True)
    return face.rows


def draw_fan(
    canvas: Canvas, x: int, y: int, cards: Sequence[Card], size: CardSize, look: Look, paper: Colour = Colour.PAPER
) -> None:
    for index, card in enumerate(cards):
        draw_card(canvas, x + index * size.step, y, card, size, look, paper)


def draw_back(canvas: Canvas, x: int, y: int, size: CardSize) -> None:
    width, height, _ = size
    inset = int(height >= MEDIUM.height)
    if inset:
        canvas.frame(Region(x, y, width, height), Colour.TEXT, Colour.BACK)
    for row in range(y + inset, y + height - inset):
        canvas.put(x + inset, row, "░" * (width - 2 * inset), Colour.SKY, Colour.BACK)


def _draw_portrait(canvas: Canvas, place: Region, letter: str, ink: Colour, paper: Colour, look: Look) -> None:
    pixels = _PIXELS[letter].split()
    if not look.has_shades:
        rows = _SKETCHES[letter][: place.height]
        for y, row in enumerate(rows, place.y + (place.height - len(rows)) // 2):
            canvas.centre(place, y, row, ink, paper)
        return
    if place.height < len(pixels) // 2:
        pixels = _HATS[letter].split()
        canvas.centre(place, place.y + 1, _SKETCHES[letter][1], Colour.BLACK, Colour.SKIN)
    else:
        # A larger card has room for a longer robe.
        pixels += pixels[-2:] * (place.height - len(pixels) // 2)
    paints, left = {**_PAINTS, "c": ink, ".": paper}, place.x + (place.width - len(pixels[0])) // 2
    for y, pair in enumerate(zip(pixels[::2], pixels[1::2], strict=True), place.y):
        for x, (upper, lower) in enumerate(zip(*pair, strict=True), left):
            canvas.put(x, y, " " if upper == lower else "▀", paints[upper], paints[lower])
