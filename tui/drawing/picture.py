"""A picture is a frozen value that can paint itself, so equal pictures are painted once for all their viewers."""

from collections.abc import Callable
from functools import lru_cache
from typing import Concatenate, ParamSpec

from msgspec import Struct
from textual.geometry import Region, Size

from server.present.table.values import Target
from tui.drawing.canvas import Canvas
from tui.drawing.look import Colour

_Arguments = ParamSpec("_Arguments")


class Picture(Struct, frozen=True, cache_hash=True, gc=False):
    """Most are made by `@picture`. One that a layout has to measure is a class of its own."""

    def paint(self, canvas: Canvas) -> None:
        """What it paints may depend only on its own fields and the canvas."""
        raise NotImplementedError


class _Call(Picture, frozen=True):
    painter: Callable[..., None]
    arguments: tuple[object, ...]
    named: tuple[tuple[str, object], ...]

    def paint(self, canvas: Canvas) -> None:
        self.painter(canvas, *self.arguments, **dict(self.named))


def picture(painter: Callable[Concatenate[Canvas, _Arguments], None]) -> Callable[_Arguments, Picture]:
    """Called with all of its arguments but the canvas, the painter then gives a picture. They must be frozen."""
    return lambda *arguments, **named: _Call(painter, arguments, tuple(named.items()))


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


@picture
def tappable(canvas: Canvas, target: Target) -> None:
    """It makes a target of all that lies under it."""
    canvas.on_tap(canvas.area, target)


@picture
def label(canvas: Canvas, words: str, ink: Colour, ground: Colour, bold: bool = True, target: Target = "") -> None:
    """One line of words on a ground of their own."""
    canvas.fill(canvas.area, ground)
    canvas.centre(canvas.area, 0, words, ink, bold=bold)
    if target:
        canvas.on_tap(canvas.area, target)
