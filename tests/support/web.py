"""Guests who come by the page's own routes, without a browser. They read their screens as a terminal would."""

import asyncio
import hashlib
import json
import secrets
import time
from contextlib import suppress

import aiohttp

from server.lobby.sessions import BROWSER_KEY
from tests.support.guest import ENTER, Guest, until


def new_cookie():
    return secrets.token_urlsafe(32)


def key_of(cookie):
    return BROWSER_KEY + hashlib.sha256(cookie.encode()).hexdigest()


def path_for(user, command):
    """The link that does what this user name and command do over SSH."""
    return "/" + (command or ("tv" if user == "watch" else "")).replace(" ", "/")


class Page:
    """It does the script's part. To a `Guest` it is the process, and both of its pipes."""

    def __init__(self, session, stream, answers_pings):
        self.stdin = self.stdout = self
        self.session, self.stream, self.answers_pings = session, stream, answers_pings
        self.messages = []
        self._outbox = asyncio.Queue()
        self.poster = asyncio.create_task(self._post())

    def latest(self, kind):
        return next((each for each in reversed(self.messages) if each["kind"] == kind), None)

    async def read(self, _):
        with suppress(aiohttp.ClientError):
            while line := await self.stream.content.readline():
                if line.strip():
                    self.messages.append(message := json.loads(line.removeprefix(b"data: ")))
                    if message["kind"] == "output":
                        return message["text"].encode()
                    if message["kind"] == "ping" and self.answers_pings:
                        self._outbox.put_nowait({})
        return b""

    def write(self, keys):
        self._outbox.put_nowait({"keys": keys.decode()})

    def change_terminal_size(self, width, height):
        self._outbox.put_nowait({"size": (width, height)})

    async def post(self, **sent):
        terminal = (await until(lambda: self.latest("hello")))["terminal"]
        async with self.session.post("/input", json={"terminal": terminal, **sent}) as response:
            return response.status, await response.text()

    async def _post(self):
        with suppress(aiohttp.ClientError):
            while True:
                await self.post(**await self._outbox.get())


def http(host, cookie=None):
    origin = f"http://127.0.0.1:{host.web_port}"
    headers = {"Origin": origin, **({"Cookie": f"presidents={cookie}"} if cookie else {})}
    session = aiohttp.ClientSession(origin, headers=headers, read_bufsize=1 << 22, cookie_jar=aiohttp.DummyCookieJar())
    host.at_exit.push_async_callback(session.close)
    return session


async def open_stream(session, path="/", size=(40, 34), touch=True, tab=None, again=False):
    opening = {"path": path, "columns": size[0], "rows": size[1], "tab": tab or time.time_ns() // 1000}
    return await session.get("/stream", params={**opening, "touch": str(touch), "again": str(again)})


async def tab(host, path="/", *, cookie=None, size=(40, 34), answers_pings=True, **opening):
    cookie = cookie or new_cookie()
    session = http(host, cookie)
    page = Page(session, await open_stream(session, path, size, **opening), answers_pings)
    host.at_exit.callback(page.poster.cancel)
    guest = Guest(None, page, size)
    guest.page, guest.cookie = page, cookie
    return guest


async def named_tab(host, name, path="/", **options):
    guest = await tab(host, path, **options)
    await guest.sees("That's me")
    guest.type(name + ENTER)
    await guest.stops_seeing("That's me")
    return guest


def come_by_browser(host, arrive):
    """From now on this host's guests come by `arrive(path, name, cookie, size)`. A name of None is not to be typed."""

    async def guest(user, command=None, *, size, key=None, named=False):
        cookie = new_cookie()
        if key:
            # Their past was played in the process, under an SSH key.
            profiles = host.lobby.profiles.by_key
            profiles[key_of(cookie)] = player = profiles.pop(key.get_fingerprint())
            player.key = key_of(cookie)
        types_a_name = (named or command) and user != "watch" and not key
        return await arrive(path_for(user, command), user if types_a_name else None, cookie, size)

    async def in_lobby(user, **options):
        arrived = await guest(user, named=True, **options)
        await arrived.sees("Join the party")
        return arrived

    host.guest, host.in_lobby = guest, in_lobby


def come_by_stream(host, touch=True):
    async def arrive(path, name, cookie, size):
        options = {"cookie": cookie, "size": size, "touch": touch}
        return await (named_tab(host, name, path, **options) if name else tab(host, path, **options))

    come_by_browser(host, arrive)
