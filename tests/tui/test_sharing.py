"""Many Textual apps in one process: nothing that one player does reaches another player or the host."""

import gc
import re
import sys
import weakref
import webbrowser

import pytest

from server.lobby.commands import Say
from tests.support.ssh import CTRL_C, ENTER, MENU, until
from tui.screens.lobby import LobbyScreen


async def test_each_player_gets_their_own_colour_depth_whatever_the_servers(host, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    guests = {}
    for term in ("xterm-direct", "xterm-256color", "linux", "vt100"):
        guests[term] = await host.in_lobby(term, term=term)
        await guests[term].press("m", "Change your name")
    kinds = {"true": rb"[34]8;2;", "256": rb"[34]8;5;", "16": rb"[\[;](3[0-7]|9[0-7])(;[0-9]+)?m"}
    found = {
        term: next((kind for kind, code in kinds.items() if re.search(code, each.raw)), None)
        for term, each in guests.items()
    }
    assert found == {"xterm-direct": "true", "xterm-256color": "256", "linux": "16", "vt100": None}
    assert guests["vt100"].raw.isascii()


async def test_apps_leave_the_servers_output_alone(host):
    before = sys.stdout, sys.stderr
    await host.in_lobby("Ann")
    assert (sys.stdout, sys.stderr) == before


async def test_one_players_refusal_is_not_shown_to_another(host):
    ann, bob = await host.in_lobby("Ann"), await host.in_lobby("Bob")
    await ann.press("cZZZZ" + ENTER, "no table ZZZZ")
    await bob.press("c", "Table code")
    assert b"ZZZZ" not in bob.raw


async def test_nothing_opens_the_hosts_browser_or_writes_its_files(host, monkeypatch, tmp_path):
    opened = []
    monkeypatch.setattr(webbrowser, "open", opened.append)
    guest = await host.in_lobby("Ann")
    (app,) = host.apps()
    app.open_url("ssh://127.0.0.1")
    app.deliver_screenshot("shot.svg", str(tmp_path))
    # Ctrl+P would open the command palette, which would take the next key.
    await guest.press("\x10c", "Table code")
    assert not opened
    assert not list(tmp_path.glob("*.svg"))


@pytest.mark.parametrize("text", ["[/", "a[/]b", "[@click=app.quit]x[/]"])
async def test_markup_stays_text(host, text):
    zoe, (ann, *_) = await host.seated(name=text)
    ann.send(Say(text))
    await zoe.sees(f"Ann: {text}")
    await zoe.tap(f"Ann: {text}")
    lobby = await host.in_lobby(text[:12])
    await lobby.press("w", "Watch a table")
    await zoe.press("?", "Keys")


async def test_an_escape_sequence_in_chat_never_reaches_another_terminal(host):
    zoe, (ann, *_) = await host.seated()
    ann.send(Say("\x1b]52;c;aGk=\x07\u202ehello"))
    await zoe.sees("hello")
    assert b"\x1b]52" not in zoe.raw
    assert "\u202e".encode() not in zoe.raw


@pytest.mark.parametrize("fault", [KeyError("As Ks"), SystemExit("As Ks")])
async def test_a_crash_ends_one_players_app_and_logs_no_cards(host, monkeypatch, logged_errors, capfd, fault):
    def crash(self):
        raise fault

    monkeypatch.setattr(LobbyScreen, "action_new_table", crash)
    ann, bob = await host.in_lobby("Ann"), await host.in_lobby("Bob")
    ann.type("n")
    assert await ann.ends() == 1
    assert b"Sorry" in ann.raw
    logged = logged_errors.pop()
    assert type(fault).__name__ in logged
    assert "As Ks" not in logged + "".join(capfd.readouterr())
    await bob.press("p", "Table code")


@pytest.fixture
def no_collector():
    gc.disable()
    yield
    gc.enable()


@pytest.mark.parametrize("keys", ["\x1b[97um", "s\r\r?"], ids=["in the lobby", "at a table"])
@pytest.mark.parametrize("quits", [True, False], ids=["quits", "drops"])
async def test_no_app_outlives_its_connection_or_waits_for_the_collector(host, no_collector, keys, quits):
    guest = await host.in_lobby("Ann")
    await guest.press(keys, "Change your name", "In short")
    app = weakref.ref(host.app("Ann"))
    if quits:
        guest.type(CTRL_C * 2)
    else:
        guest.connection.abort()
    await until(lambda: not app())


async def test_what_a_dialog_drew_does_not_outlive_it(host):
    guest = await host.in_lobby("Ann")
    await guest.press("m", "Change your name")
    drawn = weakref.ref(host.apps()[0].screen._styles_cache)
    guest.type(CTRL_C)
    await guest.ends()
    await until(lambda: not drawn())


async def test_a_closed_dialog_does_not_wait_for_a_full_collection(host, no_collector):
    guest = await host.in_lobby("Ann")
    await guest.press("n", "Open the table")
    await host.settled(guest)
    dialog = weakref.ref(host.app("Ann").screen)
    # It is now as old as a dialog that has been open for a while.
    gc.collect()
    await guest.press(MENU, "Join the party")
    # Each layout leaves a cycle, but one that is never old.
    await until(lambda: (gc.collect(0), not dialog())[1])
