"""House rules, presets, history and reviews, without the full screen."""

import json

import asyncssh
import pytest

from server.cli.config import configure
from server.cli.replay import replay
from server.faults import CannotStart
from server.table.commands import Start
from tests.support.lobby import play
from tests.support.rounds import one_round, play_badly
from tests.support.ssh import hosted
from tests.support.text import Program, Talker

KEY = asyncssh.generate_private_key("ssh-ed25519")
FREE_LEAD = {"rules": "tycoon", "options": {"first_lead": "left-of-dealer"}}


async def test_jokers_are_typed_in_plain_mode_and_listed_by_the_api(host):
    (ann,) = host.table(1, **FREE_LEAD)
    zoe = await Talker.connect(host, "Zoe", f"plain join {ann.view().table}")
    await zoe.hears("Waiting for Ann")
    cleo = await Program.connect(host, "Cleo", f"api join {ann.view().table}")
    await cleo.next("view")
    host.rng.stack("5c 5d 6c", "9d Xx Kd", "Xx Ac Ad", "Jc Qc 6d")
    ann.send(Start())
    play(ann, "5c 5d")
    await zoe.hears("You can play: 9 X, K X, pass")
    await zoe.says("9x", "You play ")
    assert (await cleo.next("view", turn=["Cleo"]))["legal"] == [["Ac", "Ad"], ["Ac", "Xx"]]


async def test_the_hosts_presets_come_from_the_config_file(tmp_path):
    (file := tmp_path / "party.toml").write_text('[presets.Kitchen]\nrules = "regional"\neight-clears = true\n')
    async with hosted(tmp_path, presets=configure({"config": file}).presets) as host:
        rules = await (await host.connect("ann")).run("rules kitchen")
        assert "An 8 must beat the pile" in rules.stdout
        await (await host.guest("ann", "solo kitchen")).sees("kitchen · round 1")


@pytest.mark.parametrize(
    ("preset", "message"),
    [
        ("[presets.a]\njoker = true", "no option called 'joker'"),
        ("[presets.a]\nthree_of_spades = true", "Turn on Jokers"),
        ("[presets.classic]", "already"),
    ],
)
def test_a_bad_preset_stops_the_server_with_the_reason(tmp_path, preset, message):
    (file := tmp_path / "party.toml").write_text(preset)
    with pytest.raises(CannotStart, match=message):
        _ = configure({"config": file}).rule_sets


async def test_a_replay_steps_in_plain_mode_and_a_profile_can_be_deleted_there(host):
    one_round(host, KEY)
    zoe = await Talker.connect(host, "Zoe", "plain", KEY)
    await zoe.says("replay 1", "Move 0 of")
    await zoe.says("next", "Move 1 of")
    await zoe.says("previous", "Move 0 of")
    await zoe.says("profile", "Rounds: 1")
    await zoe.says("delete profile", "delete profile yes")
    await zoe.says("delete profile yes", "Your profile is deleted")
    assert not host.lobby.profiles.by_key


async def test_an_exported_round_replays_to_the_same_ranking(host, tmp_path, capsys):
    ranking = one_round(host, KEY)
    connection = await host.connect("Zoe", KEY)
    assert "#1 " in (await connection.run("rounds")).stdout
    (file := tmp_path / "round.json").write_text((await connection.run("export 1")).stdout)
    assert replay(str(file), as_json=True) == 0
    assert json.loads(capsys.readouterr().out)["ranking"] == ranking
    assert (await (await host.connect("Zoe")).run("export 1")).exit_status == 1
    assert "Zoe" in (await connection.run("scores")).stdout.partition("All time")[2]


async def test_a_program_and_plain_mode_are_given_the_review(host, quick_reviews):
    for name, kind, mode in (("Ann", Program, "api"), ("Bob", Talker, "plain")):
        player = await kind.connect(host, name, f"{mode} solo standard easy")
        await player.hears("standard")
        play_badly(host, host.client(name))
        if kind is Program:
            player.send(do="review", id=1)
            points = (await player.next("event", event="review"))["turning_points"]
            assert 1 <= len(points) <= 3
            assert {*points[0]} == {"move", "played", "better", "gain", "sentence"}
            assert all(isinstance(card, str) for card in points[0]["played"])
            await player.next("ok", id=1)
        else:
            move = (await player.says("review", "type: move")).rpartition(" ")[2]
            await player.says(f"move {move}", f"Move {int(move) - 1} of")
