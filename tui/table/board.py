"""The whole table as it is drawn: which pictures go in which region."""

from typing import NamedTuple

from textual.app import ComposeResult
from textual.geometry import Region
from textual.widget import Widget

from server.table.views import View
from server.terminal.address import Address
from server.words.voice import Voice
from tui.drawing.look import Look
from tui.drawing.picture import Picture
from tui.runtime.terminal_app import TerminalApp
from tui.table import panels
from tui.table.hand import FaceDown, Hand
from tui.table.header import Header
from tui.table.key_bar import KeyBar
from tui.table.layout import Layout, fits, lay_out
from tui.table.log import Log
from tui.table.overlays import Overlays
from tui.table.pile import PilePicture
from tui.table.prompt import PromptBar
from tui.table.region import TableRegion
from tui.table.rules_strip import RulesStrip
from tui.table.seats import Felt, Seats
from tui.table.selection import Choice
from tui.table.sidebar import Sidebar


class Shown(NamedTuple):
    """The values that one viewer's table is drawn from."""

    view: View
    voice: Voice
    look: Look
    address: Address
    choice: Choice
    log: Log
    # Whether the five lines of rules are still up for a player who was dealt in at once.
    introducing: bool
    prompt: PromptBar
    keys: KeyBar
    overlays: Overlays


class Drawing(NamedTuple):
    place: Region
    pictures: tuple[Picture, ...]


_NOTHING = Drawing(Region(), ())
# The later ones lie over the earlier: the centre is on the felt.
_REGIONS = ("header", "felt", "centre", "sidebar", "rules", "prompt", "hand", "keys")


class Board(Widget):
    app: TerminalApp

    def __init__(self) -> None:
        super().__init__()
        self._regions = {name: TableRegion(name) for name in _REGIONS}

    def compose(self) -> ComposeResult:
        yield from self._regions.values()

    def show(self, shown: Shown, *, typing: bool) -> None:
        drawings, under_dialog = compose_table(self.app.size.region, shown), not self.screen.is_active
        cells = ""
        for name, region in self._regions.items():
            covered = under_dialog or (typing and name == "keys")
            cells += region.draw(*drawings.get(name, _NOTHING), shown.look.depth, covered=covered)
        if cells:
            self.app.write_cells(cells)


def compose_table(area: Region, shown: Shown) -> dict[str, Drawing]:
    """Each region's place and pictures, by its name."""
    if not fits(area.size):
        return {"centre": Drawing(area, (panels.TooSmall(),))}
    view, overlays = shown.view, shown.overlays
    seat = view.your_seat
    dealt_in = seat is not None and seat.status in ("playing", "out")
    rules = RulesStrip.of(view, shown.voice, area.width, wanted=shown.introducing or not dealt_in)
    layout = lay_out(area.width, area.height, len(view.seats), dealt_in, len(rules.rows))
    centre, sidebar = _centre_and_sidebar(layout, shown)
    # Where there is no ring, the new order takes the seats' place.
    seats = Seats.of(view, shown.voice, layout) if layout.ring or view.phase != "results" else Seats(())
    log = Sidebar.of(view, shown.voice, shown.look, shown.address, shown.log, sidebar.height)

    drawings = {
        "header": Drawing(layout.header, (Header.of(view),)),
        "felt": Drawing(layout.felt, (Felt(layout.ring), seats, *overlays.on_seats(seats))),
        "centre": Drawing(centre, (_middle(shown), *overlays.on_centre(centre, seats, layout.felt))),
        "sidebar": Drawing(sidebar, (log,)),
        "rules": Drawing(layout.rules, (rules,)),
        "prompt": Drawing(layout.prompt, (shown.prompt,)),
        "keys": Drawing(layout.keys, (shown.keys,)),
    }
    if seat and dealt_in:
        hand = FaceDown(seat.cards) if seat.name in view.party.face_down else Hand.of(view, shown.choice, shown.look)
        drawings["hand"] = Drawing(layout.hand, (hand,))
    if overlays.banner:
        name = _home_for_a_banner(drawings, above_the_pile=layout.ring and view.phase in ("deal", "play"))
        place, pictures = drawings[name]
        drawings[name] = Drawing(place, (*pictures, overlays.banner))
    return drawings


def _centre_and_sidebar(layout: Layout, shown: Shown) -> tuple[Region, Region]:
    view = shown.view
    if layout.ring:
        return layout.centre, layout.log
    if view.phase == "results" and layout.log.x:
        return layout.felt.split_vertical(layout.log.x)
    if view.phase == "results":
        return layout.felt.split_horizontal(min(len(view.ranking) + 3, layout.felt.height - 2))
    if view.phase == "exchange" and view.your_trade and (shown.choice.wanted or layout.centre.height <= 2):
        # A trade takes the log's place where it needs the room.
        return layout.centre.union(layout.log), Region()
    return layout.centre, layout.log


def _middle(shown: Shown) -> Picture:
    view, trade = shown.view, shown.view.your_trade
    match view.phase:
        case "play":
            return PilePicture.of(view, shown.look)
        case "waiting":
            return panels.Waiting(view.table, view.settings.listed, shown.address)
        case "deal":
            return panels.deal(view, shown.voice)
        case "results":
            return panels.Results.of(view)
    if trade is None:
        return panels.other_trades(view)
    if shown.choice.wanted:
        return panels.RankPicker(tuple(view.rules.ranks), trade, shown.choice.wanted)
    return panels.YourTrade(trade, trade.winner == view.you, shown.look)


def _home_for_a_banner(drawings: dict[str, Drawing], above_the_pile: bool) -> str:
    """A banner goes over the log, unless a large felt has room for it. It needs two lines, wherever it goes."""
    if above_the_pile and drawings["centre"].place.height >= 20:
        return "centre"
    return next(name for name in ("sidebar", "centre", "rules", "prompt") if drawings[name].place.height >= 2)
