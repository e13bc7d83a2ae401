"""What the lobby adds to a table's view: who is watching, and the actions that aren't the table's own."""

from __future__ import annotations

from typing import TYPE_CHECKING, get_args

from server.lobby import commands as ask
from server.lobby.client import Client
from server.table.commands import Approve
from server.table.events import Reaction
from server.table.views import Action, ClaimView, Company

if TYPE_CHECKING:
    from server.lobby.room import Room

_LEAVE, _RECAP, _TOKEN = (Action(command.verb()) for command in (ask.Leave, ask.ShowRecap, ask.ShowToken))
_TALK = (Action(ask.Say.verb()), Action(ask.React.verb(), get_args(Reaction)))


def company(room: Room, client: Client) -> Company:
    table, you = room.table, client.player
    watchers = tuple(each.player.name for each in room.clients if not each.seated)
    others = [seat for seat in table.people if seat.id != you.id]
    hosting = client.seated and table.acting_host == you.id

    actions = [_LEAVE, *_TALK * client.seated, *[_RECAP] * bool(table.results)]
    if client.seated and you.key is None:
        actions.append(_TOKEN)
    choices = {
        ask.Mute.verb(): [seat.name for seat in others if seat.id not in client.muted],
        ask.Unmute.verb(): list(client.muted.values()),
    }
    if hosting:
        choices[ask.Remove.verb()] = [*(seat.name for seat in others), *watchers]
    if not client.seated and not client.read_only and not room.claim:
        choices[ask.ClaimSeat.verb()] = [seat.name for seat in others if seat.guest and not seat.connected]
    actions += [Action(verb, tuple(names)) for verb, names in choices.items() if names]

    claim = None
    if room.claim and (seat := table.seat(room.claim.seat)):
        claim = ClaimView(room.claim.client.player.name, seat.name, yours=room.claim.client is client)
        if hosting or (client.admin and not client.read_only):
            actions.append(Action(Approve.verb(), deadline=room.claim.until))
    return Company(watchers, tuple(actions), claim, client.lobby.saver.saved)
