"""Phones for the load generator. They do the script's part over the real routes, and draw nothing."""

import asyncio
import json
import secrets
from itertools import count
from time import perf_counter

import aiohttp

from tests.support.markup import parsed

# An input from this time is never too late to be acted on.
NEVER_LATE = 1e9


def browser(server):
    origin = f"http://127.0.0.1:{server.web_port}"
    headers = {"Origin": origin, "Cookie": f"presidents={secrets.token_urlsafe(32)}"}
    # By default aiohttp ends any request after five minutes, and a stream lasts all evening.
    return aiohttp.ClientSession(origin, headers=headers, read_bufsize=1 << 20, timeout=aiohttp.ClientTimeout())


async def messages(session, path):
    """Each message, and its size in bytes."""
    async with session.get("/stream", params={"path": path, "tab": 1, "touch": "true"}) as stream:
        async for line in stream.content:
            if line.startswith(b"data: "):
                yield json.loads(line.removeprefix(b"data: ")), len(line)


class Phone:
    """To a table it is one more `Screen`, whose Enter is a tap on the large button, or else on Pass."""

    def __init__(self, server, path):
        self.received = self.packets = 0
        self.called = False
        self.changed_at = self.pressed_at = 0.0
        self.drawn, self.seated = asyncio.Event(), asyncio.Event()
        self.update = None
        self._session, self._outbox, self._numbers = browser(server), asyncio.Queue(), count(1)
        self._tab, self._regions = None, {}
        self._tasks = [asyncio.create_task(each) for each in (self._listen(path), self._post())]

    def send(self, do, value=""):
        layer = int(parsed(self._regions["screen"]).attributes["data-layer"])
        sent = {"do": do, "value": value, "number": next(self._numbers), "layer": layer, "at": NEVER_LATE}
        self._outbox.put_nowait(sent)

    def press(self):
        buttons = (each.attributes for each in parsed(self._regions["buttons"]).having("data-do"))
        lit = (each["value"] for each in buttons if "large" in each["class"] and "aria-disabled" not in each)
        if control := next(lit, "pass" if self.called else None):
            self.send("control", control)
        self.pressed_at = perf_counter()

    async def close(self):
        for task in self._tasks:
            task.cancel()
        await self._session.close()

    async def _listen(self, path):
        async for message, size in messages(self._session, path):
            self.received, self.packets = self.received + size, self.packets + 1
            if message["kind"] == "hello":
                self._tab = message["tab"]
            elif message["kind"] == "ping":
                self._outbox.put_nowait({})
            elif message["kind"] == "update":
                self._follow(message)

    def _follow(self, update):
        self._regions |= (regions := update.get("regions", {}))
        self.drawn.set()
        if "calls" in update:
            self.called = "YOUR TURN" in update["calls"]
        if any(id.startswith("seat-") for id in regions):
            self.seated.set()
            self.changed_at = perf_counter()
            if self.update and not self.update.done():
                self.update.set_result(self.changed_at)

    async def _post(self):
        while True:
            sent = await self._outbox.get()
            async with self._session.post("/input", json={"tab": self._tab, **sent}) as answer:
                await answer.read()
