import gc
import weakref

import pytest

from server.cli.garbage import Collector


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
