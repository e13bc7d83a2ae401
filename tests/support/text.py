"""Clients of plain mode and the JSON API, over real SSH."""

import asyncio
import json

from tests.support.guest import PATIENCE


class Talker:
    def __init__(self, process):
        self.process = process
        self.heard = []

    @classmethod
    async def connect(cls, host, user, command, key=None, **options):
        connection = await host.connect(user, key)
        return cls(await connection.create_process(command, **options))

    def type(self, line):
        self.process.stdin.write(line + "\n")

    async def line(self):
        line = ""
        # asyncssh hands over part of a line when the line is longer than the channel's window.
        while not line.endswith("\n"):
            # Under Python 3.11, `wait_for` can swallow a cancellation.
            async with asyncio.timeout(PATIENCE):
                part = await self.process.stdout.readline()
            assert part, f"The connection ended after {self.heard[-5:]}"
            line += part
        self.heard.append(line.rstrip("\r\n"))
        return self.heard[-1]

    async def hears(self, *texts):
        while not any(text in line for line in [await self.line()] for text in texts):
            pass
        return self.heard[-1]

    async def says(self, line, *answers):
        self.type(line)
        return await self.hears(*answers)


class Program(Talker):
    def send(self, **command):
        self.type(json.dumps(command))

    async def next(self, type, **fields):
        while True:
            message = json.loads(await self.line())
            if message["type"] == type and all(message.get(name) == value for name, value in fields.items()):
                return message


async def run(host, command, user="ann", **options):
    return await (await host.connect(user)).run(command, **options)
