"""Which pictures go in which region of the table."""

from textual.geometry import Region

from server.present.table.values import Announcement, Asking, FaceDown, Gathering, Leftovers, Swap, Tableau
from server.words.party import REACTIONS
from tui.drawing.invitation import INVITATION_SIZE, invitation_card
from tui.drawing.look import Look
from tui.drawing.picture import Picture
from tui.table.layouts.overlays import Overlays
from tui.table.layouts.panel import Arrangement, Panel
from tui.table.layouts.regions import FULL_HEIGHT, MIN_SIZE, Layout, fits, invites_in_a_column, lay_out
from tui.table.pictures import panels
from tui.table.pictures.bars import key_bar, rows_of_rules, rules_strip, top_line
from tui.table.pictures.hand import backs, faces_up
from tui.table.pictures.pile import pile
from tui.table.pictures.played import played_strip, rows_of_played
from tui.table.pictures.results import StandingsPicture, last_cards
from tui.table.pictures.seats import Seats, cloth, roster, seated
from tui.table.pictures.sidebar import pinned_rows, sidebar
from tui.table.pictures.sidelines import sidelines

# In a narrow centre, the ways to join take most of the rows.
_LEAST_ROOM, _ROOM_FOR_HOUSE_RULES = 3, 7


def arrange(area: Region, tableau: Tableau, look: Look) -> Arrangement:
    if not fits(area.size):
        return lambda scene: {"centre": Panel(area, (panels.too_small(MIN_SIZE),))}
    strip, count, inviting = area.height < FULL_HEIGHT, len(tableau.seats), tableau.is_inviting
    width = area.width - INVITATION_SIZE.width * (inviting and invites_in_a_column(*area.size))
    rules = rows_of_rules(() if strip else tableau.rules, tableau.coaching, width)
    # Only somebody who is out or waiting is offered each reaction. They go in the hand's place, if it is free.
    others = tuple(each for each in tableau.buttons if each.control not in REACTIONS)
    is_sidelined = len(others) < len(tableau.buttons) and not isinstance(tableau.hand, FaceDown)
    # The count of played cards has the rules' place, once those are put away.
    played = () if rules or strip else tableau.played
    rule_lines = len(rules) or rows_of_played(played, width)
    layout = lay_out(area.width, area.height, count, is_sidelined or tableau.hand is not None, rule_lines, inviting)
    # Results that don't fit in the hand's place take the felt's.
    standings = tableau.standings and StandingsPicture(tableau.standings)
    crowding = standings if standings and not standings.fits(layout.hand.size) else None
    if crowding:
        layout = lay_out(area.width, area.height, count, False, rule_lines, inviting)
    centre, log = _centre_and_sidebar(layout, tableau, strip, crowding)

    has_seats = layout.ring or not (crowding or centre == layout.felt)
    seats = seated(tableau, layout.seats, ring=layout.ring) if has_seats and layout.seats else Seats(())
    felt = [cloth(layout.ring, layout.seats if layout.ring else ()), seats]
    if has_seats and not layout.seats:
        felt.append(roster(tableau.seats, tableau.yours))
    # Without a ring the seats have rows of their own, so nothing in the middle repaints them.
    under_the_seats = layout.felt if layout.ring else layout.felt._replace(height=centre.y - layout.felt.y)
    is_coaching = tableau.coaching is not None
    still = {
        "header": Panel(layout.header, (top_line(tableau.heading),)),
        "felt": Panel(under_the_seats, tuple(felt)),
        "centre": Panel(centre, (crowding or _middle(tableau, look, invited=bool(layout.invitation)),)),
        "sidebar": Panel(log, (sidebar(tableau, log.height),)),
        "rules": Panel(layout.rules, (played_strip(played) if played else rules_strip(rules, is_coaching),)),
        "prompt": Panel(layout.prompt),
        "keys": Panel(layout.keys, (key_bar(others if is_sidelined else tableau.buttons),)),
    }
    if layout.invitation:
        still["invitation"] = Panel(layout.invitation, (invitation_card(tableau.invitation, look),))
    if is_sidelined:
        still["hand"] = Panel(layout.hand, (sidelines(tableau.candidates, tableau.prediction, look),))
    elif layout.hand and (hand := tableau.hand):
        cards = backs(hand.count) if isinstance(hand, FaceDown) else faces_up(hand, look)
        still["hand"] = Panel(layout.hand, (standings or cards,))
    aside = log.split_horizontal(len(pinned_rows(tableau.pinned, log.size)))[1] if log.height >= 2 else Region()
    return Overlays(still, tableau, look, seats, aside, log if log.height == 1 else Region()).at


def _centre_and_sidebar(
    layout: Layout, tableau: Tableau, strip: bool, crowding: StandingsPicture | None
) -> tuple[Region, Region]:
    trading = isinstance(tableau.centre, Swap | Asking)
    if strip and (crowding or trading):
        return layout.felt, Region()
    if layout.ring:
        return layout.centre, layout.log
    if crowding and layout.log.x:
        return layout.felt.split_vertical(layout.log.x)
    if crowding:
        lists = 2 if crowding.standings.match else 1
        height = lists * (len(crowding.standings.order.rows) + 3)
        return layout.felt.split_horizontal(min(height, layout.felt.height - 2))
    has_house_rules = isinstance(tableau.centre, Gathering) and tableau.centre.house_rules
    least = _ROOM_FOR_HOUSE_RULES if has_house_rules and not layout.log.x else _LEAST_ROOM
    if isinstance(tableau.centre, Asking) or ((trading or has_house_rules) and layout.centre.height < least):
        # These take the log's place where they need the room.
        return layout.centre.union(layout.log), Region()
    return layout.centre, layout.log


def _middle(tableau: Tableau, look: Look, *, invited: bool) -> Picture:
    """`invited` says that the ways to join are shown elsewhere."""
    match centre := tableau.centre:
        case Gathering():
            return panels.waiting(centre, () if invited else tableau.invitation.ways)
        case Announcement():
            return panels.notice(centre.heading, centre.lines)
        case Leftovers():
            return last_cards(centre, look)
        case Asking():
            return panels.rank_picker(centre)
        case Swap():
            return panels.swapping(centre, look)
    return pile(centre, look)
