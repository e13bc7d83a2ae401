"""A player's results are their own, and come out the same whenever they are added up."""

import pytest

from server.game.refusal import Refused
from server.lobby import commands as ask
from server.lobby.history.reports import Profile
from server.table.commands import Back, Pass, Play, StepAway
from tests.store.evening import StoredParty, key_of
from tests.support.lobby import heard


@pytest.fixture
def party(tmp_path):
    with StoredParty(tmp_path / "data") as party:
        yield party


def profile(party, name):
    client = party.lobby.enquire(key_of(name))
    client.send(ask.ShowProfile())
    return heard(client, Profile)[-1]


def test_deleting_profiles_moves_nobody_elses_rating(party):
    ann, bob, cleo, dev = people = party.game()
    for _ in range(4):
        # A bot finishes for these two, which ranks them below the others wherever they come.
        for each in (cleo, dev):
            each.send(StepAway())
        party.play_out([ann, bob])
        for each in (cleo, dev):
            each.send(Back())
        party.next_deal(ann)
    for each in people:
        each.send(ask.Leave())
    before = [profile(party, name) for name in ("Ann", "Bob")]
    for each in (cleo, dev):
        each.send(ask.DeleteProfile())
    party.restart()
    assert [profile(party, name) for name in ("Ann", "Bob")] == before


@pytest.mark.parametrize("rules", ["classic", "regional"])
def test_a_tutorials_set_win_is_no_title_but_its_rules_have_been_played(party, rules):
    (ann := party.person("Ann")).send(ask.Tutorial(rules))
    while not (view := ann.view()).ranking:
        if view.lesson.is_yours:
            ann.send(Play(view.lesson.cards) if view.lesson.cards else Pass())
        else:
            party.clock.step()
    assert view.ranking[0].name == "Ann"
    for _ in range(2):
        shown = profile(party, "Ann")
        assert (shown.rounds, shown.titles["President"], shown.best_streak) == (0, 0, 0)
        assert [each.name for each in party.lobby.enquire(key_of("Ann")).rules_played()] == [rules]
        party.restart()


def test_the_rounds_that_a_bot_played_for_a_phone_that_was_off_are_not_its_owners(party):
    ann, bob = party.game(people=2)
    party.play_out([ann, bob])
    before = profile(party, "Bob")
    bob.close()
    for _ in range(3):
        party.next_deal(ann)
        party.play_out([ann])
    assert profile(party, "Bob") == before
    party.restart()
    assert profile(party, "Bob") == before


def test_a_round_that_was_dealt_to_somebody_who_had_stepped_away_counts_for_nothing_even_if_they_play_it(party):
    ann, bob = party.game(people=2)
    party.play_out([ann, bob])
    before = profile(party, "Bob")
    bob.send(StepAway())
    party.next_deal(ann)
    bob.send(Back())
    party.play_out([ann, bob])
    assert profile(party, "Bob") == before


def test_a_refused_rename_leaves_the_absent_owner_of_that_name_alone(party):
    (zoe := party.lobby.connect("", key="browser:zoe")).send(ask.Rename("Zoe"))
    zoe.close()
    party.clock.advance(13 * 3600)
    ann, _ = party.game(people=2)
    with pytest.raises(Refused, match="between rounds"):
        ann.send(ask.Rename("Zoe"))
    assert party.lobby.connect("", key="browser:zoe").player.name == "Zoe"
