"""Every query. Writes are made inside `transaction`."""

import json
import sqlite3
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple

import msgspec

# A later one is damage, and has no date.
_LATEST_TIME = 1e11


class StoredProfile(NamedTuple):
    id: str
    key: str
    name: str
    preferences: str
    rule_sets: str
    usual: str


class TableRows(NamedTuple):
    code: str
    checkpoint: str
    journal: Sequence[str]
    tickets: str


class FinishedRound(NamedTuple):
    code: str
    finished_at: float
    record: str
    # The numbers, from 1, of the moves that a bot made for a person.
    covered: tuple[int, ...]
    # Each player's id and name, best place first.
    ranking: tuple[tuple[str, str], ...]
    # The ids of the people whose cards a bot played from the deal.
    unrated: tuple[str, ...] = ()
    rule_set: str = ""
    # The bots' level, if one person played bots that were all of one level.
    solo: str = ""
    # What its table's rounds are filed under.
    league: str = ""
    # The day whose deal it was, or 0. This is stored with the player's try, and is not read back with the round.
    daily: int = 0


class OwnRound(NamedTuple):
    number: int
    record: str
    # The player's, in that record.
    name: str
    solo: str


class DailyTry(NamedTuple):
    day: int
    player: str
    # None until it is finished.
    round: int | None
    place: int | None
    # The days running on which they have finished the deal, up to this one.
    streak: int


class StoredPoint(NamedTuple):
    """A turning point that a review found."""

    round: int
    move: int
    advice: str
    tries: int


class Store:
    def __init__(self, connection: sqlite3.Connection, note: Callable[[bool], None] = lambda committed: None) -> None:
        """`note` is told whether each transaction was committed."""
        self.connection = connection
        self._run, self._note = connection.execute, note

    @contextmanager
    def transaction(self) -> Iterator[None]:
        try:
            with self.connection:
                yield
        except sqlite3.Error:
            self._note(False)
            raise
        self._note(True)

    def profiles(self) -> list[tuple[int, list[object]]]:
        """Each row's number, and the columns of a `StoredProfile` unless it is damaged."""
        rows = self._run("SELECT rowid, id, key, name, preferences, rule_sets, usual FROM profiles")
        return [(row, columns) for row, *columns in rows]

    def set_profile_aside(self, row: int) -> None:
        self._run("INSERT INTO aside_profiles SELECT * FROM profiles WHERE rowid = ?", (row,))
        self._run("DELETE FROM profiles WHERE rowid = ?", (row,))

    def save_profile(self, profile: StoredProfile) -> None:
        self._run("INSERT OR REPLACE INTO profiles VALUES (?, ?, ?, ?, ?, ?)", profile)

    def delete_profile(self, id: str, key: str) -> None:
        """The places stay, nameless, because other people's ratings were won against them."""
        self._run("DELETE FROM profiles WHERE id = ?", (id,))
        self._run("DELETE FROM admissions WHERE key = ?", (key,))
        self._run("UPDATE places SET name = '' WHERE player = ?", (id,))
        self._run("DELETE FROM dailies WHERE player = ?", (id,))
        self._run("DELETE FROM turning_points WHERE player = ?", (id,))

    def admitted_keys(self, password_stamp: str) -> set[str]:
        return {key for (key,) in self._run("SELECT key FROM admissions WHERE password_stamp = ?", (password_stamp,))}

    def admit(self, key: str, password_stamp: str) -> None:
        self._run("INSERT OR REPLACE INTO admissions VALUES (?, ?)", (key, password_stamp))

    def bans(self) -> dict[str, str]:
        """Names, by the key or address that is banned."""
        return dict(self._run("SELECT subject, CAST(name AS TEXT) FROM bans"))

    def save_bans(self, bans: dict[str, str]) -> None:
        self._run("DELETE FROM bans")
        self.connection.executemany("INSERT INTO bans VALUES (?, ?)", bans.items())

    def tables(self) -> Iterator[TableRows]:
        for code, checkpoint, tickets in self._run("SELECT code, checkpoint, tickets FROM checkpoints").fetchall():
            entries = self._run("SELECT entry FROM journal WHERE code = ? ORDER BY number", (code,))
            yield TableRows(code, checkpoint, [entry for (entry,) in entries], tickets)

    def copy_table_aside(self, code: str) -> None:
        self._run("INSERT INTO aside_checkpoints SELECT * FROM checkpoints WHERE code = ?", (code,))
        self._run("INSERT INTO aside_journal SELECT * FROM journal WHERE code = ?", (code,))

    def set_table_aside(self, code: str) -> None:
        self.copy_table_aside(code)
        self.delete_table(code)

    def save_table(self, table: TableRows) -> None:
        self.delete_table(table.code)
        self._run("INSERT INTO checkpoints VALUES (?, ?, ?)", (table.code, table.checkpoint, table.tickets))
        for number, entry in enumerate(table.journal):
            self.append(table.code, number, entry)

    def save_tickets(self, code: str, tickets: str) -> None:
        self._run("UPDATE checkpoints SET tickets = ? WHERE code = ?", (tickets, code))

    def append(self, code: str, number: int, entry: str) -> None:
        self._run("INSERT INTO journal VALUES (?, ?, ?)", (code, number, entry))

    def delete_table(self, code: str) -> None:
        self._run("DELETE FROM checkpoints WHERE code = ?", (code,))
        self._run("DELETE FROM journal WHERE code = ?", (code,))

    def add_round(self, round: FinishedRound) -> None:
        values = (round.code, round.finished_at, round.record, json.dumps(round.covered), round.rule_set, round.solo)
        id = self._run("INSERT INTO rounds VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", (*values, round.league)).lastrowid
        ranked = enumerate(round.ranking, 1)
        places = [(id, place, player, name, player not in round.unrated) for place, (player, name) in ranked]
        self.connection.executemany("INSERT INTO places VALUES (?, ?, ?, ?, ?, 0)", places)
        if round.daily:
            self.connection.executemany(
                """UPDATE dailies SET round = :id,
                    streak = 1 + coalesce((SELECT streak FROM dailies WHERE day = :day - 1 AND player = :player), 0)
                WHERE day = :day AND player = :player AND round IS NULL""",
                [{"id": id, "day": round.daily, "player": player} for player, _ in round.ranking],
            )

    def last_round(self) -> int:
        return int(self._run("SELECT coalesce(max(id), 0) FROM rounds").fetchone()[0])

    def round_numbers(self, after: int, up_to: int, most: int) -> list[int]:
        found = self._run("SELECT id FROM rounds WHERE id > ? AND id <= ? ORDER BY id LIMIT ?", (after, up_to, most))
        return [id for (id,) in found]

    def round(self, id: int) -> FinishedRound:
        """Raises if the row is damaged."""
        *columns, covered, rule_set, solo = self._run(
            "SELECT code, finished_at, record, covered, rule_set, solo FROM rounds WHERE id = ?", (id,)
        ).fetchone()
        places = self._run("SELECT player, name, rated FROM places WHERE round = ? ORDER BY place", (id,)).fetchall()
        ranking, unrated = [place[:2] for place in places], [player for player, _, rated in places if not rated]
        return msgspec.convert([*columns, json.loads(covered), ranking, unrated, rule_set, solo], FinishedRound)

    def rounds_of(self, player: str, most: int) -> list[tuple[int, str, float, int, int]]:
        """The number, table, time, place and number of players of each, newest first."""
        return self._run(
            """SELECT id, CAST(code AS TEXT), finished_at, CAST(place AS INTEGER),
                (SELECT count(*) FROM places AS others WHERE others.round = id)
            FROM places JOIN rounds ON id = round
            WHERE player = ? AND finished_at BETWEEN 0 AND ? ORDER BY round DESC LIMIT ?""",
            (player, _LATEST_TIME, most),
        ).fetchall()

    def own_round(self, round: int, player: str) -> OwnRound | None:
        """None unless this player was in that round."""
        found = self._run(
            """SELECT id, CAST(record AS TEXT), CAST(name AS TEXT), CAST(solo AS TEXT)
            FROM rounds JOIN places ON id = round WHERE id = ? AND player = ?""",
            (round, player),
        )
        return next((OwnRound(*row) for row in found), None)

    # Leagues.

    def league_rounds(self, league: str, after: int, most: int) -> list[int]:
        found = self._run(
            "SELECT id FROM rounds WHERE league = ? AND id > ? ORDER BY id LIMIT ?", (league, after, most)
        )
        return [id for (id,) in found]

    def tally(self, league: str) -> str:
        """What has been worked out of its rounds so far. It is empty if nothing has."""
        found = self._run("SELECT CAST(tally AS TEXT) FROM leagues WHERE league = ?", (league,))
        return next((tally for (tally,) in found), "")

    def save_tally(self, league: str, tally: str) -> None:
        self._run("INSERT OR REPLACE INTO leagues VALUES (?, ?)", (league, tally))

    def delete_tally(self, league: str) -> None:
        self._run("DELETE FROM leagues WHERE league = ?", (league,))

    # The daily deal.

    def daily_secret(self) -> bytes:
        return bytes(self._run("SELECT CAST(secret AS BLOB) FROM daily_secret").fetchone()[0])

    def add_daily_try(self, day: int, player: str) -> None:
        self._run("INSERT OR IGNORE INTO dailies (day, player) VALUES (?, ?)", (day, player))

    def daily_tries_on(self, day: int) -> list[DailyTry]:
        """In the order in which they were begun."""
        return self._daily_tries("day = ? ORDER BY dailies.rowid", day)

    def daily_tries_of(self, player: str, since: int) -> list[DailyTry]:
        return self._daily_tries("player = ? AND day >= ?", player, since)

    def _daily_tries(self, condition: str, *values: object) -> list[DailyTry]:
        query = "SELECT day, player, round, place, streak FROM dailies LEFT JOIN places USING (round, player) WHERE "
        return [DailyTry(*row) for row in self._run(query + condition, values)]

    def best_daily_streak(self, player: str) -> int:
        return int(self._run("SELECT coalesce(max(streak), 0) FROM dailies WHERE player = ?", (player,)).fetchone()[0])

    # Turning points.

    def save_review(self, player: str, round: int, advice: Mapping[int, str]) -> None:
        """`advice` is by the move."""
        self._run("UPDATE places SET reviewed = 1 WHERE round = ? AND player = ?", (round, player))
        points = [(player, round, move, sentence) for move, sentence in advice.items()]
        self.connection.executemany("INSERT OR IGNORE INTO turning_points VALUES (?, ?, ?, ?, 0)", points)

    def unreviewed_rounds(self, player: str, among: int) -> list[int]:
        """Among their latest, newest first."""
        latest = self._run(
            "SELECT round, reviewed FROM places WHERE player = ? ORDER BY round DESC LIMIT ?", (player, among)
        )
        return [round for round, reviewed in latest if not reviewed]

    def next_point(self, player: str) -> StoredPoint | None:
        """The newest of those that they have tried least."""
        found = self._run(
            """SELECT round, move, CAST(advice AS TEXT), tries FROM turning_points
            WHERE player = ? ORDER BY tries, round DESC, move LIMIT 1""",
            (player,),
        )
        return next((StoredPoint(*row) for row in found), None)

    def advice(self, player: str, round: int, move: int) -> str:
        query = "SELECT CAST(advice AS TEXT) FROM turning_points WHERE player = ? AND round = ? AND move = ?"
        return next((advice for (advice,) in self._run(query, (player, round, move))), "")

    def count_a_try(self, player: str, round: int, move: int) -> None:
        query = "UPDATE turning_points SET tries = tries + 1 WHERE player = ? AND round = ? AND move = ?"
        self._run(query, (player, round, move))
