"""What the server's admins can do, and the bans that they leave behind."""

from __future__ import annotations

from typing import TYPE_CHECKING

from server.faults import log
from server.game.refusal import Refused
from server.lobby import commands as ask
from server.lobby import talk, text
from server.lobby.client import Client
from server.lobby.views import Connected, Roll
from server.table.commands import Depart
from server.table.events import Notice

if TYPE_CHECKING:
    from server.lobby.lobby import Lobby

BANNED = "You are banned from this server"


class Admin:
    def __init__(self, lobby: Lobby, keys: frozenset[str]) -> None:
        self.keys = keys
        self._lobby = lobby
        # A key's fingerprint or, for somebody without one, their address.
        self._bans = lobby.saver.store.bans()

    def check_not_banned(self, key: str | None, address: str) -> None:
        if (key or address) in self._bans and key not in self.keys:
            raise Refused(BANNED, "banned")

    def roll(self, admin: Client) -> Roll:
        self._check(admin)
        connected = tuple(
            Connected(
                each.player.name, each.address, each.key, each.room.table.code if each.room else None, each.seated
            )
            for each in self._lobby.clients
        )
        return Roll(connected, tuple(self._lobby.rooms), tuple(self._bans.values()))

    def handle(self, admin: Client, command: ask.AdminCommand) -> None:
        self._check(admin)
        lobby = self._lobby
        match command:
            case ask.Who():
                admin.deliver(self.roll(admin))
                return
            case ask.Announce(words):
                notice = Notice(f"Announcement from {admin.player.name}: {text.line(words)}")
                for client in lobby.clients:
                    client.deliver(notice)
            case ask.Kick(name):
                self._throw_out(self._other(admin, name), "An admin removed you from the server.")
            case ask.Ban(name):
                target = self._other(admin, name)
                self._save({**self._bans, target.key or target.address: target.player.name})
                self._throw_out(target, f"{BANNED}.")
            case ask.Unban(name):
                kept = {
                    subject: each for subject, each in self._bans.items() if text.likeness(each) != text.likeness(name)
                }
                if kept == self._bans:
                    raise Refused("Nobody of that name is banned", "unknown_player")
                self._save(kept)
            case ask.CloseTable(code):
                lobby.tables.close(lobby.tables.find(admin, code), "was closed by an admin")
        subject = getattr(command, "player", None) or getattr(command, "table", "")
        log.info("Admin %s: %s %s", admin.player.name, command.verb(), text.shortened(subject, text.NAME_CELLS))

    def _check(self, client: Client) -> None:
        if not client.admin:
            raise Refused("Only an admin can do that", "not_allowed")

    def _other(self, admin: Client, name: str) -> Client:
        target = talk.named(name, self._lobby.clients)
        if target.admin:
            raise Refused("That is an admin")
        return target

    def _throw_out(self, target: Client, why: str) -> None:
        tables, id = self._lobby.tables, target.player.id
        for client in [each for each in self._lobby.clients if each.player.id == id]:
            tables.detach(client)
            client.dismiss(why)
        if room := tables.seat_of(id):
            room.submit(None, Depart(id))

    def _save(self, bans: dict[str, str]) -> None:
        self._bans = bans
        self._lobby.saver.save({("bans",): lambda store: store.save_bans(bans)})
