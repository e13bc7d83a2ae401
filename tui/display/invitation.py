"""How to join, for the party's big display: a QR code where it fits, and the line to type."""

from functools import cache

import segno
from textual.geometry import Region

from server.terminal.address import Address
from tui.drawing.canvas import Canvas, wrapped
from tui.drawing.look import Colour, Look
from tui.drawing.picture import Picture

FINGERPRINT = "type yes at the fingerprint question"
_QUIET_ZONE = 2


@cache
def _modules(url: str) -> tuple[tuple[int, ...], ...]:
    return tuple(map(tuple, segno.make_qr(url, error="l").matrix_iter(border=_QUIET_ZONE)))


@cache
def _half_blocks(url: str) -> tuple[str, ...]:
    rows = _modules(url)
    pairs = zip(rows[::2], (*rows[1::2], (0,) * len(rows)), strict=False)
    return tuple("".join(" ▀▄█"[upper + 2 * lower] for upper, lower in zip(*pair, strict=True)) for pair in pairs)


class Invitation(Picture, frozen=True):
    address: Address
    look: Look

    def paint(self, canvas: Canvas) -> None:
        paint_invitation(canvas, canvas.area, self.address, self.look)


def paint_invitation(canvas: Canvas, region: Region, address: Address, look: Look) -> int:
    """Paints from the top of the region, and returns how many rows it took."""
    lines = [("Join in:", Colour.MUTED), (address.command(), Colour.GOLD), (FINGERPRINT, Colour.MUTED)]
    rows = [(row, colour) for text, colour in lines for row in wrapped(text, region.width - 2)]
    modules, y = _modules(address.url), region.y
    size, room = len(modules), region.height - len(rows)
    if look.ascii and 2 * size <= region.width and size <= room:
        for row in modules:
            for column, dark in enumerate(row):
                cell = Region(region.x + region.width // 2 - size + 2 * column, y, 2, 1)
                canvas.fill(cell, Colour.BLACK if dark else Colour.PAPER)
            y += 1
    elif not look.ascii and size <= region.width and (size + 1) // 2 <= room:
        for blocks in _half_blocks(address.url):
            canvas.centre(region, y, blocks, Colour.BLACK, Colour.PAPER)
            y += 1
    for text, colour in rows:
        canvas.centre(region, y, text, colour, bold=colour is Colour.GOLD)
        y += 1
    return y - region.y
