"""Your hand, grouped by rank. Chosen cards stand up, and what you can't play is dimmed and has no line under it."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from textual.geometry import Region

from server.game.cards import Card, Cards, Rank, by_rank
from server.table.views import View
from tui.drawing.canvas import Canvas, Tap
from tui.drawing.cards import MEDIUM, SIZES, TINY, CardSize, draw_back, draw_card, largest
from tui.drawing.look import Colour, Look
from tui.table.layout import HAND_MARGIN
from tui.table.selection import Selection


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


def paint_hand(
    canvas: Canvas, region: Region, selection: Selection, look: Look, tap: Callable[[Card, int], None]
) -> None:
    view = selection.view
    canvas.fill(region, Colour.FELT)
    groups = by_rank(view.hand)
    spread = next(
        (each for each in _spreads(region.height) if each.width(groups) <= region.width), Spread(TINY, 0, True)
    )
    size, playable = spread.size, _playable(view)
    chosen = list(selection.cards + selection.set_aside)
    x = region.x + (region.width - spread.width(groups)) // 2
    top = region.bottom - size.height - 1
    for rank, group in groups.items():
        raised = []
        for card in group:
            raised.append(card in chosen)
            if card in chosen:
                chosen.remove(card)
        shown = [(group[0], any(raised))] if spread.stacked else list(zip(group, raised, strict=True))
        for position, (card, up) in enumerate(shown):
            left = x + position * size.step
            draw_card(
                canvas, left, top - up, card, size, look, Colour.PAPER if rank in playable or up else Colour.SHADE
            )
            if up:
                canvas.put(
                    left + (size.width > 3),
                    top + size.height - 1,
                    f"▲{sum(raised) if spread.stacked else ''}",
                    Colour.GOLD,
                    bold=True,
                )
            canvas.on_tap(Region(left, region.y, size.width, region.height), partial(tap, card, position))
        span = Region(x, region.bottom - 1, size.fan(len(shown)), 1)
        if rank in playable and view.phase == "play":
            canvas.put(x, span.y, "─" * span.width, Colour.GOLD)
        if spread.stacked and len(group) > 1:
            canvas.centre(span, span.y, f"×{len(group)}"[-size.width :], bold=True)
        x += span.width + spread.gap


def _playable(view: View) -> set[Rank]:
    cards = [card for play in view.legal for card in play] if view.phase == "play" else view.hand
    return {card.rank for card in cards}


def paint_face_down(canvas: Canvas, region: Region, count: int, tap: Tap) -> None:
    canvas.fill(region, Colour.FELT)
    size = largest(region.width, region.height - HAND_MARGIN)
    step = 2 if size.height >= MEDIUM.height else 1
    count = min(count, (region.width - size.width) // step)
    x = region.x + (region.width - size.width - step * (count - 1)) // 2
    for index in range(count):
        draw_back(canvas, x + index * step, region.bottom - size.height - 1, size)
    canvas.on_tap(region, tap)
