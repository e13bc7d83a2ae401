"""Chat, reactions and muting, at a table or in the lobby."""

from collections.abc import Sequence

from server.game.refusal import Refused
from server.lobby import text
from server.lobby.client import Client
from server.table.commands import SaidBannedWord
from server.table.events import Reacted, Reaction, Said
from server.table.rituals.house_rules import rules_broken_by


def say(speaker: Client, said: str, listeners: Sequence[Client]) -> None:
    line, room = text.line(said), speaker.room
    _spread(speaker, Said(speaker.player.name, line), listeners)
    if room:
        for rule in rules_broken_by(room.table, line):
            room.submit(None, SaidBannedWord(speaker.player.name, rule))


def react(speaker: Client, reaction: Reaction, listeners: Sequence[Client]) -> None:
    _spread(speaker, Reacted(speaker.player.name, reaction), listeners)


def _spread(speaker: Client, event: Said | Reacted, listeners: Sequence[Client]) -> None:
    for listener in listeners:
        if speaker.player.id not in listener.muted:
            listener.deliver(event)


def mute(client: Client, name: str, everybody: Sequence[Client]) -> None:
    """By id, so that a change of name is no way round it."""
    player = named(name, everybody).player
    if player.id == client.player.id:
        raise Refused("You can't mute yourself")
    client.muted[player.id] = player.name


def unmute(client: Client, name: str) -> None:
    kept = {id: muted for id, muted in client.muted.items() if text.likeness(muted) != text.likeness(name)}
    if kept == client.muted:
        raise Refused("You haven't muted anybody of that name", "unknown_player")
    client.muted = kept


def named(name: str, clients: Sequence[Client]) -> Client:
    wanted = text.likeness(text.shortened(name, text.NAME_CELLS))
    for client in clients:
        if text.likeness(client.player.name) == wanted:
            return client
    raise Refused(f"Nobody called {text.shortened(name, text.NAME_CELLS)} is here", "unknown_player")
