"""Reads a terminal's keys, clicks and pastes, no faster than they are dealt with."""

import asyncio
from collections.abc import AsyncIterator

from textual.message import Message

from server.terminal.protocol import Terminal
from tui.runtime.keyboard import Keyboard

# Input is worked off at these rates, so that a flood slows only its sender.
_KEYS_A_SECOND = 200
_BYTES_A_SECOND = 1 << 20


async def read_input(terminal: Terminal) -> AsyncIterator[Message]:
    """Ends when the input does. Whatever is left when the connection drops is thrown away."""
    keyboard = Keyboard()
    while True:
        try:
            async with asyncio.timeout(keyboard.patience):
                data = await terminal.input.read()
        except TimeoutError:
            # On a busy server, the rest may have arrived in the same instant as the deadline.
            data, presses = b"", [] if terminal.input.unread else list(keyboard.pause())
        else:
            if not data:
                return
            presses = list(keyboard.feed(data))
        for press in presses:
            if terminal.closed:
                return
            yield press
        await asyncio.sleep(len(presses) / _KEYS_A_SECOND + len(data) / _BYTES_A_SECOND)
