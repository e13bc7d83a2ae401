"""A picture is a frozen value that can paint itself, so equal pictures are painted once for all their viewers."""

from functools import lru_cache

from msgspec import Struct
from textual.geometry import Region, Size

from server.present.table.values import Target
from tui.drawing.canvas import Canvas
from tui.drawing.look import Colour


class Picture(Struct, frozen=True, cache_hash=True, gc=False):
    def paint(self, canvas: Canvas) -> None:
        """What it paints may depend only on its own fields and the canvas."""
        raise NotImplementedError


# Only an equal picture finds a canvas here, so nobody can be handed another player's cards.
@lru_cache(maxsize=512)
def painted(pictures: tuple[Picture, ...], size: Size) -> Canvas:
    """Each picture lies over those before it. The result is shared, and must not be painted on."""
    if not pictures:
        return Canvas(size)
    canvas = painted(pictures[:-1], size).copy()
    pictures[-1].paint(canvas)
    return canvas


class Inset(Picture, frozen=True):
    """A picture in one part of a canvas, which it covers."""

    place: Region
    picture: Picture

    def paint(self, canvas: Canvas) -> None:
        canvas.lay(self.place.x, self.place.y, painted((self.picture,), self.place.size))


class Tappable(Picture, frozen=True):
    """It makes a target of all that lies under it."""

    target: Target

    def paint(self, canvas: Canvas) -> None:
        canvas.on_tap(canvas.area, self.target)


class Label(Picture, frozen=True):
    """One line of words on a ground of their own."""

    words: str
    ink: Colour
    ground: Colour
    bold: bool = True
    target: Target | None = None

    def paint(self, canvas: Canvas) -> None:
        canvas.fill(canvas.area, self.ground)
        canvas.centre(canvas.area, 0, self.words, self.ink, bold=self.bold)
        if self.target:
            canvas.on_tap(canvas.area, self.target)
