"""Your hand, grouped by rank. Chosen cards stand up, and what you can't play is dimmed and has no line under it."""

from collections.abc import Iterator
from typing import NamedTuple

from textual.geometry import Region

from server.game.cards import Cards, Rank, by_rank
from server.present.table.values import Hand, HeldCard
from tui.drawing.canvas import Canvas
from tui.drawing.cards import MEDIUM, SIZES, TINY, CardSize, draw_back, draw_card, largest
from tui.drawing.look import Colour, Look
from tui.drawing.picture import Picture

# A hand needs one more row for a chosen card to rise into, and one for the marks underneath.
HAND_MARGIN = 2


class Spread(NamedTuple):
    size: CardSize
    gap: int
    # One card stands for each rank, with a count under it.
    stacked: bool

    def width(self, groups: dict[Rank, Cards]) -> int:
        return sum(self.size.fan(1 if self.stacked else len(group)) + self.gap for group in groups.values()) - self.gap


def _spreads(height: int) -> Iterator[Spread]:
    """From the most handsome to the most compact."""
    sizes = [size for size in SIZES if size.height + HAND_MARGIN <= height]
    for family in ([size for size in sizes if size.height >= MEDIUM.height], sizes[-2:]):
        for stacked in (False, True):
            for size in family:
                yield Spread(size, 1, stacked)
                if size.height >= MEDIUM.height:
                    yield Spread(size, 0, stacked)


def raised(group: Cards, chosen: Cards) -> list[bool]:
    """With several decks a card may be held twice and chosen once."""
    return [group[: index + 1].count(card) <= chosen.count(card) for index, card in enumerate(group)]


class HandPicture(Picture, frozen=True):
    cards: Cards
    chosen: Cards
    # Outside play every rank is bright, and none is underlined.
    playable: frozenset[Rank] | None
    look: Look

    @staticmethod
    def of(hand: Hand, look: Look) -> "HandPicture":
        return HandPicture(hand.cards, hand.chosen, hand.playable, look)

    def paint(self, canvas: Canvas) -> None:
        canvas.fill(canvas.area, Colour.FELT)
        groups = by_rank(self.cards)
        fitting = (each for each in _spreads(canvas.height) if each.width(groups) <= canvas.width)
        spread = next(fitting, Spread(TINY, 0, True))
        x = (canvas.width - spread.width(groups)) // 2
        for rank, group in groups.items():
            x += self._paint_rank(canvas, x, rank, group, spread) + spread.gap

    def _paint_rank(self, canvas: Canvas, x: int, rank: Rank, group: Cards, spread: Spread) -> int:
        """Returns the width that it took."""
        size, bottom = spread.size, canvas.height - 1
        bright = self.playable is None or rank in self.playable
        chosen = raised(group, self.chosen)
        shown = [(group[0], any(chosen))] if spread.stacked else list(zip(group, chosen, strict=True))
        for position, (card, up) in enumerate(shown):
            left, paper = x + position * size.step, Colour.PAPER if bright or up else Colour.SHADE
            draw_card(canvas, left, bottom - size.height - up, card, size, self.look, paper)
            if up:
                mark = f"▲{sum(chosen)}" if spread.stacked else "▲"
                canvas.put(left + 1 if size.width > 3 else left, bottom - 1, mark, Colour.GOLD, bold=True)
            canvas.on_tap(Region(left, 0, size.width, canvas.height), HeldCard(card, position))
        span = Region(x, bottom, size.fan(len(shown)), 1)
        if self.playable and bright:
            canvas.put(x, bottom, "─" * span.width, Colour.GOLD)
        if spread.stacked and len(group) > 1:
            canvas.centre(span, bottom, f"×{len(group)}"[-size.width :], bold=True)
        return span.width


class Backs(Picture, frozen=True):
    count: int

    def paint(self, canvas: Canvas) -> None:
        canvas.fill(canvas.area, Colour.FELT)
        size = largest(canvas.width, canvas.height - HAND_MARGIN)
        step = 2 if size.height >= MEDIUM.height else 1
        count = min(self.count, (canvas.width - size.width) // step)
        x = (canvas.width - size.width - step * (count - 1)) // 2
        for index in range(count):
            draw_back(canvas, x + index * step, canvas.height - size.height - 1, size)
        canvas.on_tap(canvas.area, "confirm")
