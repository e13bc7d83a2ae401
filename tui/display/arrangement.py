"""Which pictures go in which region of the big display."""

from collections.abc import Iterator
from typing import NamedTuple

from textual.geometry import Region, Size

from server.table.views import View
from server.words.moments import Moment
from server.words.voice import ordinal
from tui.display import stage
from tui.display.frame import Notice, RulesInView, codes_to_try, frame
from tui.display.layout import DisplayLayout, lay_out
from tui.display.seats import Bubble, Tile
from tui.drawing.cards import MEDIUM
from tui.drawing.invitation import Invitation
from tui.drawing.look import Colour, Look, player_colour
from tui.drawing.picture import Inset, Picture
from tui.table.arrangement import Drawing, Shown
from tui.table.prompt import PromptBar
from tui.table.results import EndingPicture
from tui.table.seats import Seats
from tui.table.show.flights import in_the_air
from tui.table.show.show import Scene
from tui.table.show.spotlight import FRAMES, Spotlight

# With less, the cards to beat would be too small above it.
_ROOM_FOR_A_LARGE_SWEEP = 16


class DisplayArrangement(NamedTuple):
    drawings: dict[str, Drawing]
    layout: DisplayLayout
    view: View
    look: Look
    # Each seat's place on the screen and its picture, by name.
    tiles: dict[str, tuple[Region, Tile]]
    # What is under the headline, while nothing else is.
    middle: Picture

    @property
    def shows_the_log(self) -> bool:
        """Talk is shown at the seats, so the prompt needn't repeat it."""
        return True

    def at_this_instant(self, prompt: PromptBar, scene: Scene) -> dict[str, Drawing]:
        drawings, loose = dict(self.drawings), list(self._loose(scene))
        drawings["centre"] = drawings["centre"].under_insets([*self._on_stage(prompt, scene), *loose])
        drawings["felt"] = drawings["felt"].under_insets(loose)
        if prompt.message:
            drawings["header"] = drawings["header"].under(Notice(*prompt.message))
        return drawings

    def _on_stage(self, prompt: PromptBar, scene: Scene) -> Iterator[Inset]:
        view, moment, (top, bottom) = self.view, scene.moment, _halves(self.layout.stage)
        if prompt.countdown:
            yield Inset(Region(top.x, top.bottom - 1, top.width, 1), stage.ClockBar(*prompt.countdown))
        if scene.seconds_to_sweep is not None:
            rows = 1 if view.pile.top and bottom.height < _ROOM_FOR_A_LARGE_SWEEP else 4
            bottom, band = bottom.split_horizontal(bottom.height - rows)
            words = f"{view.party.clearer}, sweep! {scene.seconds_to_sweep}"
            yield Inset(bottom, self.middle)
            yield Inset(band, stage.Headline(words, Colour.BACK, self.look))
        if moment and _takes_the_stage(moment, view):
            yield Inset(top.union(bottom), Spotlight(moment, scene.frame, self.look))
        elif moment:
            yield Inset(top, Spotlight(moment, scene.frame, self.look, with_cards=False))
            if view.ranking:
                yield Inset(bottom, EndingPicture.of(view, self.look, (scene.frame + 1) / (FRAMES + 1)))
        elif view.phase == "exchange" and (said := self._said_by_traders(scene)):
            yield Inset(bottom, stage.Lines(said, self.look))

    def _said_by_traders(self, scene: Scene) -> tuple[tuple[str, Colour], ...]:
        traders = {name for trade in self.view.trades for name in (trade.winner, trade.loser)}
        seats = ((self.view.seat(name), words) for name, words in scene.speech if name in traders)
        return tuple((f"{seat.name}: {words}", player_colour(seat.colour)) for seat, words in seats if seat)[-2:]

    def _loose(self, scene: Scene) -> Iterator[Inset]:
        for name, words in scene.speech:
            if name in self.tiles:
                place, tile = self.tiles[name]
                bubble = Bubble(words, tile.of.colour, self.look)
                yield Inset(bubble.place_at(tile, place).translate_inside(self.layout.felt), bubble)
        yield from in_the_air(scene.flights, self._place_of, MEDIUM, self.look)

    def _place_of(self, name: str | None) -> Region | None:
        if name is None:
            return _halves(self.layout.stage)[1]
        return self.tiles[name][0] if name in self.tiles else None


def _halves(area: Region) -> tuple[Region, Region]:
    """The headline's place, and that of the cards."""
    return area.split_horizontal(max(min(7, area.height // 2), area.height * 9 // 20))


def _takes_the_stage(moment: Moment, view: View) -> bool:
    """Cards that can be played on stay in sight, and so does a round's last play."""
    if view.phase == "results":
        return moment.kind not in ("out", "bad_finish")
    return not view.pile.top and (moment.large or bool(moment.cards))


def arrange_display(size: Size, shown: Shown, hint: str) -> DisplayArrangement:
    """`hint` is a few words for whoever sets the display up."""
    view, look, gathering = shown.view, shown.look, shown.view.phase == "waiting"
    invitation = Invitation(shown.address, view.table, look)
    codes, rules = codes_to_try(invitation.code, gathering), RulesInView.of(shown, size)
    seats = _in_order(view)
    layout = lay_out(
        size,
        tuple(seat.name for seat in view.seats),
        tuple(code.size for code in codes),
        len(rules.rows),
        dealt=not gathering,
        look=look,
    )
    finishes = {place.name: (ordinal(at), (place.before or at) - at) for at, place in enumerate(view.ranking, 1)}
    pictures = {each.seat.name: each for _, each in Seats.of(view, shown.voice, layout.seats).placed}
    tiles = {
        name: (place.translate(layout.felt.offset), Tile(pictures[name], layout.shape, look, finishes.get(name)))
        for name, place in zip(seats, layout.seats, strict=True)
    }
    top, bottom = _halves(layout.stage)
    middle = stage.middle(view, shown.voice, look, invitation.ways)
    on_stage = (Inset(top, stage.headline(view, look)), Inset(bottom, middle))
    drawings = frame(shown, layout, codes, hint, worded=gathering) | {
        "centre": Drawing(layout.stage).under_insets(on_stage),
        "rules": Drawing(layout.rules, (rules,)),
        "felt": Drawing(layout.felt).under_insets(Inset(*each) for each in tiles.values()),
    }
    return DisplayArrangement(drawings, layout, view, look, tiles, middle)


def _in_order(view: View) -> list[str]:
    """Between rounds the seats line up as they finished."""
    places = {place.name: at for at, place in enumerate(view.ranking)}
    return sorted((seat.name for seat in view.seats), key=lambda name: places.get(name, len(places)))
