"""The felt and its seats: a box each where there is room, and a line each where there isn't."""

from functools import lru_cache
from itertools import pairwise
from math import ceil

from msgspec import structs
from textual.geometry import Region

from server.game.cards import faces
from server.game.events import Passed, Played, Skipped
from server.game.titles import Office
from server.table.views import PartyView, Phase, SeatView, View
from server.words.voice import Voice, counted, in_words, ordinal, tally
from tui.drawing.canvas import Canvas, clipped, width_of
from tui.drawing.look import Colour, office_colour, player_colour
from tui.drawing.picture import Picture, painted
from tui.table.layout import ROOMY_RING

TALLY_COLUMN = 5
_TINY_TITLES = {"Vice President": "V.Pres", "Vice Asshole": "V.Ass", "Asshole": "A'hole"}
_MOST_DEAD_CARDS_DRAWN, _DEAD_CARDS_A_CELL = 5, 3


class Felt(Picture, frozen=True):
    ring: bool
    # The places around a ring, in playing order. An arrow leads from each to the next.
    places: tuple[Region, ...] = ()

    def paint(self, canvas: Canvas) -> None:
        if not self.ring:
            canvas.fill(canvas.area, Colour.FELT)
            return
        # These are two rounded slabs, the felt on the rail, which runs under the middle of the seats.
        rail = canvas.area.shrink((1 + (canvas.height >= ROOMY_RING), 6) * 2)
        for region, colour in ((rail, Colour.RAIL), (rail.shrink((1, 2, 1, 2)), Colour.FELT)):
            for row, inset in enumerate((10, 6, 3, 1, 0)):
                canvas.fill(region.shrink((row, inset, row, inset)), colour)
        for here, there in pairwise((*self.places, *self.places[:1]) if len(self.places) > 2 else ()):
            _paint_arrow(canvas, here, there)


def _paint_arrow(canvas: Canvas, here: Region, there: Region) -> None:
    along_an_edge = here.y <= 1 or here.bottom >= canvas.height - 1
    if not along_an_edge:
        on_the_left = here.x < canvas.width // 2
        canvas.put(here.x - 1 if on_the_left else here.right, here.y + 1, "▲" if on_the_left else "▼", bold=True)
    elif here.y <= 1:
        canvas.put((here.right + there.x) // 2 if here.y == there.y else here.right + 1, here.y + 1, "▶", bold=True)
    else:
        canvas.put((there.right + here.x) // 2 if here.y == there.y else here.x - 2, here.y + 1, "◀", bold=True)


def dead_pile(count: int) -> str:
    """It grows with the cards that wait to be swept."""
    return "░" * min(_MOST_DEAD_CARDS_DRAWN, ceil(count / _DEAD_CARDS_A_CELL))


class Seat(Picture, frozen=True):
    seat: SeatView
    phase: Phase
    in_turn: bool
    is_next: bool
    hosting: bool
    has_power: bool
    face_down: bool
    # How many dead cards lie here, for this player to sweep.
    dead: int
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

    @property
    def colour(self) -> Colour:
        return player_colour(self.seat.colour)

    def room_to_speak(self, place: Region, width: int) -> Region:
        """A row for some words of this width, which leaves the tally in sight."""
        if place.height == 1:
            room = place.width - 1 - self._tally_column(place.width)
            return Region(place.x + max(0, room - width), place.y, min(room, width), 1)
        if width + 2 + len(self._tally(place.width)) <= place.width:
            return Region(place.x + 1, place.bottom - 1, width, 1)
        return Region(place.x + (place.width - width) // 2, place.y + 1, width, 1)

    def _tally_column(self, width: int) -> int:
        return (len("12 sips") if width >= 24 else TALLY_COLUMN) * self.tallies

    def _tally(self, width: int) -> str:
        words = tally(self.seat.drinks, self.sip, max(TALLY_COLUMN, width - 6 - len(self.status[0])))
        return f" {words} " if words else ""

    def _paint_box(self, canvas: Canvas) -> None:
        seat, width = self.seat, canvas.width
        canvas.frame(canvas.area, Colour.GOLD if self.in_turn else self.colour, Colour.PLATE)
        crown, tag = "♛ " if seat.office is Office.TOP else "", self._tag
        if width_of(seat.name) + len(tag) + 7 > width:
            tag = tag.removesuffix(" bot")
        tag = f" ({tag})" if tag else ""
        name = f" {crown}{clipped(seat.name, width - 4 - len(crown) - len(tag))}{tag} "
        if self.has_power:
            canvas.put(width - 2, 0, "★", Colour.AMBER, bold=True)
        if self.in_turn:
            canvas.put(1, 0, name, Colour.BLACK, Colour.GOLD, bold=True)
        else:
            canvas.put(1, 0, name, self.colour, bold=True)

        count = ""
        if seat.status == "playing":
            count = counted(seat.cards, "card") if width >= 24 or not seat.title else str(seat.cards)
            canvas.put(width - 2 - len(count), 1, count, Colour.ROSE if seat.cards <= 2 else Colour.TEXT, bold=True)
        heap = dead_pile(self.dead)
        canvas.put(width - 3 - len(count) - len(heap), 1, heap, Colour.SKY, Colour.BACK)
        canvas.put(2, 1, short_title(seat, width - 5 - len(count) - len(heap)), office_colour(seat.office))

        (status, colour), sips = self.status, self._tally(width)
        if status:
            canvas.put(
                1,
                2,
                f" {clipped(status, width - 3 - len(sips) - (not sips))} ",
                colour,
                bold=colour is not Colour.MUTED,
            )
        canvas.put(width - 1 - len(sips), 2, sips, Colour.AMBER)

    def _paint_line(self, canvas: Canvas) -> None:
        width = canvas.width
        right = width - 1
        canvas.fill(canvas.area, Colour.FELT)
        canvas.fill(Region(0, 0, right, 1), Colour.GOLD if self.in_turn else Colour.PLATE)
        for text, room, colour in self._columns(width):
            text = clipped(text, room)
            canvas.put(right - width_of(text), 0, text, Colour.BLACK if self.in_turn else colour)
            right -= room + 1 if width >= 19 else room
        name = "You" if self.yours else self.seat.name
        name = clipped(name, right - 1) if right > 5 else name[: right - 1]
        x = canvas.put(0, 0, self.mark + name, Colour.BLACK if self.in_turn else self.colour, bold=True)
        canvas.put(x, 0, dead_pile(self.dead)[: max(0, right - x)], Colour.SKY, Colour.BACK)

    def _columns(self, width: int) -> list[tuple[str, int, Colour]]:
        """A line's text, room and colour for each column, from the right. The least needed goes as it narrows."""
        seat, (status, status_colour), columns = self.seat, self.status, []
        if room := self._tally_column(width):
            columns.append((tally(seat.drinks, self.sip, room), room, Colour.AMBER))
        if width >= 23 + max(3, room):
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
        if self.is_next:
            return "›"
        if isinstance(self.seat.last, Skipped):
            return "×"
        if self.seat.covered:
            return "…"
        return "★" if self.has_power else " "

    @property
    def _tag(self) -> str:
        seat = self.seat
        if seat.bot:
            return f"{seat.bot} bot" if seat.bot in ("easy", "hard") else "bot"
        if seat.covered:
            return "away" if seat.stepped_away else "bot in"
        if self.yours:
            return "you"
        return "" if seat.connected else "away"

    @property
    def status(self) -> tuple[str, Colour]:
        seat = self.seat
        if self.in_turn:
            return "to play", Colour.GOLD
        if self.is_next:
            return "next", Colour.TEXT
        if seat.status == "out":
            return (f"out {ordinal(seat.place)}", Colour.MOSS) if seat.place else ("out last", Colour.ROSE)
        if seat.status in ("next_deal", "sitting_out"):
            return "next deal" if seat.status == "next_deal" else "sits out", Colour.MUTED
        if seat.locked_out:
            return "passed", Colour.MUTED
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


def without_the_drink(title: str) -> str:
    return "Server" if title.endswith(" Server") else title


def short_title(seat: SeatView, width: int) -> str:
    title = seat.title or ""
    short = title.replace("President", "Pres.").replace("Vice A", "V. A")
    for shorter in (title, short, without_the_drink(title), _TINY_TITLES.get(title, title)):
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
        return _seats(kind, seats, places, view.phase, view.turn, view.next, view.host, view.party, voice.sip)

    def marking(self, you: str | None) -> "Seats":
        """Your seat alone, to lie over the shared picture."""
        yours = [(place, picture) for place, picture in self.placed if picture.seat.name == you]
        return Seats(tuple((place, structs.replace(picture, yours=True)) for place, picture in yours))

    def find(self, name: str) -> tuple[Region, Seat] | None:
        return next((each for each in self.placed if each[1].seat.name == name), None)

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
    next: str | None,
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
            is_next=seat.name == next,
            hosting=seat.name == host,
            has_power=seat.name == party.power,
            face_down=seat.name in party.face_down,
            dead=party.dead if seat.name == party.clearer else 0,
            sip=sip,
            tallies=tallies,
            titles=titles,
        )
        for seat in seats
    )
    return Seats(tuple(zip(places, pictures, strict=True)))
