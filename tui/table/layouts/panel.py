"""A panel is the pictures in one region of the table."""

from collections.abc import Callable, Iterable

from msgspec import Struct
from textual.geometry import Region

from server.present.table.values import Scene
from tui.drawing.canvas import Canvas
from tui.drawing.picture import Inset, Picture, picture


class Panel(Struct, frozen=True):
    place: Region
    pictures: tuple[Picture, ...] = ()

    def under(self, *pictures: Picture) -> "Panel":
        return Panel(self.place, self.pictures + pictures)

    def under_insets(self, insets: Iterable[Inset], holes: Iterable[Region] = ()) -> "Panel":
        """Places are measured from the screen's corner. Another region lies over each of the `holes`."""
        if not (here := [each for each in insets if each.place.overlaps(self.place)]):
            return self
        corner = -self.place.offset
        moved = tuple(Inset(each.place.translate(corner), each.picture) for each in here)
        return self.under(_insets(moved, tuple(hole.translate(corner) for hole in holes if hole.overlaps(self.place))))


# It is made for each view or key, and gives each region's panel, by name, at any instant until the next.
Arrangement = Callable[[Scene], dict[str, Panel]]


@picture
def _insets(canvas: Canvas, insets: tuple[Inset, ...], holes: tuple[Region, ...]) -> None:
    """A change in one of the `holes` would be written to the terminal, over the region that is seen there."""
    before = canvas.copy() if holes else canvas
    for inset in insets:
        inset.paint(canvas)
    for hole in holes:
        canvas.restore(hole, before)
