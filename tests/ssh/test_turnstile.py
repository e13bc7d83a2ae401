import asyncio
from itertools import count
from types import SimpleNamespace

import pytest

from server.ssh import turnstile as module
from server.ssh.turnstile import Turnstile
from tests.support.ssh import PATIENCE, until


def line_up(*names, gone=()):
    """Each name's first letter is its address. Returns those who have been called, as they are."""
    turnstile, called = Turnstile(), []
    for name in names:
        turnstile.join(name[0], lambda name=name: called.append(name) or name not in gone)
    return called


@pytest.fixture
def waiting(monkeypatch):
    """Nobody gets in until the test lets them."""
    line = []
    monkeypatch.setattr(Turnstile, "join", lambda self, address, let_in: line.append(let_in))
    return line


async def test_the_first_goes_at_once_and_the_rest_one_by_one_with_addresses_taking_turns():
    called = line_up("a1", "a2", "a3", "a4", "b1")
    assert called == ["a1"]
    await until(lambda: len(called) == 5)
    assert called == ["a1", "a2", "b1", "a3", "a4"]


@pytest.mark.parametrize(("share", "looks"), [(0.1, 1), (0.9, module._MOST_LOOKS)])
async def test_the_next_waits_for_a_free_moment_but_not_for_ever(monkeypatch, share, looks):
    wall, work = count(), count()
    clocks = SimpleNamespace(monotonic=lambda: next(wall), thread_time=lambda: share * next(work))
    monkeypatch.setattr(module, "time", clocks)
    turnstile, taken = Turnstile(), []
    turnstile.join("a", lambda: True)
    # Each look reads the clock twice.
    turnstile.join("a", lambda: taken.append(next(work) // 2))
    await until(lambda: taken)
    assert taken == [looks]


async def test_those_who_gave_up_take_no_turn():
    assert line_up("a1", "a2", "a3", "a4", gone=("a1", "a2")) == ["a1", "a2", "a3"]


async def test_a_key_exchange_and_a_screen_each_wait_their_turn(host, waiting):
    arriving = asyncio.create_task(host.guest("Zoe"))
    await until(lambda: waiting and waiting[0].__self__._said)
    (served,) = host.server.listener.connections
    assert served._ssh.get_extra_info("client_version") is None
    assert waiting.pop()()
    guest = await arriving
    await until(lambda: waiting)
    assert not host.apps()
    assert waiting.pop()()
    await guest.sees("That's me")


@pytest.mark.parametrize("said", [b"", b"SSH-2.0-hello\r\n", b"x" * 100_000], ids=["nothing", "hello", "too much"])
async def test_a_caller_who_hangs_up_or_floods_while_waiting_stops_counting_at_once(host, waiting, said):
    reader, writer = await asyncio.open_connection("127.0.0.1", host.port)
    await asyncio.wait_for(reader.readline(), PATIENCE)
    writer.write(said)
    if len(said) < 100:
        writer.close()
    await until(lambda: not host.server.listener.connections)
    assert not waiting.pop()()
    writer.close()
