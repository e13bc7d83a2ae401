"""The ways in, and the way out."""

import asyncio

import asyncssh
import pytest

from tests.support.guest import CTRL_C, ENTER, PATIENCE
from tests.support.programs import require
from tui.runtime.driver import LEAVE


@pytest.mark.parametrize("key", [None, asyncssh.generate_private_key("ssh-ed25519")], ids=["no key", "a key"])
async def test_anybody_gets_in_and_is_offered_their_user_name(host, key):
    guest = await host.guest("ann", key=key)
    await guest.sees("│ ann ")
    await guest.press("Annie" + ENTER, "Hello, Annie")


async def test_a_taken_name_is_refused_and_can_be_corrected(host):
    host.person("Ann")
    guest = await host.guest("bob")
    await guest.sees("That's me")
    await guest.press("ANN" + ENTER, "is already here")
    await guest.press("a" + ENTER, "Hello, ANNa")


async def test_the_table_list_is_live(host):
    guest = await host.in_lobby("Zoe")
    (ann,) = host.table(1, rules="regional", name="Kitchen")
    await guest.sees(f"{ann.view().table} Kitchen · regional · 1 of 8")
    await guest.sees("Waiting for Ann to start")
    await guest.press("1", "Table code")


@pytest.mark.parametrize("rules", ["classic", "regional"])
async def test_solo_goes_straight_into_a_dealt_game_and_shows_the_rules(host, rules):
    guest = await host.guest("ann", f"solo {rules}")
    await guest.sees(f"{rules} · round 1")
    await guest.sees("Get rid of your cards first")
    assert guest.text.count("(bot)") == 3


@pytest.mark.parametrize(
    ("command", "message"),
    [("join ZZZZ", "There is no table ZZZZ"), ("solo whist", "no rule set called"), ("ls", "Unknown command")],
)
async def test_a_bad_command_is_explained(host, command, message):
    guest = await host.guest("ann", command)
    assert await guest.ends() != 0
    assert message in guest.raw.decode()


async def test_quitting_asks_first_during_a_round_and_restores_the_terminal(host):
    zoe, (ann, *_) = await host.seated()
    await zoe.press(CTRL_C, "middle of a round")
    zoe.type("n")
    await zoe.stops_seeing("Quit?")
    await zoe.sees("round 1")
    await zoe.press(CTRL_C, "Quit?")
    zoe.type("y")
    assert await zoe.ends() == 0
    assert LEAVE.encode() in zoe.raw
    assert ann.view().seats[1].covered


async def test_whoever_quits_after_a_round_is_left_with_the_recap(host):
    zoe, others = await host.seated("3c", "5d", "7c", "Jc")
    host.play_out([*others, host.client("Zoe")])
    await host.settled(zoe)
    zoe.type(CTRL_C)
    assert await zoe.ends() == 0
    left_behind = zoe.raw.rpartition(LEAVE.encode())[2].decode()
    assert all(text in left_behind for text in ("Cleo", "1st", "Thanks for playing")), left_behind


async def test_quitting_from_the_lobby_asks_nothing(host):
    guest = await host.in_lobby("Zoe")
    guest.type(CTRL_C)
    assert await guest.ends() == 0


async def test_the_openssh_client_plays_a_card(host):
    require("ssh")
    host.rng.stack("3c 9d", "5c 6c", "7c 8c", "Jc Qc")
    options = [
        "-F/dev/null",
        "-oStrictHostKeyChecking=no",
        "-oUserKnownHostsFile=/dev/null",
        "-oPubkeyAuthentication=no",
    ]
    ssh = await asyncio.create_subprocess_exec(
        *["ssh", "-tt", *options, "-p", str(host.port), "ann@127.0.0.1", "solo"],
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        env={"TERM": "xterm", "PATH": "/usr/bin:/bin"},
    )
    async with asyncio.timeout(PATIENCE):
        await ssh.stdout.readuntil(b"YOUR TURN")
        ssh.stdin.write(b"3" + ENTER.encode())
        await ssh.stdout.readuntil("You lead 3♣".encode())
        ssh.stdin.write(CTRL_C.encode() * 2)
        await ssh.stdout.readuntil(b"Thanks for playing")
        assert await ssh.wait() == 0
