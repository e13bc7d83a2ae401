"""The seats: a box each where there is room, and a line each where there isn't."""

from functools import partial

from textual.geometry import Region

from server.game.cards import faces
from server.game.events import Passed, Played, Skipped
from server.game.titles import Office
from server.table.views import SeatView, View
from server.words.voice import Voice, counted, in_words, ordinal
from tui.drawing.canvas import Canvas, clipped, width_of
from tui.drawing.look import Colour
from tui.drawing.tiles import Tile
from tui.table.layout import Layout

OFFICE_COLOURS = {
    Office.TOP: Colour.GOLD,
    Office.SECOND: Colour.SKY,
    Office.SECOND_LAST: Colour.AMBER,
    Office.BOTTOM: Colour.ROSE,
}


def office_colour(office: Office | None) -> Colour:
    return OFFICE_COLOURS.get(office, Colour.MUTED) if office else Colour.MUTED


def seat_tiles(layout: Layout, view: View, voice: Voice) -> dict[str, Tile]:
    """By name, for the seats that there is room for."""
    seats, state, bottom = view.seats, view.party, layout.felt.bottom
    if layout.ring and view.your_seat:
        first = seats.index(view.your_seat)
        seats = seats[first:] + seats[:first]
    alike = (view.phase, voice.points, any(seat.drinks for seat in seats), any(seat.title for seat in seats))
    tiles = {}
    for seat, region in zip(seats, layout.seats, strict=True):
        if region.bottom <= bottom:
            name = seat.name
            roles = (name in view.turn, name == view.you, name == view.host, name == state.power)
            key = ("seat", seat, roles, name in state.face_down, alike)
            paint = partial(_box if region.height > 1 else _line, region=region, seat=seat, view=view, voice=voice)
            tiles[name] = Tile(region, key, paint)
    return tiles


def _status(seat: SeatView, view: View) -> tuple[str, Colour]:
    if seat.name in view.turn:
        return "to play", Colour.GOLD
    if seat.status == "out":
        return (f"out {ordinal(seat.place)}", Colour.MOSS) if seat.place else ("out low", Colour.ROSE)
    if seat.status in ("next_deal", "sitting_out"):
        return "next deal" if seat.status == "next_deal" else "sits out", Colour.MUTED
    if seat.locked_out:
        return "locked out", Colour.MUTED
    match seat.last:
        case Played(_, cards):
            return faces(cards) if len(cards) < 3 else in_words(cards), Colour.TEXT
        case Passed():
            return "passed", Colour.MUTED
        case Skipped():
            return "SKIPPED", Colour.ROSE
    if view.phase == "deal":
        return ("face down", Colour.MUTED) if seat.name in view.party.face_down else ("picked up", Colour.MOSS)
    if seat.ready:
        return "ready", Colour.MOSS
    return "host" if view.phase == "waiting" and seat.name == view.host else "", Colour.MUTED


def _tag(seat: SeatView, view: View) -> str:
    if seat.bot or seat.covered:
        return "bot in" if not seat.bot else f"{seat.bot} bot" if seat.bot in ("easy", "hard") else "bot"
    return "you" if seat.name == view.you else "" if seat.connected else "away"


def _title(seat: SeatView, width: int) -> str:
    title = seat.title or ""
    for shorter in (title, title.replace("President", "Pres.").replace("Vice A", "V. A").removesuffix(" Server")):
        if len(shorter) <= width:
            return shorter
    return "" if seat.office is Office.MIDDLE else "".join(word[0] for word in title.split())[:width]


def _box(canvas: Canvas, region: Region, seat: SeatView, view: View, voice: Voice) -> None:
    x, y, width, _ = region
    in_turn = seat.name in view.turn
    canvas.frame(region, Colour.EDGE, Colour.PLATE)
    if in_turn:
        for edge, mark in ((x, "▶"), (x + width - 1, "◀")):
            canvas.put(edge, y + 1, mark, Colour.GOLD, bold=True)
    crown, tag = "♛ " if seat.office is Office.TOP else "", _tag(seat, view)
    if width_of(seat.name) + len(tag) + 7 > width:
        tag = tag.removesuffix(" bot")
    tag = f" ({tag})" if tag else ""
    name = f" {crown}{clipped(seat.name, width - 4 - len(crown) - len(tag))}{tag} "
    if view.party.power == seat.name:
        canvas.put(x + width - 2, y, "★", Colour.AMBER, bold=True)
    if in_turn:
        canvas.put(x + 1, y, name, Colour.BLACK, Colour.GOLD, bold=True)
    else:
        canvas.put(x + 1, y, name, Colour.SKY if seat.name == view.you else Colour.TEXT, bold=True)

    count = ""
    if seat.status == "playing":
        roomy = width >= 24 or not seat.title
        count = counted(seat.cards, "card") if roomy else str(seat.cards)
        canvas.put(x + width - 2 - len(count), y + 1, count, Colour.ROSE if seat.cards <= 2 else Colour.TEXT, bold=True)
    canvas.put(x + 2, y + 1, _title(seat, width - 5 - len(count)), office_colour(seat.office))

    status, colour = _status(seat, view)
    tally = f" {counted(seat.drinks, voice.sip)} " if seat.drinks else ""
    if len(status) + len(tally) > width - 4:
        tally = f"≈{seat.drinks}" * bool(tally)
    if status:
        canvas.put(
            x + 1, y + 2, f" {clipped(status, width - 4 - len(tally))} ", colour, bold=colour is not Colour.MUTED
        )
    canvas.put(x + width - 1 - len(tally), y + 2, tally, Colour.AMBER)


def _line(canvas: Canvas, region: Region, seat: SeatView, view: View, voice: Voice) -> None:
    x, y, width, _ = region
    in_turn = seat.name in view.turn
    canvas.fill(Region(x, y, width - 1, 1), Colour.GOLD if in_turn else Colour.PLATE)
    status, status_colour = _status(seat, view)
    skipped = isinstance(seat.last, Skipped)
    mark = (
        "▶"
        if in_turn
        else "×"
        if skipped
        else "…"
        if seat.covered
        else "★"
        if view.party.power == seat.name
        else "›"
        if seat.name == view.you
        else " "
    )
    # From the right, dropping the least needed as the line narrows.
    columns = [(f"≈{seat.drinks}" if seat.drinks else "", 3, Colour.AMBER)] * any(each.drinks for each in view.seats)
    columns += [(status, 9 if width > 30 else 7, status_colour)] * (width >= 26)
    columns += [(str(seat.cards) if seat.status == "playing" else "-", 2, Colour.TEXT)] * (view.phase != "waiting")
    if any(each.title for each in view.seats):
        room = 10 if width >= 38 else 2
        columns.append((_title(seat, room), room, office_colour(seat.office)))
    right = x + width - 1
    for text, room, colour in columns:
        text = clipped(text, room)
        canvas.put(right - width_of(text), y, text, Colour.BLACK if in_turn else colour)
        right -= room + (width >= 19)
    colour = Colour.BLACK if in_turn else Colour.SKY if seat.name == view.you else Colour.TEXT
    name = seat.name if right - x > 5 else seat.name[: right - x - 1]
    canvas.put(x, y, mark + clipped(name, right - x - 1), colour, bold=True)
