"""How to join: a QR code where it fits, the web address in words, and the `ssh` line."""

from math import ceil

from textual.geometry import Region, Size

from server.terminal import qr
from server.terminal.address import Address
from tui.drawing.canvas import Canvas, wrapped
from tui.drawing.look import Colour, Look
from tui.drawing.picture import Picture

_FINGERPRINT = "type yes at the fingerprint question"
# This holds the code for a table on a LAN, and the words under it.
INVITATION_SIZE = Size(39, 21)
_ROOM_FOR_WORDS_BESIDE = 20

Words = list[tuple[str, Colour]]


def ways_in(address: Address, width: int) -> str:
    """As much as fits on one line."""
    if not address.web:
        return f"Join: {address.command()}" + (f", and {_FINGERPRINT}" if width >= 80 else "")
    both = f"Join: {address.link()} or {address.command()}"
    return both if len(both) <= width else f"Join: {address.link()}"


class QrCode(Picture, frozen=True):
    url: str
    look: Look
    # How many columns wide a module is. Only the page draws dots as squares, so only it can have half a column.
    scale: float = 1

    def at_each_size(self) -> tuple["QrCode", ...]:
        """From the smallest that can be drawn here."""
        scales = (1,) if self.look.ascii else (0.5, 1, 2) if self.look.in_browser else (1, 2)
        return tuple(QrCode(self.url, self.look, scale) for scale in scales)

    @property
    def size(self) -> Size:
        modules = len(qr.modules(self.url))
        return Size(ceil(modules * self._scale), ceil(modules * self._scale / 2))

    @property
    def _scale(self) -> float:
        """Without half blocks, a module takes two whole cells."""
        return 2 if self.look.ascii else self.scale

    def paint(self, canvas: Canvas) -> None:
        """In the middle, and only if all of it fits."""
        (width, height), area = self.size, canvas.area
        if width <= area.width and height <= area.height:
            self.paint_at(canvas, (area.width - width) // 2, (area.height - height) // 2)

    def paint_at(self, canvas: Canvas, left: int, top: int) -> None:
        if self._scale < 2:
            for y, line in enumerate(qr.half_blocks(self.url) if self._scale == 1 else qr.dots(self.url), top):
                canvas.put(left, y, line, Colour.BLACK, Colour.PAPER)
            return
        for y, row in enumerate(qr.modules(self.url), top):
            for column, dark in enumerate(row):
                canvas.fill(Region(left + 2 * column, y, 2, 1), Colour.BLACK if dark else Colour.PAPER)


class Invitation(Picture, frozen=True):
    address: Address
    # The code of the table to join, or none for the lobby.
    table: str
    look: Look
    # With a token, it leads to that token's seat instead.
    token: str = ""

    @property
    def code(self) -> QrCode:
        return QrCode(self.address.link(self._then), self.look)

    @property
    def ways(self) -> tuple[str, ...]:
        command = self.address.command(then=self._then)
        return (self.address.link(self._then), command) if self.address.web else (command,)

    def paint(self, canvas: Canvas) -> None:
        """The words go under the code, or else beside it, or else alone."""
        area, (width, height) = canvas.area, self.code.size
        beside = area.width - width - 1
        if width <= area.width and height + len(self._rows(area.width, room=0)) <= area.height:
            rows = self._rows(area.width, area.height - height, scannable=True)
            top = (area.height - height - len(rows)) // 2
            self.code.paint_at(canvas, (area.width - width) // 2, top)
            _paint_words(canvas, Region(0, top + height, area.width, len(rows)), rows)
        elif height <= area.height and beside >= _ROOM_FOR_WORDS_BESIDE:
            self.code.paint_at(canvas, 0, (area.height - height) // 2)
            rows = self._rows(beside, area.height, scannable=True)
            _paint_words(canvas, Region(width + 1, 0, beside, area.height), rows)
        else:
            _paint_words(canvas, area, self._rows(area.width, area.height))

    @property
    def _then(self) -> str:
        return f"rejoin {self.token}" if self.token else f"join {self.table}" if self.table else ""

    def _rows(self, width: int, room: int, scannable: bool = False) -> Words:
        """The addresses, with as much explanation as there is `room` for."""
        address = self.address
        lines = list(zip(self.ways, (Colour.GOLD, Colour.TEXT), strict=False))
        if self.token:
            heading = "Scan this there, or go to" if scannable and address.web else "On the other device:"
            fuller = [(heading, Colour.MUTED), *lines]
            fullest = [*fuller, ("This also gets your seat back after a lost connection", Colour.MUTED)]
        elif self.look.touch and scannable and address.web:
            # Whoever holds this phone is in already, and has no use for `ssh`.
            fuller = [("Friends can scan this, or go to", Colour.MUTED), *lines]
            fullest = [*fuller[:-1], ("or, from a laptop:", Colour.MUTED), fuller[-1]]
        else:
            heading = "Scan to join, or go to" if scannable and address.web else "Join in:"
            fuller = [(heading, Colour.MUTED), *lines]
            fullest = [*fuller, (_FINGERPRINT, Colour.MUTED)]
        for each in (fullest, fuller, lines):
            if len(rows := [(row, colour) for text, colour in each for row in wrapped(text, width)]) <= room:
                break
        return rows


def _paint_words(canvas: Canvas, region: Region, rows: Words) -> None:
    for y, (text, colour) in enumerate(rows, region.y + max(0, region.height - len(rows)) // 2):
        canvas.centre(region, y, text, colour, bold=colour is Colour.GOLD)
