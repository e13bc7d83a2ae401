"""The real command, stopped politely or killed while people play."""

import re
import signal
import stat

import pytest

from server.cli.serve import LOG_NAME
from server.lobby.lobby import SHUTTING_DOWN
from tests.support.process import served
from tests.tools.kills import kill_repeatedly
from tui.runtime.driver import LEAVE


async def test_no_move_that_a_screen_showed_is_lost_to_sigkill(tmp_path):
    tally = await kill_repeatedly(tmp_path, kills=3, seed=1)
    assert tally["cards seen played"] >= tally["kills"] == 3


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT], ids=["SIGTERM", "SIGINT"])
async def test_a_guest_is_told_and_given_a_token_that_works_after_the_restart(tmp_path, stop):
    async with served(tmp_path) as server:
        zoe = await server.guest("Zoe", "solo")
        await zoe.sees("round 1")
        heading = re.search(r"Table \w+ · classic · round 1", zoe.text)[0]
        assert await server.stop(stop) == (0, "")
        assert await zoe.ends() == 0
    _, restored, goodbye = zoe.raw.decode().rpartition(LEAVE)
    assert restored
    assert SHUTTING_DOWN in goodbye
    token = re.search(r"rejoin ([\w-]+)", goodbye)[1]

    async with served(tmp_path) as server:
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
