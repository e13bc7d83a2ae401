"""Runs the full-screen client on one terminal."""

from server.lobby.client import Client
from server.lobby.commands import Leave
from server.ssh.address import Address
from server.ssh.listener import APOLOGY
from server.ssh.terminal import Terminal
from server.table.events import Recap
from server.words.rulebook import as_text
from tui.app import PresidentsApp
from tui.drawing.look import to_ascii


async def run_screen(terminal: Terminal, client: Client, address: Address) -> int:
    app = PresidentsApp(terminal, client, address)
    await app.run_async(size=terminal.size)
    if app.crashed:
        terminal.print(APOLOGY)
        return 1
    if not client.dismissed and not terminal.closed:
        client.send(Leave())
        for _, event in client.take_events():
            if isinstance(event, Recap):
                text = as_text(app.recap(event))
                terminal.print(to_ascii(text) if app.look.ascii else text)
    terminal.print(client.dismissed or "Thanks for playing Presidents.")
    return 0
