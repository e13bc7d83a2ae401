import gc
import weakref

import pytest

from server.cli import garbage
from server.cli.garbage import Collector
from tests.support.ssh import until


class Knot:
    """Only a collection can free it."""

    def __init__(self, blocks):
        self.itself, self.contents = self, [object() for _ in range(blocks)]


@pytest.fixture(autouse=True)
def no_other_collections():
    gc.collect()
    gc.disable()
    yield
    gc.enable()


async def test_garbage_is_left_while_the_connections_could_explain_it_and_collected_when_they_go():
    connections = [100]
    collector, knot = Collector(lambda: connections[0]), weakref.ref(Knot(300_000))
    collector.collect_if_due()
    assert knot()
    connections[0] = 1
    collector.collect_if_due()
    assert not knot()


async def test_a_large_living_heap_is_not_walked_again_and_again():
    collector, living = Collector(lambda: 0), Knot(300_000)
    collector.collect_if_due()
    knot = weakref.ref(Knot(1000))
    collector.collect_if_due()
    assert knot()
    assert living.contents


async def test_once_it_has_taken_over_ordinary_work_is_enough_to_bring_a_full_collection(monkeypatch):
    monkeypatch.setattr(garbage, "_SECONDS_BETWEEN_CHECKS", 0)
    thresholds, callbacks, work = gc.get_threshold(), gc.callbacks.copy(), []
    try:
        Collector(lambda: 0).take_over()
        knot = Knot(300_000)
        # Old enough now to be out of a young collection's reach.
        gc.collect()
        knot = weakref.ref(knot)
        gc.enable()
        await until(lambda: work.extend([] for _ in range(200)) or not knot())
    finally:
        gc.callbacks[:] = callbacks
        gc.set_threshold(*thresholds)
        gc.unfreeze()
