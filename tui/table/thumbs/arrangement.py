"""Which pictures go in which region of a phone's table."""

from functools import partial

from textual.geometry import Region

from server.words.lesson import COACHING
from tui.drawing.invitation import Invitation
from tui.drawing.look import TARGET
from tui.drawing.picture import Picture
from tui.table.arrangement import Arrangement, Drawing, Shown, middle
from tui.table.hand import FaceDown
from tui.table.seats import Felt, Seats
from tui.table.sidebar import Sidebar
from tui.table.thumbs import choices
from tui.table.thumbs.hand import ThumbHand, ThumbRanks
from tui.table.thumbs.layout import ThumbLayout, lay_out
from tui.table.thumbs.pictures import Chip, Coaching, Heading, Placard, Tappable


def arrange_for_thumbs(area: Region, shown: Shown) -> Arrangement:
    view, voice, seat = shown.view, shown.voice, shown.view.your_seat
    dealt_in = seat is not None and seat.status in ("playing", "out")
    layout = lay_out(area, len(view.seats), seated=bool(seat), has_hand=dealt_in, waiting=view.phase == "waiting")
    layout = _with_room_for_the_middle(layout, shown)
    seats = Seats.of(view, voice, layout.seats, kind=Chip) if layout.felt else Seats(())
    # Where there is a centre beside the code, it has the words.
    invitation = Invitation(shown.address, view.table, shown.look)
    drawings = {
        "header": Drawing(layout.header, (Heading.of(view, voice),)),
        "tools": Drawing(layout.tools, (choices.tools(view, shown.look),)),
        "felt": Drawing(layout.felt, (Felt(ring=False), seats, seats.marking(view.you))),
        "centre": Drawing(layout.centre, (_middle(shown),)),
        "sidebar": Drawing(layout.log, _log(shown, layout.log.height)),
        "invitation": Drawing(layout.invitation, (invitation.code if layout.centre else invitation,)),
        "prompt": Drawing(layout.prompt),
        "keys": Drawing(layout.buttons, (choices.pad(shown),)),
    }
    if seat and dealt_in:
        unseen = view.awaits_deal or seat.name in view.party.face_down
        hand = FaceDown(seat.cards) if unseen else ThumbHand.of(view, shown.choice, shown.look)
        drawings["hand"] = Drawing(layout.hand, (hand,))
    home = next(name for name in ("sidebar", "centre", "invitation") if drawings[name].place.height >= TARGET.height)
    return Arrangement(drawings, seats, home, as_banner=partial(Placard, look=shown.look))


def _with_room_for_the_middle(layout: ThumbLayout, shown: Shown) -> ThumbLayout:
    """The results and a trade take the place of the seats, and of whatever else they need."""
    view = shown.view
    if view.phase != "results" and not (view.phase == "exchange" and view.your_trade):
        return layout
    centre, header, log = layout.centre.union(layout.felt), layout.header, layout.log
    if centre.overlaps(header):
        header = Region()
    if log.y > centre.y and view.phase == "results":
        centre, log = centre.union(log).split_horizontal(centre.height + log.height - TARGET.height)
    return layout._replace(header=header, felt=Region(), centre=centre, log=log)


def _middle(shown: Shown) -> Picture:
    view = shown.view
    if view.your_trade and shown.choice.wanted:
        return ThumbRanks(tuple(view.rules.ranks), view.your_trade, shown.choice.wanted, shown.look)
    return middle(shown)


def _log(shown: Shown, height: int) -> tuple[Picture, ...]:
    if lesson := shown.view.lesson:
        return (Coaching(shown.voice.say(COACHING[lesson.topic])),)
    return Sidebar.of(shown.view, shown.voice, shown.log, height), Tappable("screen.open_log")
