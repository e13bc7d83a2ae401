"""What lies around the big display's stage: the top line, the QR code's corner and the Presidents' rules."""

from textual.geometry import Region, Size

from server.words import party
from server.words.prompts import waiting_for
from tui.display.layout import DisplayLayout
from tui.drawing.canvas import Canvas, clipped, width_of, wrapped
from tui.drawing.invitation import Invitation, QrCode
from tui.drawing.look import Colour
from tui.drawing.picture import Picture
from tui.table.arrangement import Drawing, Shown
from tui.table.header import Header

_ROWS_FOR_EACH_RULE_LINE = 10


def codes_to_try(code: QrCode, gathering: bool) -> tuple[QrCode, ...]:
    """The sizes to try. While people gather it is as large as fits, and afterwards as small as can be drawn."""
    sizes = code.at_each_size()
    return sizes[::-1] if gathering else sizes[:1]


def frame(
    shown: Shown, layout: DisplayLayout, codes: tuple[QrCode, ...], hint: str, worded: bool = False
) -> dict[str, Drawing]:
    """The top line and the corner. `worded` says that the stage has the addresses."""
    code = next((each for each in codes if each.size.width + 2 == layout.invitation.width), codes[0])
    ways = Invitation(shown.address, shown.view.table, shown.look).ways
    said = waiting_for(shown.view) if layout.invitation or shown.view.phase == "waiting" else f"Join: {ways[0]}"
    return {
        "header": Drawing(layout.header, (_TopLine(Header.of(shown.view), said, hint),)),
        "invitation": Drawing(layout.invitation, (_Corner(code, () if worded else ways),)),
    }


class _TopLine(Picture, frozen=True):
    header: Header
    said: str
    hint: str

    def paint(self, canvas: Canvas) -> None:
        header, right = self.header, canvas.width - len(menu := " m menu ")
        canvas.put(right, 0, menu, Colour.MUTED)
        canvas.on_tap(Region(right, 0, len(menu), 1), "screen.menu")
        hint, ground = (self.hint, Colour.BACK) if header.saved else ("NOT SAVED", Colour.ALERT)
        if hint:
            right -= len(hint) + 2
            canvas.put(right, 0, f" {hint} ", on=ground, bold=True)
        x = canvas.put(1, 0, f"Table {header.code}", Colour.GOLD, bold=True)
        parts = [f" · {each}" for each in (*header.details, self.said)]
        while len(parts) > 1 and width_of("".join(parts)) >= right - x:
            del parts[0]
        canvas.put(x, 0, clipped("".join(parts), right - x - 1))


class Notice(Picture, frozen=True):
    words: str
    ground: Colour

    def paint(self, canvas: Canvas) -> None:
        canvas.fill(canvas.area, self.ground)
        canvas.centre(canvas.area, 0, self.words, bold=True)


class _Corner(Picture, frozen=True):
    code: QrCode
    ways: tuple[str, ...]

    def paint(self, canvas: Canvas) -> None:
        self.code.paint_at(canvas, 1, 0)
        y = self.code.size.height
        for way, colour in zip(self.ways, (Colour.GOLD, Colour.MUTED), strict=False):
            if width_of(way) > canvas.width:
                # An address is broken where its path begins.
                way = way.removeprefix("http://").replace("/join", " /join")
            if y + len(rows := wrapped(way, canvas.width)) > canvas.height:
                return
            for row in rows:
                canvas.centre(canvas.area, y, row, colour, bold=colour is Colour.GOLD)
                y += 1


class RulesInView(Picture, frozen=True):
    rows: tuple[str, ...]

    @staticmethod
    def of(shown: Shown, size: Size) -> "RulesInView":
        """The newest come first, in case there is no room for them all."""
        view = shown.view
        rules = (f"♛ {party.rule_text(rule, view.rules, shown.voice)}" for rule in reversed(view.party.house_rules))
        rows = wrapped("   ".join(rules), size.width - 2) if view.party.house_rules else ()
        return RulesInView(rows[: size.height // _ROWS_FOR_EACH_RULE_LINE])

    def paint(self, canvas: Canvas) -> None:
        canvas.fill(canvas.area, Colour.BACK)
        for y, row in enumerate(self.rows):
            canvas.centre(canvas.area, y, row, Colour.GOLD, bold=True)
