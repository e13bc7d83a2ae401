"""Which pictures go in which region of the big display."""

from collections.abc import Iterator
from typing import NamedTuple

from textual.geometry import Region, Size

from server.table.events import Award, Recap
from server.table.views import View
from server.words import party
from server.words.moments import Moment
from server.words.prompts import waiting_for
from server.words.recap import award_words
from server.words.voice import ordinal
from tui.display import stage
from tui.display.layout import DisplayLayout, lay_out
from tui.display.seats import Bubble, Tile
from tui.drawing.canvas import Canvas, clipped, width_of, wrapped
from tui.drawing.cards import MEDIUM
from tui.drawing.chart import Chart
from tui.drawing.invitation import Invitation, QrCode
from tui.drawing.look import Colour, Look, player_colour
from tui.drawing.picture import Inset, Picture
from tui.table.arrangement import Drawing, Shown
from tui.table.header import Header
from tui.table.prompt import PromptBar
from tui.table.results import EndingPicture
from tui.table.seats import Seats
from tui.table.show.flights import in_the_air
from tui.table.show.show import Scene
from tui.table.show.spotlight import FRAMES, Spotlight

_ROWS_FOR_EACH_RULE_LINE = 10


class DisplayArrangement(NamedTuple):
    drawings: dict[str, Drawing]
    layout: DisplayLayout
    view: View
    look: Look
    # Each seat's place on the screen and its picture, by name.
    tiles: dict[str, tuple[Region, Tile]]

    @property
    def shows_the_log(self) -> bool:
        """Talk is shown at the seats, so the prompt needn't repeat it."""
        return True

    def at_this_instant(self, prompt: PromptBar, scene: Scene) -> dict[str, Drawing]:
        drawings, loose = dict(self.drawings), list(self._loose(scene))
        drawings["centre"] = drawings["centre"].under_insets([*self._on_stage(prompt, scene), *loose])
        drawings["felt"] = drawings["felt"].under_insets(loose)
        if prompt.message:
            drawings["header"] = drawings["header"].under(_Notice(*prompt.message))
        return drawings

    def _on_stage(self, prompt: PromptBar, scene: Scene) -> Iterator[Inset]:
        view, moment, (top, bottom) = self.view, scene.moment, _halves(self.layout.stage)
        if prompt.countdown:
            yield Inset(Region(top.x, top.bottom - 1, top.width, 1), stage.ClockBar(*prompt.countdown))
        if moment and _takes_the_stage(moment, view):
            yield Inset(self.layout.stage, Spotlight(moment, scene.frame, self.look))
        elif moment:
            yield Inset(top, Spotlight(moment, scene.frame, self.look, with_cards=False))
            if view.ranking:
                yield Inset(bottom, EndingPicture.of(view, self.look, (scene.frame + 1) / (FRAMES + 1)))
        elif view.phase == "exchange" and (said := self._said_by_traders(scene)):
            yield Inset(bottom, stage.Lines(said, self.look))
        if scene.seconds_to_sweep is not None:
            words = f"{view.party.clearer}, sweep! {scene.seconds_to_sweep}"
            rows = 1 if view.pile.top and bottom.height < 14 else 4
            band = Region(bottom.x, bottom.bottom - rows, bottom.width, rows)
            yield Inset(band, stage.Headline(words, Colour.BACK, self.look))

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
    codes, rules = _codes(invitation.code, gathering), _RulesInView.of(shown, size)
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
    on_stage = (
        Inset(top, stage.headline(view, look)),
        Inset(bottom, stage.middle(view, shown.voice, look, invitation.ways)),
    )
    drawings = _frame(shown, layout, codes, hint, worded=gathering) | {
        "centre": Drawing(layout.stage).under_insets(on_stage),
        "rules": Drawing(layout.rules, (rules,)),
        "felt": Drawing(layout.felt).under_insets(Inset(*each) for each in tiles.values()),
    }
    return DisplayArrangement(drawings, layout, view, look, tiles)


def _in_order(view: View) -> list[str]:
    """Between rounds the seats line up as they finished."""
    places = {place.name: at for at, place in enumerate(view.ranking)}
    return sorted((seat.name for seat in view.seats), key=lambda name: places.get(name, len(places)))


def _codes(code: QrCode, gathering: bool) -> tuple[QrCode, ...]:
    """The sizes to try. While people gather it is as large as fits, and afterwards as small as can be drawn."""
    sizes = code.at_each_size()
    return sizes[::-1] if gathering else sizes[:1]


def _frame(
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


class FinaleArrangement(NamedTuple):
    drawings: dict[str, Drawing]
    shows_the_log: bool = True

    def at_this_instant(self, prompt: PromptBar, scene: Scene) -> dict[str, Drawing]:
        return self.drawings


def arrange_finale(size: Size, shown: Shown, hint: str, recap: Recap, award: Award | None) -> FinaleArrangement:
    """The chart stays, and the awards come one at a time. With no award it opens the finale."""
    look, codes = shown.look, _codes(Invitation(shown.address, shown.view.table, shown.look).code, gathering=False)
    layout = lay_out(size, (), tuple(code.size for code in codes), 0, dealt=False, look=look)
    top, bottom = layout.stage.split_horizontal(
        min(layout.stage.height * 2 // 5, max(7, layout.stage.height - len(recap.standings) - 2))
    )
    if award:
        name, reason = award_words(award, recap)
        colour = next(player_colour(each.colour) for each in recap.standings if each.name == award.name)
        moment = Moment("match", f"{name}: {award.name}", reason[:1].upper() + reason[1:], award.name)
        picture: Picture = Spotlight(moment, FRAMES, look, ground=colour)
    else:
        words = f"♛ {recap.winner.player} wins the match" if recap.winner else "That's the game!"
        picture = stage.Headline(words, Colour.GOLD, look)
    insets = (Inset(top, picture), Inset(bottom.shrink((1, 1, 0, 1)), Chart(recap, look)))
    return FinaleArrangement(
        _frame(shown, layout, codes, hint) | {"centre": Drawing(layout.stage).under_insets(insets)}
    )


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


class _Notice(Picture, frozen=True):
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


class _RulesInView(Picture, frozen=True):
    rows: tuple[str, ...]

    @staticmethod
    def of(shown: Shown, size: Size) -> "_RulesInView":
        """The newest come first, in case there is no room for them all."""
        view = shown.view
        rules = (f"♛ {party.rule_text(rule, view.rules, shown.voice)}" for rule in reversed(view.party.house_rules))
        rows = wrapped("   ".join(rules), size.width - 2) if view.party.house_rules else ()
        return _RulesInView(rows[: size.height // _ROWS_FOR_EACH_RULE_LINE])

    def paint(self, canvas: Canvas) -> None:
        canvas.fill(canvas.area, Colour.BACK)
        for y, row in enumerate(self.rows):
            canvas.centre(canvas.area, y, row, Colour.GOLD, bold=True)
