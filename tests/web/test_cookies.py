"""What the lobby makes of a cookie: its name, its log, and a claim on its seat."""

import pytest

from server.game.events import Handed
from server.lobby.commands import ClaimSeat, Create, Join, Leave, Mute, Rejoin, Rename, Resume, Say
from server.table.commands import Approve, Start
from tests.support.lobby import Party, heard, refusal, seats
from tests.support.web import key_of

BOB, OTHER = key_of("bob"), key_of("other")


@pytest.fixture
def claimed():
    """Another browser has claimed Bob's seat, in the second round, after his exchange."""
    party = Party()
    people = party.table(3)
    people.append(bob := party.join("Bob2", people[0], key=BOB))
    people[0].send(Start())
    party.play_out(people)
    party.next_deal(bob)
    party.clock.until(lambda: heard(bob, Handed))
    hand = bob.view().hand
    bob.close()
    claimant = party.lobby.connect("", key=OTHER)
    claimant.send(ClaimSeat("Bob2"))
    people[0].send(Approve(True))
    return party, claimant, hand


def test_a_claimants_log_has_none_of_the_owners_cards_and_the_owners_has_them(claimed):
    party, claimant, hand = claimed
    story = claimant.take_story()
    assert story and not [event for event in story if event.audience()]
    (owner := party.lobby.connect("", key=BOB)).send(Resume())
    assert owner.view().hand == hand
    assert [event for event in owner.take_story() if isinstance(event, Handed)]
    assert not party.lobby.connect("", key=OTHER).at_table


def test_a_claimant_who_leaves_hands_the_seat_back_to_the_cookie(claimed):
    party, claimant, hand = claimed
    claimant.send(Leave())
    assert party.lobby.connect("", key=BOB).view().hand == hand


def test_the_hash_that_the_log_shows_is_no_token(claimed):
    party, claimant, _ = claimed
    assert claimant.token() is None
    assert refusal(party.person("Eve"), Rejoin(OTHER)).code == "unknown_token"


def test_whom_a_browser_has_muted_stays_muted_and_out_of_its_log():
    party = Party()
    (ann,) = party.table(1)
    party.join("Bob", ann, key=BOB).send(Mute("Ann"))
    ann.send(Say("psst"))
    bob = party.lobby.connect("", key=BOB)
    assert bob.lobby_view().muted == ("Ann",)
    assert "psst" not in str(bob.take_story())


def test_the_log_that_comes_back_has_no_talk_from_before_they_sat_down():
    party = Party()
    (ann,) = party.table(1)
    ann.send(Say("don't let Bob win"))
    party.join("Bob", ann, key=BOB).close()
    ann.send(Say("hurry back"))
    story = str(party.lobby.connect("", key=BOB).take_story())
    assert ("hurry back" in story, "let Bob win" in story) == (True, False)


def test_a_name_that_only_a_cookie_holds_is_free_as_soon_as_its_holder_has_gone():
    party = Party()
    party.person("Bob", key=BOB).close()
    party.person("Ann", key="SHA256:ann").close()
    other = party.lobby.connect("", key=OTHER)
    assert refusal(other, Rename("Ann")).code == "name_taken"
    other.send(Rename("bob"))
    party.restart()
    assert [party.lobby.connect("", key=key).player.name for key in (BOB, OTHER)] == ["Bob2", "bob"]


@pytest.mark.parametrize(("confirmed", "names"), [(False, ("bob2", "Bob")), (True, ("bob", "Bob2"))])
def test_a_cookie_that_comes_back_keeps_its_name_unless_somebody_is_playing_under_it(confirmed, names):
    party = Party()
    party.person("Bob", key=BOB).close()
    guest = party.lobby.connect("bob", ask_name=not confirmed)
    assert guest.player.name == "bob"
    browser = party.lobby.connect("", key=BOB)
    assert (guest.player.name, browser.player.name) == names


@pytest.mark.parametrize("reason", ["connected", "seated"])
def test_a_browser_that_is_still_about_keeps_its_name(reason):
    party = Party()
    (ann,) = party.table(1)
    party.join("Bob", ann, key=BOB).close() if reason == "seated" else party.person("Bob", key=BOB)
    assert refusal(ann, Rename("Bob")).code == "name_taken"


def test_friends_can_join_a_waiting_table_while_its_hosts_phone_is_locked():
    party = Party()
    (bob := party.person("Bob", key=BOB)).send(Create())
    code = bob.view().table
    bob.close()
    (ann := party.person("Ann")).send(Join(code))
    assert list(seats(ann)) == ["Bob", "Ann"]
