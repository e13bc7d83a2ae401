"""When the server collects garbage of its own accord."""

import gc

import pytest

from server.cli.serve import collect_the_young


@pytest.mark.parametrize(("busy", "generations"), [(False, [0]), (True, [])])
async def test_young_garbage_is_collected_only_while_there_is_time(monkeypatch, busy, generations):
    collected = []
    with monkeypatch.context() as patch:
        patch.setattr(gc, "collect", collected.append)
        collect_the_young(lambda: busy)
    assert collected == generations
