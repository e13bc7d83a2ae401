"""Keeps one table in the store: a checkpoint between rounds, a journal during them, and its players' tickets."""

from collections.abc import Hashable, Iterator
from functools import partial

import msgspec

from server.faults import log
from server.game.presets import label
from server.game.record import record_of
from server.lobby.rooms import old_formats
from server.lobby.rooms.tickets import Ticket, Tickets
from server.lobby.saver import Saver, Write
from server.store.store import FinishedRound, Store, TableRows
from server.table import journal, referee, view_builder
from server.table.commands import Command
from server.table.settings import SOLO_SEATS
from server.table.state import Table

# A longer journal is folded into its checkpoint. Moves are limited by the cards, but pauses and returns are not.
MAX_ENTRIES = 600


class StoredTable:
    def __init__(self, saver: Saver, code: str, checkpoint: str, entries: list[str], tickets: Tickets) -> None:
        self.checkpoint = checkpoint
        self.entries = entries
        self.tickets = tickets
        self._saver = saver
        self._code = code

    def record(
        self, table: Table, at: float, actor: str | None, command: Command, finished: FinishedRound | None
    ) -> None:
        """Call after each accepted command, before anybody is shown it."""
        if not table.in_round:
            self.start_afresh(table, finished)
            return
        self.entries.append(journal.entry(at, actor, command))
        if len(self.entries) <= MAX_ENTRIES and table.code == self._code:
            self.save(shortcut=lambda store: store.append(self._code, len(self.entries) - 1, self.entries[-1]))
        else:
            self._replace(table.code, journal.folded(table, journal.before_the_deal(self.checkpoint, self.entries)))

    def start_afresh(self, table: Table, round: FinishedRound | None = None) -> None:
        self._drop_spent_tickets(table)
        self._replace(table.code, journal.checkpoint(table), round)

    def keep_ticket(self, table: Table, id: str, ticket: Ticket) -> None:
        """Call before the command that seats them, so that no kill can leave a seat without its ticket."""
        if self.tickets.get(id) != ticket:
            self._drop_spent_tickets(table)
            self.tickets[id] = ticket
            self.save(shortcut=lambda store: store.save_tickets(self._code, _as_text(self.tickets)))

    def _drop_spent_tickets(self, table: Table) -> None:
        wanted = {each.id for each in (*table.holders, *table.lapsed)}
        self.tickets = {id: ticket for id, ticket in self.tickets.items() if id in wanted}

    def save(self, shortcut: Write | None = None) -> None:
        self._saver.save({self._code: self._write_whole}, shortcut)

    def _replace(self, code: str, checkpoint: str, round: FinishedRound | None = None) -> None:
        was, self._code, self.checkpoint, self.entries = self._code, code, checkpoint, []
        # The old code's rows are deleted. If the code hasn't changed, the keys are equal and only the write remains.
        writes: dict[Hashable, Write] = {was: partial(Store.delete_table, code=was), code: self._write_whole}
        if round:
            writes[round] = lambda store: store.add_round(round)
        self._saver.save(writes)

    def keep_a_copy(self) -> None:
        """Copy aside the rows that can't be replayed, before they are written over."""
        self._saver.save({("bad journal", self._code): lambda store: store.copy_table_aside(self._code)})

    def delete(self, league: str) -> None:
        self._saver.save(
            {
                self._code: partial(Store.delete_table, code=self._code),
                ("league", league): partial(Store.delete_tally, league=league),
            }
        )

    def _write_whole(self, store: Store) -> None:
        store.save_table(TableRows(self._code, self.checkpoint, self.entries, _as_text(self.tickets)))


def _as_text(tickets: Tickets) -> str:
    return msgspec.json.encode(tickets).decode()


def finished_round(table: Table, at: float) -> FinishedRound:
    assert table.round
    result = table.results[-1]
    record = msgspec.json.encode(record_of(table.round, table.exchange.trades if table.exchange else ())).decode()
    ranking = tuple(zip(result.ids, result.names, strict=True))
    unrated = tuple(seat.credited for seat in table.players if seat.unrated)
    filed_under = (label(table.rules), _solo_level(table), table.league, table.settings.daily)
    return FinishedRound(table.code, at, record, tuple(table.covered_moves), ranking, unrated, *filed_under)


def _solo_level(table: Table) -> str:
    levels = [seat.bot for seat in table.players if seat.bot]
    is_solo = len(table.players) == len(levels) + 1 == SOLO_SEATS and len(set(levels)) == 1
    is_a_set_deal = table.settings.daily or (table.settings.tutorial and table.round_number == 1)
    return levels[0] if is_solo and not is_a_set_deal else ""


class _UnknownFormat(Exception):
    pass


def readable_tables(saver: Saver) -> Iterator[StoredTable]:
    """One that is of no use is set aside, and one from an earlier version is stored again in today's format."""
    for rows in saver.store.tables():
        try:
            stored = _read(saver, rows)
        except Exception as error:
            # Any other message might quote the row, which can hold cards.
            cause = error if isinstance(error, _UnknownFormat) else type(error).__name__
            log.error("Table %.20r can't be read (%s), and is set aside", rows.code, cause)
            saver.save({("bad table", rows.code): partial(Store.set_table_aside, code=rows.code)})
        else:
            if stored.checkpoint != rows.checkpoint:
                stored.save()
            yield stored


def _read(saver: Saver, rows: TableRows) -> StoredTable:
    code, checkpoint, entries = rows.code, rows.checkpoint, list(rows.journal)
    if (number := msgspec.json.decode(checkpoint)["format"]) == journal.FORMAT:
        tickets = msgspec.json.decode(rows.tickets, type=Tickets)
    elif 1 <= number < journal.FORMAT:
        checkpoint, entries, tickets = old_formats.upgraded(checkpoint, entries)
    else:
        raise _UnknownFormat(f"its format is {number}, and this version reads 1 to {journal.FORMAT}")
    _check(code, checkpoint)
    return StoredTable(saver, code, checkpoint, entries, tickets)


def _check(code: str, checkpoint: str) -> None:
    """JSON of the right shape can still be nonsense, so this does with it what a room would."""
    table = journal.replay(checkpoint, ())
    if table.code != code or (table.in_round and not table.hands):
        raise ValueError
    table.upcoming.check()
    referee.next_due(table)
    for viewer in (None, *(seat.id for seat in table.seats)):
        view_builder.view(table, viewer)
