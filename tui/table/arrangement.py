"""Which pictures go in which region of the table."""

from collections.abc import Callable
from typing import NamedTuple

from textual.geometry import Region

from server.table.views import View
from server.terminal.address import Address
from server.words.voice import Voice
from tui.drawing.invitation import INVITATION_SIZE, Invitation
from tui.drawing.look import Look
from tui.drawing.picture import Picture
from tui.table import panels
from tui.table.hand import FaceDown, Hand
from tui.table.header import Header
from tui.table.key_bar import KeyBar
from tui.table.layout import FULL_HEIGHT, Layout, fits, invites_in_a_column, lay_out
from tui.table.log import Log
from tui.table.overlays import Banner, Overlays
from tui.table.pile import PilePicture
from tui.table.prompt import PromptBar
from tui.table.roster import Roster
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
    keys: KeyBar
    read_only: bool


class Drawing(NamedTuple):
    place: Region
    pictures: tuple[Picture, ...] = ()

    def under(self, *pictures: Picture) -> "Drawing":
        return Drawing(self.place, self.pictures + pictures) if pictures else self


class Arrangement(NamedTuple):
    """The table as it stays until the next view or key. What changes with time alone is added by `at_this_instant`."""

    # Each region's drawing, by the region's name.
    drawings: dict[str, Drawing]
    # None if the window is too small for the table.
    seats: Seats | None = None
    # The region that a banner is laid over, and the picture that it is drawn as.
    banner_home: str = ""
    as_banner: Callable[[Banner], Picture] = lambda banner: banner

    @property
    def shows_the_log(self) -> bool:
        return "sidebar" in self.drawings and self.drawings["sidebar"].place.area > 0

    def at_this_instant(self, prompt: PromptBar, overlays: Overlays) -> dict[str, Drawing]:
        if self.seats is None:
            return self.drawings
        felt, centre = self.drawings["felt"], self.drawings["centre"]
        drawings = self.drawings | {
            "felt": felt.under(*overlays.on_seats(self.seats)),
            "centre": centre.under(*overlays.on_centre(centre.place, self.seats, felt.place)),
            "prompt": self.drawings["prompt"].under(prompt),
        }
        if overlays.banner:
            drawings[self.banner_home] = drawings[self.banner_home].under(self.as_banner(overlays.banner))
        return drawings


def arrange(area: Region, shown: Shown) -> Arrangement:
    if not fits(area.size):
        return Arrangement({"centre": Drawing(area, (panels.TooSmall(),))})
    view, seat = shown.view, shown.view.your_seat
    dealt_in = seat is not None and seat.status in ("playing", "out")
    strip = area.height < FULL_HEIGHT
    inviting = view.phase == "waiting" or shown.read_only
    width = area.width - INVITATION_SIZE.width * (inviting and invites_in_a_column(*area.size))
    rules = RulesStrip.of(view, shown.voice, width, wanted=not strip and (shown.introducing or not dealt_in))
    layout = lay_out(area.width, area.height, len(view.seats), dealt_in, len(rules.rows), inviting)
    centre, sidebar = _centre_and_sidebar(layout, shown, strip)
    # Where there is no ring, the new order takes the seats' place.
    seated = layout.ring or view.phase != "results"
    seats = Seats.of(view, shown.voice, layout.seats, ring=layout.ring) if seated and layout.seats else Seats(())
    roster = (Roster.of(view),) if seated and not layout.seats else ()
    log = Sidebar.of(view, shown.voice, shown.log, sidebar.height)

    drawings = {
        "header": Drawing(layout.header, (Header.of(view),)),
        "felt": Drawing(layout.felt, (Felt(layout.ring), seats, seats.marking(view.you), *roster)),
        "centre": Drawing(centre, (middle(shown, invited=bool(layout.invitation)),)),
        "invitation": Drawing(layout.invitation, (Invitation(shown.address, view.table, shown.look),)),
        "sidebar": Drawing(sidebar, (log,)),
        "rules": Drawing(layout.rules, (rules,)),
        "prompt": Drawing(layout.prompt),
        "keys": Drawing(layout.keys, (shown.keys,)),
    }
    if seat and dealt_in:
        unseen = view.awaits_deal or seat.name in view.party.face_down
        hand = FaceDown(seat.cards) if unseen else Hand.of(view, shown.choice, shown.look)
        drawings["hand"] = Drawing(layout.hand, (hand,))
    return Arrangement(drawings, seats, _home_for_a_banner(drawings, layout.ring and view.phase in ("deal", "play")))


def _centre_and_sidebar(layout: Layout, shown: Shown, strip: bool) -> tuple[Region, Region]:
    view = shown.view
    if strip and (view.phase == "results" or (view.phase == "exchange" and view.your_trade)):
        return layout.felt, Region()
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


def middle(shown: Shown, invited: bool = False) -> Picture:
    """`invited` says that the ways to join are shown elsewhere."""
    view, trade = shown.view, shown.view.your_trade
    match view.phase:
        case "play":
            return PilePicture.of(view, shown.look)
        case "waiting":
            return panels.Waiting(view.table, view.settings.listed, None if invited else shown.address)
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
