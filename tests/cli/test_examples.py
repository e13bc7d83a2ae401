"""Each file in examples/ does what the manual says."""

import asyncio
import json
import re
import sys
from pathlib import Path

from server.cli.replay import replay
from server.lobby.clock import RealClock
from tests.support.guest import ENTER, MENU, PATIENCE
from tests.support.process import served
from tests.support.programs import require
from tests.support.ssh import hosted

CHECKOUT = Path(__file__).parents[2]
EXAMPLES = CHECKOUT / "examples"


async def test_the_bot_plays_three_rounds(tmp_path):
    require("ssh")
    async with hosted(tmp_path, clock=RealClock()) as host:
        options = ["-F/dev/null", "-oStrictHostKeyChecking=no", "-oUserKnownHostsFile=/dev/null", "-oBatchMode=yes"]
        command = [sys.executable, EXAMPLES / "bot.py", *options, "-p", str(host.port), "guest@127.0.0.1"]
        bot = await asyncio.create_subprocess_exec(*command, stdout=asyncio.subprocess.PIPE)
        output, _ = await asyncio.wait_for(bot.communicate(), PATIENCE)
        assert re.findall(r"Round (\d): .*Guest1", output.decode()) == ["1", "2", "3"]
        assert not host.lobby.rooms


async def test_the_config_file_sets_a_password_an_address_and_a_preset(tmp_path):
    async with served(tmp_path, "--config", EXAMPLES / "party.toml") as server:
        zoe = await server.guest("Zoe", "solo kitchen")
        await zoe.press("bring snacks" + ENTER, "kitchen · round 1")
        await zoe.press(MENU + "v", "party.local")


def test_the_record_is_the_manuals_and_is_told_as_the_manual_shows(capsys):
    page = (CHECKOUT / "docs" / "records.md").read_text(encoding="utf-8")
    record = EXAMPLES / "round.json"
    assert json.loads(record.read_text(encoding="utf-8")) == json.loads(re.search("```json(.*?)```", page, re.S)[1])
    for flag, as_json in (("", False), (" --json", True)):
        assert replay(str(record), as_json=as_json) == 0
        assert capsys.readouterr().out == re.search(rf"replay round.json{flag}\n([^$`]*)", page)[1]
