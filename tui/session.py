"""Runs the full-screen client on one terminal."""

from server.lobby.client import Client
from server.table.events import Recap
from server.terminal.address import Address
from server.terminal.goodbye import APOLOGY, goodbye
from server.terminal.protocol import Terminal, print_lines
from server.words.rulebook import as_text
from tui.app import PresidentsApp
from tui.drawing.look import to_ascii


async def run_screen(terminal: Terminal, client: Client, address: Address) -> int:
    app = PresidentsApp(terminal, client, address)
    await app.run_async(size=terminal.size)
    if terminal.closed or terminal.input.ended:
        # Nobody would read a goodbye, and the connection just dropped.
        return 0
    if app.crashed:
        print_lines(terminal, goodbye(client, address, APOLOGY))
        return 1
    if not client.dismissed:
        client.prepare_to_quit(keep_seat=app.keep_seat)
    for _, event in client.take_events():
        if isinstance(event, Recap):
            text = as_text(app.recap(event))
            print_lines(terminal, to_ascii(text) if app.look.ascii else text)
    print_lines(terminal, goodbye(client, address))
    client.close(on_purpose=not client.dismissed)
    return 0
