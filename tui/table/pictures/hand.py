"""Your hand, grouped by rank. Chosen cards stand up, and what you can't play is dimmed and has no line under it."""

from collections.abc import Iterator
from typing import NamedTuple

from textual.geometry import Region

from server.game.cards import Cards, Rank, by_rank
from server.present.table.values import Hand, HeldCard
from tui.drawing.canvas import Canvas
from tui.drawing.cards import MEDIUM, SIZES, TINY, CardSize, draw_back, draw_card, largest
from tui.drawing.look import Colour, Look
from tui.drawing.picture import picture

# A hand needs one more row for a chosen card to rise into, and one for the marks underneath.
HAND_MARGIN = 2


class Fanning(NamedTuple):
    size: CardSize
    gap: int
    # One card stands for each rank, with a count under it.
    stacked: bool

    def width(self, groups: dict[Rank, Cards]) -> int:
        return sum(self.size.fan(1 if self.stacked else len(group)) + self.gap for group in groups.values()) - self.gap


def _fannings(height: int) -> Iterator[Fanning]:
    """From the most handsome to the most compact."""
    sizes = [size for size in SIZES if size.height + HAND_MARGIN <= height]
    for family in ([size for size in sizes if size.height >= MEDIUM.height], sizes[-2:]):
        for stacked in (False, True):
            for size in family:
                yield Fanning(size, 1, stacked)
                if size.height >= MEDIUM.height:
                    yield Fanning(size, 0, stacked)


def _raised(group: Cards, chosen: Cards) -> list[bool]:
    """With several decks a card may be held twice and chosen once."""
    return [group[: index + 1].count(card) <= chosen.count(card) for index, card in enumerate(group)]


@picture
def faces_up(canvas: Canvas, hand: Hand, look: Look) -> None:
    canvas.fill(canvas.area, Colour.FELT)
    groups = by_rank(hand.cards)
    fitting = (each for each in _fannings(canvas.height) if each.width(groups) <= canvas.width)
    fanning = next(fitting, Fanning(TINY, 0, True))
    x = (canvas.width - fanning.width(groups)) // 2
    for group in groups.values():
        x += _paint_rank(canvas, hand, look, x, group, fanning) + fanning.gap


def _paint_rank(canvas: Canvas, hand: Hand, look: Look, x: int, group: Cards, fanning: Fanning) -> int:
    """Returns the width that it took."""
    size, bottom = fanning.size, canvas.height - 1
    # Outside play every rank is bright, and none is underlined.
    bright = hand.playable is None or group[0].rank in hand.playable
    chosen = _raised(group, hand.chosen)
    shown = [(group[0], any(chosen))] if fanning.stacked else list(zip(group, chosen, strict=True))
    for position, (card, up) in enumerate(shown):
        left, paper = x + position * size.step, Colour.PAPER if bright or up else Colour.SHADE
        draw_card(canvas, left, bottom - size.height - up, card, size, look, paper)
        if up:
            mark = f"▲{sum(chosen)}" if fanning.stacked else "▲"
            canvas.put(left + 1 if size.width > 3 else left, bottom - 1, mark, Colour.GOLD, bold=True)
        canvas.on_tap(Region(left, 0, size.width, canvas.height), HeldCard(card, position))
    span = Region(x, bottom, size.fan(len(shown)), 1)
    if hand.playable and bright:
        canvas.put(x, bottom, "─" * span.width, Colour.GOLD)
    if fanning.stacked and len(group) > 1:
        canvas.centre(span, bottom, f"×{len(group)}"[-size.width :], bold=True)
    return span.width


@picture
def backs(canvas: Canvas, count: int) -> None:
    canvas.fill(canvas.area, Colour.FELT)
    size = largest(canvas.width, canvas.height - HAND_MARGIN)
    step = 2 if size.height >= MEDIUM.height else 1
    count = min(count, (canvas.width - size.width) // step)
    x = (canvas.width - size.width - step * (count - 1)) // 2
    for index in range(count):
        draw_back(canvas, x + index * step, canvas.height - size.height - 1, size)
    canvas.on_tap(canvas.area, "confirm")
