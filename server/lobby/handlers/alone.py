"""Tables for one person and the bots: solo and the tutorials, and what the daily deal and a second try start from."""

from msgspec import structs

from server.game.refusal import Refused
from server.lobby import commands as ask
from server.lobby.handlers import configuring, seating
from server.lobby.parts import Parts
from server.lobby.rooms.room import Room
from server.lobby.sessions import Player, Session
from server.table.commands import AddBot, Level, Start
from server.table.courses import COURSES
from server.table.settings import SOLO_SEATS, PaceName, Settings
from server.words.voice import listed


def solo(lobby: Parts, session: Session, command: ask.Solo) -> None:
    settings = settings_for(lobby, session.player, command)
    room = seating.open_table(lobby, session, settings)
    configuring.remember(lobby, session.player, structs.replace(command, rules=settings.rules.name))
    start_with_bots(room, session.player, command.level)


def tutorial(lobby: Parts, session: Session, command: ask.Tutorial) -> None:
    if (name := command.rules.strip().lower()) not in COURSES:
        raise Refused(f"There are tutorials for {listed(list(COURSES))}", "unknown_rules")
    # It teaches the game as a party plays it.
    wanted = ask.Solo(name, sips="full")
    settings = structs.replace(settings_for(lobby, session.player, wanted), tutorial=True)
    start_with_bots(seating.open_table(lobby, session, settings), session.player, wanted.level)


def again(lobby: Parts, session: Session, command: ask.Again) -> None:
    match session.player.usual.latest:
        case ask.Solo() as wanted:
            solo(lobby, session, wanted)
        case ask.Create() as wanted:
            seating.create(lobby, session, wanted)
        case None:
            own = next((each for each in lobby.rooms.tables_for(session.player.id) if each.yours), None)
            if own is None:
                raise Refused("You have no table or solo game to go back to")
            seating.join(lobby, session, ask.Join(own.code))


def settings_for(lobby: Parts, player: Player, wanted: ask.Solo) -> Settings:
    table = ask.Create(wanted.rules, seats=SOLO_SEATS, pace=wanted.pace, listed=False, sips=wanted.sips)
    return configuring.settings_for(lobby, player, table)


def usual_pace(player: Player) -> PaceName:
    return (player.usual.solo or ask.Solo()).pace


def start_with_bots(room: Room, player: Player, level: Level) -> None:
    for _ in range(SOLO_SEATS - 1):
        room.submit(player.id, AddBot(level))
    room.submit(player.id, Start())


def check_free(lobby: Parts, session: Session) -> None:
    """A second try, or a daily deal that is over, is nothing to lose, and so is no seat to leave first."""
    room = lobby.rooms.at(session) if session.seated else None
    if not (room and room.table.settings.is_spare(room.table.phase == "results")):
        seating.check_unseated(lobby, session)


def open_for_one_round(lobby: Parts, session: Session, settings: Settings) -> Room:
    check_free(lobby, session)
    if session.seated:
        seating.leave_table(lobby, session)
    return seating.open_table(lobby, session, settings)
