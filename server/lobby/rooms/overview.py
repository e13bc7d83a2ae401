"""Who is where, for the terminal of the server's host. That person plays too, so it has no cards."""

from typing import NamedTuple

from server.lobby.rooms.directory import Directory
from server.lobby.rooms.room import Room
from server.lobby.rooms.room_view import listing_of
from server.lobby.sessions import Player, Sessions
from server.words.voice import counted


class Overview(NamedTuple):
    heading: str
    # Each place, and who is there. The lobby comes first, and then the fullest table.
    rows: tuple[tuple[str, str], ...]


def overview(rooms: Directory, sessions: Sessions) -> Overview:
    idle = ", ".join(_name(each.player) for each in sessions if each.table is None)
    in_use = [room for room in rooms.values() if room.table.people or room.sessions]
    fullest_first = sorted(in_use, key=lambda room: -sum(seat.present for seat in room.table.people))
    # Guests look at this terminal to scan its code, so an unlisted table's is left out.
    rows = [(room.table.code if room.table.settings.listed else "Unlisted", _about(room)) for room in fullest_first]
    heading = f"{len(sessions)} connected, {counted(len(in_use), 'table')}"
    return Overview(heading, (("In the lobby", idle), *rows) if idle else tuple(rows))


def _name(player: Player) -> str:
    return player.name if player.named else "somebody new"


def _about(room: Room) -> str:
    listing, here_first = listing_of(room), sorted(room.table.people, key=lambda seat: not seat.present)
    players = [seat.name if seat.present else f"{seat.name} (away)" for seat in here_first]
    if listing.bots:
        players.append(counted(listing.bots, "bot"))
    watchers = ", ".join(_name(each.player) for each in room.sessions if not each.seated)
    return f"{listing.rules}, {listing.state}: {', '.join(players)}{watchers and f'; watching: {watchers}'}"
