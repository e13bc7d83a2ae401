"""Runs the full-screen client on a terminal, from its first screen to its goodbye."""

from contextlib import AsyncExitStack

from server.lobby.client import Client
from server.table.events import Recap
from server.terminal.address import Address
from server.terminal.goodbye import APOLOGY, goodbye
from server.terminal.protocol import Terminal, print_lines
from server.words.recap import recap_sections
from server.words.rulebook import as_text
from server.words.voice import Voice
from tui.app import PresidentsApp, Turns
from tui.drawing.chart import rounds_that_fit
from tui.drawing.look import to_ascii


async def run_screen(terminal: Terminal, client: Client, address: Address, turns: Turns) -> int:
    async with AsyncExitStack() as turn:
        await turn.enter_async_context(turns.starting_or_ending)
        if terminal.closed:
            return 0
        app = PresidentsApp(terminal, client, address, turns, turn)
        await app.run_async(size=terminal.size)
    if terminal.closed or terminal.input.ended:
        # The connection dropped, and nobody would read a goodbye.
        return 0
    if app.crashed:
        print_lines(terminal, goodbye(client, address, APOLOGY))
        return 1
    if not client.dismissed:
        client.prepare_to_quit(keep_seat=app.presenter.viewer.keeps_seat)
    for _, event in client.take_events():
        if isinstance(event, Recap):
            voice = Voice.at(event.settings, None, client.player.preferences.points)
            text = as_text(recap_sections(event, voice, rounds_that_fit(terminal.size[0] - 2)))
            print_lines(terminal, to_ascii(text) if app.look.ascii else text)
    print_lines(terminal, goodbye(client, address))
    client.close(on_purpose=not client.dismissed)
    return 0
