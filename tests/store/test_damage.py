"""One bad row costs one row, and is kept."""

import sqlite3
from contextlib import closing

import pytest

from server.lobby.commands import ShowProfile, ShowReplay, ShowRounds, Solo
from server.lobby.history.reports import Profile, Rounds
from server.store.database import FILE_NAME
from tests.store.evening import StoredParty, key_of
from tests.support.lobby import heard, refusal


@pytest.fixture
def spoil(tmp_path):
    """Ann has played two rounds and is in a third, and Eve is in her first. Runs a statement on that database."""
    with StoredParty(tmp_path) as party:
        ann, eve = party.person("Ann"), party.person("Eve")
        ann.send(Solo())
        for _ in range(2):
            party.play_out([ann])
            party.next_deal(ann)
        eve.send(Solo())
        code = eve.view().table

    def run(statement):
        with closing(sqlite3.connect(tmp_path / FILE_NAME)) as connection, connection:
            connection.text_factory = bytes
            return connection.execute(statement.format(eves=repr(code))).fetchall()

    return run


@pytest.mark.parametrize(
    "value",
    [
        "substr(checkpoint, 1, 200)",
        "json_set(checkpoint, '$.format', 99)",
        "json_set(checkpoint, '$.table.phase', 'play')",
        "json_set(checkpoint, '$.table.phase', 'results')",
        "json_set(checkpoint, '$.table.code', 'ELSE')",
        "json_set(checkpoint, '$.table.settings.seats', 0)",
        "CAST(x'ff00fe' AS TEXT)",
        "x'00ff'",
    ],
)
def test_a_bad_checkpoint_is_set_aside_with_its_journal(tmp_path, spoil, logged_errors, value):
    spoil(f"UPDATE checkpoints SET checkpoint = {value} WHERE code = {{eves}}")
    rows = [spoil(f"SELECT * FROM {table} WHERE code = {{eves}}") for table in ("checkpoints", "journal")]
    for _ in range(2):
        with StoredParty(tmp_path) as party:
            assert party.back("Ann").view().round == 3
            assert not party.back("Eve").seated
    assert [spoil(f"SELECT * FROM aside_{table}") for table in ("checkpoints", "journal")] == rows
    assert "set aside" in logged_errors.pop()


def test_a_journal_that_is_dealt_again_is_kept_too(tmp_path, spoil, logged_errors):
    spoil("UPDATE journal SET entry = '[' WHERE code = {eves}")
    rows = spoil("SELECT * FROM journal WHERE code = {eves}")
    with StoredParty(tmp_path) as party:
        assert party.back("Eve").view().hand
    assert spoil("SELECT * FROM aside_journal") == rows
    logged_errors.clear()


@pytest.mark.parametrize(
    "change", ["preferences = '{{'", "preferences = '[1]'", "rule_sets = x'ff'", "name = x'00'", "id = NULL"]
)
def test_a_bad_profile_is_set_aside_and_its_key_starts_afresh(tmp_path, spoil, logged_errors, change):
    spoil(f"UPDATE profiles SET {change} WHERE name = 'Eve'")
    row = spoil(f"SELECT * FROM profiles WHERE key = '{key_of('Eve')}'")
    with StoredParty(tmp_path) as party:
        assert list(party.lobby.profiles.by_key) == [key_of("Ann")]
        party.back("Eve").send(Solo())
    assert spoil("SELECT * FROM aside_profiles") == row
    assert "set aside" in logged_errors.pop()


@pytest.mark.parametrize(
    "change",
    [
        "covered = '['",
        "covered = '7'",
        "covered = '[1]', record = '{{'",
        "covered = '[1]', record = '[]'",
        "finished_at = 'noon'",
        "finished_at = 1e300",
    ],
)
def test_a_bad_round_is_left_out(tmp_path, spoil, logged_errors, change):
    spoil(f"UPDATE rounds SET {change} WHERE id = 1")
    rows = spoil("SELECT * FROM rounds")
    with StoredParty(tmp_path) as party:
        ann = party.back("Ann")
        ann.send(ShowProfile())
        assert heard(ann, Profile)[0].rounds == 1
        ann.send(ShowRounds())
        assert heard(ann, Rounds)[0].sections
    assert spoil("SELECT * FROM rounds") == rows
    assert "Round 1 can't be read" in logged_errors.pop()


def test_a_bad_record_refuses_only_its_own_replay(tmp_path, spoil):
    spoil("UPDATE rounds SET record = substr(record, 1, 50) WHERE id = 1")
    with StoredParty(tmp_path) as party:
        ann = party.back("Ann")
        assert refusal(ann, ShowReplay(1)).reason == "The record of round 1 is damaged"
        ann.send(ShowReplay(2))
