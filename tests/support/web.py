"""A page without a browser. It keeps the regions that its stream sends, reads their text, and posts inputs."""

import asyncio
import hashlib
import json
import secrets
import time
from contextlib import suppress
from itertools import count
from math import inf

import aiohttp

from server.lobby.sessions import BROWSER_KEY
from server.table.commands import Start
from server.web.tab import Tab
from tests.support.guest import PATIENCE, until
from tests.support.lobby import play
from tests.support.markup import Element, parsed

# However slow the machine is, an input from this time is never late.
_NEVER_LATE = 1e9


def new_cookie():
    return secrets.token_urlsafe(32)


def key_of(cookie):
    return BROWSER_KEY + hashlib.sha256(cookie.encode()).hexdigest()


class Page:
    def __init__(self, session, stream, cookie, root=""):
        self.session, self.stream, self.cookie, self._root = session, stream, cookie, root
        self.answers_pings = True
        self.messages = []
        # The id of the latest event, which is the time by the server's clock.
        self.time = -inf
        self._regions, self._numbers, self._heard = {}, count(1), asyncio.Event()
        self.reader = asyncio.create_task(self._read())
        self.reader.add_done_callback(lambda _: self._heard.set())

    # The stream.

    async def _read(self):
        with suppress(aiohttp.ClientError):
            async for line in self.stream.content:
                name, _, value = line.partition(b": ")
                if name == b"id":
                    self.time = float(value)
                elif name == b"data":
                    self._hear(message := json.loads(value))
                    if message.get("answer") and self.answers_pings:
                        await self.post()

    def _hear(self, message):
        self.messages.append(message)
        if regions := message.get("regions"):
            for id, markup in regions.items():
                self._patch(id, parsed(markup))
            # As in a browser, a region goes when its slot does, and only the server can bring it back.
            self._regions = {id: self._regions[id] for id in self._shown("screen")}
        self._heard.set()

    def _patch(self, id, fresh):
        assert fresh.attributes["id"] == id
        kept = self._regions[id].children if "data-appends" in fresh.attributes else []
        self._regions[id] = Element(fresh.tag, fresh.attributes, kept + fresh.children)

    def _shown(self, id):
        if id in self._regions:
            yield id
            for slot in self._regions[id].having("data-slot"):
                yield from self._shown(slot.attributes["id"])

    async def _until(self, condition, wanted):
        try:
            async with asyncio.timeout(PATIENCE):
                while not (result := condition()):
                    if self.reader.done():
                        self.reader.result()
                        raise AssertionError(f"The stream ended with {self.messages[-1:]}, and without {wanted}")
                    self._heard.clear()
                    await self._heard.wait()
        except TimeoutError:
            raise AssertionError(f"Wanted {wanted} on: {self.text}") from None
        return result

    def latest(self, kind):
        return next((each for each in reversed(self.messages) if each["kind"] == kind), None)

    @property
    def updates(self):
        return [each for each in self.messages if each["kind"] == "update"]

    async def farewell(self):
        return await self._until(lambda: self.latest("end"), "a farewell")

    # What is shown.

    def _filled(self, element):
        """With each region in its slot."""
        if "data-slot" in element.attributes:
            element = self._regions.get(element.attributes["id"], element)
        children = [self._filled(each) if isinstance(each, Element) else each for each in element.children]
        return Element(element.tag, element.attributes, children)

    @property
    def screen(self):
        return self._filled(self._regions.get("screen", Element("", {})))

    @property
    def text(self):
        return self.screen.text

    @property
    def layer(self):
        return int(self._regions["screen"].attributes["data-layer"])

    @property
    def controls(self):
        """The buttons and forms of the layer on top."""
        layers = (each for each in self.screen.having("id") if each.attributes["id"] == f"layer-{self.layer}")
        return [control for layer in layers for control in layer.having("data-do")]

    @property
    def hand(self):
        cards = (each for each in self.screen.having("aria-pressed") if "data-do" not in each.attributes)
        return [card.attributes["value"] for card in cards]

    async def sees(self, text):
        await self._until(lambda: text.lower() in self.text.lower(), repr(text))

    # What is done.

    async def post(self, **sent):
        """Returns the status and the text."""
        hello = await self._until(lambda: self.latest("hello"), "a hello")
        async with self.session.post(f"{self._root}/input", json={"tab": hello["tab"], **sent}) as response:
            return response.status, await response.text()

    async def send(self, do, value="", **others):
        """Returns the update that answers it, or the farewell."""
        await self._until(lambda: self._regions, "a screen")
        number, since = next(self._numbers), len(self.messages)
        sent = {"do": do, "value": value, "number": number, "layer": self.layer, "at": _NEVER_LATE, **others}
        assert await self.post(**sent) == (204, "")

        def answer():
            answers = (each for each in self.messages[since:] if each.get("answers") == number or each["kind"] == "end")
            return next(answers, None)

        return await self._until(answer, f"an answer to {do}")

    async def tap(self, *names):
        """Each is the start of a button's name."""
        for name in names:
            found = await self._until(lambda: [each for each in self.controls if each.name.startswith(name)], name)  # noqa: B023
            await self.send(found[0].attributes["data-do"], found[0].attributes.get("value", ""))

    async def enter(self, text):
        """Into the first form of the layer on top."""
        forms = await self._until(lambda: [each for each in self.controls if each.tag == "form"], "a form")
        return await self.send(forms[0].attributes["data-do"], text)

    async def has_it_all(self):
        """An echo comes behind everything that the server has sent so far."""
        since, echo = len(self.messages), {"kind": "ping", "answer": False}
        await self.post(do="echo")
        await self._until(lambda: echo in self.messages[since:], "an echo")


async def settled(host, *pages):
    """Every page has been drawn as things now stand, and these have received it."""
    drawn = [client for client in host.clients() if client.in_browser]
    await until(lambda: not any(client.has_news and not client.dismissed for client in drawn), at_once=5)
    await asyncio.gather(*(page.has_it_all() for page in pages))


async def drop(host, page):
    """The server gives this page up, as it would after a long silence."""
    key = key_of(page.cookie)
    next(
        each for each in host.server.switchboard.connections if isinstance(each, Tab) and each.visitor.key == key
    ).abort()
    await until(lambda: all(session.key != key for session in host.lobby.sessions))


def http(host, cookie=None):
    origin = f"http://127.0.0.1:{host.web_port}"
    headers = {"Origin": origin, **({"Cookie": f"presidents={cookie}"} if cookie else {})}
    session = aiohttp.ClientSession(origin, headers=headers, read_bufsize=1 << 22, cookie_jar=aiohttp.DummyCookieJar())
    host.at_exit.push_async_callback(session.close)
    return session


async def open_stream(session, path="/", *, root="", tab=None, again=False, large=False):
    opening = {"path": path, "tab": tab or time.time_ns() // 1000, "touch": "true", "again": str(again).lower()}
    return await session.get(f"{root}/stream", params=opening | {"large": str(large).lower()})


async def tab(host, path="/", *, cookie=None, session=None, root="", **opening):
    """`root` is the public URL's path."""
    cookie = cookie or new_cookie()
    session = session or http(host, cookie)
    page = Page(session, await open_stream(session, path, root=root, **opening), cookie, root)
    host.at_exit.callback(page.reader.cancel)
    return page


async def named_tab(host, name, path="/", **options):
    page = await tab(host, path, **options)
    await page.enter(name)
    assert "That's me" not in page.text
    return page


HANDS = ("3c 5d 9h", "4c 6d Th", "7c 8d Jh", "Qc Kd Ah")


async def seated(host, house_rules=(), **options):
    """Ann, who has led the 3♣, and Bob, whose turn it is, on a page."""
    (ann,) = host.table(1, options=dict(house_rules))
    bob = await named_tab(host, "Bob", f"/join/{ann.view().table}", **options)
    for name in ("Cleo", "Dev"):
        host.join(name, ann)
    host.rng.stack(*HANDS)
    ann.send(Start())
    play(ann, "3c")
    await bob.sees("Your turn")
    ann.take_events()
    return ann, bob
