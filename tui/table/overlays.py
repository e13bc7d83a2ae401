"""Where each part of a scene goes on a player's table. None of it ever lies over the hand."""

from collections.abc import Iterator
from typing import NamedTuple

from textual.geometry import Region

from server.table.views import View
from server.words.moments import Moment
from tui.drawing.canvas import Canvas, clipped, width_of
from tui.drawing.cards import MEDIUM, SMALL
from tui.drawing.look import TARGET, Colour, Look, player_colour
from tui.drawing.picture import Inset, Picture
from tui.table.results import EndingPicture
from tui.table.seats import Seats
from tui.table.show.banners import Banner, Question
from tui.table.show.flights import in_the_air
from tui.table.show.show import Scene
from tui.table.show.spotlight import FRAMES, Spotlight

_ROOM_FOR_LARGER_FLIGHTS = 16
_ROOM_FOR_DEAD_CARDS = 5
_TALLEST_ASIDE = 9
_ROOM_FOR_MARGINS = 12


class Overlays(NamedTuple):
    """Its regions, and what it returns, are measured from the screen's corner."""

    view: View
    look: Look
    seats: Seats
    felt: Region
    centre: Region
    # Where things go that must leave the pile in sight. A cramped table has no such place, and uses the centre.
    aside: Region
    # What a cramped table has of a log, if anything.
    line: Region = Region()

    def on_the_felt(self, scene: Scene) -> Iterator[Inset]:
        """These may lie across the seats and the centre."""
        for name, words in scene.speech:
            if found := self.seats.find(name):
                place, seat = found
                room = seat.room_to_speak(place, width_of(words) + 2).translate(self.felt.offset)
                yield Inset(room.translate_inside(self.felt), _Bubble(words, player_colour(seat.seat.colour)))
        size = MEDIUM if self.centre.height >= _ROOM_FOR_LARGER_FLIGHTS else SMALL
        yield from in_the_air(scene.flights, self._place_of, size, self.look)

    def _place_of(self, name: str | None) -> Region | None:
        if name is None:
            return self.centre
        found = self.seats.find(name)
        return found[0].translate(self.felt.offset) if found else None

    def in_the_centre(self, scene: Scene) -> Iterator[Inset]:
        view, moment = self.view, scene.moment
        if moment and self._takes_the_centre(moment):
            yield Inset(self.centre, Spotlight(moment, scene.frame, self.look))
        elif moment and view.ending and view.ranking:
            yield Inset(self.centre, EndingPicture.of(view, self.look, (scene.frame + 1) / (FRAMES + 1)))
        elif view.phase == "play" and view.party.dead and self.centre.height >= _ROOM_FOR_DEAD_CARDS:
            words = _dead_cards(view, self.look)
            place = Region(self.centre.x + 1, self.centre.bottom - 1, min(width_of(words), self.centre.width - 1), 1)
            yield Inset(place, _DeadCards(words, "" if self.look.thumbs else "screen.sweep"))

    def _takes_the_centre(self, moment: Moment) -> bool:
        """Only while there is nothing there that anybody needs."""
        match self.view.phase:
            case "play":
                return not self.view.pile.cards and (moment.large or bool(moment.cards))
            case "results":
                return moment.kind not in ("out", "bad_finish")
            case "deal":
                return moment.large
        return False

    def asides(self, scene: Scene) -> Iterator[Inset]:
        """From the most pressing down, for as long as there is room."""
        room = self.aside or self.centre
        for picture in self._wanted_aside(scene):
            height = min(self._height_of(picture, room), room.height)
            if picture is scene.cue and not self.aside:
                # It stays for long, so it takes at most a corner from the pile.
                width = min(room.width, width_of(scene.cue.headline) + 2)
                yield Inset(self.line or Region(room.right - width, room.bottom - 1, width, 1), picture)
            elif height >= min(2, (self.aside or self.centre).height):
                place, room = room.split_horizontal(height)
                yield Inset(place, picture)

    def _wanted_aside(self, scene: Scene) -> Iterator[Banner | Spotlight]:
        moment, clearer = scene.moment, self.view.party.clearer
        if scene.request:
            yield scene.request
        if scene.seconds_to_sweep is not None and clearer != self.view.you:
            yield Banner(f"{clearer} must sweep: {scene.seconds_to_sweep}", "a 2 gives five seconds", Colour.BACK)
        # Where only one of them fits, the brief one goes first.
        cue_first = self.aside.height > TARGET.height
        if scene.cue and cue_first:
            yield scene.cue
        if moment and not self._takes_the_centre(moment) and (moment.large or (self.aside and not scene.request)):
            yield Spotlight(moment, scene.frame, self.look, with_cards=moment.kind == "four")
        if scene.cue and not cue_first:
            yield scene.cue

    def _height_of(self, picture: Banner | Spotlight, room: Region) -> int:
        if isinstance(picture, Spotlight):
            return _TALLEST_ASIDE if picture.moment.large else 2
        if self.look.thumbs and (picture.action or isinstance(picture, Question)):
            return TARGET.height
        # A tall log can spare a margin, which makes a banner harder to miss.
        return picture.height_at(room.width) + 2 * (
            room.height >= _ROOM_FOR_MARGINS and not isinstance(picture, Question)
        )


def _dead_cards(view: View, look: Look) -> str:
    count, clearer = view.party.dead, view.party.clearer
    if clearer != view.you:
        return f"{count} used cards for {clearer} to sweep"
    return f"{count} used cards: {'tap Sweep' if look.thumbs else 'press w to sweep'}"


class _DeadCards(Picture, frozen=True):
    words: str
    action: str

    def paint(self, canvas: Canvas) -> None:
        canvas.put(0, 0, clipped(self.words, canvas.width), Colour.MOSS, Colour.FELT)
        if self.action:
            canvas.on_tap(canvas.area, self.action)


class _Bubble(Picture, frozen=True):
    words: str
    colour: Colour

    def paint(self, canvas: Canvas) -> None:
        canvas.fill(canvas.area, self.colour)
        canvas.centre(canvas.area, 0, self.words, Colour.BLACK, bold=True)
