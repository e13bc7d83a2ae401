"""The page under a path, behind a real proxy."""

import aiohttp
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from tests.support.markup import parsed
from tests.support.ssh import hosted
from tests.support.web import http, named_tab, new_cookie, tab

ROOT, NAME = "/games/cards", "party.example"


class Proxy:
    """It answers only under its path. One that `strips` it also gives the server's own name as the Host."""

    def __init__(self, strips):
        self.strips, self.upstream = strips, None

    async def relay(self, request):
        path, headers = request.raw_path, request.headers.copy()
        if self.strips:
            path, headers["X-Forwarded-Host"] = path.removeprefix(ROOT) or "/", headers.pop("Host")
        async with self.upstream.request(request.method, path, headers=headers, data=await request.read()) as answer:
            response = web.StreamResponse(status=answer.status, headers=answer.headers)
            await response.prepare(request)
            async for data in answer.content.iter_any():
                await response.write(data)
        return response


@pytest.fixture(params=[True, False], ids=["stripping", "passing on"])
async def behind_a_proxy(tmp_path, request):
    """The host, the public URL, and a browser's session with the proxy."""
    proxy, application = Proxy(request.param), web.Application()
    application.router.add_route("*", ROOT + "{rest:(/.*)?}", proxy.relay)
    async with TestServer(application, host="127.0.0.1") as front:
        origin = f"http://{NAME}:{front.port}"
        async with hosted(tmp_path, public_url=origin + ROOT) as host:
            plain = {"cookie_jar": aiohttp.DummyCookieJar()}
            upstream = aiohttp.ClientSession(f"http://127.0.0.1:{host.web_port}", auto_decompress=False, **plain)
            headers = {"Host": f"{NAME}:{front.port}", "Origin": origin}
            async with (
                upstream as proxy.upstream,
                aiohttp.ClientSession(front.make_url(""), headers=headers, **plain) as session,
            ):
                yield host, origin + ROOT, session


def preview(document):
    return {each.attributes["property"]: each.attributes["content"] for each in document.having("property")}


async def test_every_address_in_the_page_is_under_the_path(behind_a_proxy):
    _, url, session = behind_a_proxy
    for link, status in (("", 200), ("/", 200), ("/join/TUBA", 200), ("/nowhere", 404)):
        response = await session.get(ROOT + link)
        document = parsed(await response.text())
        addresses = {each.attributes[name] for name in ("href", "src") for each in document.having(name)}
        assert (response.status, f"{ROOT}/page/style.css" in addresses) == (status, True)
        for address in addresses:
            assert address.startswith("#") or (await session.get(address)).status == 200, address

    response = await session.get(f"{ROOT}/join/tuba")
    document = parsed(await response.text())
    assert (document.attributes["data-root"], document.attributes["data-link"]) == (ROOT, "/join/tuba")
    assert response.cookies["presidents"]["path"] == ROOT
    assert preview(document)["og:image"] == f"{url}/page/icon.png"
    manifest = await (await session.get(f"{ROOT}/page/manifest.webmanifest")).json(content_type=None)
    assert (manifest["start_url"], manifest["icons"][0]["src"]) == (f"{ROOT}/", f"{ROOT}/page/icon.png")


async def test_a_guest_plays_through_it_and_invites_others_the_same_way(behind_a_proxy):
    host, url, session = behind_a_proxy
    (ann,) = host.table(1)
    session.headers["Cookie"] = f"presidents={new_cookie()}"
    bob = await named_tab(host, "Bob", f"/join/{ann.view().table}", session=session, root=ROOT)
    await bob.sees(f"{url}/join/{ann.view().table}")
    for origin in ("http://elsewhere.example", f"http://{NAME}:1", url):
        session.headers["Origin"] = origin
        assert (await bob.post(do="say", value="psst"))[0] == 403


async def test_a_guest_on_the_lan_comes_without_the_path_and_keeps_a_cookie_for_both(tmp_path):
    async with hosted(tmp_path, public_url="https://party.example/s") as host:
        for link in ("/solo", "/s/solo"):
            response = await http(host).get(link)
            cookie = response.cookies["presidents"]
            assert (cookie["path"], cookie["secure"]) == ("/", "")
            assert parsed(await response.text()).attributes["data-link"] == "/solo"
        await (await tab(host, root="/s")).sees("That's me")


async def test_a_preview_says_only_what_its_link_does(host):
    (ann,) = host.table(1, name="Kitchen")
    code = ann.view().table

    async def page(link):
        return await (await http(host).get(link)).text()

    assert preview(parsed(await page(f"/join/{code.lower()}")))["og:title"] == f"Presidents: join table {code}"
    assert await page(f"/join/{code}") == (await page("/join/ZZZZ")).replace("ZZZZ", code)
    assert "secret" not in str(preview(parsed(await page("/rejoin/secret-words")))).lower()
