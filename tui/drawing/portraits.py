"""The faces on court cards and jokers."""

from textual.geometry import Region

from tui.drawing.canvas import Canvas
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
PORTRAYED = frozenset(_PIXELS)


def draw_portrait(canvas: Canvas, place: Region, letter: str, ink: Colour, paper: Colour, look: Look) -> None:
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
