"""Many Textual apps in one process: nothing that one player does reaches another player or the host."""

import sys
import webbrowser
from itertools import count
from types import SimpleNamespace

import pytest

from server.lobby.commands import Say
from tests.support import internals
from tests.support.guest import ENTER, until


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


@pytest.mark.parametrize("fault", [KeyError("As Ks"), SystemExit("As Ks")])
async def test_a_crash_ends_one_players_app_and_logs_no_cards(host, monkeypatch, logged_errors, capfd, fault):
    def crash(viewer):
        raise fault

    monkeypatch.setattr(*internals.N_IN_THE_LOBBY, crash)
    ann, bob = await host.in_lobby("Ann"), await host.in_lobby("Bob")
    ann.type("n")
    assert await ann.ends() == 1
    assert b"Sorry" in ann.raw
    logged = logged_errors.pop()
    assert type(fault).__name__ in logged
    assert "As Ks" not in logged + "".join(capfd.readouterr())
    await bob.press("p", "Table code")


async def test_a_timer_that_starts_late_still_fires(host, monkeypatch):
    await host.in_lobby("Zoe")
    fired, readings = [], count()
    # A whole second passes between any two readings of the clock, as if the process had been put off.
    monkeypatch.setattr("textual.timer._time", SimpleNamespace(get_time=lambda: next(readings)))
    app = host.app("Zoe")
    app.call_later(app.set_timer, 0.01, lambda: fired.append(True))
    await until(lambda: fired)
