"""The ledgers for tonight and for all time. Stored rounds are counted a few at a time, while people play."""

from datetime import date, datetime, timedelta

from server.faults import log
from server.lobby.clock import LobbyClock, Timer
from server.lobby.history.ratings import Career, Ledger
from server.lobby.sessions import Sessions
from server.store.store import FinishedRound, Store

# Years of parties are counted before the server opens, in a fraction of a second.
ROUNDS_AT_START = 2000
# After those, each step takes about a millisecond.
_ROUNDS_A_STEP = 8


def _night(at: float) -> date:
    """A night runs from noon to noon, by the box's clock."""
    return (datetime.fromtimestamp(at) - timedelta(hours=12)).date()


class History:
    def __init__(self, store: Store, clock: LobbyClock, sessions: Sessions) -> None:
        self.all_time = Ledger()
        self._store, self._clock, self._sessions = store, clock, sessions
        self._night, self._tonight = self._this_night(), Ledger()
        self._counted, self._last_stored = 0, store.last_round()
        # A rating depends on the order of the rounds, so new ones wait here until the old ones are counted.
        self._waiting: list[FinishedRound] = []
        self._timer: Timer | None = None
        self._count_stored(ROUNDS_AT_START)

    @property
    def is_counted(self) -> bool:
        return self._counted >= self._last_stored

    def tonight(self) -> Ledger:
        if (night := self._this_night()) != self._night:
            self._night, self._tonight = night, Ledger()
        return self._tonight

    def career(self, id: str) -> Career:
        return self.all_time.careers.get(id) or Career()

    def add(self, round: FinishedRound) -> None:
        if self.is_counted:
            self._count(round)
            self._tell_solo_record(round)
        else:
            self._waiting.append(round)

    def _tell_solo_record(self, round: FinishedRound) -> None:
        sessions = [each for id, _ in round.ranking for each in self._sessions.of_player(id)] if round.solo else []
        for session in (each for each in sessions if each.table == round.code):
            for record in self.career(session.player.id).solo.records:
                if (record.rules, record.level) == (round.rule_set, round.solo):
                    session.inbox.deliver(record)

    def forget(self, id: str) -> None:
        for ledger in (self.all_time, self._tonight):
            ledger.careers.pop(id, None)

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _this_night(self) -> date:
        return _night(self._clock.unix(self._clock.now()))

    def _count(self, round: FinishedRound) -> None:
        night, tonight = _night(round.finished_at), self.tonight()
        self.all_time.add(round)
        if night == self._night:
            tonight.add(round)

    def _count_stored(self, most: int = _ROUNDS_A_STEP) -> None:
        numbers = self._store.round_numbers(self._counted, self._last_stored, most)
        for number in numbers:
            try:
                self._count(self._store.round(number))
            except Exception as error:
                log.error("Round %d can't be read (%s), and is left out of the ratings", number, type(error).__name__)
        self._counted = numbers[-1] if numbers else self._last_stored
        if self.is_counted:
            while self._waiting:
                self._count(self._waiting.pop(0))
        else:
            self._timer = self._clock.call_at(self._clock.now(), self._count_stored)
