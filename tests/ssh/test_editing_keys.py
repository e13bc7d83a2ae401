"""Each terminal has its own bytes for Enter and for editing a line."""

import pytest

from server.table.events import Said
from tests.support.guest import ENTER, LEFT
from tests.support.lobby import heard, play
from tests.support.text import Talker

HANDS = ("8c 5c 5d", "9d Kd 2d", "7c 9c 6c", "Jc Qc 6d")


@pytest.fixture
async def her_turn(host):
    zoe, (ann, *_) = await host.seated(*HANDS, rules="regional")
    play(ann, "8c")
    await zoe.sees("Enter plays 9♦")
    host.let_them_notice()
    return zoe, ann


async def test_enter_as_a_line_feed_works_in_menus(host):
    zoe = await host.guest("Zoe")
    await zoe.sees("That's me")
    await zoe.press("\n", "Join the party")
    await zoe.press("s\n", "Which bots?")
    await zoe.press("\n", "round 1")


@pytest.mark.parametrize(
    ("edit", "said"),
    [
        ("\x1b\x7fdone", "well done"),
        ("\x1b\bdone", "well done"),
        ("\x17done", "well done"),
        ("\x15again", "again"),
        ("\x1bbX", "well Xdome"),
        (f"\x1b{LEFT}X", "well Xdome"),
        ("\x01\x1bfX", "well Xdome"),
        ("\x01\x1bd", "dome"),
        (f"{LEFT}\x04", "well dom"),
        ("\x1bg\x1bk\x1b \x1b\r\t", "well dome"),
        ("\u200cx\u3000y", "well dome\u200cx y"),
    ],
    ids=ascii,
)
async def test_editing_keys_edit(her_turn, edit, said):
    zoe, ann = her_turn
    await zoe.press(f"/well dome{edit}{ENTER}", "Zoe: ")
    assert heard(ann, Said) == [Said("Zoe", said)]
    assert ann.view().turn == ("Zoe",)


@pytest.mark.parametrize(
    ("typed", "said"), [("dome\x1b\x7fdone", "done"), ("dome\x17done\x04", "done"), ("a\u200cb\u3000c", "a\u200cb c")]
)
async def test_and_so_they_do_in_plain_mode(host, typed, said):
    (ann,) = host.table(1)
    zoe = await Talker.connect(host, "Zoe", f"plain join {ann.view().table}", term_type="xterm")
    await zoe.says(f"say well {typed}", "Zoe: well")
    assert heard(ann, Said) == [Said("Zoe", f"well {said}")]
