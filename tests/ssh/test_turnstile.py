import asyncio
from functools import partial

from server.ssh.turnstile import Turnstile
from tests.support.ssh import until


async def test_the_first_goes_at_once_and_the_rest_one_by_one_with_addresses_taking_turns():
    turnstile, through = Turnstile(), []
    for who in ("a1", "a2", "a3", "a4", "b1"):
        turnstile.join(who[0], partial(through.append, who))
    assert through == ["a1"]
    await until(lambda: len(through) == 5)
    assert through == ["a1", "a2", "b1", "a3", "a4"]


async def test_a_loop_that_is_never_free_still_lets_people_in():
    turnstile = Turnstile()
    line = asyncio.gather(*(turnstile.wait("a") for _ in range(3)))
    while not line.done():  # noqa: ASYNC110
        await asyncio.sleep(0)
    assert line.result() == [None] * 3


async def test_a_key_exchange_and_a_screen_each_wait_their_turn(host, monkeypatch):
    waiting = []
    monkeypatch.setattr(Turnstile, "join", lambda self, address, go: waiting.append(go))
    arriving = asyncio.create_task(host.guest("Zoe"))
    await until(lambda: waiting)
    (served,) = host.server.listener.connections
    assert not served._ssh._transport.is_reading()
    waiting.pop()()
    guest = await arriving
    await until(lambda: waiting)
    assert not host.apps()
    waiting.pop()()
    await guest.sees("That's me")
