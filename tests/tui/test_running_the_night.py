"""Changing a table, stepping away and finding the party, by keys and by taps."""

from server.lobby.commands import Create, Solo
from tests.support.guest import ENTER


async def test_the_lobby_names_the_party_and_those_playing_solo_and_enter_joins_in(host):
    ann, *_ = host.game(people=7)
    host.person("Ivy").send(Create())
    host.person("Jo").send(Solo())
    zoe = await host.in_lobby("Zoe")
    await zoe.sees("with Ann, Bob and 5 more")
    assert any("Solo" in line and "Jo" in line for line in zoe.lines)
    await zoe.press(ENTER, f"Table {ann.view().table}")
