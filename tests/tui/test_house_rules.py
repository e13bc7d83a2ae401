"""House rules, presets and history, through each of the three ways of playing."""

import json
import re

import asyncssh
import pytest

from server.cli.config import configure
from server.cli.replay import replay
from server.faults import CannotStart
from server.lobby.commands import Create, Leave
from server.table.commands import Start
from tests.support.evening import play_rounds, with_arrows
from tests.support.lobby import play
from tests.support.situations import SITUATIONS
from tests.support.ssh import ENTER, ESCAPE, LEFT, MENU, RIGHT, UP, hosted
from tests.support.text import Program, Talker

KEY = asyncssh.generate_private_key("ssh-ed25519")
JOKERS = ("5c 5d 6c", "9d Xx Kd", "7c 3s 6h", "Jc Qc 6d")
FREE_LEAD = {"rules": "tycoon", "options": {"first_lead": "left-of-dealer"}}


async def test_x_chooses_a_joker_and_only_the_three_of_spades_answers_it(host):
    zoe, (ann, *_) = await host.seated(*JOKERS, **FREE_LEAD)
    play(ann, "5c")
    await zoe.sees("Enter plays 9♦")
    await zoe.press("x", "Enter plays Joker")
    host.let_them_notice()
    await zoe.press(ENTER, "You play Joker")
    assert host.client("Cleo").view().legal == (
        tuple(card for card in host.client("Cleo").view().hand if str(card) == "3s"),
    )


async def test_a_wild_joker_is_offered_when_it_is_the_only_way(host):
    zoe, (ann, *_) = await host.seated(*JOKERS, **FREE_LEAD)
    play(ann, "5c 5d")
    await zoe.sees("Enter plays 9♦ Joker")
    await zoe.press("k", "Enter plays K♦ Joker")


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


@pytest.mark.parametrize("rules", ["standard", "french", "tycoon"])
async def test_each_preset_plays_through_an_exchange_on_the_screen(host, rules):
    zoe = await host.guest("Zoe", f"solo {rules}")
    await zoe.sees("round 1")
    await play_rounds(host, {"Zoe": (zoe, with_arrows)}, 3 if rules == "tycoon" else 2)
    await zoe.sees("the match with" if rules == "tycoon" else "Round 2: the new order")


async def test_the_form_refuses_nonsense_with_the_reason(host):
    zoe = await host.in_lobby("Zoe", size=(80, 50))
    await zoe.press("n", "Open the table")
    for label in ("House rules", "Special cards", "3♠ beats a joker"):
        await zoe.tap(label)
    await zoe.sees("beats a lone joker")
    await zoe.press("o", "Turn on Jokers")
    await zoe.press(UP + RIGHT + "o", "Table code")


async def test_rules_saved_at_a_table_are_offered_for_the_next(host):
    zoe = await host.in_lobby("Zoe")
    await zoe.press("p" + MENU + "o", "Save this table's rules")
    await zoe.tap("Save this table's rules")
    await zoe.sees("Save these rules as")
    await zoe.press("[b]ours" + ENTER, "Saved as [b]ours")
    await zoe.press("x" + ENTER + "yn", "Open the table")
    await zoe.press(LEFT, "[b]ours")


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


def one_round(host):
    zoe = host.lobby.connect("Zoe", key=KEY.get_fingerprint())
    zoe.send(Create("tycoon"))
    ann = host.join("Ann", zoe)
    zoe.send(Start())
    ranking = [place.name for place in host.play_out([zoe, ann])]
    for client in (ann, zoe):
        client.send(Leave())
        client.close()
    return ranking


async def test_a_replay_steps_forward_and_back_on_the_screen(host):
    one_round(host)
    zoe = await host.guest("Zoe", key=KEY)
    await zoe.sees("Hello, Zoe")
    await zoe.press("l", "All time")
    await zoe.press(ESCAPE, "Join the party")
    zoe.type("m")
    for label in ("Your profile and replays", "Replay one of", "#1 "):
        await zoe.tap(label, from_row=3)
    await zoe.sees("Move 0 of")
    assert zoe.text.count("★") == 2
    await zoe.press(RIGHT * 3, "Move 3 of")
    await zoe.tap("←")
    await zoe.sees("Move 2 of")


async def test_a_replay_runs_by_itself_to_the_end_and_then_stops(host, monkeypatch):
    monkeypatch.setattr("tui.replay.page.SECONDS_A_MOVE", 0.01)
    zoe = await SITUATIONS["replay"](host)
    last = re.search(r"Move 6 of (\d+)", zoe.text)[1]
    await zoe.press("p", f"Move {last} of")
    await zoe.sees("p Play")


async def test_a_replay_steps_in_plain_mode_and_a_profile_can_be_deleted_there(host):
    one_round(host)
    zoe = await Talker.connect(host, "Zoe", "plain", KEY)
    await zoe.says("replay 1", "Move 0 of")
    await zoe.says("next", "Move 1 of")
    await zoe.says("previous", "Move 0 of")
    await zoe.says("profile", "Rounds: 1")
    await zoe.says("delete profile", "delete profile yes")
    await zoe.says("delete profile yes", "Your profile is deleted")
    assert not host.lobby.profiles.by_key


async def test_an_exported_round_replays_to_the_same_ranking(host, tmp_path, capsys):
    ranking = one_round(host)
    connection = await host.connect("Zoe", KEY)
    assert "#1 " in (await connection.run("rounds")).stdout
    (file := tmp_path / "round.json").write_text((await connection.run("export 1")).stdout)
    assert replay(str(file), as_json=True) == 0
    assert json.loads(capsys.readouterr().out)["ranking"] == ranking
    assert (await (await host.connect("Zoe")).run("export 1")).exit_status == 1
    assert "Zoe" in (await connection.run("scores")).stdout.partition("All time")[2]
