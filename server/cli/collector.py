"""Keeps Python's garbage collector, which stops every table while it runs, out of the way of play."""

import gc

# Play replaces pictures and views about as fast as it makes them, so it seldom reaches the first of these. Each
# collection must still look at all of them, which takes 100 ms with 400 players. A full one comes after at most the
# product of these in new objects, which is several hundred screens.
_THRESHOLDS = (50_000, 2, 30)


def tune_collector() -> None:
    """What start-up made is never looked at again."""
    gc.freeze()
    gc.set_threshold(*_THRESHOLDS)
