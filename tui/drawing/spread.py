"""A few cards laid out for everybody to see, as large as there is room for."""

from textual.geometry import Region, Size

from server.game.cards import JOKER, Card, Cards
from tui.drawing.canvas import Canvas
from tui.drawing.cards import draw_back, draw_card, ink_of, largest
from tui.drawing.lettering import draw_words
from tui.drawing.look import Colour, Look

# The least that has room for a rank and a suit in large letters.
_POSTER = Size(9, 8)
_TALLEST = 18


def draw_spread(canvas: Canvas, region: Region, cards: Cards, look: Look, face_up: int | None = None) -> None:
    """Only the first `face_up` of them show their faces, if that is given."""
    if not cards or region.height < 1:
        return
    shown = len(cards) if face_up is None else face_up
    height = min(region.height, _TALLEST)
    width = min(height * 3 // 2, region.width // len(cards))
    if width >= _POSTER.width and height >= _POSTER.height + look.ascii:
        height = min(height, width + 1)
        left, top = region.x + (region.width - width * len(cards)) // 2, region.y + (region.height - height) // 2
        for index, card in enumerate(cards):
            place = Region(left + index * width, top, width, height)
            _draw_poster(canvas, place, card if index < shown else None, look)
        return
    size = largest(region.width, region.height, len(cards))
    step = size.width + 1 if (size.width + 1) * len(cards) <= region.width + 1 else size.step
    cards = cards[: max(1, (region.width - size.width) // step + 1)]
    left = region.x + (region.width - size.width - step * (len(cards) - 1)) // 2
    top = region.y + (region.height - size.height) // 2
    for index, card in enumerate(cards):
        if index < shown:
            draw_card(canvas, left + index * step, top, card, size, look)
        else:
            draw_back(canvas, left + index * step, top, size)


def _draw_poster(canvas: Canvas, place: Region, card: Card | None, look: Look) -> None:
    _paint_slab(canvas, place, Colour.BACK if card is None else Colour.PAPER, look)
    if card is not None:
        inside = place.shrink((1, 1, 1, 1))
        # Letters made of whole cells are so tall that only the rank can have them.
        rank, suit = inside.split_horizontal(inside.height - 1 if look.ascii else (inside.height + 1) // 2)
        draw_words(canvas, rank, "JKR" if card == JOKER else card.rank.face, ink_of(card, look), look)
        draw_words(canvas, suit, card.sign, ink_of(card, look), look)


def _paint_slab(canvas: Canvas, place: Region, colour: Colour, look: Look) -> None:
    """A card that is too large for a frame.

    It stops half a cell short of each edge, so neighbours stand apart. A terminal without the shades or the signs
    for that gets a frame.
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
