"""Keeps Python's garbage collector, which stops every table while it runs, out of the way of play."""

import asyncio
import gc
from collections.abc import Callable

# A full collection comes after at most the product of these in new objects, which is several hundred screens.
_THRESHOLDS = (10_000, 10, 50)
_SECONDS_BETWEEN_COLLECTIONS = 1


def tune_collector(busy: Callable[[], bool]) -> None:
    """What start-up made is never looked at again."""
    gc.freeze()
    gc.set_threshold(*_THRESHOLDS)
    collect_the_young(busy)


def collect_the_young(busy: Callable[[], bool]) -> None:
    """Left alone, Python does this in the middle of a move, after so many pictures that it takes 30 ms.

    A busy server is left to Python's thresholds, since it has no gaps between moves to do this in.
    """
    if not busy():
        gc.collect(0)
    asyncio.get_running_loop().call_later(_SECONDS_BETWEEN_COLLECTIONS, collect_the_young, busy)
