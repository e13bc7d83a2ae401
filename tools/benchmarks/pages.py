"""Phones for the load generator. They do the script's part over the real routes, and draw nothing."""

import asyncio
import json
import secrets

import aiohttp

SIZE = (40, 34)


def browser(server):
    origin = f"http://127.0.0.1:{server.web_port}"
    headers = {"Origin": origin, "Cookie": f"presidents={secrets.token_urlsafe(32)}"}
    # By default aiohttp ends any request after five minutes, and a stream lasts all evening.
    return aiohttp.ClientSession(origin, headers=headers, read_bufsize=1 << 20, timeout=aiohttp.ClientTimeout())


async def messages(session, path):
    opening = {"path": path, "columns": SIZE[0], "rows": SIZE[1], "touch": "true", "tab": 1, "again": "false"}
    async with session.get("/stream", params=opening) as stream:
        async for line in stream.content:
            if line.strip():
                yield json.loads(line.removeprefix(b"data: "))


class Phone:
    """It is a screen's channel. It sends Enter, since only a drawn screen would say whether to tap Play or Pass."""

    def __init__(self, server, screen, path):
        self._session, self._screen = browser(server), screen
        self._outbox, self._terminal = asyncio.Queue(), None
        self._tasks = [asyncio.create_task(each) for each in (self._listen(path), self._post())]
        screen.connection_made(self)

    def write(self, keys):
        self._outbox.put_nowait(keys.decode())

    async def close(self):
        for task in self._tasks:
            task.cancel()
        await self._session.close()

    async def _listen(self, path):
        async for message in messages(self._session, path):
            if message["kind"] == "hello":
                self._terminal = message["terminal"]
            elif message["kind"] == "output":
                self._screen.data_received(message["text"].encode(), None)
            elif message["kind"] == "ping":
                self._outbox.put_nowait("")

    async def _post(self):
        while True:
            keys = await self._outbox.get()
            async with self._session.post("/input", json={"terminal": self._terminal, "keys": keys}) as answer:
                await answer.read()
