"""What is painted over the position and comes and goes with time: banners, reactions, dead cards and effects."""

from collections.abc import Iterator
from typing import NamedTuple

from textual.geometry import Offset, Region

from server.game.cards import Card
from server.game.events import FourInARow, Played, Skipped, WentOut
from tui.drawing.canvas import Canvas, clipped, wrapped
from tui.drawing.cards import SMALL, draw_card
from tui.drawing.look import Colour, Look
from tui.drawing.picture import Picture
from tui.table.seats import Seats

_ROOM_TO_FLY = 16
_ROOM_FOR_DEAD_CARDS = 5
_WIDEST_BANNER = 60

Marked = Played | Skipped | WentOut | FourInARow


class Banner(Picture, frozen=True):
    """It lies across the top of its region."""

    headline: str
    detail: str
    colour: Colour
    action: str = ""

    def paint(self, canvas: Canvas) -> None:
        box = self._paint_box(canvas)
        if self.action:
            canvas.on_tap(box, self.action)

    def _paint_box(self, canvas: Canvas) -> Region:
        width = min(canvas.width, _WIDEST_BANNER)
        rows = wrapped(self.headline, width - 2)[: max(1, canvas.height - 1)]
        padding = int(canvas.height >= len(rows) + 6)
        height = len(rows) + 1 + padding * (2 if self.detail else 1)
        box = Region((canvas.width - width) // 2, 0, width, height)
        canvas.fill(box, self.colour)
        for y, row in enumerate(rows, padding):
            canvas.centre(box, y, row, Colour.BLACK, bold=True)
        canvas.centre(box, padding + len(rows), self.detail, Colour.BLACK)
        return box


class Question(Banner, frozen=True):
    def paint(self, canvas: Canvas) -> None:
        box = self._paint_box(canvas)
        for half, label, yes in zip(
            box.split_vertical(box.width // 2), ("y  yes", "n  no"), (True, False), strict=True
        ):
            canvas.centre(half, box.bottom - 1, f"[ {label} ]", Colour.BLACK, bold=True)
            canvas.on_tap(half, f"screen.answer({yes})")


class DeadCards(Picture, frozen=True):
    """They lie at the foot of the felt until they are swept."""

    count: int
    # None if the viewer is the clearer.
    clearer: str | None
    seconds: int | None
    # A phone has a button for sweeping, and no key.
    thumbs: bool

    def paint(self, canvas: Canvas) -> None:
        y = canvas.height - 1
        x = canvas.put(1, y, "░" * min(4, 1 + self.count // 6), Colour.SKY, Colour.BACK)
        who = "you sweep" if self.thumbs and self.clearer is None else f"{self.clearer or 'w'} sweeps"
        text = f" {self.count} dead: {who}" + ("" if self.seconds is None else f" {self.seconds}s")
        x = canvas.put(x, y, clipped(text, canvas.width - x), Colour.MOSS)
        if not self.thumbs:
            canvas.on_tap(Region(0, y, x, 1), "screen.sweep")


class Reaction(Picture, frozen=True):
    seat: Region
    words: str

    def paint(self, canvas: Canvas) -> None:
        x = self.seat.right - len(self.words) - 1
        canvas.put(x, self.seat.bottom - 1, self.words, Colour.BLACK, Colour.SKY, bold=True)


class SeatFlash(Picture, frozen=True):
    seat: Region
    event: Played | Skipped | WentOut
    frame: int

    def paint(self, canvas: Canvas) -> None:
        seat, stars = self.seat, "★" * (self.frame + 1)
        middle = seat.y + seat.height // 2
        match self.event:
            case Played():
                canvas.put(seat.x, seat.bottom - 1, "▶", Colour.BLACK, Colour.PAPER, bold=True)
            case Skipped():
                canvas.centre(seat, middle, " » SKIP » ", on=Colour.ALERT if self.frame else Colour.PLATE, bold=True)
            case WentOut():
                canvas.centre(seat, middle, f"{stars} OUT {stars}", Colour.BLACK, Colour.GOLD, bold=True)


class FlyingCard(Picture, frozen=True):
    """It is half-way from its seat to the pile, or as near to that as the centre reaches."""

    card: Card
    seat: Offset
    look: Look

    def paint(self, canvas: Canvas) -> None:
        x, y = (int(start + end) // 2 for start, end in zip(self.seat, canvas.area.center, strict=True))
        place = Region(x, y, SMALL.width, SMALL.height).translate_inside(canvas.area)
        draw_card(canvas, place.x, place.y, self.card, SMALL, self.look)


class Burst(Picture, frozen=True):
    frame: int

    def paint(self, canvas: Canvas) -> None:
        (x, y), reach = canvas.area.center, (self.frame + 2) / 9
        for across, down in ((-1, 0), (-0.7, -0.8), (0, -1), (0.7, -0.8), (1, 0), (0.7, 0.8), (0, 1), (-0.7, 0.8)):
            star = int(x + across * reach * canvas.width), int(y + down * reach * canvas.height)
            canvas.put(*star, "★", Colour.GOLD, bold=True)


class Overlays(NamedTuple):
    banner: Banner | None
    dead_cards: DeadCards | None
    # The words at each seat, by its player's name.
    reactions: dict[str, str]
    # The event that is being marked, and which frame of its effect is due.
    effect: tuple[Marked, int] | None
    look: Look

    def on_seats(self, seats: Seats) -> Iterator[Picture]:
        for name, words in self.reactions.items():
            if seat := seats.place_of(name):
                yield Reaction(seat, words)
        if self.effect:
            event, frame = self.effect
            if not isinstance(event, FourInARow) and (seat := seats.place_of(event.player)):
                yield SeatFlash(seat, event, frame)

    def on_centre(self, centre: Region, seats: Seats, felt: Region) -> Iterator[Picture]:
        if self.dead_cards and centre.height >= _ROOM_FOR_DEAD_CARDS:
            yield self.dead_cards
        match self.effect:
            case FourInARow(), frame:
                yield Burst(frame)
            case Played(player, cards), _ if centre.height >= _ROOM_TO_FLY and (seat := seats.place_of(player)):
                x, y = seat.translate(felt.offset - centre.offset).center
                yield FlyingCard(cards[0], Offset(int(x), int(y)), self.look)
