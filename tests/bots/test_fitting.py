"""The program that trains the networks."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from server.bots.network import trained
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

    monkeypatch.setattr(tables, "some_table", lambda *_: (PRESETS["regional"], 4))
    with pytest.raises(RuntimeError):
        fitted("resumed", StopsAfterOneGeneration())
    whole, resumed = fitted("whole", ThreadPoolExecutor()), fitted("resumed", ThreadPoolExecutor())
    assert not np.array_equal(whole["scorer.0"], run.untrained(0)["scorer.0"])
    for layer, weights in trained().weights.items():
        assert whole[layer].shape == weights.shape
        assert np.array_equal(whole[layer], resumed[layer])
