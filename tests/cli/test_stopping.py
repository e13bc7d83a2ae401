"""The real command, stopped politely or killed while people play."""

import asyncio
import re
import resource
import signal
import stat
from contextlib import AsyncExitStack, asynccontextmanager, closing, suppress

import pytest

from server.cli.serve import LOG_NAME
from server.lobby.lobby import SHUTTING_DOWN
from tests.support.process import served
from tests.support.programs import SSH, program, require
from tools.kills import kill_repeatedly
from tui.runtime.driver import LEAVE


async def test_no_move_that_a_screen_showed_is_lost_to_sigkill(tmp_path):
    tally = await kill_repeatedly(tmp_path, kills=3, seed=1)
    assert tally["cards seen played"] >= tally["kills"] == 3


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT, signal.SIGHUP], ids=lambda stop: stop.name)
async def test_a_guest_is_told_and_given_a_token_that_works_after_the_restart(tmp_path, stop):
    # If the tests are run under nohup, the server would inherit its deafness to SIGHUP.
    def heed():
        signal.signal(stop, signal.SIG_DFL)

    async with served(tmp_path, before=heed) as server:
        zoe = await server.guest("Zoe", "solo")
        await zoe.sees("round 1")
        heading = re.search(r"Table \w+ · classic · round 1", zoe.text)[0]
        assert await server.stop(stop) == (0, "")
        assert await zoe.ends() == 0
    _, restored, goodbye = zoe.raw.decode().rpartition(LEAVE)
    assert restored
    assert SHUTTING_DOWN in goodbye
    token = re.search(r"rejoin ([\w-]+)", goodbye)[1]
    if stop != signal.SIGTERM:
        # From here on it makes no difference which signal it was.
        return

    async with served(tmp_path, before=heed) as server:
        back = await server.guest("somebody", f"rejoin {token}")
        await back.sees(heading)
        await back.sees("Zoe (you)")
        again = await server.guest("somebody", f"rejoin {token}")
        assert await again.ends() == 1
        for file in (tmp_path / "data").iterdir():
            assert stat.S_IMODE(file.stat().st_mode) == 0o600, file
            assert token.encode() not in file.read_bytes()
        assert await server.stop(stop) == (0, "")
    log = (tmp_path / "data" / LOG_NAME).read_text()
    assert "Connected: 'Zoe' from 127.0.0.1" in log
    assert "Gone: 'Zoe'" in log
    assert not re.search(r"\w{5}-\w{5}-\w{5}-\w{5}", log)


async def test_under_nohup_a_closed_window_does_not_stop_it(tmp_path):
    async with served(tmp_path, before=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN)) as server:
        server.process.send_signal(signal.SIGHUP)
        await server.in_lobby("Zoe")
        assert await server.stop(signal.SIGTERM) == (0, "")


@asynccontextmanager
async def batching_link(port):
    """A loopback relay that passes on what it has every 30 ms, as a slow Wi-Fi does. Gives its own port."""

    async def pump(reader, writer):
        with suppress(OSError), closing(writer):
            while data := await reader.read(1):
                await asyncio.sleep(0.03)
                writer.write(data + bytes(reader._buffer))
                reader._buffer.clear()

    async def relay(reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port, limit=1 << 24)
        await asyncio.gather(pump(reader, far_writer), pump(far_reader, writer))

    with closing(await asyncio.start_server(relay, "127.0.0.1", 0)) as listener:
        yield listener.sockets[0].getsockname()[1]


async def test_every_openssh_client_on_a_slow_link_gets_its_token_and_its_terminal_back(tmp_path):
    require("ssh")
    async with served(tmp_path) as server, batching_link(server.port) as port, AsyncExitStack() as stack:
        command = f"{SSH.format(port=port)} guest@127.0.0.1 solo"
        clients = [await stack.enter_async_context(program(command, tmp_path)) for _ in range(8)]
        for client in clients:
            await client.stdout.readuntil(b"round 1")
        stopped, *outputs = await asyncio.gather(server.stop(signal.SIGINT), *(each.stdout.read() for each in clients))
        assert stopped == (0, "")
        assert [b"rejoin " in output.partition(LEAVE.encode())[2] for output in outputs] == [True] * len(clients)


def no_room_on_the_disk(pid=0, room=0):
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (room, resource.RLIM_INFINITY))


async def test_stopping_while_unsaved_says_so_and_fails(tmp_path):
    async with served(tmp_path) as server:
        no_room_on_the_disk(server.process.pid)
        zoe = await server.guest("Zoe", "solo")
        await zoe.sees("NOT SAVED")
        status, errors = await server.stop(signal.SIGINT)
        await zoe.ends()
    assert status == 1
    assert re.fullmatch(
        "presidents: Stopped with the latest play NOT SAVED in .*: the disk is full", errors.splitlines()[-1]
    )
    assert b"table is saved" not in zoe.raw


@pytest.mark.parametrize(("first_start", "room"), [(True, 0), (True, 100), (False, 100)])
async def test_starting_on_a_full_disk_says_so(tmp_path, first_start, room):
    if not first_start:
        async with served(tmp_path) as server:
            await server.stop(signal.SIGINT)
    with pytest.raises(AssertionError, match=r"presidents: Can't .*: the disk is full"):
        async with served(tmp_path, before=lambda: no_room_on_the_disk(room=room)):
            pass
