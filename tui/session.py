"""Runs the full-screen client on one terminal."""

from server.lobby.client import Client
from server.ssh.address import Address
from server.ssh.goodbye import goodbye
from server.ssh.listener import APOLOGY
from server.ssh.terminal import Terminal
from server.table.events import Recap
from server.words.rulebook import as_text
from tui.app import PresidentsApp
from tui.drawing.look import to_ascii


async def run_screen(terminal: Terminal, client: Client, address: Address) -> int:
    app = PresidentsApp(terminal, client, address)
    await app.run_async(size=terminal.size)
    if terminal.closed or terminal.at_end:
        # Nobody would read a goodbye, and the connection just dropped.
        return 0
    if app.crashed:
        terminal.print(goodbye(client, address, APOLOGY))
        return 1
    if not client.dismissed:
        client.prepare_to_quit(keep_seat=app.keep_seat)
    for _, event in client.take_events():
        if isinstance(event, Recap):
            text = as_text(app.recap(event))
            terminal.print(to_ascii(text) if app.look.ascii else text)
    terminal.print(goodbye(client, address))
    client.close(on_purpose=not client.dismissed)
    return 0
