"""The felt and its seats: a box each where there is room, and a line each where there isn't."""

from functools import lru_cache

from msgspec import structs
from textual.geometry import Region

from server.game.cards import faces
from server.game.events import Passed, Played, Skipped
from server.game.titles import Office
from server.table.views import PartyView, Phase, SeatView, View
from server.words.voice import Voice, counted, in_words, ordinal
from tui.drawing.canvas import Canvas, clipped, width_of
from tui.drawing.look import Colour
from tui.drawing.picture import Picture, painted

_OFFICE_COLOURS = {
    Office.TOP: Colour.GOLD,
    Office.SECOND: Colour.SKY,
    Office.SECOND_LAST: Colour.AMBER,
    Office.BOTTOM: Colour.ROSE,
}


def office_colour(office: Office | None) -> Colour:
    return _OFFICE_COLOURS.get(office, Colour.MUTED) if office else Colour.MUTED


class Felt(Picture, frozen=True):
    ring: bool

    def paint(self, canvas: Canvas) -> None:
        if not self.ring:
            canvas.fill(canvas.area, Colour.FELT)
            return
        # These are two rounded slabs, the felt on the rail, which runs under the middle of the seats.
        rail = canvas.area.shrink((2, 6, 2, 6))
        for region, colour in ((rail, Colour.RAIL), (rail.shrink((1, 2, 1, 2)), Colour.FELT)):
            for row, inset in enumerate((10, 6, 3, 1, 0)):
                canvas.fill(region.shrink((row, inset, row, inset)), colour)


class Seat(Picture, frozen=True):
    seat: SeatView
    phase: Phase
    in_turn: bool
    hosting: bool
    has_power: bool
    face_down: bool
    # What a drink is called: a sip or a point.
    sip: str
    # A line has a column for these only once somebody at the table has one.
    tallies: bool
    titles: bool
    yours: bool = False

    def paint(self, canvas: Canvas) -> None:
        if canvas.height > 1:
            self._paint_box(canvas)
        else:
            self._paint_line(canvas)

    def _paint_box(self, canvas: Canvas) -> None:
        seat, width = self.seat, canvas.width
        canvas.frame(canvas.area, Colour.EDGE, Colour.PLATE)
        crown, tag = "♛ " if seat.office is Office.TOP else "", self._tag
        if width_of(seat.name) + len(tag) + 7 > width:
            tag = tag.removesuffix(" bot")
        tag = f" ({tag})" if tag else ""
        name = f" {crown}{clipped(seat.name, width - 4 - len(crown) - len(tag))}{tag} "
        if self.has_power:
            canvas.put(width - 2, 0, "★", Colour.AMBER, bold=True)
        if self.in_turn:
            canvas.put(0, 1, "▶", Colour.GOLD, bold=True)
            canvas.put(width - 1, 1, "◀", Colour.GOLD, bold=True)
            canvas.put(1, 0, name, Colour.BLACK, Colour.GOLD, bold=True)
        else:
            canvas.put(1, 0, name, Colour.SKY if self.yours else Colour.TEXT, bold=True)

        count = ""
        if seat.status == "playing":
            count = counted(seat.cards, "card") if width >= 24 or not seat.title else str(seat.cards)
            canvas.put(width - 2 - len(count), 1, count, Colour.ROSE if seat.cards <= 2 else Colour.TEXT, bold=True)
        canvas.put(2, 1, short_title(seat, width - 5 - len(count)), office_colour(seat.office))

        status, colour = self.status
        tally = f" {counted(seat.drinks, self.sip)} " if seat.drinks else ""
        if tally and len(status) + len(tally) > width - 4:
            tally = f"≈{seat.drinks}"
        if status:
            canvas.put(1, 2, f" {clipped(status, width - 4 - len(tally))} ", colour, bold=colour is not Colour.MUTED)
        canvas.put(width - 1 - len(tally), 2, tally, Colour.AMBER)

    def _paint_line(self, canvas: Canvas) -> None:
        width = canvas.width
        right = width - 1
        canvas.fill(canvas.area, Colour.FELT)
        canvas.fill(Region(0, 0, right, 1), Colour.GOLD if self.in_turn else Colour.PLATE)
        for text, room, colour in self._columns(width):
            text = clipped(text, room)
            canvas.put(right - width_of(text), 0, text, Colour.BLACK if self.in_turn else colour)
            right -= room + 1 if width >= 19 else room
        colour = Colour.SKY if self.yours else Colour.TEXT
        name = self.seat.name if right > 5 else self.seat.name[: right - 1]
        canvas.put(0, 0, self.mark + clipped(name, right - 1), Colour.BLACK if self.in_turn else colour, bold=True)

    def _columns(self, width: int) -> list[tuple[str, int, Colour]]:
        """A line's text, room and colour for each column, from the right. The least needed goes as it narrows."""
        seat, (status, status_colour), columns = self.seat, self.status, []
        if self.tallies:
            columns.append((f"≈{seat.drinks}" if seat.drinks else "", 3, Colour.AMBER))
        if width >= 26:
            columns.append((status, 9 if width > 30 else 7, status_colour))
        if self.phase != "waiting":
            columns.append((str(seat.cards) if seat.status == "playing" else "-", 2, Colour.TEXT))
        if self.titles:
            room = 10 if width >= 38 else 2
            columns.append((short_title(seat, room), room, office_colour(seat.office)))
        return columns

    @property
    def mark(self) -> str:
        if self.in_turn:
            return "▶"
        if isinstance(self.seat.last, Skipped):
            return "×"
        if self.seat.covered:
            return "…"
        if self.has_power:
            return "★"
        return "›" if self.yours else " "

    @property
    def _tag(self) -> str:
        seat = self.seat
        if seat.bot:
            return f"{seat.bot} bot" if seat.bot in ("easy", "hard") else "bot"
        if seat.covered:
            return "bot in"
        if self.yours:
            return "you"
        return "" if seat.connected else "away"

    @property
    def status(self) -> tuple[str, Colour]:
        seat = self.seat
        if self.in_turn:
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
        if self.phase == "deal":
            return ("face down", Colour.MUTED) if self.face_down else ("picked up", Colour.MOSS)
        if seat.ready:
            return "ready", Colour.MOSS
        return "host" if self.phase == "waiting" and self.hosting else "", Colour.MUTED


def short_title(seat: SeatView, width: int) -> str:
    title = seat.title or ""
    for shorter in (title, title.replace("President", "Pres.").replace("Vice A", "V. A").removesuffix(" Server")):
        if len(shorter) <= width:
            return shorter
    if seat.office is Office.MIDDLE:
        return ""
    return "".join(word[0] for word in title.split())[:width] if " " in title else clipped(title, width)


class Seats(Picture, frozen=True):
    """Each seat is a picture of its own, so a move paints only those that it changed."""

    placed: tuple[tuple[Region, Seat], ...]

    @staticmethod
    def of(
        view: View, voice: Voice, places: tuple[Region, ...], *, ring: bool = False, kind: type[Seat] = Seat
    ) -> "Seats":
        """No seat is marked as yours, so that everybody with the same layout can share the picture."""
        seats = view.seats
        if ring and view.your_seat:
            # Your own seat is at the foot of the table.
            first = seats.index(view.your_seat)
            seats = seats[first:] + seats[:first]
        return _seats(kind, seats, places, view.phase, view.turn, view.host, view.party, voice.sip)

    def marking(self, you: str | None) -> "Seats":
        """Your seat alone, to lie over the shared picture."""
        yours = [(place, picture) for place, picture in self.placed if picture.seat.name == you]
        return Seats(tuple((place, structs.replace(picture, yours=True)) for place, picture in yours))

    def place_of(self, name: str) -> Region | None:
        return next((place for place, picture in self.placed if picture.seat.name == name), None)

    def paint(self, canvas: Canvas) -> None:
        for place, picture in self.placed:
            if place.bottom <= canvas.height:
                canvas.stamp(place.x, place.y, painted((picture,), place.size).rows)


@lru_cache(maxsize=64)
def _seats(
    kind: type[Seat],
    seats: tuple[SeatView, ...],
    places: tuple[Region, ...],
    phase: Phase,
    turn: tuple[str, ...],
    host: str | None,
    party: PartyView,
    sip: str,
) -> Seats:
    tallies, titles = any(seat.drinks for seat in seats), any(seat.title for seat in seats)
    pictures = (
        kind(
            seat,
            phase,
            in_turn=seat.name in turn,
            hosting=seat.name == host,
            has_power=seat.name == party.power,
            face_down=seat.name in party.face_down,
            sip=sip,
            tallies=tallies,
            titles=titles,
        )
        for seat in seats
    )
    return Seats(tuple(zip(places, pictures, strict=True)))
