"""Reviews of finished rounds. Each is done a move at a time, in the order asked, when the bots' workers are free."""

import asyncio
from collections.abc import Callable, Iterable, Iterator
from contextvars import Context

from server import faults
from server.game.events import Event
from server.game.refusal import Refused
from server.lobby import limits
from server.lobby.bot_workers import BotWorkers
from server.lobby.history import decisions
from server.lobby.history.reports import Review, ReviewFailed, Reviewing, TurningPoint
from server.lobby.limits import Allowance
from server.lobby.saver import Saver
from server.lobby.sessions import Session
from server.store.store import FinishedRound
from server.words import coaching as words

MOST_TURNING_POINTS = 3
# At a few seconds each, nobody waits much longer than a round.
MOST_WAITING = 24
_MOST_KEPT = 256
_SECONDS_BETWEEN_LOOKS = 0.05


class Reviews:
    def __init__(self, workers: BotWorkers | None, allowance: Allowance, saver: Saver) -> None:
        self._workers, self._allowance, self._saver = workers, allowance, saver
        # These want a review only for its turning points, and must not be told what to play there.
        self._practising: set[Session] = set()
        self._running: dict[Session, tuple[int, asyncio.Task[None]]] = {}
        # By the round's number and the player's id, oldest first.
        self._done: dict[tuple[int, str], Review] = {}
        self._slots = asyncio.Semaphore(workers.count if workers else 1)

    def show(self, session: Session, number: int, round: FinishedRound) -> None:
        if session in self._running:
            if self._running[session][0] != number:
                raise Refused("Your last review is still being worked out", "rate_limited")
        elif done := self._done.get((number, session.player.id)):
            session.inbox.deliver(done)
        else:
            self._begin(session, number, round)
        self._practising.discard(session)
        # A person at a table must be able to play on. Anybody else's next line waits for the answer, as usual.
        if session.by_api or not (session.seated or session.has_a_screen):
            session.start(self._until_done(session))

    def find_turning_points(self, session: Session, number: int, round: FinishedRound) -> Iterator[float]:
        """They are stored by the time that this job ends."""
        yield from self._until_done(session)
        if (number, session.player.id) not in self._done:
            self._begin(session, number, round)
            self._practising.add(session)
            yield from self._until_done(session)

    def forget(self, session: Session) -> None:
        self._practising.discard(session)
        if running := self._running.pop(session, None):
            running[1].cancel()

    def _begin(self, session: Session, number: int, round: FinishedRound) -> None:
        if self._workers is None or len(self._running) >= MOST_WAITING:
            raise Refused("Too many reviews are waiting. Try again in a minute", "rate_limited")
        self._allowance.spend(limits.REVIEWS, session.player.id)
        work = self._run(self._workers, session, number, round)
        self._running[session] = (number, asyncio.create_task(work, context=Context()))

    def _until_done(self, session: Session) -> Iterator[float]:
        while session in self._running:
            yield _SECONDS_BETWEEN_LOOKS

    async def _run(self, workers: BotWorkers, session: Session, number: int, round: FinishedRound) -> None:
        def tell(event: Event) -> None:
            if session not in self._practising:
                session.inbox.deliver(event)

        id = session.player.id
        answer: Event
        try:
            async with self._slots:
                answer = self._done[number, id] = await _review(workers, number, round, id, tell)
            advice = {point.move: point.sentence for point in answer.turning_points if point.can_be_retried}
            self._saver.save({("review", number, id): lambda store: store.save_review(id, number, advice)})
        except Exception as error:
            # The error's message might quote cards.
            faults.log.error("The review of round %d failed (%s)", number, type(error).__name__)
            answer = ReviewFailed(number)
        if len(self._done) > _MOST_KEPT:
            del self._done[next(iter(self._done))]
        del self._running[session]
        tell(answer)


async def _review(
    workers: BotWorkers, number: int, round: FinishedRound, id: str, tell: Callable[[Event], None]
) -> Review:
    place, name = next((place, name) for place, (each, name) in enumerate(round.ranking, 1) if each == id)
    choices, prospects = await workers.when_free(decisions.outline, round.record, name)
    own = [move for move in choices if move not in round.covered]
    if not own:
        return Review(number, (), words.BY_A_BOT if choices else words.NO_CHOICES)
    if prospects is None:
        return Review(number, (), words.NOT_A_FULL_DEAL)
    found = []
    for done, move in enumerate(own):
        tell(Reviewing(number, done, len(own)))
        if point := await workers.when_free(decisions.judge, round.record, name, move):
            found.append(point)
    points = costliest(found)
    return Review(number, points, words.verdict(place, len(round.ranking), prospects, len(points)))


def costliest(found: Iterable[TurningPoint]) -> tuple[TurningPoint, ...]:
    """Those that a review reports, in the order of play."""
    worst = sorted(found, key=lambda point: -point.gain)[:MOST_TURNING_POINTS]
    return tuple(sorted(worst, key=lambda point: point.move))
