"""Your hand as cards that a thumb can hit. Too many for that are chosen by rank, and then by count."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, combinations, pairwise
from math import ceil
from typing import NamedTuple

from textual.geometry import Region, Size

from server.game.cards import Card, Cards, by_rank
from server.present.table.values import Asking, Button, Hand, HeldCard, Target
from server.words.voice import in_words
from tui.drawing.canvas import Canvas
from tui.drawing.cards import PORTRAYED, draw_portrait, ink_of, paint_slab
from tui.drawing.look import TARGET, Colour, Look
from tui.drawing.picture import Picture
from tui.table.pictures.hand import raised
from tui.table.thumbs.buttons import paint_button

_MOST_ROWS = 3
_LARGEST = Size(9, 8)
_STEP_BUTTON = 10
_FACE_ROWS = 2


class Tile(NamedTuple):
    rank: str
    sign: str
    ink: Colour
    paper: Colour
    target: Target
    chosen: bool
    # The rank's letter, for a real card.
    letter: str = ""


def places(groups: Sequence[int], area: Region) -> list[Region]:
    """The largest places for groups of cards of these sizes, or none if they would be too small to tap."""
    count = sum(groups)

    def pitch(rows: int) -> Size:
        return Size(min(_LARGEST.width, area.width // ceil(count / rows)), min(_LARGEST.height, area.height // rows))

    fitting = [
        rows for rows in range(1, min(count, _MOST_ROWS) + 1) if pitch(rows).region.contains_region(TARGET.region)
    ]
    if not fitting:
        return []
    rows = max(fitting, key=lambda rows: (min(pitch(rows).width, pitch(rows).height + 1), -rows))
    width, height = pitch(rows)
    height = min(height, width + 1)
    top = area.bottom - rows * height - (area.height - rows * height) // 2
    return [
        Region(area.x + (area.width - length * width) // 2 + column * width, top + row * height, width, height)
        for row, length in enumerate(_row_lengths(groups, rows, area.width // width))
        for column in range(length)
    ]


def _row_lengths(groups: Sequence[int], rows: int, longest: int) -> list[int]:
    """As even as they can be. A rank is split between two rows only if it must be."""
    count = sum(groups)
    breaks = combinations(list(accumulate(groups))[:-1], rows - 1)
    whole = ([end - start for start, end in pairwise((0, *each, count))] for each in breaks)
    even = [ceil((count - row) / rows) for row in range(rows)]
    return min((lengths for lengths in whole if max(lengths) <= longest), key=max, default=even)


def paint_tile(canvas: Canvas, place: Region, tile: Tile, look: Look) -> None:
    """A chosen card rises into the row above it, if the card can spare one."""
    canvas.on_tap(place, tile.target)
    rise = int(place.height > TARGET.height + 1)
    card = Region(place.x, place.y + rise * (not tile.chosen), place.width, place.height - rise)
    paint_slab(canvas, card, tile.paper, look)
    lines = [tile.rank, tile.sign] if card.height > TARGET.height else [f"{tile.rank}{tile.sign}"]
    face = _FACE_ROWS * (tile.letter in PORTRAYED and card.height - 2 >= len(lines) + _FACE_ROWS)
    top = card.y + (card.height - len(lines) - face) // 2
    for y, line in enumerate(lines, top):
        canvas.centre(card, y, line, tile.ink, tile.paper, bold=True)
    if face:
        draw_portrait(
            canvas, Region(card.x, top + len(lines), card.width, face), tile.letter, tile.ink, tile.paper, look
        )
    if tile.chosen and not look.has_shades:
        canvas.centre(card, card.bottom - 1, "▲", Colour.BLACK, bold=True)


class ThumbHand(Picture, frozen=True):
    hand: Hand
    look: Look

    def paint(self, canvas: Canvas) -> None:
        canvas.fill(canvas.area, Colour.FELT)
        groups = list(by_rank(self.hand.cards).values())
        tiles, found = self._cards(groups), places([len(group) for group in groups], canvas.area)
        if groups and not found:
            ranks, counter = canvas.area.split_horizontal(canvas.height - TARGET.height)
            tiles, found = self._ranks(groups), places([1] * len(groups), ranks)
            self._paint_counter(canvas, counter)
        for place, tile in zip(found, tiles, strict=False):
            paint_tile(canvas, place, tile, self.look)

    def _cards(self, groups: list[Cards]) -> Iterator[Tile]:
        for group in groups:
            for position, chosen in enumerate(raised(group, self.hand.chosen)):
                yield self._tile(group[position], position, chosen)

    def _ranks(self, groups: list[Cards]) -> Iterator[Tile]:
        for group in groups:
            tile = self._tile(group[0], 0, any(raised(group, self.hand.chosen)))
            yield tile._replace(sign=f"×{len(group)}", ink=Colour.BLACK) if len(group) > 1 else tile

    def _tile(self, card: Card, position: int, chosen: bool) -> Tile:
        # Out of turn every card is bright, to be read.
        bright = not self.hand.in_turn or card.rank in (self.hand.playable or ())
        paper = Colour.GOLD if chosen else Colour.PAPER if bright else Colour.SHADE
        target = HeldCard(card, position)
        return Tile(card.rank.face, card.sign, ink_of(card, self.look), paper, target, chosen, card.rank.letter)

    def _paint_counter(self, canvas: Canvas, region: Region) -> None:
        cards = self.hand.chosen[-1:] if self.hand.giving else self.hand.chosen
        if not cards:
            canvas.centre(region, region.y + 1, "Tap a rank, then choose how many", Colour.MOSS)
            return
        region = region.shrink((0, max(0, region.width - 44) // 2) * 2)
        less, rest = region.split_vertical(_STEP_BUTTON)
        middle, more = rest.split_vertical(rest.width - _STEP_BUTTON)
        paint_button(canvas, less, Button("fewer", "◀ Suit" if self.hand.giving else "Fewer"), self.look)
        paint_button(canvas, more, Button("more", "Suit ▶" if self.hand.giving else "More"), self.look)
        canvas.centre(middle, middle.y + 1, cards[0].face if self.hand.giving else in_words(cards), bold=True)


class ThumbRanks(Picture, frozen=True):
    """The ranks to ask for, with those already missed crossed out."""

    asking: Asking
    look: Look

    def paint(self, canvas: Canvas) -> None:
        canvas.fill(canvas.area, Colour.FELT)
        for place, rank in zip(places([1] * len(self.asking.ranks), canvas.area), self.asking.ranks, strict=False):
            missed, chosen = rank in self.asking.missed, rank == self.asking.wanted
            paper = Colour.GOLD if chosen else Colour.SHADE if missed else Colour.SKY
            tile = Tile(rank.face, "×" if missed else "?", Colour.BLACK, paper, rank, chosen)
            paint_tile(canvas, place, tile, self.look)
