"""Worker processes for the `hard` bot and for reviews, so that a search never runs on the event loop."""

import asyncio
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextvars import Context
from typing import TypeVar, TypeVarTuple

from server import faults
from server.bots.choose import choose
from server.table.commands import Command
from server.table.views import View

_MOST_WORKERS = 4
# Thoughts that may wait for each worker. More would not be ready within a move's pause.
_QUEUE = 3

_Arguments = TypeVarTuple("_Arguments")
_Result = TypeVar("_Result")


def _prepare_worker() -> None:
    # Players come first, Ctrl+C is the server's to handle, and a killed server must leave no orphan.
    if sys.platform != "win32":
        os.nice(15)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_follow_parent, daemon=True).start()


def _follow_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


class BotWorkers:
    def __init__(self, workers: int | None = None) -> None:
        self.count = workers or max(1, min(_MOST_WORKERS, (os.cpu_count() or 1) - 1))
        self._pool: ProcessPoolExecutor | None = None
        self._waiting = 0
        self._thought_done = asyncio.Event()

    def think(self, view: View, seed: int, answer: Callable[[Command | None], None]) -> bool:
        """False if the workers are busy or dead. Otherwise `answer` is called later, with None after a failure."""
        if self._waiting >= self.count * _QUEUE:
            return False
        try:
            future = asyncio.wrap_future(self._started().submit(choose, view, "hard", seed))
        except (BrokenExecutor, OSError):
            self.close()
            return False

        def finish(done: asyncio.Future[Command]) -> None:
            self._waiting -= 1
            self._thought_done.set()
            error = None if done.cancelled() else done.exception()
            if error:
                faults.log.error("A bot's worker failed (%s), so it plays as normal", type(error).__name__)
            answer(None if error or done.cancelled() else done.result())

        self._waiting += 1
        future.add_done_callback(finish, context=Context())
        return True

    async def when_free(self, work: Callable[[*_Arguments], _Result], *arguments: *_Arguments) -> _Result:
        """Runs something short once no bot is waiting for a worker."""
        while self._waiting >= self.count:
            self._thought_done.clear()
            await self._thought_done.wait()
        try:
            return await asyncio.wrap_future(self._started().submit(work, *arguments))
        except BrokenExecutor:
            self.close()
            raise
        except asyncio.CancelledError:
            # Closing the pool cancels its work, and a caller who wasn't cancelled must hear of that as a failure.
            if (caller := asyncio.current_task()) and caller.cancelling():
                raise
            raise BrokenExecutor from None

    def _started(self) -> ProcessPoolExecutor:
        # Spawned, not forked: a fork would inherit every socket and every other table's cards.
        spawning = multiprocessing.get_context("spawn")
        self._pool = self._pool or ProcessPoolExecutor(self.count, spawning, _prepare_worker)
        return self._pool

    def close(self) -> None:
        """The next thought starts new workers."""
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
            self._pool = None
