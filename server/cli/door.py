"""Decides what a new terminal gets, from its user name and its command."""

from dataclasses import dataclass

from server.game.refusal import Refused
from server.lobby.commands import Join, Solo, Watch
from server.lobby.lobby import Lobby
from server.lobby.text import shortened
from server.ssh.address import Address
from server.ssh.terminal import Terminal
from server.table.commands import Command
from tui.session import run_screen


@dataclass
class Door:
    lobby: Lobby
    address: Address

    async def serve(self, terminal: Terminal) -> int:
        try:
            return await self._admit(terminal)
        except Refused as refusal:
            terminal.print(f"{refusal.reason}.")
            return 1

    async def _admit(self, terminal: Terminal) -> int:
        first = _shortcut(terminal.command)
        if terminal.term is None:
            raise Refused("The game needs a terminal: add -t after ssh")
        user = terminal.visitor.user
        client = self.lobby.connect(user, read_only=user.lower() == "watch")
        try:
            if first:
                client.send(first)
            return await run_screen(terminal, client, self.address)
        finally:
            client.close()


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
    raise Refused(f"Unknown command: {shortened(command, 30)}. Try solo, join CODE or watch CODE")
