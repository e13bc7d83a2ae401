"""Who is where, for the terminal of the server's host. That person plays too, so it has no cards."""

from typing import NamedTuple

from server.lobby.rooms.directory import Directory
from server.lobby.rooms.room import Room
from server.lobby.rooms.room_view import listing_of
from server.lobby.sessions import Player, Sessions


class TableOverview(NamedTuple):
    # None for an unlisted table, since guests look at this terminal to scan its code.
    code: str | None
    rules: str
    state: str
    here: tuple[str, ...]
    away: tuple[str, ...]
    bots: int
    watching: tuple[str, ...]


class Overview(NamedTuple):
    connected: int
    in_the_lobby: tuple[str, ...]
    # The fullest comes first.
    tables: tuple[TableOverview, ...]


def overview(rooms: Directory, sessions: Sessions) -> Overview:
    idle = (each for each in sessions if each.table is None)
    names = tuple(_name(each.player) for each in idle)
    tables = sorted(map(_table, rooms.values()), key=lambda table: -len(table.here))
    return Overview(len(list(sessions)), names, tuple(tables))


def _name(player: Player) -> str:
    return player.name if player.named else "somebody new"


def _table(room: Room) -> TableOverview:
    listing, people = listing_of(room), room.table.people
    return TableOverview(
        code=listing.code if room.table.settings.listed else None,
        rules=listing.rules,
        state=listing.state,
        here=tuple(seat.name for seat in people if seat.present),
        away=tuple(seat.name for seat in people if not seat.present),
        bots=listing.bots,
        watching=tuple(_name(each.player) for each in room.sessions if not each.seated),
    )
