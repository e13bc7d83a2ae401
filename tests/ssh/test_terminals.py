"""What is done to a player's terminal, and what is assumed about it."""

import asyncio
import os
from subprocess import PIPE

import pytest

from server.lobby.commands import Prefer, Say
from tests.support import internals
from tests.support.guest import CTRL_C, ENTER, MENU, PATIENCE, until
from tests.support.programs import SSH, require
from tui.drawing.look import detect
from tui.runtime.driver import MOUSE_OFF, MOUSE_ON

DOUBTFUL = ["नमस्ते", "किताबें पढ़िए", "🇫🇷🇯", "ကြောင်", "می\u200cخواهم", "🫨☝ ⚽", "한\u1161\u11ab", "வணக்கம்"]


def tracks_the_mouse(guest):
    return guest.raw.rfind(MOUSE_ON.encode()) > guest.raw.rfind(MOUSE_OFF.encode())


@pytest.mark.parametrize(
    ("term", "locale", "look"),
    [
        ("vte-256color", "en_US.UTF-8", ("256", False)),
        ("vt220", "en_US.UTF-8", ("none", True)),
        *(("xterm", each, ("256", True)) for each in ("ru_RU.KOI8-R", "zh_CN.GBK", "ja_JP.eucJP", "de_DE@euro", "C")),
        *(("xterm", each, ("256", False)) for each in ("C.utf8", "UTF-8", "sr_RS.UTF-8@latin", "en_GB", "")),
    ],
)
def test_what_a_terminal_can_show(term, locale, look):
    assert detect(term, {"LANG": locale})[:2] == look


async def test_line_wrap_is_never_left_off(host):
    zoe, (ann, *_) = await host.seated()
    assert b"\x1b[?7l" not in zoe.raw
    ann.send(Say(DOUBTFUL[0]))
    await zoe.sees("Ann: ")
    await host.settled(zoe)
    assert zoe.raw.count(b"\x1b[?7l") == zoe.raw.count(b"\x1b[?7h") > 0


async def test_the_mouse_is_left_alone_on_the_tokens_page_and_by_a_setting(host):
    zoe, _ = await host.seated()
    assert tracks_the_mouse(zoe)
    await zoe.press(MENU + "ot", "Works once")
    assert not tracks_the_mouse(zoe)
    zoe.type(ENTER)
    await until(lambda: tracks_the_mouse(zoe))
    host.client("Zoe").send(Prefer("mouse", False))
    await until(lambda: not tracks_the_mouse(zoe))


async def test_a_terminal_with_no_alternate_screen_is_left_clear(host):
    zoe, _ = await host.seated()
    zoe.type(CTRL_C * 2)
    await zoe.ends()
    assert zoe.lines[0].startswith("Thanks for playing")
    assert not "".join(zoe.lines[3:]).strip()


@pytest.fixture
async def tmux(tmp_path):
    require("tmux")

    async def run(*words):
        process = await asyncio.create_subprocess_exec(
            *("tmux", "-u", "-f", "/dev/null", "-S", tmp_path / "tmux", *words),
            stdout=PIPE,
            env=os.environ | {"LC_ALL": "C.UTF-8"},
        )
        return (await process.communicate())[0].decode()

    yield run
    await run("kill-server")


@pytest.mark.parametrize("size", [(80, 24), (40, 24)], ids=str)
async def test_text_of_a_doubtful_width_spoils_no_other_cell_in_tmux(host, tmux, size):
    async def say(*lines):
        """Returns the screen once tmux has drawn the last of them."""
        for line in lines:
            host.clock.advance(1)
            ann.send(Say(line))
        await host.settled()
        await until(lambda: internals.is_drawn(app))
        # A title comes behind everything else on the channel.
        app.write(f"\x1b]2;{host.clock.now()}\x1b\\")
        async with asyncio.timeout(PATIENCE):
            while (await tmux("display", "-p", "#T")).strip() != str(host.clock.now()):
                pass
        return [row.rstrip() for row in (await tmux("capture-pane", "-p")).splitlines()]

    (ann,) = host.table(1)
    command = f"{SSH.format(port=host.port)} guest@127.0.0.1 join {ann.view().table}"
    await tmux("new-session", "-d", "-x", str(size[0]), "-y", str(size[1]), command)
    (app,) = await until(host.apps)
    quiet = ["ok"] * 20
    clean = await say(*quiet)
    for text in DOUBTFUL:
        for line in (text, f"{text * 9} end", "a longer line, of plain letters"):
            # The log is the only thing that changes, and it is nowhere near the last rows.
            assert (await say(line))[-6:] == clean[-6:]
    for line in quiet:
        screen = await say(line)
    assert screen == clean
