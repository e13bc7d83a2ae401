"""A phone's heading, seats, log and banners."""

from textual.geometry import Region

from server.game.events import Passed, Skipped
from server.game.titles import Office
from server.table.views import View
from server.words.voice import Voice, counted
from tui.drawing.canvas import Canvas, clipped, wrapped
from tui.drawing.look import TARGET, Colour, Look
from tui.drawing.picture import Picture
from tui.table.header import Header
from tui.table.overlays import Banner, Question
from tui.table.seats import Seat, office_colour, short_title
from tui.table.thumbs.buttons import Button, paint_button

_ANSWER_BUTTON = 7


class Heading(Picture, frozen=True):
    lines: tuple[tuple[str, Colour], ...]

    @staticmethod
    def of(view: View, voice: Voice) -> "Heading":
        header, seat = Header.of(view), view.your_seat
        rules, *details = header.details
        if seat and seat.drinks:
            details.insert(1, counted(seat.drinks, voice.sip))
        you = (seat.title or seat.name) if seat else "Watching"
        lines = [(f"{view.table} · {rules}", Colour.GOLD), (" · ".join(details), Colour.TEXT)]
        lines.append((you, Colour.SKY) if view.saved else ("NOT SAVED", Colour.ROSE))
        return Heading(tuple(line for line in lines if line[0]))

    def paint(self, canvas: Canvas) -> None:
        for y, (text, colour) in enumerate(self.lines):
            canvas.put(1, y, clipped(text, canvas.width - 1), colour, bold=not y)


class Chip(Seat, frozen=True):
    """A seat in ten columns. A second row says how they stand, and a third has their title."""

    def paint(self, canvas: Canvas) -> None:
        seat, width = self.seat, canvas.width - 1

        def put(x: int, y: int, text: str, colour: Colour, bold: bool = False) -> int:
            return canvas.put(x, y, clipped(text, width - x), Colour.BLACK if self.in_turn else colour, bold=bold)

        canvas.fill(canvas.area, Colour.FELT)
        canvas.fill(Region(0, 0, width, canvas.height), Colour.GOLD if self.in_turn else Colour.PLATE)
        mark = self.mark.strip(" ›") or "♛" * (seat.office is Office.TOP)
        name = mark + ("You" if self.yours else seat.name)
        count = str(seat.cards) if seat.status == "playing" else ""
        name_colour = Colour.SKY if self.yours else Colour.TEXT if seat.connected or seat.bot else Colour.MUTED
        count_colour = Colour.ROSE if seat.cards <= 2 else Colour.TEXT
        if canvas.height == 1:
            put(0, 0, clipped(name, width - len(count) - bool(count)), name_colour, bold=True)
            put(width - len(count), 0, count, count_colour)
            return
        put(0, 0, name, name_colour, bold=True)
        after_the_count = put(0, 1, count, count_colour, bold=True) + bool(count)
        title = short_title(seat, width - after_the_count) if canvas.height == 2 else ""
        usual = (title, office_colour(seat.office)) if title else ("card" + "s" * (seat.cards != 1), Colour.MUTED)
        put(after_the_count, 1, *(self._news or usual))
        tally = f"≈{seat.drinks}" if seat.drinks else ""
        put(0, 2, short_title(seat, width - len(tally)) or "bot" * bool(seat.bot), office_colour(seat.office))
        put(width - len(tally), 2, tally, Colour.AMBER)

    @property
    def _news(self) -> tuple[str, Colour] | None:
        seat = self.seat
        if not seat.bot and (seat.covered or not seat.connected):
            return "bot in" if seat.covered else "away", Colour.AMBER
        if seat.status != "playing":
            return self.status
        if not self.in_turn and isinstance(seat.last, Skipped):
            return "skip", Colour.ROSE
        if not self.in_turn and (seat.locked_out or isinstance(seat.last, Passed)):
            return "passed", Colour.MUTED
        return None


class Coaching(Picture, frozen=True):
    text: str

    def paint(self, canvas: Canvas) -> None:
        canvas.fill(canvas.area, Colour.SKY)
        for y, row in enumerate(wrapped(self.text, canvas.width - 1)):
            canvas.put(1, y, row, Colour.BLACK)


class Tappable(Picture, frozen=True):
    """It makes a target of all that lies under it."""

    action: str

    def paint(self, canvas: Canvas) -> None:
        canvas.on_tap(canvas.area, self.action)


class Placard(Picture, frozen=True):
    """A banner, with buttons if it is a question. One that takes no tap leaves the log's latest line in sight."""

    banner: Banner
    look: Look

    def paint(self, canvas: Canvas) -> None:
        banner = self.banner
        tappable = bool(banner.action) or isinstance(banner, Question)
        box = Region(0, 0, canvas.width, TARGET.height - (not tappable))
        canvas.fill(box, banner.colour)
        if tappable:
            canvas.on_tap(box, banner.action)
        if isinstance(banner, Question):
            box, answers = box.split_vertical(box.width - 2 * _ANSWER_BUTTON)
            yes, no = answers.split_vertical(_ANSWER_BUTTON)
            paint_button(canvas, yes, Button("Yes", "screen.answer(True)", Colour.GOLD), self.look)
            paint_button(canvas, no, Button("No", "screen.answer(False)"), self.look)
        rows = [(row, True) for row in wrapped(banner.headline, box.width - 1)]
        rows = [*rows, *((row, False) for row in [banner.detail] if row)][: box.height]
        for y, (row, bold) in enumerate(rows, (box.height - len(rows)) // 2):
            canvas.centre(box, y, row, Colour.BLACK, bold=bold)
