"""Runs the full-screen client on one terminal."""

from server.lobby.client import Client
from server.ssh.address import Address
from server.ssh.listener import APOLOGY
from server.ssh.terminal import Terminal
from tui.app import PresidentsApp


async def run_screen(terminal: Terminal, client: Client, address: Address) -> int:
    app = PresidentsApp(terminal, client, address)
    await app.run_async(size=terminal.size)
    if app.crashed:
        terminal.print(APOLOGY)
        return 1
    terminal.print(client.dismissed or "Thanks for playing Presidents.")
    return 0
