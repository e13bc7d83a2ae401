"""What is wanted of this viewer besides their turn: a sip, an answer or a sweep."""

from textual.geometry import Region

from tui.drawing.canvas import Canvas, width_of, wrapped
from tui.drawing.look import TARGET, Colour, Look, ink_on
from tui.drawing.picture import Picture
from tui.drawing.slab import paint_slab

_ANSWER_BUTTON = 7
_ANSWERS = (("y", "Yes", "screen.answer(True)", Colour.GOLD), ("n", "No", "screen.answer(False)", Colour.BACK))


class Banner(Picture, frozen=True):
    headline: str
    detail: str
    colour: Colour
    action: str = ""

    def height_at(self, width: int) -> int:
        return len(wrapped(self.headline, width - 2)) + bool(self.detail)

    def paint(self, canvas: Canvas) -> None:
        canvas.fill(canvas.area, self.colour)
        if self.action:
            canvas.on_tap(canvas.area, self.action)
        self._paint_words(canvas, canvas.area)

    def _paint_words(self, canvas: Canvas, box: Region) -> None:
        both = f"{self.headline} {self.detail}"
        headline = both if box.height == 1 and width_of(both) <= box.width - 2 else self.headline
        rows = [(row, True) for row in wrapped(headline, box.width - 2)]
        rows = [*rows, *((row, False) for row in [self.detail] if row)][: box.height]
        for y, (row, bold) in enumerate(rows, box.y + (box.height - len(rows)) // 2):
            canvas.centre(box, y, row, ink_on(self.colour), bold=bold)


class Question(Banner, frozen=True, kw_only=True):
    look: Look

    def height_at(self, width: int) -> int:
        return super().height_at(width) + 1

    def paint(self, canvas: Canvas) -> None:
        canvas.fill(canvas.area, self.colour)
        if self.look.thumbs:
            self._paint_beside_buttons(canvas)
            return
        words, foot = canvas.area.split_horizontal(canvas.height - 1)
        self._paint_words(canvas, words)
        for half, (key, label, action, _) in zip(canvas.area.split_vertical(canvas.width // 2), _ANSWERS, strict=True):
            canvas.centre(half, foot.y, f"{label}: {key}, Enter", Colour.BLACK, bold=True)
            canvas.on_tap(half, action)

    def _paint_beside_buttons(self, canvas: Canvas) -> None:
        words, answers = canvas.area.split_vertical(canvas.width - 2 * _ANSWER_BUTTON)
        self._paint_words(canvas, words.grow((0, 1, 0, 1)))
        # A tap that misses the buttons must not open the log under them.
        canvas.on_tap(words, "")
        for place, (_, label, action, colour) in zip(answers.split_vertical(_ANSWER_BUTTON), _ANSWERS, strict=True):
            paint_slab(canvas, place, colour, self.look)
            canvas.centre(place, TARGET.height // 2, label, ink_on(colour), bold=True)
            canvas.on_tap(place, action)
