"""The middle of the felt during play: the pile, and what must be beaten."""

from textual.geometry import Region

from server.present.trick import Trick
from tui.drawing.canvas import Canvas, clipped
from tui.drawing.cards import LARGE, MEDIUM, CardSize, draw_card, largest
from tui.drawing.look import TONES, Colour, Look
from tui.drawing.picture import picture

_CAPTION = 20
_MOST_SHOWN = 6
_ROOM_FOR_CAPTIONS_BELOW = 13


@picture
def pile(canvas: Canvas, trick: Trick, look: Look) -> None:
    canvas.fill(canvas.area, Colour.FELT)
    if canvas.height >= _ROOM_FOR_CAPTIONS_BELOW:
        _paint_above_captions(canvas, trick, look)
    elif canvas.height >= 2:
        _paint_beside_captions(canvas, trick, look)


def _paint_above_captions(canvas: Canvas, trick: Trick, look: Look) -> None:
    size = largest(canvas.width - 2, canvas.height - 5, 4)
    place = _place(size, canvas.width - 2).translate((0, (canvas.height - size.height - 3) // 2))
    _paint_cards(canvas, trick, look, place.translate(((canvas.width - place.width) // 2, 0)), size, centred=True)
    for row, line in enumerate(trick.captions):
        canvas.centre(canvas.area, place.bottom + 1 + row, line.text, TONES[line.tone], bold=not row)


def _paint_beside_captions(canvas: Canvas, trick: Trick, look: Look) -> None:
    room = canvas.width - _CAPTION - 3
    # A row is kept for the used cards.
    height = LARGE.height if canvas.height >= LARGE.height + 3 else min(MEDIUM.height, canvas.height - 1)
    size = largest(room, height, 4)
    place = _place(size, room)
    place = place.translate(((canvas.width - place.width - _CAPTION - 2) // 2, (canvas.height - size.height) // 2))
    _paint_cards(canvas, trick, look, place, size, centred=False)
    for row, line in enumerate(trick.captions):
        y = place.y + (size.height - 2) // 2 + row
        canvas.put(place.right + 2, y, clipped(line.text, _CAPTION), TONES[line.tone], bold=not row)


def _paint_cards(canvas: Canvas, trick: Trick, look: Look, place: Region, size: CardSize, centred: bool) -> None:
    most = (place.width - size.width) // size.step + 1
    cards = list(zip(trick.cards, trick.to_beat, strict=True))[-most:]
    spare = place.width - size.fan(max(1, len(cards)))
    x = place.x + (spare // 2 if centred else spare)
    for index, (card, to_beat) in enumerate(cards):
        draw_card(canvas, x + index * size.step, place.y, card, size, look, Colour.PAPER if to_beat else Colour.SHADE)
    if not cards and size.height >= MEDIUM.height:
        canvas.frame(Region(x, place.y, size.width, size.height), Colour.MOSS)


def _place(size: CardSize, room: int) -> Region:
    """The space for as many of the pile's cards as are ever shown."""
    count = max(1, min(_MOST_SHOWN, (room - size.width) // size.step + 1))
    return Region(0, 0, size.fan(count), size.height)
