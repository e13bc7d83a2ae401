"""Decides what a new terminal gets, from its user name and its command."""

import asyncio
from contextlib import closing
from dataclasses import dataclass

from server.faults import log
from server.game.refusal import Refused
from server.lobby.commands import Join, Rejoin, Solo, Watch
from server.lobby.lobby import Lobby
from server.lobby.password import Password
from server.lobby.text import shortened
from server.ssh.address import Address
from server.ssh.lines import Lines
from server.ssh.terminal import Terminal
from server.table.commands import Command
from server.table.events import Notice
from tui.session import run_screen

SECONDS_FOR_THE_PASSWORD = 120
PASSWORD_TRIES = 3


@dataclass
class Door:
    lobby: Lobby
    password: Password
    address: Address

    async def serve(self, terminal: Terminal) -> int:
        user, address, key = terminal.visitor
        # Never the command, which may hold a token.
        who = f"{shortened(user, 32)!r} from {address} with {key or 'no key'}"
        log.info("Connected: %s", who)
        try:
            return await self._admit(terminal)
        except Refused as refusal:
            log.info("Refused (%s): %s", refusal.code, who)
            terminal.print(f"{refusal.reason}.")
            return 1
        finally:
            log.info("Gone: %s", who)

    async def _admit(self, terminal: Terminal) -> int:
        user, address, key = terminal.visitor
        self.lobby.admin.check_not_banned(key, address)
        if self.password.is_needed(key):
            await self._ask_password(terminal)
        first = _shortcut(terminal.command)
        if terminal.term is None:
            raise Refused("The game needs a terminal: add -t after ssh")
        resume = not isinstance(first, Watch | Rejoin)
        client = self.lobby.connect(user, key=key, address=address, read_only=user.lower() == "watch", resume=resume)
        with closing(client):
            room = self.lobby.tables.seat_of(client.player.id) if resume else None
            if first and not room:
                client.send(first)
            elif room and first not in (None, Join(room.table.code), Join(room.table.code.lower())):
                client.deliver(Notice(f"You already have a seat at table {room.table.code}"))
            return await run_screen(terminal, client, self.address)

    async def _ask_password(self, terminal: Terminal) -> None:
        (_, address, key), lines = terminal.visitor, Lines(terminal)
        self.password.check_may_guess(address)
        try:
            async with asyncio.timeout(SECONDS_FOR_THE_PASSWORD):
                for attempt in range(PASSWORD_TRIES):
                    terminal.prompt("Wrong. Password: " if attempt else "This party has a password. Password: ")
                    if (guess := await lines.read(echo=False)) is None:
                        break
                    if self.password.accepts(guess, key, address):
                        return
        except TimeoutError:
            raise Refused("No password came in time", "password") from None
        raise Refused("The password is needed to come in", "password")


def _shortcut(command: str) -> Command | None:
    words = command.split()
    match [word.lower() for word in words[:1]] + words[1:]:
        case []:
            return None
        case ["solo", *rules] if len(rules) <= 1:
            return Solo(*rules)
        case ["join", code]:
            return Join(code)
        case ["watch", code]:
            return Watch(code)
        case ["rejoin", token]:
            return Rejoin(token)
    raise Refused(f"Unknown command: {shortened(command, 30)}. Try solo, join CODE or watch CODE", "unknown_command")
