"""The middle of the felt during play: the pile, and what must be beaten."""

from textual.geometry import Region

from server.game.cards import JOKER, JOKER_RANK, Cards
from server.game.plays import SQUARE, rank_of
from server.table.views import View
from server.words.prompts import to_beat
from server.words.voice import four_name
from tui.drawing.canvas import Canvas, clipped
from tui.drawing.cards import LARGE, MEDIUM, CardSize, draw_card, draw_fan, largest
from tui.drawing.look import Colour, Look

_CAPTION = 20
_MOST_SHOWN = 6


def paint_pile(canvas: Canvas, region: Region, view: View, look: Look) -> None:
    if region.height < 2:
        return
    # Captions go under the cards on a tall felt, and beside them on a low one.
    tall = region.height >= 13
    room = region.width - (2 if tall else _CAPTION + 3)
    low = LARGE.height if region.height >= LARGE.height + 3 else min(MEDIUM.height, region.height - 1)
    size = largest(room, region.height - 5 if tall else low, 4)
    count = max(1, min(_MOST_SHOWN, (room - size.width) // size.step + 1))
    width = size.fan(count)
    x = region.x + (region.width - width - (0 if tall else _CAPTION + 2)) // 2
    y = region.y + (region.height - size.height - 3 * tall) // 2

    cards = view.pile.cards[-count:]
    left = x + (width - size.fan(max(1, len(cards)))) // (2 if tall else 1)
    for index, card in enumerate(cards):
        draw_card(
            canvas,
            left + index * size.step,
            y,
            card,
            size,
            look,
            Colour.PAPER if _counts(view, len(cards) - index) else Colour.SHADE,
        )
    if not cards:
        _paint_cleared(canvas, Region(x, y, width, size.height), size, view, look, tall)

    for row, (text, colour) in enumerate(_captions(view)):
        if tall:
            canvas.centre(region, y + size.height + 1 + row, text, colour, bold=not row)
        else:
            canvas.put(x + width + 2, y + (size.height - 2) // 2 + row, clipped(text, _CAPTION), colour, bold=not row)


def last_play(view: View) -> Cards:
    return next((move.cards for move in reversed(view.moves) if move.cards), ())


def _counts(view: View, from_the_end: int) -> bool:
    """Whether this card of the pile is part of the top's run."""
    pile = view.pile
    if not pile.top:
        return False
    rank = rank_of(pile.top)
    later = sum(card.rank == rank or card == JOKER for card in pile.cards[len(pile.cards) - from_the_end :])
    return pile.cards[-from_the_end].rank in (rank, JOKER_RANK) and later <= pile.run


def _paint_cleared(canvas: Canvas, region: Region, size: CardSize, view: View, look: Look, centred: bool) -> None:
    """The play that won the last pile stays in sight, dimmed, so that a 2 or a square is seen at all."""
    last = last_play(view)[-4:]
    x = region.x + (region.width - size.fan(max(1, len(last)))) // (2 if centred else 1)
    if last:
        draw_fan(canvas, x, region.y, last, size, look, Colour.SHADE)
    elif size.height >= MEDIUM.height:
        canvas.frame(Region(x, region.y, size.width, size.height), Colour.MOSS)


def _captions(view: View) -> list[tuple[str, Colour]]:
    pile = view.pile
    if pile.opening:
        return [("The 3♣ opens", Colour.TEXT)]
    if pile.reversed:
        # Easily forgotten, and it turns every card upside down.
        return [
            (f"Beat: {to_beat(pile)}" if pile.top else "Any lead goes", Colour.TEXT),
            ("REVOLUTION: 3 is top", Colour.GOLD),
        ]
    if not pile.top:
        return [
            ("Pile cleared" if view.moves and not pile.cards else "No top card", Colour.TEXT),
            ("Any lead goes", Colour.MOSS),
        ]
    captions = [(f"Beat: {to_beat(pile)}", Colour.TEXT)]
    if view.rules.four_in_a_row != "off":
        captions.append((f"{'●' * pile.run}{'○' * (SQUARE - pile.run)} to a {four_name(view.rules)}", Colour.MOSS))
    return captions
