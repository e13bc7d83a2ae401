"""How to join: a QR code where it fits, the web address in words, and the `ssh` line."""

from math import ceil
from typing import NamedTuple

from textual.geometry import Region, Size

from server.present.invitation import Forms, Invitation
from server.terminal.pixels import half_blocks, qr_code
from server.words.narrator import Line
from tui.drawing.canvas import Canvas, wrapped
from tui.drawing.look import TONES, Colour, Look
from tui.drawing.picture import picture

# This holds the code for a table on a LAN, and the words under it.
INVITATION_SIZE = Size(39, 21)
_ROOM_FOR_WORDS_BESIDE = 20


class QrCode(NamedTuple):
    url: str
    # A large one has two whole cells for each module, and so needs no half blocks.
    large: bool

    @property
    def size(self) -> Size:
        modules = len(qr_code(self.url))
        return Size(2 * modules, modules) if self.large else Size(modules, ceil(modules / 2))

    def paint_at(self, canvas: Canvas, left: int, top: int) -> None:
        if not self.large:
            for y, line in enumerate(half_blocks(qr_code(self.url)), top):
                canvas.put(left, y, line, Colour.BLACK, Colour.PAPER)
            return
        for y, row in enumerate(qr_code(self.url), top):
            for column, dark in enumerate(row):
                canvas.fill(Region(left + 2 * column, y, 2, 1), Colour.BLACK if dark else Colour.PAPER)


@picture
def invitation_card(canvas: Canvas, invitation: Invitation, look: Look) -> None:
    """The words go under the code, or else beside it, or else alone."""
    code = QrCode(invitation.link, large=look.ascii)
    area, (width, height), forms = canvas.area, code.size, invitation.with_a_code
    beside = area.width - width - 1
    if width <= area.width and height + len(rows := _rows(forms, area.width, area.height - height)) <= area.height:
        top = (area.height - height - len(rows)) // 2
        code.paint_at(canvas, (area.width - width) // 2, top)
        _paint_words(canvas, Region(0, top + height, area.width, len(rows)), rows)
    elif height <= area.height and beside >= _ROOM_FOR_WORDS_BESIDE:
        code.paint_at(canvas, 0, (area.height - height) // 2)
        _paint_words(canvas, Region(width + 1, 0, beside, area.height), _rows(forms, beside, area.height))
    else:
        _paint_words(canvas, area, _rows(invitation.alone, area.width, area.height))


def _rows(forms: Forms, width: int, room: int) -> list[Line]:
    """The addresses, with as much explanation as there is `room` for."""
    for lines in forms:
        if len(rows := [Line(row, line.tone) for line in lines for row in wrapped(line.text, width)]) <= room:
            break
    return rows


def _paint_words(canvas: Canvas, region: Region, rows: list[Line]) -> None:
    for y, row in enumerate(rows, region.y + max(0, region.height - len(rows)) // 2):
        canvas.centre(region, y, row.text, TONES[row.tone], bold=row.tone == "loud")
