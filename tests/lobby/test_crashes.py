"""A crash at one table affects that table alone."""

import pytest

from server.bots.choose import choose
from server.game.refusal import Refused
from server.lobby.commands import Solo
from server.lobby.rooms.room import DEALT_AGAIN
from server.table import referee
from server.table.commands import Drop, OutOfTime, Play
from server.table.events import Notice
from tests.support.lobby import heard

SECRET = "a secret hand"
HANDS = ("3c 9c", "5c Tc", "6c Jc", "7c Qc")


@pytest.fixture(autouse=True)
def crashes_are_expected(logged_errors):
    yield
    assert logged_errors and SECRET not in "".join(logged_errors)
    logged_errors.clear()


@pytest.fixture
def zoe(party):
    """Plays at another table."""
    client = party.person("Zoe")
    client.send(Solo())
    party.until_phase(client, "play")
    return client


def break_on(monkeypatch, kind, code):
    """The command fails after it has changed the table."""
    apply = referee.apply

    def broken(table, actor, command, now, **how):
        events = apply(table, actor, command, now, **how)
        if table.code == code and isinstance(command, kind):
            raise ValueError(SECRET)
        return events

    monkeypatch.setattr(referee, "apply", broken)


def test_a_crash_in_a_command_changes_nothing_and_gets_an_apology(party, zoe, monkeypatch):
    ann, *_ = party.game(*HANDS)
    before = ann.view()
    break_on(monkeypatch, Play, before.table)
    with pytest.raises(Refused, match="Sorry"):
        ann.send(choose(before))
    assert ann.view() == before
    monkeypatch.undo()
    ann.send(choose(before))
    assert party.play_out([zoe])


def test_a_crash_in_a_timer_deals_the_round_again(party, zoe, monkeypatch):
    ann, *_ = party.game(*HANDS)
    break_on(monkeypatch, OutOfTime, ann.view().table)
    party.clock.advance(31)
    assert heard(ann, Notice) == [Notice(DEALT_AGAIN)]
    monkeypatch.undo()
    assert party.play_out([ann]) and party.play_out([zoe])
    assert not heard(zoe, Notice)


def test_a_bot_that_keeps_crashing_closes_its_own_table(party, zoe, monkeypatch):
    ann, *_ = party.game(*HANDS)
    code = ann.view().table
    monkeypatch.setattr(
        "server.lobby.rooms.bot_moves.choose", lambda view, *how: 1 / 0 if view.table == code else choose(view, *how)
    )
    party.clock.until(lambda: not ann.seated)
    assert "had to close" in heard(ann, Notice)[-1].text
    assert party.play_out([zoe])


def test_a_crash_at_one_table_does_not_stop_a_shutdown(party, monkeypatch):
    people = party.game()
    break_on(monkeypatch, Drop, people[0].view().table)
    party.lobby.close()
    assert all(client.dismissed for client in people)
