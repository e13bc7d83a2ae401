"""One region of the table."""

from textual.geometry import Region

from tui.drawing.canvas import Canvas
from tui.drawing.changes import changes
from tui.drawing.picture import Picture, painted
from tui.widgets.picture_view import PictureView


class TableRegion(PictureView):
    """While it keeps its place and nothing lies over it, it sends the terminal only the cells that have changed.

    Everybody at a table is redrawn at every move, and through the compositor each of them costs COMPOSITOR times a
    bare SSH write, against a budget of 15. The compositor still draws the region in every other case.
    """

    def __init__(self, id: str) -> None:
        super().__init__(id=id)
        self._place = Region()
        self._canvas = Canvas(self._place.size)
        self.display = False

    @property
    def canvas(self) -> Canvas:
        return self._canvas

    def draw(self, place: Region, pictures: tuple[Picture, ...], *, covered: bool) -> None:
        if place == self._place and pictures == self.pictures:
            return
        before, self.pictures, self._canvas = self._canvas, pictures, painted(pictures, place.size)
        if place != self._place:
            self._move_to(place)
        elif self.region != place:
            self.refresh()
        elif covered:
            # Refreshed under a dialog, a widget would have its whole screen sent again.
            self.app.screen.refresh(place)
        elif cells := changes(before, self._canvas, place.offset, self.app.look.depth):
            self.app.write_cells(cells)

    def _move_to(self, place: Region) -> None:
        self._place = place
        self.display = bool(place.area)
        self.styles.offset, self.styles.width, self.styles.height = place.offset, place.width, place.height
        self.refresh()
