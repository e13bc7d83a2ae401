"""What a viewer has dismissed or queued lasts through every kind of reconnection."""

import pytest

from server.game.refusal import Refused
from server.lobby import commands as ask
from server.lobby.players.profiles import MOST_STRANGERS
from server.lobby.views import Token
from server.table.commands import Approve, ThatsMe
from server.table.settings import MINUTES_A_SEAT_WAITS
from tests.support.lobby import heard

KEYS = ["SHA256:bob", "browser:bob"]


@pytest.fixture
def ann(party):
    return party.table(1)[0]


@pytest.mark.parametrize("key", KEYS)
@pytest.mark.parametrize("named", ["never", "before", "in between"])
def test_the_same_key_or_cookie_has_the_same_memory_with_or_without_a_profile(party, key, named):
    first = party.person("Bob", key=key) if named == "before" else party.lobby.connect("Bob", key=key)
    memory = first.player.memory
    first.close()
    if named == "in between":
        party.person("Bob", key=key).close()
    assert party.lobby.connect("Bob", key=key).player.memory is memory
    assert party.lobby.connect("Bob", key=f"{key}2").player.memory is not memory


def test_a_guests_token_brings_their_memory_back_each_time(party, ann):
    bob = party.join("Bob", ann)
    memory = bob.player.memory
    for _ in range(2):
        token = bob.token()
        bob.close()
        (bob,) = party.rejoin([token])
        assert bob.player.memory is memory


def test_so_does_one_that_comes_too_late_for_the_seat(party, ann):
    bob = party.join("Bob", ann)
    token = bob.token()
    bob.close()
    party.clock.advance(60 * MINUTES_A_SEAT_WAITS + 1)
    (late,) = party.rejoin([token])
    assert not late.seated
    assert late.player.memory is bob.player.memory


@pytest.mark.parametrize("proof", ["a yes", "a token"])
@pytest.mark.parametrize("old", [*KEYS, None])
@pytest.mark.parametrize("new", ["SHA256:new", "browser:new", None])
def test_it_moves_to_another_device_and_is_still_there_after_a_drop(party, ann, proof, old, new):
    bob = party.join("Bob", ann, key=old)
    memory, moved = bob.player.memory, party.lobby.connect("", key=new)
    if proof == "a yes":
        with pytest.raises(Refused):
            moved.send(ask.Rename("Bob"))
        bob.send(ThatsMe(True))
    else:
        bob.send(ask.ShowToken())
        moved.send(ask.Rejoin(heard(bob, Token)[-1].token))
    assert moved.player.memory is memory
    token = moved.token()
    bob.close(), moved.close()
    back = party.rejoin([token])[0] if token else party.lobby.connect("", key=new)
    assert back.player.memory is memory


def test_a_cookie_whose_profile_has_been_deleted_starts_afresh(party):
    bob = party.person("Bob", key="browser:bob")
    memory = bob.player.memory
    bob.send(ask.DeleteProfile())
    assert party.lobby.connect("", key="browser:bob").player.memory is not memory


def test_a_claimant_has_their_own_and_the_owner_gets_theirs_back(party, ann):
    bob = party.join("Bob", ann)
    token = bob.token()
    bob.close()
    claimant = party.lobby.connect("Bob")
    claimant.send(ask.ClaimSeat("Bob"))
    ann.send(Approve(True))
    assert claimant.seated
    assert claimant.player.memory is not bob.player.memory
    assert party.rejoin([token])[0].player.memory is bob.player.memory


@pytest.mark.parametrize(
    ("first", "again", "another"),
    [
        *(({"key": key, "address": "a"}, {"key": key, "address": "b"}, {"address": "a"}) for key in KEYS),
        ({"address": "a"}, {"address": "a"}, {"address": "b"}),
    ],
)
def test_a_display_is_known_by_its_key_or_else_by_its_address(party, first, again, another):
    display = party.lobby.connect("watch", read_only=True, **first)
    display.close()
    assert party.lobby.connect("watch", read_only=True, **again).player.memory is display.player.memory
    assert party.lobby.connect("watch", read_only=True, **another).player.memory is not display.player.memory
    assert party.lobby.connect("Bob", **first).player.memory is not display.player.memory


def test_the_display_that_connected_longest_ago_is_forgotten_first(party):
    def memory_at(address):
        return party.lobby.profiles.display(None, str(address)).memory

    kept, lost = memory_at("kept"), memory_at("lost")
    memory_at("kept")
    for address in range(MOST_STRANGERS - 1):
        memory_at(address)
    assert memory_at("kept") is kept
    assert memory_at("lost") is not lost
