"""What the lobby shows of a room: its entry in the list, and its table's view with the lobby's own additions."""

from collections.abc import Iterator
from typing import get_args

from msgspec import structs

from server.game.titles import Office
from server.lobby import commands as ask
from server.lobby.rooms.room import Room
from server.lobby.sessions import Session
from server.lobby.views import Listing
from server.table import seating, view_builder
from server.table.commands import Approve, MakeRoom, ThatsMe
from server.table.events import Reaction
from server.table.faces import FACES
from server.table.people.hosting import can_vouch, cannot_remove
from server.table.views import Action, ClaimView, View

_LEAVE, _SHOW_TOKEN = Action(ask.Leave.verb()), Action(ask.ShowToken.verb())
_TALK = (Action(ask.Say.verb()), Action(ask.React.verb(), get_args(Reaction)))
_SET_FACE = Action(ask.SetFace.verb(), FACES)


def listing_of(room: Room) -> Listing:
    table = room.table
    host = table.seat(table.acting_host)
    last_time = table.last_time.names[0] if table.last_time else None
    return Listing(
        code=table.code,
        name=table.settings.name,
        rules=table.rules.name,
        played_by=table.upcoming.rules,
        phase=table.phase,
        round=table.round_number,
        paused=table.stopped,
        deserted=table.deserted,
        people=tuple(seat.name for seat in table.people),
        here=tuple(seat.name for seat in table.people if seat.connected),
        empty=tuple(seat.name for seat in room.empty_seats),
        bots=len(seating.bots(table)),
        seats=table.settings.seats,
        can_grow=seating.can_grow(table),
        listed=table.settings.listed,
        host=host.name if host else None,
        president=next((seat.name for seat in table.seats if seat.office is Office.TOP), last_time),
        members=len(table.members) if table.settings.standing else 0,
    )


def room_view(room: Room, session: Session, saved: bool, moving_to: str | None) -> View:
    watchers = tuple(each.player.name for each in room.sessions if each.player.named and not each.seated)
    knock = room.next_knock if room.is_hosted_by(session) else None
    view = view_builder.view(room.table, session.player.id if session.seated else None)
    actions = [*view.actions, *_actions(room, session, watchers)]
    if moving_to:
        actions.append(Action(ThatsMe.verb()))
    if view.settings.hints and view.has_a_choice:
        actions.append(Action(ask.Hint.verb()))
    return structs.replace(
        view,
        watchers=watchers,
        actions=tuple(actions),
        claim=_claim(room, session),
        wants_a_seat=knock.session.player.name if knock else None,
        saved=saved,
        moving_to=moving_to,
    )


def _actions(room: Room, session: Session, watchers: tuple[str, ...]) -> Iterator[Action]:
    """The commands open to this viewer that the lobby handles, rather than the table."""
    settings = room.table.settings
    yield _LEAVE
    if session.seated:
        yield from _TALK
    if (room.table.results or room.table.finale) and not settings.is_one_round:
        yield Action(ask.ShowRecap.verb())
    has_played = session.seated and room.table.results and session.player.id in room.table.results[-1].ids
    if has_played and not settings.second_try:
        yield Action(ask.ShowReview.verb())
    if room.table.has_member(session.player.id):
        yield Action(ask.ShowLeague.verb())
    if session.seated:
        yield _SHOW_TOKEN

    others = [seat for seat in room.table.people if seat.id != session.player.id]
    if audible := tuple(seat.name for seat in (*others, *seating.bots(room.table)) if seat.id not in session.muted):
        yield Action(ask.Mute.verb(), audible)
    if session.muted:
        yield Action(ask.Unmute.verb(), tuple(session.muted.values()))
    if room.is_hosted_by(session):
        host = room.table.with_id(session.player.id)
        if removable := (*(seat.name for seat in others if not cannot_remove(room.table, host, seat)), *watchers):
            yield Action(ask.Remove.verb(), removable)
        if not (settings.tutorial or settings.is_one_round):
            yield Action(ask.Configure.verb())
            yield Action(ask.ShuffleSeats.verb())
        if room.next_knock:
            yield Action(MakeRoom.verb())
    if session.seated and not room.table.in_round:
        yield Action(ask.Rename.verb())
    if session.seated:
        yield _SET_FACE

    if session.read_only:
        return
    if room.claims and (claim := room.claim_before(session)):
        yield Action(Approve.verb(), deadline=claim.until)
    empty = () if session.seated else tuple(seat.name for seat in room.empty_seats if seat in others)
    if empty and not any(claim.session is session for claim in room.claims):
        yield Action(ask.ClaimSeat.verb(), empty)


def _claim(room: Room, session: Session) -> ClaimView | None:
    """This viewer's own, or else the one that is being decided."""
    if not room.claims:
        return None
    table, own = room.table, next((each for each in room.claims if each.session is session), None)
    claim = own or room.claim_before(session) or room.claims[0]
    if (seat := table.seat(claim.seat)) is None:
        return None
    host = table.seat(table.acting_host)
    judge = host.name if host and host.connected and can_vouch(table, host, seat) else None
    return ClaimView(claim.name, seat.holder.name, yours=claim is own, judge=judge)
