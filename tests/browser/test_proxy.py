"""A whole visit through nginx, which serves the party under a path."""

import asyncio
import os
import shutil
import socket
from contextlib import asynccontextmanager
from types import SimpleNamespace

import pytest
from playwright.async_api import expect

from server.table.commands import Start
from tests.browser.playing import HANDS, PLAY, STILL, caught_up, last_play
from tests.support.chromium import LAPTOP, NAME
from tests.support.lobby import play
from tests.support.programs import require
from tests.support.ssh import hosted

pytestmark = pytest.mark.asyncio(loop_scope="module")

# Debian keeps it where only root looks.
NGINX = shutil.which("nginx") or "/usr/sbin/nginx"
CONFIG = """
daemon off; pid nginx.pid;
events {{}}
http {{
    access_log off;
    proxy_max_temp_file_size 0;
    client_body_temp_path tmp; proxy_temp_path tmp; fastcgi_temp_path tmp; uwsgi_temp_path tmp; scgi_temp_path tmp;
    server {{
        listen 127.0.0.1:{port};
        location /party/ {{ proxy_pass {target}; proxy_set_header Host $http_host; }}
        location / {{ return 404; }}
    }}
}}
"""


@asynccontextmanager
async def proxied(folder, keeps_the_path):
    """nginx inherits its socket, so that the port is known beforehand and nobody else can take it."""
    require(NGINX)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
        async with hosted(folder, public_url=f"http://{NAME}:{port}/party") as host:
            target = f"http://127.0.0.1:{host.web_port}{'' if keeps_the_path else '/'}"
            (folder / "nginx.conf").write_text(CONFIG.format(port=port, target=target))
            listener.setblocking(False)
            nginx = await asyncio.create_subprocess_exec(
                *(NGINX, "-p", folder, "-c", "nginx.conf", "-e", "stderr"),
                env=os.environ | {"NGINX": f"{listener.fileno()};"},
                pass_fds=[listener.fileno()],
            )
            try:
                yield host, SimpleNamespace(web_port=port)
            finally:
                nginx.terminate()
                await nginx.wait()


@pytest.mark.parametrize("keeps_the_path", [True, False])
async def test_a_whole_visit(tmp_path, chromium, keeps_the_path):
    async with proxied(tmp_path, keeps_the_path) as (host, proxy):
        home, answers = f"http://{NAME}:{proxy.web_port}/party/", []
        (ann,) = host.table(1)
        device = await chromium.device(real_time=True, **STILL)
        device.on("response", lambda response: answers.append((response.url, response.status)))
        zoe = await chromium.named(proxy, "Zoe", f"/party/join/{ann.view().table}", device=device)
        await expect(zoe.page).to_have_url(home)
        await expect(zoe.page.get_by_text(f"{home}join/{ann.view().table}")).to_be_visible()
        assert [cookie["path"] for cookie in await device.cookies()] == ["/party"]

        for name in ("Cleo", "Dev"):
            host.join(name, ann)
        host.rng.stack(*HANDS)
        ann.send(Start())
        play(ann, "3c")
        await zoe.page.reload()
        await expect(zoe.status).to_contain_text("Your turn")
        await caught_up(host, zoe)
        await zoe.tap(zoe.button(PLAY))
        await zoe.answered()
        assert last_play(ann) == "4c"

        tv = await chromium.open(proxy, f"/party/watch/{ann.view().table}", size=LAPTOP, **STILL)
        await expect(tv.pile.get_by_role("img", name="4 of clubs")).to_be_visible()
        assert [(url, status) for url, status in answers if not url.startswith(home) or status >= 300] == []
        await zoe.page.goto(f"{home}nowhere")
        await zoe.page.get_by_role("link", name="Go to the lobby").tap()
        await expect(zoe.hand).to_be_visible()
