"""The party, as a player on a screen meets it."""

import pytest

from server.lobby.commands import Create, Say
from server.present.follower import SECONDS_AT_A_TABLE, SECONDS_UNATTENDED
from server.table.commands import Start
from tests.support.guest import DOWN, ENTER, ESCAPE, MENU, RIGHT
from tests.support.lobby import ADULT, play
from tests.support.pilot import piloted
from tests.support.situations import SITUATIONS, staged

HANDS = ("8c 5c 5d", "8d 9d Kd", "7c 9c 6c", "Jc Qc 6d")
PAGE_UP = "\x1b[5~"


async def test_typing_plays_no_card_and_your_turn_keeps_the_half_typed_line(host):
    zoe, (ann, *_) = await host.seated(*HANDS, rules="regional")
    await zoe.press("/9 k", "Say: 9 k")
    play(ann, "8c")
    await zoe.sees("YOUR TURN")
    host.let_them_notice()
    await zoe.press("ing" + ENTER, "Zoe: 9 king")
    assert len(host.client("Zoe").view().hand) == 3


async def test_the_bell_and_the_title_say_that_it_is_your_turn(host):
    zoe, (ann, *_) = await host.seated(*HANDS, rules="regional")
    assert b"\a" not in zoe.raw
    play(ann, "8c")
    await zoe.sees("YOUR TURN")
    assert zoe.raw.count(b"\a") == 1
    assert zoe.screen.title.startswith("YOUR TURN")


async def test_settings_take_effect_at_once(host):
    zoe, (ann, *_) = await host.seated(*HANDS, rules="regional")
    await zoe.press(MENU, "Settings")
    await zoe.tap("Settings")
    await zoe.sees("Bell")
    await zoe.press(DOWN + RIGHT + DOWN * 8 + RIGHT, "letters")
    zoe.type(ESCAPE)
    await zoe.stops_seeing("Bell")
    await zoe.sees("round 1")
    play(ann, "8c")
    await zoe.sees("Enter plays 8d")
    assert zoe.text.isascii()
    assert b"\a" not in zoe.raw


async def test_a_reaction_is_one_key_and_the_log_scrolls_back(host):
    zoe, (ann, *_) = await host.seated(*HANDS, rules="regional")
    await zoe.press("*", "Zoe: Wow!")
    for number in range(12):
        host.clock.advance(2)
        ann.send(Say(f"line {number}"))
    await zoe.stops_seeing("Zoe: Wow!")
    await zoe.press(PAGE_UP * 2, "Zoe: Wow!")


async def test_left_alone_a_spectator_follows_the_liveliest_table_and_shows_how_to_join(host):
    (ann,) = host.table(1)
    tv = await host.guest("watch", size=(160, 48))
    await tv.sees("type yes at the fingerprint question")
    host.clock.advance(SECONDS_UNATTENDED)
    await host.settled(tv)
    await tv.sees(f"Table {ann.view().table}")
    assert "/join/" + ann.view().table in tv.text

    zed = host.person("Zed")
    zed.send(Create())
    host.join("Yan", zed)
    zed.send(Start())
    host.clock.advance(SECONDS_AT_A_TABLE)
    await host.settled(tv)
    await tv.sees(f"Table {zed.view().table}")
    assert "█▀▀▀▀▀█" in tv.text, "No QR code"


@pytest.mark.parametrize("name", SITUATIONS)
async def test_a_family_server_never_mentions_drink_or_rude_titles_in_a_terminal(name):
    async with piloted(family=True) as host:
        guest = await staged(host, name, (100, 100))
        assert ADULT.findall(guest.raw.decode()) == []
