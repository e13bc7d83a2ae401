"""Which pictures go in which region of a phone's table."""

from functools import partial

from textual.geometry import Region

from server.present.table.values import Asking, FaceDown, Swap, Tableau
from tui.drawing.invitation import InvitationPicture
from tui.drawing.look import TARGET, Look
from tui.drawing.picture import Picture, tappable
from tui.table.layouts.arrangement import middle
from tui.table.layouts.overlays import Overlays
from tui.table.layouts.panel import Arrangement, Panel
from tui.table.pictures.hand import backs
from tui.table.pictures.results import StandingsPicture
from tui.table.pictures.seats import Seats, cloth, seated
from tui.table.pictures.sidebar import sidebar
from tui.table.thumbs.buttons import pad, tools
from tui.table.thumbs.hand import ThumbHand, ThumbRanks
from tui.table.thumbs.layout import ThumbLayout, lay_out
from tui.table.thumbs.pictures import Chip, Coaching, LargeSeats, ThumbHeader


def arrange_for_thumbs(area: Region, tableau: Tableau, look: Look) -> Arrangement:
    lay = partial(lay_out, area, len(tableau.seats), seated=bool(tableau.yours), waiting=tableau.phase == "waiting")
    layout, centre = lay(has_hand=bool(tableau.hand)), tableau.centre
    standings = tableau.standings and StandingsPicture(tableau.standings)
    crowding = standings if standings and not standings.fits(layout.hand.size) else None
    if crowding or isinstance(centre, Swap | Asking):
        layout = _with_room_for_the_middle(lay(has_hand=bool(tableau.hand) and not crowding), bool(crowding))
    seats = seated(tableau, layout.seats, kind=Chip) if layout.felt else Seats(())
    in_the_middle = ThumbRanks(centre, look) if isinstance(centre, Asking) else middle(tableau, look)
    log = (sidebar(tableau, layout.log.height), tappable("older"))
    invitation = InvitationPicture(tableau.invitation, look)
    still = {
        "header": Panel(layout.header, (ThumbHeader(tableau.heading, tableau.yours),)),
        "tools": Panel(layout.tools, (tools(tableau, look),)),
        "felt": Panel(layout.felt, (cloth(ring=False), seats, seats.marking(tableau.yours))),
        "centre": Panel(layout.centre, (crowding or in_the_middle,)),
        "sidebar": Panel(layout.log, (Coaching(tableau.coaching),) if tableau.coaching else log),
        # Where there is a centre beside the code, it has the words.
        "invitation": Panel(layout.invitation, (invitation.code if layout.centre else invitation,)),
        "prompt": Panel(layout.prompt),
        "keys": Panel(layout.buttons, (pad(tableau, look),)),
    }
    if layout.hand and (hand := tableau.hand):
        cards: Picture = standings or (backs(hand.count) if isinstance(hand, FaceDown) else ThumbHand(hand, look))
        if tableau.aim:
            by_name = {each.seat.name: each for each in tableau.seats}
            cards = LargeSeats(tuple(by_name[name] for name in tableau.targets), look)
        still["hand"] = Panel(layout.hand, (cards,))
    # A lesson's coaching has the log's place, and is never covered.
    aside = layout.log if layout.log.height >= TARGET.height and not tableau.coaching else Region()
    return Overlays(still, tableau, look, seats, aside).at


def _with_room_for_the_middle(layout: ThumbLayout, and_the_log: bool) -> ThumbLayout:
    """A trade, or results with no room in the hand's place, take that of the seats and whatever else they need."""
    centre, header, log = layout.centre.union(layout.felt), layout.header, layout.log
    if centre.overlaps(header):
        header = Region()
    if log.y > centre.y and and_the_log:
        centre, log = centre.union(log).split_horizontal(centre.height + log.height - TARGET.height)
    return layout._replace(header=header, felt=Region(), centre=centre, log=log)
