"""Getting a seat back: by key, by token, or by asking the table's host."""

import hashlib
import secrets

from server.game.refusal import Refused
from server.lobby import limits, text
from server.lobby.client import Client, Player
from server.lobby.room import Claim, Room
from server.table.commands import Rekey, Return
from server.table.events import ClaimAnswered, Claimed, Notice

SECONDS_TO_APPROVE = 60
# No 0, 1, i, l or o, since a token is copied by eye. Twenty of these are 99 bits.
_ALPHABET = "23456789abcdefghjkmnpqrstuvwxyz"


def _hashed(token: str) -> str:
    return hashlib.sha256("".join(filter(str.isalnum, token.lower())).encode(errors="replace")).hexdigest()


def token(client: Client) -> str | None:
    """A seated guest's token, made when it is first wanted. Only its hash outlives the connection."""
    if client.room and client.seated and client.player.key is None and client.token is None:
        fresh = "-".join("".join(secrets.choice(_ALPHABET) for _ in range(5)) for _ in range(4))
        client.room.submit(None, Rekey(client.player.id, _hashed(fresh)))
        client.token = fresh
    return client.token


def rejoin(client: Client, given: str) -> None:
    lobby, wanted = client.lobby, _hashed(given)
    if client.seated:
        raise Refused("You have a seat already", "already_seated")
    lobby.allowance.check(limits.TOKENS, client.address, client.now())
    for room in lobby.rooms.values():
        for seat in room.table.people:
            if seat.token_hash and secrets.compare_digest(seat.token_hash, wanted):
                lobby.tables.detach(client)
                client.player = Player(seat.id, seat.name, named=True)
                resume_if_free(client)
                return
    lobby.allowance.spend(limits.TOKENS, client.address, client.now())
    raise Refused("That token doesn't open a seat. It works once, and only while the seat is kept", "unknown_token")


def resume_if_free(client: Client) -> None:
    room = client.lobby.tables.seat_of(client.player.id)
    if room and not room.holder(client.player.id):
        resume(client)


def resume(client: Client) -> None:
    """Into this player's seat, even if another connection holds it."""
    tables, player = client.lobby.tables, client.player
    room = tables.seat_of(player.id)
    if room is None:
        raise Refused("You have no seat to go back to", "not_seated")
    if old := room.holder(player.id):
        if old is client:
            return
        tables.detach(old)
        old.dismiss("Your seat was taken over from another terminal.")
    tables.enter(client, room, seated=True)
    room.submit(None, Return(player.id))
    # Whatever token there was has now been used, or is in the wrong hands.
    token(client)
    if room.news:
        client.deliver(room.news)
    if room.claim and room.claim.seat == player.id:
        _close_claim(room, None, approved=False)


def be_somebody_else(client: Client) -> None:
    if client.seated:
        raise Refused("Leave the table first", "already_seated")
    client.lobby.tables.detach(client)
    client.player = client.lobby.people.identify("guest", None)


def claim(client: Client, room: Room, name: str) -> None:
    tables = client.lobby.tables
    seat = next((seat for seat in room.table.people if text.likeness(seat.name) == text.likeness(name)), None)
    if seat is None or seat.connected:
        raise Refused("No empty seat there has that name", "unknown_player")
    if not seat.guest:
        raise Refused(f"{seat.name}'s seat belongs to an SSH key. Connect with that key")
    if tables.seat_of(client.player.id):
        raise Refused("You have a seat already", "already_seated")
    if room.claim:
        raise Refused("Somebody else is asking for a seat there. Try again in a moment")
    tables.watch(client, room)
    made = room.claim = Claim(client, seat.id, client.now() + SECONDS_TO_APPROVE)
    room.publish([Claimed(client.player.name, seat.name)])
    if room.table.deserted:
        client.deliver(Notice("Nobody is here to approve yet. A player with a key or a token, or an admin, can"))
    client.lobby.clock.call_at(
        made.until, lambda: _close_claim(room, None, approved=False) if room.claim is made else None
    )


def approve(client: Client, yes: bool) -> None:
    room = client.room
    if room is None or room.claim is None:
        raise Refused("Nobody is asking for a seat")
    if not client.admin and not (client.seated and room.table.acting_host == client.player.id):
        raise Refused("Only the table's host can do that", "not_allowed")
    claimant, seat = room.claim.client, room.table.seat(room.claim.seat)
    _close_claim(room, client.player.name, yes)
    if yes and seat and seat.is_person:
        claimant.player = Player(seat.id, seat.name, True, claimant.player.preferences)
        resume(claimant)


def _close_claim(room: Room, by: str | None, approved: bool) -> None:
    assert room.claim
    asker, room.claim = room.claim.client.player.name, None
    room.publish([ClaimAnswered(by, asker, approved)])
