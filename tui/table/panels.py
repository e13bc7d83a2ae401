"""The middle of the felt outside play: waiting for the start, the deal and the exchange."""

from textual.geometry import Region

from server.game.cards import Rank
from server.game.titles import Office
from server.table.views import TradeView, View
from server.terminal.address import Address
from server.words.voice import Sentence, Voice, counted
from tui.drawing.canvas import Canvas, wrapped
from tui.drawing.cards import MEDIUM, SMALL, TINY, CardSize, draw_back, draw_face, draw_fan, largest
from tui.drawing.look import Colour, Look
from tui.drawing.picture import Picture
from tui.table.layout import MIN_SIZE


class Words(Picture, frozen=True):
    """A heading, and some lines under it, in the middle of the felt."""

    heading: str
    lines: tuple[tuple[str, Colour], ...] = ()

    def paint(self, canvas: Canvas) -> None:
        canvas.fill(canvas.area, Colour.FELT)
        rows = [(row, Colour.GOLD) for row in wrapped(self.heading, canvas.width - 2)][: canvas.height]
        for text, colour in self.lines:
            # Half a sentence is worse than none.
            if len(rows) + len(more := wrapped(text, canvas.width - 2)) <= canvas.height:
                rows += [(row, colour) for row in more]
        for y, (text, colour) in enumerate(rows, (canvas.height - len(rows)) // 2):
            canvas.centre(canvas.area, y, text, colour, bold=colour is Colour.GOLD)


class TooSmall(Picture, frozen=True):
    def paint(self, canvas: Canvas) -> None:
        advice = f"A table needs {MIN_SIZE.width}×{MIN_SIZE.height}. Make the window bigger or the font smaller."
        Words(f"Too small: {canvas.width}×{canvas.height}", ((advice, Colour.TEXT),)).paint(canvas)


class Waiting(Picture, frozen=True):
    code: str
    listed: bool
    # None if the invitation is shown elsewhere.
    address: Address | None

    def paint(self, canvas: Canvas) -> None:
        lines = []
        if address := self.address:
            then = f"join {self.code}"
            ways = [address.link(then), address.command(then=then)] if address.web else [address.command(then=then)]
            if canvas.height >= len(ways) + 2:
                lines.append(("Friends pick it in the lobby, or use" if self.listed else "Friends use", Colour.MOSS))
            lines += [(way, Colour.TEXT) for way in ways]
        Words(f"Table code: {' '.join(self.code)}", tuple(lines)).paint(canvas)


def deal(view: View, voice: Voice) -> Words:
    if view.dealer in view.party.face_down:
        asshole = voice.title(view.rules, Office.BOTTOM)
        line = f"The {asshole} may {voice.give_some} until they pick up their cards."
    else:
        line = f"The {voice.title(view.rules, Office.TOP)} may {voice.give_some} for the rest of the round."
    heading = voice.say(Sentence("★ {player} has the power", you="★ You have the power"), player=view.party.power or "")
    return Words(heading, ((line, Colour.TEXT),))


def other_trades(view: View) -> Words:
    return Words("The exchange", tuple((_progress(trade), Colour.TEXT) for trade in view.trades))


def _progress(trade: TradeView) -> str:
    if trade.stage == "asking":
        return f"{trade.winner} is asking {trade.loser} for {counted(trade.count, 'card')}"
    if trade.stage == "giving":
        return f"{trade.winner} is choosing what {trade.loser} gets"
    return f"{trade.winner} and {trade.loser} swapped {counted(trade.count, 'card')}"


class YourTrade(Picture, frozen=True):
    trade: TradeView
    winning: bool
    look: Look

    def paint(self, canvas: Canvas) -> None:
        trade = self.trade
        gave, got = (trade.down, trade.up) if self.winning else (trade.up, trade.down)
        sides = (
            (gave, "You gave" if gave else "You give", Colour.MOSS),
            (got, "You got" if got else "You get", Colour.GOLD),
        )
        canvas.fill(canvas.area, Colour.FELT)
        for half, (cards, label, colour) in zip(canvas.area.split_vertical(canvas.width // 2), sides, strict=True):
            size = largest(half.width - 2, half.height - (3 if half.height > 8 else 1), 2)
            x, y = half.x + (half.width - size.fan(trade.count)) // 2, max(0, half.height - size.height - 1) // 2
            canvas.centre(half, y, label, colour, bold=True)
            for index in range(trade.count):
                draw_back(canvas, x + index * size.step, y + 1, size)
            draw_fan(canvas, x + (trade.count - len(cards)) * size.step, y + 1, cards, size, self.look)


class RankPicker(Picture, frozen=True):
    """The ranks to ask for, with those already missed crossed out."""

    ranks: tuple[Rank, ...]
    trade: TradeView
    wanted: Rank

    def paint(self, canvas: Canvas) -> None:
        count, room = len(self.ranks), canvas.width + 1
        sizes = (MEDIUM, CardSize(5, 4, 5), SMALL)
        fitting = (each for each in sizes if (each.width + 1) * count <= room and each.height + 2 <= canvas.height)
        size = next(fitting, TINY)
        pitch = min(size.width + 1, room // count)
        left, y = (room - pitch * count) // 2, max(0, canvas.height - size.height - 1) // 2 + 1
        canvas.fill(canvas.area, Colour.FELT)
        canvas.centre(canvas.area, y - 2, f"Ask {self.trade.loser} for a rank", Colour.GOLD, bold=True)
        for index, rank in enumerate(self.ranks):
            x, missed = left + index * pitch, rank in self.trade.missed
            top, paper = y, Colour.SHADE if missed else Colour.PAPER
            if rank == self.wanted:
                top, paper = y - 1, Colour.GOLD
            draw_face(canvas, x, top, rank.face, "×" if missed else "?", size, Colour.BLACK, paper)
            canvas.on_tap(Region(x, y - 1, pitch, size.height + 1), f"tap_rank('{rank.letter}')")
