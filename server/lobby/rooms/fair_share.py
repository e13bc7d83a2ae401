"""One table's dealings with the pacer: whether it may go at any speed, and who pays for its bots."""

from contextlib import AbstractContextManager, nullcontext

from server.lobby.pacing import CREDIT_FOR_A_MOVE, Meter, Pacer
from server.lobby.sessions import Session


class FairShare:
    def __init__(self, pacer: Pacer, seniority: int) -> None:
        """An older table has a lower `seniority`."""
        self._pacer = pacer
        self._seniority = seniority
        self._payer: Meter | None = None

    def moved(self, seated: list[Session], instant: bool) -> None:
        favoured = self._pacer.table_moved(self._seniority)
        for session in seated:
            session.play.is_a_program = not favoured and (instant or not session.has_a_screen)
            if favoured:
                session.play.grant(CREDIT_FOR_A_MOVE / len(seated))
        # Bots that never pause can use any amount of time, so somebody at their table pays for it.
        self._payer = seated[0].play if seated and instant and not favoured else None

    @property
    def wait(self) -> float:
        """The seconds before the table may do anything more by itself."""
        return self._payer.wait if self._payer else 0

    def timing(self) -> AbstractContextManager[None]:
        return self._payer.timing() if self._payer else nullcontext()

    def close(self) -> None:
        self._pacer.table_closed(self._seniority)
