"""Keeps one table in the store: a checkpoint between rounds, and a journal during them."""

from collections.abc import Hashable

import msgspec

from server.game.record import record_of
from server.lobby.saver import Saver, Write
from server.store.store import FinishedRound, Store
from server.table import journal
from server.table.commands import Command
from server.table.state import Table


class StoredTable:
    def __init__(self, saver: Saver, code: str, checkpoint: str, entries: list[str]) -> None:
        self.checkpoint = checkpoint
        self.entries = entries
        self._saver = saver
        self._code = code

    def record(
        self, table: Table, at: float, actor: str | None, command: Command, finished: FinishedRound | None
    ) -> None:
        """Call after each accepted command, before anybody is shown it."""
        if table.in_round:
            self.entries.append(journal.entry(at, actor, command))
            self._saver.save({self._code: self._write_whole}, shortcut=self._write_newest)
        else:
            self.start_afresh(table, finished)

    def start_afresh(self, table: Table, round: FinishedRound | None = None) -> None:
        self.checkpoint, self.entries = journal.checkpoint(table), []
        writes: dict[Hashable, Write] = {self._code: self._write_whole}
        if round:
            writes[round] = lambda store: store.add_round(round)
        self._saver.save(writes)

    def delete(self) -> None:
        self._saver.save({self._code: lambda store: store.delete_table(self._code)})

    def _write_whole(self, store: Store) -> None:
        store.save_table(self._code, self.checkpoint, self.entries)

    def _write_newest(self, store: Store) -> None:
        store.append(self._code, len(self.entries) - 1, self.entries[-1])


def finished_round(table: Table, at: float) -> FinishedRound:
    assert table.round
    result = table.results[-1]
    record = msgspec.json.encode(record_of(table.round)).decode()
    return FinishedRound(
        table.code, at, record, tuple(table.covered_moves), tuple(zip(result.ids, result.names, strict=True))
    )
