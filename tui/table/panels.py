"""The middle of the felt outside play: waiting for the start, the exchange, and the results."""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil

from textual.geometry import Region

from server.game.cards import Rank
from server.game.titles import Office
from server.table.views import TradeView, View
from server.terminal.address import Address
from server.words.voice import Voice, counted
from tui.drawing.canvas import Canvas, Tap, clipped, wrapped
from tui.drawing.cards import MEDIUM, SMALL, TINY, CardSize, draw_back, draw_face, draw_fan, largest
from tui.drawing.look import Colour, Look
from tui.table.seats import office_colour


def paint_lines(canvas: Canvas, region: Region, lines: list[tuple[str, Colour]]) -> None:
    rows = [(row, colour) for text, colour in lines for row in wrapped(text, region.width - 2)][: region.height]
    for y, (text, colour) in enumerate(rows, region.y + (region.height - len(rows)) // 2):
        canvas.centre(region, y, text, colour, bold=colour is Colour.GOLD)


def paint_waiting(canvas: Canvas, region: Region, view: View, address: Address) -> None:
    lines = [(f"Table code: {' '.join(view.table)}", Colour.GOLD)]
    if region.height >= 4:
        lines += [("", Colour.TEXT)] * (region.height >= 6)
        lines += [("Friends pick it in the lobby, or type" if view.settings.listed else "Friends type", Colour.MOSS)]
        lines += [(address.command(then=f"join {view.table}"), Colour.TEXT)]
    paint_lines(canvas, region, lines)


def paint_deal(canvas: Canvas, region: Region, view: View, voice: Voice) -> None:
    power, asshole = view.party.power or "", voice.title(view.rules, Office.BOTTOM)
    lines = [(f"★ {voice.does(power, 'has', 'have')} the power", Colour.GOLD)]
    if view.dealer in view.party.face_down:
        lines.append(
            (f"Nobody touches their cards before the {asshole}, who may order {voice.sip}s until then.", Colour.TEXT)
        )
    else:
        lines.append(
            (
                f"The {voice.title(view.rules, Office.TOP)} may order {voice.sip}s for the rest of the round.",
                Colour.TEXT,
            )
        )
    paint_lines(canvas, region, lines)


def paint_dead_cards(canvas: Canvas, region: Region, view: View, seconds: int | None, tap: Tap) -> None:
    """At the foot of the felt, until they are swept."""
    state, y = view.party, region.bottom - 1
    x = canvas.put(region.x + 1, y, "░" * min(4, 1 + state.dead // 6), Colour.SKY, Colour.BACK)
    who = "w sweeps" if state.clearer == view.you else f"{state.clearer} sweeps"
    text = f" {state.dead} dead: {who}" + ("" if seconds is None else f" {seconds}s")
    x = canvas.put(x, y, clipped(text, region.right - x), Colour.MOSS)
    canvas.on_tap(Region(region.x, y, x - region.x, 1), tap)


def paint_exchange(canvas: Canvas, region: Region, view: View, look: Look) -> None:
    trade = view.your_trade
    if trade is None:
        paint_lines(
            canvas, region, [("The exchange", Colour.GOLD), *((_progress(each), Colour.TEXT) for each in view.trades)]
        )
        return
    winning = trade.winner == view.you
    halves = region.split_vertical(region.width // 2)
    gave, got = (trade.down, trade.up) if winning else (trade.up, trade.down)
    for half, verb, cards in zip(halves, ("gave", "got"), (gave, got), strict=True):
        size = largest(half.width - 2, half.height - 1 - 2 * (half.height > 8), 2)
        x, y = half.x + (half.width - size.fan(trade.count)) // 2, half.y + max(0, half.height - size.height - 1) // 2
        label = f"You {verb}" if cards else {"gave": "You give", "got": "You get"}[verb]
        canvas.centre(half, y, label, Colour.GOLD if verb == "got" else Colour.MOSS, bold=True)
        for index in range(trade.count):
            draw_back(canvas, x + index * size.step, y + 1, size)
        draw_fan(canvas, x + (trade.count - len(cards)) * size.step, y + 1, cards, size, look)


def _progress(trade: TradeView) -> str:
    if trade.stage == "asking":
        return f"{trade.winner} is asking {trade.loser} for {counted(trade.count, 'card')}"
    if trade.stage == "giving":
        return f"{trade.winner} is choosing what {trade.loser} gets"
    return f"{trade.winner} and {trade.loser} swapped {counted(trade.count, 'card')}"


def paint_ranks(
    canvas: Canvas, region: Region, ranks: Sequence[Rank], trade: TradeView, wanted: Rank, tap: Callable[[Rank], None]
) -> None:
    """The ranks to ask for, with those already missed crossed out."""
    sizes = (MEDIUM, CardSize(5, 4, 5), SMALL, TINY)
    size = next(
        (
            each
            for each in sizes
            if (each.width + 1) * len(ranks) <= region.width + 1 and each.height + 2 <= region.height
        ),
        TINY,
    )
    pitch = min(size.width + 1, (region.width + 1) // len(ranks))
    left = region.x + (region.width - pitch * len(ranks) + 1) // 2
    y = region.y + max(0, region.height - size.height - 1) // 2 + 1
    if y - 2 >= region.y:
        canvas.centre(region, y - 2, f"Ask {trade.loser} for a rank", Colour.GOLD, bold=True)
    for index, rank in enumerate(ranks):
        x, missed = left + index * pitch, rank in trade.missed
        paper = Colour.GOLD if rank == wanted else Colour.SHADE if missed else Colour.PAPER
        draw_face(canvas, x, y - (rank == wanted), rank.face, "×" if missed else "?", size, Colour.BLACK, paper)
        canvas.on_tap(Region(x, y - 1, pitch, size.height + 1), partial(tap, rank))


def paint_results(canvas: Canvas, region: Region, view: View) -> None:
    places, points = view.ranking, {seat.name: seat.points for seat in view.seats}
    heading = f"Round {view.round}: {'points so far' if view.rules.match_rounds else 'the new order'}"
    if 0 < view.rules.match_rounds <= view.round:
        places = tuple(sorted(places, key=lambda place: -points.get(place.name, 0)))
        heading = "The match: final points"
    columns = ceil(len(places) / max(1, region.height - 2))
    rows = ceil(len(places) / columns)
    pitch = 2 if rows * 2 + 3 <= region.height else 1
    width = min(44, region.width // columns)
    left = region.x + (region.width - width * columns) // 2
    top = region.y + max(0, region.height - rows * pitch - 2) // 2
    canvas.centre(
        region,
        top,
        heading,
        Colour.GOLD,
        bold=True,
    )
    ready = {seat.name for seat in view.seats if seat.ready}
    for index, place in enumerate(places):
        x, y = left + index // rows * width, top + 2 + index % rows * pitch
        canvas.fill(Region(x, y, width - 1, 1), Colour.PLATE)
        title = ("♛ " if place.office is Office.TOP else "") + place.title
        if width < 30:
            title = (
                ""
                if place.office is Office.MIDDLE
                else place.title.replace("Vice President", "V.Pres.").replace("Vice ", "V.")[:9]
            )
        if view.rules.match_rounds and width >= 30:
            title += f"{points.get(place.name, 0):4}"
        note = " (bad out)" if place.name in view.offenders else " (you)" * (place.name == view.you)
        name = place.name + note * (width >= 30) + " ✓" * (place.name in ready)
        canvas.put(
            x,
            y,
            f"{index + 1:2} {clipped(name, width - 6 - len(title))}",
            Colour.SKY if place.name == view.you else Colour.TEXT,
            bold=True,
        )
        canvas.put(x + width - 2 - len(title), y, title, office_colour(place.office), bold=True)
