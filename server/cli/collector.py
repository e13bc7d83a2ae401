"""Keeps Python's garbage collector, which stops every table while it runs, out of the way of play."""

import asyncio
import gc

# A full collection comes after at most the product of these in new objects, which is several hundred screens.
_THRESHOLDS = (10_000, 10, 50)
_SECONDS_BETWEEN_COLLECTIONS = 3


def tune_collector() -> None:
    """What start-up made is never looked at again."""
    gc.freeze()
    gc.set_threshold(*_THRESHOLDS)
    _collect_the_young()


def _collect_the_young() -> None:
    """Left alone, Python does this in the middle of a move, after so many pictures that it takes 30 ms."""
    gc.collect(0)
    asyncio.get_running_loop().call_later(_SECONDS_BETWEEN_COLLECTIONS, _collect_the_young)
