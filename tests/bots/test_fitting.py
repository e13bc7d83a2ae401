"""The program that trains the networks."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from server.game.presets import PRESETS
from tools.fitting import run, tables


class StopsAfterOneGeneration(ThreadPoolExecutor):
    def submit(self, *arguments):
        future = super().submit(*arguments)
        self.shutdown()
        return future


def test_a_run_that_is_stopped_goes_on_to_the_same_weights_and_they_have_the_shipped_shapes(tmp_path, monkeypatch):
    def fitted(name, worker):
        flags = run.flags_of(["--generations", "2", "--moves", "8000", "--progress", str(tmp_path / name)])
        with worker:
            return run.train(flags, [worker])

    for tables_of_a_course in ("some_table", "deep_table"):
        monkeypatch.setattr(tables, tables_of_a_course, lambda *_: (PRESETS["regional"], 4))
    with pytest.raises(RuntimeError):
        fitted("resumed", StopsAfterOneGeneration())
    whole, resumed = fitted("whole", ThreadPoolExecutor()), fitted("resumed", ThreadPoolExecutor())
    assert not np.allclose(whole["usual scorer.0"], run.untrained(0)["scorer.0"], atol=1e-3)
    with np.load(run.flags_of([]).out) as shipped:
        assert {name: each.shape for name, each in shipped.items()} == {
            name: each.shape for name, each in whole.items()
        }
    assert all(np.array_equal(whole[name], resumed[name]) for name in whole)
