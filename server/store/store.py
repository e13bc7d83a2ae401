"""Every query. Writes are made inside `transaction`."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from typing import NamedTuple


class StoredProfile(NamedTuple):
    id: str
    key: str
    name: str
    preferences: str
    rule_sets: str


class FinishedRound(NamedTuple):
    code: str
    finished_at: float
    record: str
    # The numbers, from 1, of the moves that a bot made for a person.
    covered: tuple[int, ...]
    # Each player's id and name, best place first.
    ranking: tuple[tuple[str, str], ...]


class Store:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection
        self._run = connection.execute

    def transaction(self) -> AbstractContextManager[object]:
        return self.connection

    def profiles(self) -> list[StoredProfile]:
        return [StoredProfile(*row) for row in self._run("SELECT id, key, name, preferences, rule_sets FROM profiles")]

    def save_profile(self, profile: StoredProfile) -> None:
        self._run("INSERT OR REPLACE INTO profiles VALUES (?, ?, ?, ?, ?)", profile)

    def delete_profile(self, id: str, key: str) -> None:
        """The places stay, nameless, because other people's ratings were won against them."""
        self._run("DELETE FROM profiles WHERE id = ?", (id,))
        self._run("DELETE FROM admissions WHERE key = ?", (key,))
        self._run("UPDATE places SET name = '' WHERE player = ?", (id,))

    def admitted_keys(self, password_stamp: str) -> set[str]:
        return {key for (key,) in self._run("SELECT key FROM admissions WHERE password_stamp = ?", (password_stamp,))}

    def admit(self, key: str, password_stamp: str) -> None:
        self._run("INSERT OR REPLACE INTO admissions VALUES (?, ?)", (key, password_stamp))

    def bans(self) -> dict[str, str]:
        """Names, by the key or address that is banned."""
        return dict(self._run("SELECT subject, name FROM bans"))

    def save_bans(self, bans: dict[str, str]) -> None:
        self._run("DELETE FROM bans")
        self.connection.executemany("INSERT INTO bans VALUES (?, ?)", bans.items())

    def tables(self) -> Iterator[tuple[str, list[str]]]:
        """Each table's checkpoint and journal."""
        for code, checkpoint in self._run("SELECT code, checkpoint FROM checkpoints").fetchall():
            entries = self._run("SELECT entry FROM journal WHERE code = ? ORDER BY number", (code,))
            yield checkpoint, [entry for (entry,) in entries]

    def save_table(self, code: str, checkpoint: str, journal: Sequence[str]) -> None:
        self.delete_table(code)
        self._run("INSERT INTO checkpoints VALUES (?, ?)", (code, checkpoint))
        for number, entry in enumerate(journal):
            self.append(code, number, entry)

    def append(self, code: str, number: int, entry: str) -> None:
        self._run("INSERT INTO journal VALUES (?, ?, ?)", (code, number, entry))

    def delete_table(self, code: str) -> None:
        self._run("DELETE FROM checkpoints WHERE code = ?", (code,))
        self._run("DELETE FROM journal WHERE code = ?", (code,))

    def add_round(self, round: FinishedRound) -> None:
        values = (round.code, round.finished_at, round.record, json.dumps(round.covered))
        id = self._run("INSERT INTO rounds (code, finished_at, record, covered) VALUES (?, ?, ?, ?)", values).lastrowid
        places = [(id, place, *player) for place, player in enumerate(round.ranking, 1)]
        self.connection.executemany("INSERT INTO places VALUES (?, ?, ?, ?)", places)

    def rounds(self) -> Iterator[FinishedRound]:
        """Oldest first."""
        for id, code, at, record, covered in self._run(
            "SELECT id, code, finished_at, record, covered FROM rounds ORDER BY id"
        ):
            ranking = self._run("SELECT player, name FROM places WHERE round = ? ORDER BY place", (id,))
            yield FinishedRound(code, at, record, tuple(json.loads(covered)), tuple(ranking))

    def rounds_of(self, player: str, most: int) -> list[tuple[int, str, float, int, int]]:
        """The number, table, time, place and number of players of each, newest first."""
        return self._run(
            """SELECT id, code, finished_at, place, (SELECT count(*) FROM places AS others WHERE others.round = id)
            FROM places JOIN rounds ON id = round WHERE player = ? ORDER BY round DESC LIMIT ?""",
            (player, most),
        ).fetchall()

    def record(self, round: int, player: str) -> str | None:
        """None unless this player was in that round."""
        found = self._run(
            "SELECT record FROM rounds JOIN places ON id = round WHERE id = ? AND player = ?", (round, player)
        )
        return next((record for (record,) in found), None)
