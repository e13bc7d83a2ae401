"""A screen as tiles, so that what looks the same to several viewers, or as it did before, is painted once."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from weakref import WeakValueDictionary

from msgspec import Struct
from textual.geometry import Region

from tui.drawing.canvas import Canvas


class Tile(Struct, frozen=True):
    region: Region
    # A name for what it shows, and everything else that decides how it looks. With None, it is painted every time.
    key: Hashable
    paint: Callable[[Canvas], object]


# A backdrop that covers the screen, and then canvases that lie on it without overlapping. None is painted on again.
Frame = list[Canvas]

# Each lasts for as long as somebody is shown it. Only the same key finds one, so a hand is safe here.
_PAINTED: WeakValueDictionary[Hashable, Canvas] = WeakValueDictionary()


def laid_out(tiles: Sequence[Tile]) -> Frame:
    """The first tile is the backdrop."""
    backdrop = _painted(tiles[0], None)
    return [backdrop, *[_painted(tile, backdrop) for tile in tiles[1:]]]


def coated(frame: Frame, coat: Iterable[Tile]) -> Frame:
    """With more tiles on top, which may go anywhere. Each is cheapest within one of the frame's own."""
    frame = frame.copy()
    for tile in coat:
        for index in range(len(frame) - 1, 0, -1):
            if frame[index].area.contains_region(tile.region):
                frame[index] = _painted(tile, frame[index], whole=True)
                break
        else:
            frame = [_painted(tile, flattened(frame), whole=True)]
    return frame


def flattened(frame: Frame) -> Canvas:
    whole = frame[0].cut(frame[0].area)
    for canvas in frame[1:]:
        whole.stamp(canvas.x, canvas.y, canvas.rows)
    return whole


def _painted(tile: Tile, under: Canvas | None, whole: bool = False) -> Canvas:
    """Painted on a copy of what is under it: either the whole of that, or just the tile's region."""
    key = (under, tile.region, tile.key)
    canvas = None if tile.key is None else _PAINTED.get(key)
    if canvas is None:
        canvas = under.cut(under.area if whole else tile.region) if under else Canvas(tile.region)
        tile.paint(canvas)
        if tile.key is not None:
            _PAINTED[key] = canvas
    return canvas
