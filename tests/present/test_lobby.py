"""What the lobby asks, and where its list of tables leads."""

import pytest

from server.game.refusal import Refused
from server.lobby.commands import Rename, Say
from server.present.aloud import Announcer
from server.table.commands import Start
from tests.support.front_end import ADDRESS


def another_device_says_it_is_zoe(party):
    other = party.lobby.connect("", key="browser:new")
    with pytest.raises(Refused, match="say yes on your other device"):
        other.send(Rename("Zoe"))
    return other


@pytest.mark.parametrize(("key", "moves"), [("y", True), ("n", False)])
def test_the_lobby_asks_whether_another_device_is_theirs(party, key, moves):
    zoe = party.arrive("Zoe")
    id, other = zoe.client.player.id, another_device_says_it_is_zoe(party)
    assert zoe.dialog.heading == "Another device"
    zoe.pick(key)
    assert (other.player.id == id) is moves


@pytest.mark.parametrize("yes", [True, False])
def test_plain_mode_asks_it_too(party, yes):
    zoe = Announcer(client := party.person("Zoe"), ADDRESS)
    zoe.news()
    with pytest.raises(Refused):
        zoe.answer(yes)
    id, other = client.player.id, another_device_says_it_is_zoe(party)
    assert zoe.news()[-1].endswith("Type yes or no.")
    zoe.answer(yes)
    assert (other.player.id == id) is yes


def test_choosing_a_full_table_watches_it_and_says_why(party):
    ann, *_ = party.table(4, seats=4)
    zoe = party.arrive("Zoe")
    zoe.place.enter(ann.view().table)
    assert (zoe.tableau.heading.code, zoe.tableau.yours) == (ann.view().table, None)
    assert "full" in zoe.detail


def test_choosing_a_table_with_an_empty_seat_offers_to_ask_for_it(party):
    ann, bob, *_ = party.table(4)
    ann.send(Start())
    bob.close()
    party.clock.until(lambda: party.room(ann).empty_seats)
    zoe = party.arrive("Zoe")
    zoe.place.enter(ann.view().table)
    zoe.pick("I am Bob")
    assert (ann.view().claim.player, ann.view().claim.seat) == ("Zoe", "Bob")


def test_somebody_who_is_muted_from_the_menu_can_be_unmuted_there(party):
    zoe, bob = party.arrive("Zoe"), party.person("Bob")
    bob.send(Say("one"))
    zoe.from_the_menu("Mute", "Bob")
    bob.send(Say("two"))
    zoe.from_the_menu("Unmute", "Bob")
    bob.send(Say("three"))
    assert [line.text for line in zoe.place.talk] == ["Bob: one", "Bob: three"]
