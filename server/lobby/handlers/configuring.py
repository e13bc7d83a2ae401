"""Turns what a table's host asks for into settings and an order of seats, which the table then checks."""

from typing import Any

from msgspec import structs

from server.game.clashes import nonsense
from server.game.options import differences
from server.game.presets import preset
from server.game.refusal import Refused
from server.game.rules import Rules
from server.lobby import commands as ask
from server.lobby import text
from server.lobby.limits import MAX_STANDING_EACH, MAX_STANDING_TABLES
from server.lobby.parts import Parts
from server.lobby.sessions import Player, Session
from server.table.commands import Reconfigure, SeatOrder
from server.table.people.hosting import most_are_away
from server.table.settings import CHOICES, DEFAULT_SEATS, Settings
from server.table.state import Table
from server.table.views import options_set_by
from server.words.options import described
from server.words.voice import ANYBODY


def settings_for(lobby: Parts, player: Player, command: ask.Create) -> Settings:
    rules = preset(command.rules, lobby.rule_sets(player)).with_options(command.options or {})
    sizes = range(rules.min_players, min(DEFAULT_SEATS, rules.max_players) + 1)
    # A second deck would clash with some rules.
    seats = max((size for size in sizes if not nonsense(rules, size)), default=sizes[-1])
    settings = _with_choices(Settings(rules=rules, seats=seats, family=lobby.family), command)
    settings.check()
    if settings.standing:
        _check_may_stand(lobby, player)
    return settings


def configure(lobby: Parts, session: Session, command: ask.Configure) -> None:
    room = lobby.rooms.seated_at(session)
    room.check_host(session)
    rules, settings = _rules(lobby, session, room.table, command), room.table.upcoming
    _check_presidents_rules(room.table, rules)
    host = room.table.with_id(session.player.id)
    if rules.match_rounds != settings.rules.match_rounds and (reason := most_are_away(room.table, host)):
        # A match ends the game too.
        raise Refused(reason, "not_allowed")
    seats = max(rules.min_players, min(settings.seats, rules.max_players))
    wanted = _with_choices(structs.replace(settings, rules=rules, seats=seats), command)
    if wanted.standing and not settings.standing:
        _check_may_stand(lobby, session.player)
    was_solo = room in lobby.rooms.solo and session.player.usual.solo
    room.submit(None, Reconfigure(session.player.id, wanted))
    if was_solo:
        remember(lobby, session.player, ask.Solo(rules.name, was_solo.level, wanted.sips, wanted.pace))
    else:
        remember(lobby, session.player, as_chosen(lobby, session.player, room.table))
    if settings.listed and command.listed is False:
        lobby.rooms.change_code(room)


def as_chosen(lobby: Parts, player: Player, table: Table) -> ask.Create:
    """What would open another like it. That one doesn't have what Presidents have ruled."""
    settings, ruled = table.upcoming, options_set_by(table.house_rules)
    rules = lobby.rule_sets(player).get(settings.rules.name, lobby.presets["classic"])
    options = differences(rules.options, settings.rules.options)
    choices: dict[str, Any] = settings.choices
    return ask.Create(rules.name, {name: value for name, value in options.items() if name not in ruled}, **choices)


def remember(lobby: Parts, player: Player, chosen: ask.Create | ask.Solo) -> None:
    if (usual := player.usual.after(chosen)) != player.usual:
        player.usual = usual
        lobby.profiles.remember(player)


def hosts_the_most(lobby: Parts, id: str) -> bool:
    return sum(room.table.host == id for room in lobby.rooms.standing) >= MAX_STANDING_EACH


def _check_may_stand(lobby: Parts, player: Player) -> None:
    if player.key is None:
        raise Refused("A standing table's host needs a profile. Connect with an SSH key, or in a browser", "no_profile")
    if hosts_the_most(lobby, player.id):
        reason = f"You host {MAX_STANDING_EACH} standing tables, which is the most. Close one first"
        raise Refused(reason, "too_many_tables")
    if len(lobby.rooms.standing) >= MAX_STANDING_TABLES:
        raise Refused(f"This server has {MAX_STANDING_TABLES} standing tables, which is the most", "too_many_tables")


def _with_choices(settings: Settings, command: ask.Create | ask.Configure) -> Settings:
    chosen = {name: value for name in CHOICES if (value := getattr(command, name)) is not None}
    if command.name is not None:
        chosen["name"] = text.label(command.name, text.TABLE_NAME_CELLS)
    if settings.family:
        chosen["sips"] = "points"
    return structs.replace(settings, **chosen)


def shuffle_seats(lobby: Parts, session: Session, command: ask.ShuffleSeats) -> None:
    room = lobby.rooms.seated_at(session)
    names = [seat.name for seat in room.table.seats if not seat.leaving]
    lobby.rng.shuffle(names)
    room.submit(session.player.id, SeatOrder(tuple(names)))


def _rules(lobby: Parts, session: Session, table: Table, command: ask.Configure) -> Rules:
    rules = table.upcoming.rules
    # Naming the present rule set keeps its house rules, unless the options to go with it are spelled out.
    if command.rules is not None and (command.rules.lower() != rules.name or command.options is not None):
        # The table's own may have been saved by an earlier host.
        known = lobby.rule_sets(session.player)
        rules = preset(command.rules, known | {rules.name: known.get(rules.name, rules)})
        rules = rules.with_options(options_set_by(table.house_rules))
    return rules.with_options(command.options or {})


def _check_presidents_rules(table: Table, rules: Rules) -> None:
    for option, value in options_set_by(table.house_rules).items():
        if rules.options[option] != value:
            label = "that" if table.settings.family else described(option, ANYBODY).label
            raise Refused(f"A President's rule has settled {label} for this game", "bad_settings")
