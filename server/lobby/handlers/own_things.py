"""A player's name, face, settings, saved rules and profile."""

from msgspec import structs

from server.game.presets import preset
from server.game.refusal import Refused
from server.lobby import commands as ask
from server.lobby import text
from server.lobby.handlers import devices, members, returning
from server.lobby.parts import Parts
from server.lobby.personal import Preferences
from server.lobby.players.rule_sets import named
from server.lobby.sessions import Session
from server.table.commands import ChangeFace
from server.table.events import Notice

MOST_SAVED = 20


def rename(lobby: Parts, session: Session, command: ask.Rename) -> None:
    name, player = text.label(command.name, text.NAME_CELLS), session.player
    if any(each.table and not each.seated for each in lobby.sessions.of_player(player.id)):
        # The table sees its watchers' names, so this would be a way to talk.
        raise Refused("You can't change your name while you are watching", "read_only")
    if not text.likeness(name):
        raise Refused("Type a name", "empty")
    if name != player.name and name in lobby.profiles.taken(player.id):
        lobby.sessions.want(session, name)
        raise Refused(devices.ask_its_holder(lobby, session) or f"The name {name} is taken. Try another", "name_taken")
    lobby.rooms.rename_seat(player.id, name)
    if name != player.name:
        members.rename(lobby, player, name)
        player.name, session.wanted_name = name, ""
    lobby.profiles.remember(player)
    lobby.sessions.wake_lobby()
    devices.forget(lobby, session)
    returning.tell_if_lapsed(lobby, session)


def set_face(lobby: Parts, session: Session, command: ask.SetFace) -> None:
    player = session.player
    _keep(lobby, session, structs.replace(player.preferences, face=command.face))
    # Their seat may be open on another connection.
    if room := lobby.rooms.seat_of(player.id):
        room.submit(None, ChangeFace(player.id, command.face))


def prefer(lobby: Parts, session: Session, command: ask.Prefer) -> None:
    _keep(lobby, session, session.player.preferences.changed(command.setting, command.value))


def _keep(lobby: Parts, session: Session, preferences: Preferences) -> None:
    """A seat's ticket has its player's settings, so that they follow a guest to another device."""
    player = session.player
    player.preferences = preferences
    if player.named:
        lobby.profiles.remember(player)
    if session.seated:
        lobby.rooms.seated_at(session).check_in(session)


def save_rules(lobby: Parts, session: Session, command: ask.SaveRules) -> None:
    player = session.player
    if command.rules is not None:
        rules = preset(command.rules, lobby.rule_sets(player))
    elif room := lobby.rooms.at(session):
        rules = room.table.rules
    else:
        raise Refused("Sit at a table to save its rules, or say which rules to start from")
    rules = named(command.name, rules.with_options(command.options or {}), lobby.presets)
    if len(player.rule_sets.keys() | {rules.name}) > MOST_SAVED:
        raise Refused(f"You have saved {MOST_SAVED} rule sets. Forget one first")
    player.rule_sets[rules.name] = rules
    lobby.profiles.remember(player)
    until = "" if player.key else ", until you disconnect"
    if until and not session.in_browser:
        until += ". With an SSH key they would last"
    session.inbox.deliver(Notice(f"Saved as {rules.name}{until}"))


def forget_rules(lobby: Parts, session: Session, command: ask.ForgetRules) -> None:
    if session.player.rule_sets.pop(command.name.lower(), None) is None:
        raise Refused("You have saved no rules by that name", "unknown_rules")
    lobby.profiles.remember(session.player)


def delete_profile(lobby: Parts, session: Session, command: ask.DeleteProfile) -> None:
    """Their connections are sent away, so that none can bring the profile back by playing on."""
    player = session.player
    lobby.profiles.delete(player)
    lobby.history.forget(player.id)
    members.forget(lobby, player)
    for each in lobby.sessions.of_player(player.id):
        each.player = lobby.profiles.identify("", None)
        each.inbox.dismiss("Your profile is deleted.")
    lobby.sessions.wake_lobby()
