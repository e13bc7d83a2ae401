"""Which pictures go in which region of a phone's table."""

from functools import partial

from textual.geometry import Region

from server.words.coaching import coaching
from tui.drawing.invitation import Invitation
from tui.drawing.look import TARGET
from tui.drawing.picture import Picture, Tappable
from tui.table import aiming
from tui.table.arrangement import Arrangement, Drawing, Shown, in_place_of_the_hand, middle
from tui.table.overlays import Overlays
from tui.table.results import Standings
from tui.table.seats import Felt, Seats
from tui.table.sidebar import Sidebar
from tui.table.thumbs import choices
from tui.table.thumbs.hand import ThumbHand, ThumbRanks
from tui.table.thumbs.layout import ThumbLayout, lay_out
from tui.table.thumbs.pictures import Chip, Coaching, Heading


def arrange_for_thumbs(area: Region, shown: Shown) -> Arrangement:
    view, voice, seat = shown.view, shown.voice, shown.view.your_seat
    lay = partial(lay_out, area, len(view.seats), seated=bool(seat), waiting=view.phase == "waiting")
    layout = lay(has_hand=shown.has_a_hand)
    crowded_out = view.phase == "results" and not Standings.of(view).fits(layout.hand.size)
    if crowded_out or (view.phase == "exchange" and view.your_trade):
        layout = _with_room_for_the_middle(lay(has_hand=shown.has_a_hand and not crowded_out), crowded_out)
    seats = Seats.of(view, voice, layout.seats, kind=Chip) if layout.felt else Seats(())
    # Where there is a centre beside the code, it has the words.
    invitation = Invitation(shown.address, view.table, shown.look)
    drawings = {
        "header": Drawing(layout.header, (Heading.of(view, voice),)),
        "tools": Drawing(layout.tools, (choices.tools(view, shown.look),)),
        "felt": Drawing(layout.felt, (Felt(ring=False), seats, seats.marking(view.you))),
        "centre": Drawing(layout.centre, (Standings.of(view) if crowded_out else _middle(shown),)),
        "sidebar": Drawing(layout.log, _log(shown, layout.log.height)),
        "invitation": Drawing(layout.invitation, (invitation.code if layout.centre else invitation,)),
        "prompt": Drawing(layout.prompt),
        "keys": Drawing(layout.buttons, (choices.pad(shown),)),
    }
    if layout.hand:
        drawings["hand"] = Drawing(layout.hand, (_hand(shown),))
    # A lesson's coaching has the log's place, and is never covered.
    aside = layout.log if layout.log.height >= TARGET.height and not view.lesson else Region()
    return Arrangement(drawings, Overlays(view, shown.look, seats, layout.felt, layout.centre, aside))


def _with_room_for_the_middle(layout: ThumbLayout, and_the_log: bool) -> ThumbLayout:
    """A trade, or results with no room in the hand's place, take that of the seats and whatever else they need."""
    centre, header, log = layout.centre.union(layout.felt), layout.header, layout.log
    if centre.overlaps(header):
        header = Region()
    if log.y > centre.y and and_the_log:
        centre, log = centre.union(log).split_horizontal(centre.height + log.height - TARGET.height)
    return layout._replace(header=header, felt=Region(), centre=centre, log=log)


def _hand(shown: Shown) -> Picture:
    if shown.aim:
        return aiming.LargeSeats(aiming.targets(shown.view), shown.look)
    return in_place_of_the_hand(shown.view) or ThumbHand.of(shown.view, shown.choice, shown.look)


def _middle(shown: Shown) -> Picture:
    view = shown.view
    if view.your_trade and shown.choice.wanted:
        return ThumbRanks(tuple(view.rules.ranks), view.your_trade, shown.choice.wanted, shown.look)
    return middle(shown)


def _log(shown: Shown, height: int) -> tuple[Picture, ...]:
    if shown.view.lesson:
        return (Coaching(coaching(shown.view, shown.voice)),)
    return Sidebar.of(shown.view, shown.voice, shown.log, height), Tappable("screen.open_log")
