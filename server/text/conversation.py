"""What plain mode and the API share: lines in, and the client's changes out."""

import asyncio
from abc import ABC, abstractmethod

from server.game.refusal import Refused
from server.lobby.client import Client
from server.terminal.lines import Lines
from server.terminal.protocol import Terminal


class Conversation(ABC):
    def __init__(self, terminal: Terminal, lines: Lines, client: Client) -> None:
        self.terminal = terminal
        self.lines = lines
        self.client = client
        self.finished = False

    @abstractmethod
    def hear(self, line: str) -> None:
        """May raise `Refused`."""

    @abstractmethod
    def refuse(self, refusal: Refused) -> None: ...

    @abstractmethod
    def catch_up(self) -> None:
        """Write whatever has happened since the last time."""

    def conclude(self) -> None:
        """The line that was last heard has been dealt with."""
        self.catch_up()

    async def run(self) -> None:
        """Until the input ends or the lobby dismisses the client."""
        self.catch_up()
        tasks = [asyncio.create_task(each) for each in (self._listen(), self._follow())]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            for task in done:
                task.result()
            if not self.terminal.closed:
                self.catch_up()
        finally:
            for task in tasks:
                task.cancel()

    async def _listen(self) -> None:
        # The command that they connected with may have left one.
        await self.client.finish_job()
        while not self.finished:
            try:
                if (line := await self.lines.read()) is None:
                    return
            except Refused as refusal:
                self.refuse(refusal)
            else:
                await self._answer(line)

    async def _answer(self, line: str) -> None:
        async with self.client.turn():
            if self.terminal.closed:
                return
            try:
                self.hear(line)
            except Refused as refusal:
                self.refuse(refusal)
            if not self.client.has_a_job:
                self.conclude()
                return
        await self.client.finish_job()
        async with self.client.turn():
            self.conclude()

    async def _follow(self) -> None:
        while not self.client.dismissed:
            await self.client.changed()
            # A line's own news has been written already, by the time that it comes round.
            if self.client.has_news:
                self.catch_up()
