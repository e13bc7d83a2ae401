"""Which pictures go in which region of the table."""

from collections.abc import Iterable
from typing import NamedTuple, Protocol

from textual.geometry import Region

from server.table.views import View
from server.terminal.address import Address
from server.words.voice import Voice
from tui.drawing.canvas import Canvas
from tui.drawing.invitation import INVITATION_SIZE, Invitation
from tui.drawing.look import Look
from tui.drawing.picture import Inset, Picture, Tappable
from tui.table import aiming, panels
from tui.table.hand import FaceDown, Hand
from tui.table.header import Header
from tui.table.key_bar import KeyBar
from tui.table.layout import FULL_HEIGHT, Layout, fits, invites_in_a_column, lay_out
from tui.table.log import Log
from tui.table.overlays import Overlays
from tui.table.pile import PilePicture
from tui.table.prompt import PromptBar
from tui.table.results import EndingPicture, Standings
from tui.table.roster import Roster
from tui.table.rules_strip import RulesStrip
from tui.table.seats import Felt, Seats
from tui.table.selection import Choice
from tui.table.show.show import Scene
from tui.table.sidebar import Sidebar

# These lie on the felt or beside it, and a card may fly over them.
_ON_THE_FELT = ("centre", "sidebar")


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
    # Whether they are to be warned against picking up too soon.
    hands_off: bool = False
    # Whose seat is chosen, while they are ordering a drink.
    aim: str | None = None

    @property
    def has_a_hand(self) -> bool:
        """Its place is kept between rounds, so that a round's end and the next deal need no layout."""
        seat = self.view.your_seat
        return seat is not None and seat.status in ("playing", "out", "seated") and self.view.phase != "waiting"


class Drawing(NamedTuple):
    place: Region
    pictures: tuple[Picture, ...] = ()

    def under(self, *pictures: Picture) -> "Drawing":
        return Drawing(self.place, self.pictures + pictures) if pictures else self

    def under_insets(self, insets: Iterable[Inset], holes: Iterable[Region] = ()) -> "Drawing":
        """Places are measured from the screen's corner. Another region lies over each of the `holes`."""
        corner = -self.place.offset
        here = tuple(
            Inset(each.place.translate(corner), each.picture) for each in insets if each.place.overlaps(self.place)
        )
        return self.under(_Insets(here, tuple(hole.translate(corner) for hole in holes))) if here else self


class _Insets(Picture, frozen=True):
    insets: tuple[Inset, ...]
    # A change in these would be written to the terminal, over the region that is seen there.
    holes: tuple[Region, ...]

    def paint(self, canvas: Canvas) -> None:
        before = canvas.copy()
        for inset in self.insets:
            inset.paint(canvas)
        for hole in self.holes:
            canvas.restore(hole, before)


class Arranged(Protocol):
    """A screen as it stays until the next view or key. What changes with time alone is added by `at_this_instant`."""

    @property
    def shows_the_log(self) -> bool: ...

    def at_this_instant(self, prompt: PromptBar, scene: Scene) -> dict[str, Drawing]: ...


class Arrangement(NamedTuple):
    # Each region's drawing, by the region's name.
    drawings: dict[str, Drawing]
    # None if the window is too small for the table.
    overlays: Overlays | None = None

    @property
    def shows_the_log(self) -> bool:
        return "sidebar" in self.drawings and self.drawings["sidebar"].place.area > 0

    def at_this_instant(self, prompt: PromptBar, scene: Scene) -> dict[str, Drawing]:
        if self.overlays is None:
            return self.drawings
        drawings, loose = dict(self.drawings), list(self.overlays.on_the_felt(scene))
        laid = [*self.overlays.in_the_centre(scene), *loose, *self.overlays.asides(scene)]
        for name in _ON_THE_FELT:
            drawings[name] = drawings[name].under_insets(laid)
        if scene.cue and self.overlays.aside and not scene.request:
            # A cue alone is too low for a thumb, so a tap anywhere on the log puts it away.
            drawings["sidebar"] = drawings["sidebar"].under(Tappable("screen.put_cue_away"))
        drawings["felt"] = drawings["felt"].under_insets(loose, holes=(drawings[name].place for name in _ON_THE_FELT))
        drawings["prompt"] = drawings["prompt"].under(prompt)
        return drawings


def arrange(area: Region, shown: Shown) -> Arrangement:
    if not fits(area.size):
        return Arrangement({"centre": Drawing(area, (panels.TooSmall(),))})
    view, strip = shown.view, area.height < FULL_HEIGHT
    inviting = view.phase == "waiting" or shown.read_only
    width = area.width - INVITATION_SIZE.width * (inviting and invites_in_a_column(*area.size))
    rules = RulesStrip.of(view, shown.voice, width, wanted=not strip and (shown.introducing or not shown.has_a_hand))
    layout = lay_out(area.width, area.height, len(view.seats), shown.has_a_hand, len(rules.rows), inviting)
    # Results that don't fit in the hand's place take the felt's.
    crowded_out = view.phase == "results" and not Standings.of(view).fits(layout.hand.size)
    if crowded_out:
        layout = lay_out(area.width, area.height, len(view.seats), False, len(rules.rows), inviting)
    centre, sidebar = _centre_and_sidebar(layout, shown, strip, crowded_out)

    seated = layout.ring or not (crowded_out or centre == layout.felt)
    seats = Seats.of(view, shown.voice, layout.seats, ring=layout.ring) if seated and layout.seats else Seats(())
    roster = (Roster.of(view),) if seated and not layout.seats else ()
    felt = (Felt(layout.ring, layout.seats if layout.ring else ()), seats, seats.marking(view.you), *roster)
    log = Sidebar.of(view, shown.voice, shown.log, sidebar.height)
    drawings = {
        "header": Drawing(layout.header, (Header.of(view),)),
        "felt": Drawing(layout.felt, (*felt, *_sights(shown, seats))),
        "centre": Drawing(centre, (Standings.of(view) if crowded_out else middle(shown, bool(layout.invitation)),)),
        "invitation": Drawing(layout.invitation, (Invitation(shown.address, view.table, shown.look),)),
        "sidebar": Drawing(sidebar, (log,)),
        "rules": Drawing(layout.rules, (rules,)),
        "prompt": Drawing(layout.prompt),
        "keys": Drawing(layout.keys, (shown.keys,)),
    }
    if layout.hand:
        drawings["hand"] = Drawing(
            layout.hand, (in_place_of_the_hand(view) or Hand.of(view, shown.choice, shown.look),)
        )
    aside = sidebar.split_horizontal(log.pinned_rows(sidebar.size))[1] if sidebar.height >= 2 else Region()
    line = sidebar if sidebar.height == 1 else Region()
    return Arrangement(drawings, Overlays(view, shown.look, seats, layout.felt, centre, aside, line))


def _centre_and_sidebar(layout: Layout, shown: Shown, strip: bool, crowded_out: bool) -> tuple[Region, Region]:
    view = shown.view
    if strip and (crowded_out or (view.phase == "exchange" and view.your_trade)):
        return layout.felt, Region()
    if layout.ring:
        return layout.centre, layout.log
    if crowded_out and layout.log.x:
        return layout.felt.split_vertical(layout.log.x)
    if crowded_out:
        return layout.felt.split_horizontal(min(len(view.ranking) + 3, layout.felt.height - 2))
    if view.phase == "exchange" and view.your_trade and (shown.choice.wanted or layout.centre.height <= 2):
        # A trade takes the log's place where it needs the room.
        return layout.centre.union(layout.log), Region()
    return layout.centre, layout.log


def _sights(shown: Shown, seats: Seats) -> tuple[Picture, ...]:
    if shown.aim is None:
        return ()
    targets = aiming.targets(shown.view)
    return (
        aiming.Sights(tuple((place, each.seat) for place, each in seats.placed if each.seat in targets), shown.aim),
    )


def in_place_of_the_hand(view: View) -> Picture | None:
    if view.phase == "results":
        return Standings.of(view)
    if (seat := view.your_seat) and (view.awaits_deal or seat.name in view.party.face_down):
        return FaceDown(seat.cards)
    return None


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
            return EndingPicture.of(view, shown.look)
    if trade is None:
        return panels.other_trades(view)
    if shown.choice.wanted:
        return panels.RankPicker(tuple(view.rules.ranks), trade, shown.choice.wanted)
    return panels.YourTrade(trade, trade.winner == view.you, shown.look)
