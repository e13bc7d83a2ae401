"""Changing device takes proof, and keeps the hand."""

import pytest

from server.game.refusal import Refused
from server.lobby import commands as ask
from server.lobby.handlers.devices import SECONDS_TO_ANSWER
from server.lobby.views import Token
from server.table.commands import Start, ThatsMe
from server.table.events import Notice
from tests.support.lobby import heard, refusal

DEVICES = {"a cookie": "browser:{}", "an SSH key": "SHA256:{}", "no key": ""}


def playing(party, key="browser:old"):
    (ann,) = party.table(1)
    bob = party.join("Bob", ann, key=key)
    ann.send(Start())
    return ann, bob


def token_of(client):
    client.send(ask.ShowToken())
    return heard(client, Token)[-1].token


def gives_the_name(party, key="browser:new", **connection):
    client = party.lobby.connect("", key=key, **connection)
    with pytest.raises(Refused) as refused:
        client.send(ask.Rename("bob"))
    return client, refused.value.reason


@pytest.mark.parametrize("proof", ["a yes", "a token"])
@pytest.mark.parametrize("old", DEVICES)
@pytest.mark.parametrize("new", DEVICES)
def test_a_player_moves_with_their_hand_and_can_come_back_there_after_a_restart(party, proof, old, new):
    key = DEVICES[new].format("new") or None
    ann, bob = playing(party, DEVICES[old].format("old") or None)
    id, hand = bob.player.id, bob.view().hand
    if proof == "a yes":
        moved, reason = gives_the_name(party, key)
        assert ("say yes on your other device" in reason, moved.at_table) == (True, False)
        assert (bool(bob.view().moving_to), ann.view().moving_to) == (True, None)
        bob.send(ThatsMe(True))
    else:
        moved, token = party.lobby.connect("", key=key), token_of(bob)
        moved.send(ask.Rejoin(token))
        assert refusal(party.lobby.connect(""), ask.Rejoin(token)).code == "unknown_token"
    assert (moved.player.id, moved.view().you, moved.view().hand) == (id, "Bob", hand)
    assert ("another device" in bob.dismissed, bob.at_table) == (True, False)
    token = moved.token()
    party.restart()
    back = party.rejoin([token])[0] if token else party.lobby.connect("", key=key)
    assert (back.player.id, back.view().hand) == (id, hand)


@pytest.mark.parametrize("new", DEVICES)
def test_the_old_cookie_does_not_take_the_seat_back_by_waking_up(party, new):
    _, bob = playing(party)
    moved = party.lobby.connect("", key=DEVICES[new].format("new") or None)
    moved.send(ask.Rejoin(token_of(bob)))
    bob.close()
    assert (party.lobby.connect("", key="browser:old").at_table, moved.seated) == (False, True)


@pytest.mark.parametrize("key", ["browser:zoe", None])
def test_nor_does_it_once_the_new_device_has_locked_too(party, key):
    party.person("Zoe", key="browser:zoe").close()
    _, bob = playing(party)
    (moved := party.lobby.connect("", key=key)).send(ask.Rejoin(token_of(bob)))
    moved.close()
    assert not party.lobby.connect("", key="browser:old").at_table


def test_a_second_terminal_with_the_new_key_cannot_overwrite_the_profile(party):
    _, bob = playing(party)
    first, second = (party.lobby.connect("", key="SHA256:new") for _ in range(2))
    first.send(ask.Rejoin(token_of(bob)))
    second.send(ask.Rename("Zed"))
    party.restart()
    assert party.lobby.connect("", key="SHA256:new").view().you == "Bob"


def test_a_borrowed_device_keeps_its_own_profile(party):
    party.person("Zoe", key="browser:zoe").close()
    _, bob = playing(party)
    party.lobby.connect("", key="browser:zoe").send(ask.Rejoin(token_of(bob)))
    (reloaded := party.lobby.connect("", key="browser:zoe")).send(ask.Leave())
    assert reloaded.player.name == "Bob"
    party.restart()
    assert [party.lobby.connect("", key=key).player.name for key in ("browser:zoe", "browser:old")] == ["Zoe", "Bob"]


def test_a_no_moves_nobody_and_the_same_address_cannot_ask_again_at_once(party):
    _, bob = playing(party)
    other, _ = gives_the_name(party, address="10.0.0.9")
    bob.send(ThatsMe(False))
    assert (bob.seated, other.at_table) == (True, False)
    assert "somebody else" in heard(other, Notice)[0].text
    assert "is taken" in gives_the_name(party, "browser:third", address="10.0.0.9")[1]
    assert bob.view().moving_to is None


def test_a_yes_goes_to_the_first_who_asked(party):
    _, bob = playing(party)
    first, second = gives_the_name(party)[0], gives_the_name(party, "browser:mal")[0]
    bob.send(ThatsMe(True))
    assert (first.seated, second.at_table) == (True, False)


@pytest.mark.parametrize("meanwhile", ["goes", "takes another name", "waits too long"])
def test_the_question_goes_when_it_is_no_longer_wanted(party, meanwhile):
    _, bob = playing(party)
    other, _ = gives_the_name(party)
    {
        "goes": other.close,
        "takes another name": lambda: other.send(ask.Rename("Rob")),
        "waits too long": lambda: party.clock.advance(SECONDS_TO_ANSWER),
    }[meanwhile]()
    assert bob.view().moving_to is None
    with pytest.raises(Refused, match="No other device"):
        bob.send(ThatsMe(True))


def test_a_program_is_never_asked(party):
    party.person("Bob", by_api=True)
    assert "is taken" in gives_the_name(party)[1]
