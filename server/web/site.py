"""The routes: the page and its files, the stream that carries output, and the POSTs that carry input."""

import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import lru_cache
from typing import cast
from urllib.parse import urlsplit

import msgspec
from aiohttp import web

from server import faults
from server.terminal.goodbye import APOLOGY
from server.terminal.protocol import WATCHER, Visitor
from server.terminal.switchboard import Switchboard
from server.web import cookie
from server.web.connection import HttpConnection
from server.web.files import File, Files
from server.web.guard import SECURITY_HEADERS, Guard
from server.web.messages import Farewell, Hello, Input, Opening
from server.web.session import Door, Sessions
from server.web.tabs import Tabs, TurnedAway

MAX_BODY = 16 * 1024
# A link that was written in a sentence may have its full stop or its bracket on the end.
_LINK = re.compile(r"/+(|tv|solo|daily|tutorial|(?:join|watch)(?:/+\w{1,16})?|rejoin/[\w-]{1,32})\W*", re.IGNORECASE)
_NO_COOKIE = "The game needs a cookie to keep your seat. Allow cookies here."

Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]


def _over_ssh(path: str) -> tuple[str, str]:
    """The user name and the command that do over SSH what this link does."""
    if not (found := _LINK.fullmatch(path)):
        raise web.HTTPNotFound(text="There is no such page here.")
    command = found[1].lower().replace("/", " ")
    if command == "tv":
        return WATCHER, ""
    return WATCHER if command.startswith("watch") else "", command


class Site:
    def __init__(self, switchboard: Switchboard, door: Door, guard: Guard, public_url: str) -> None:
        self._pacer, self._guard, self._public = switchboard.pacer, guard, urlsplit(public_url)
        self._tabs = Tabs(switchboard, Sessions(door, switchboard).serve)
        self._files = Files(self._public.path)
        # A whole room scans the same link.
        self._shell = lru_cache(maxsize=32)(self._make_a_shell)

    def application(self) -> web.Application:
        application = web.Application(middlewares=[self._screen_requests], client_max_size=MAX_BODY)
        # A proxy may pass its path on, or take it off.
        for root in dict.fromkeys((self._public.path, "")):
            application.router.add_get(root + "/page/{name:.+}", self._file)
            application.router.add_get(root + "/stream", self._stream, allow_head=False)
            application.router.add_post(root + "/input", self._input)
        application.router.add_get("/{link:.*}", self._page)
        application.on_response_prepare.append(_add_security_headers)
        return application

    @web.middleware
    async def _screen_requests(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        connection = cast(HttpConnection, request.protocol)
        try:
            if connection.refusal:
                raise web.HTTPServiceUnavailable(text=connection.refusal)
            self._guard.check(request)
            await _read_body(request)
            connection.request_arrived()
            if request.method != "POST":
                await self._pacer.wait_for_a_turn(request.remote or "")
            return await handler(request)
        except web.HTTPException as refusal:
            await self._pacer.wait_for_a_turn(request.remote or "")
            answer = web.Response(status=refusal.status, text=refusal.text)
        except Exception as error:
            faults.report("a browser's request", error)
            answer = web.Response(status=500, text=APOLOGY)
        # The rest of a refused request may still be on its way.
        answer.force_close()
        return answer

    async def _page(self, request: web.Request) -> web.Response:
        public, headers = self._public, request.headers
        # A public path of `/s` is no part of `/solo`.
        has_the_path = f"{request.path}/".startswith(f"{public.path}/")
        link = request.path.removeprefix(public.path) if has_the_path else request.path
        if not (found := _LINK.fullmatch(link or "/")):
            return self._files.lost.answer(request, status=404)
        # A proxy may give this server's own name as the Host, so a preview can't go by that.
        response = self._shell(f"/{found[1]}", public.geturl() or f"http://{request.host}").answer(request)
        # A guest on the LAN may come by plain http even when others come through the proxy.
        names = (request.host, headers.get("X-Forwarded-Host", request.host))
        is_relayed = public.netloc in (name.lower().removesuffix(":443") for name in names)
        secure = (is_relayed and public.scheme == "https") or headers.get("X-Forwarded-Proto") == "https"
        # Whatever else is served under the public name has no use for the cookie.
        cookie.give(request, response, secure=secure, path=(is_relayed and public.path) or "/")
        return response

    def _make_a_shell(self, link: str, site: str) -> File:
        """What a preview says comes from the link alone, so it tells a stranger nothing."""
        verb, *rest = _over_ssh(link)[1].split() or [""]
        code = rest[0].upper() if rest and verb != "rejoin" else ""
        return self._files.page("index.html", link=link, site=site, verb=verb, code=code)

    async def _file(self, request: web.Request) -> web.Response:
        if (file := self._files.by_name.get(request.match_info["name"])) is None:
            raise web.HTTPNotFound(text="There is no such file here.")
        return file.answer(request)

    async def _stream(self, request: web.Request) -> web.StreamResponse:
        try:
            opening = msgspec.convert(dict(request.query), Opening, strict=False)
        except msgspec.ValidationError:
            raise web.HTTPBadRequest(text="Only the game's own page can open a stream.") from None
        user, command = _over_ssh(opening.path)
        try:
            if (key := cookie.key_of(request)) is None:
                raise TurnedAway(Farewell(_NO_COOKIE, "Try again"))
            tab = self._tabs.open(Visitor(user, request.remote or "", key), command, opening)
        except TurnedAway as refusal:
            # A page can't read the status or the text of a stream that failed.
            return web.Response(body=refusal.farewell.as_event(), content_type="text/event-stream")

        tab.send(Hello(tab.id, self._files.version))
        # The second header stops nginx from holding the stream back.
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream", "X-Accel-Buffering": "no"})
        try:
            with suppress(ConnectionError):
                await response.prepare(request)
                async for data in tab.stream(request.transport):
                    await response.write(data)
        finally:
            self._tabs.stream_ended(tab)
        return response

    async def _input(self, request: web.Request) -> web.Response:
        try:
            sent = msgspec.json.decode(await request.read(), type=Input)
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            raise web.HTTPBadRequest(text="That is not input from the game's page.") from None
        if (tab := self._tabs.find(sent.tab, cookie.key_of(request))) is None:
            raise web.HTTPGone(text="That screen has closed. Reload the page.")
        await tab.take(sent)
        return web.Response(status=204)


async def _read_body(request: web.Request) -> None:
    """aiohttp keeps it for the handler."""
    too_large = f"That request is too large: the most is {MAX_BODY} bytes."
    try:
        if (request.content_length or 0) <= MAX_BODY:
            await request.read()
            return
    except web.HTTPRequestEntityTooLarge:
        pass
    except (web.RequestPayloadError, ConnectionError):
        raise web.HTTPBadRequest(text="That request's body was cut short or malformed.") from None
    raise web.HTTPRequestEntityTooLarge(MAX_BODY, 0, text=too_large)


async def _add_security_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(SECURITY_HEADERS)
