"""What is shown for a moment: a cue to drink, a reaction at a seat, and the short effects."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from textual.geometry import Region

from server.game.events import Drink, Event, FourInARow, Played, Skipped, WentOut
from server.table.events import Reacted
from server.words import party
from server.words.voice import Voice, four_name
from tui.drawing.canvas import Canvas
from tui.drawing.cards import SMALL, draw_card
from tui.drawing.look import Colour
from tui.drawing.tiles import Tile

if TYPE_CHECKING:
    from tui.table.scene import TableScene

SECONDS_FOR_A_CUE = 3.0
SECONDS_FOR_A_REACTION = 3.0
SECONDS_A_FRAME = 0.09
_ROOM_TO_FLY = 16
# The frames for each effect, least important first. Only one runs at a time.
FRAMES: dict[type[Event], int] = {Played: 1, Skipped: 2, WentOut: 3, FourInARow: 3}


class Banner(NamedTuple):
    headline: str
    detail: str
    colour: Colour


class Moments:
    def __init__(self, scene: TableScene) -> None:
        self._scene = scene
        self._banner = (Banner("", "", Colour.AMBER), 0.0)
        self._reactions: dict[str, tuple[str, float]] = {}
        self._effect: tuple[Played | Skipped | WentOut | FourInARow, float] | None = None

    def follow(self, events: list[Event], voice: Voice) -> None:
        app, view = self._scene.app, self._scene.view
        now, four = app.client.now(), f"{four_name(view.rules).upper()}!"
        for event in events:
            match event:
                case FourInARow(player, rank):
                    detail = f"{voice.does(player, 'makes')} four {rank.spoken}s"
                    self._banner = (Banner(four, detail, Colour.GOLD), now + SECONDS_FOR_A_CUE / 2)
                case Drink(players, why) if view.you in players:
                    cue = voice.say("finish your drink" if why == "finish" else "take a sip").upper()
                    headline = f"{four} {cue}" if why == "social" else cue
                    self._banner = (Banner(headline, party.reason(event, voice), Colour.AMBER), now + SECONDS_FOR_A_CUE)
                case Reacted(player, reaction):
                    self._reactions[player] = (party.REACTIONS[reaction], now + SECONDS_FOR_A_REACTION)
        marked = [event for event in events if isinstance(event, Played | Skipped | WentOut | FourInARow)]
        if marked:
            event = max(reversed(marked), key=lambda event: list(FRAMES).index(type(event)))
            self._effect = (event, now) if app.has_time_for_effects else None

    @property
    def banner(self) -> Banner | None:
        banner, until = self._banner
        return banner if self._scene.app.lasts(until) else None

    @property
    def reactions(self) -> dict[str, str]:
        self._reactions = {name: each for name, each in self._reactions.items() if self._scene.app.lasts(each[1])}
        return {name: text for name, (text, _) in self._reactions.items()}

    def effect_tile(self, seats: dict[str, Region], centre: Region) -> Tile | None:
        """Painted over the finished position, so the move itself is never held back."""
        if self._effect is None:
            return None
        (event, began), app = self._effect, self._scene.app
        frame = int((app.client.now() - began) / SECONDS_A_FRAME)
        seat = seats.get(event.player)
        if frame >= FRAMES[type(event)] or seat is None:
            self._effect = None
            return None
        app.lasts(began + (frame + 1) * SECONDS_A_FRAME)
        if isinstance(event, FourInARow):
            return Tile(centre, ("burst", frame), lambda canvas: _burst(canvas, centre, (frame + 2) / 9))
        if isinstance(event, Played) and centre.height >= _ROOM_TO_FLY:
            # Half-way from the seat to the pile.
            x, y = (int(start + end) // 2 for start, end in zip(seat.center, centre.center, strict=True))
            card, look, place = event.cards[0], app.look, Region(x, y, SMALL.width, SMALL.height)
            return Tile(place, ("flying", card, look), lambda canvas: draw_card(canvas, x, y, card, SMALL, look))
        return Tile(seat, (type(event), frame), lambda canvas: _mark_seat(canvas, seat, event, frame))


def _mark_seat(canvas: Canvas, seat: Region, event: Played | Skipped | WentOut, frame: int) -> None:
    middle, stars = seat.y + seat.height // 2, "★" * (frame + 1)
    match event:
        case Played():
            canvas.put(seat.x, seat.bottom - 1, "▶", Colour.BLACK, Colour.PAPER, bold=True)
        case Skipped():
            canvas.centre(seat, middle, " » SKIP » ", on=Colour.ALERT if frame else Colour.PLATE, bold=True)
        case WentOut():
            canvas.centre(seat, middle, f"{stars} OUT {stars}", Colour.BLACK, Colour.GOLD, bold=True)


def _burst(canvas: Canvas, region: Region, reach: float) -> None:
    x, y = region.center
    for across, down in ((-1, 0), (-0.7, -0.8), (0, -1), (0.7, -0.8), (1, 0), (0.7, 0.8), (0, 1), (-0.7, 0.8)):
        canvas.put(
            int(x + across * reach * region.width), int(y + down * reach * region.height), "★", Colour.GOLD, bold=True
        )
