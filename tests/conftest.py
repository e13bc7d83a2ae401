import gc
import logging
from pathlib import Path

import pytest

from tests.support.ssh import hosted
from tests.support.workers import quick_reviews  # noqa: F401

_SOURCE = [Path(__file__).resolve().parents[1] / name for name in ("server", "tui")]


def pytest_collection_finish():
    # Apps make many objects, so collecting at Python's default thresholds slows the run.
    gc.freeze()
    gc.set_threshold(200_000, 20, 20)


@pytest.fixture
async def host(tmp_path):
    async with hosted(tmp_path) as running:
        yield running


class _Errors(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.messages = []

    def emit(self, record):
        message = self.format(record)
        # The tests' own SSH clients share the loop, and what they leave behind is no crash of the server's.
        if record.name == "presidents" or any(f'File "{folder}' in message for folder in _SOURCE):
            self.messages.append(message)


@pytest.fixture(autouse=True)
def logged_errors():
    """The server survives a crash and only logs it, so the log must fail the test. To expect one, clear this list."""
    handler, logs = _Errors(), [logging.getLogger(name) for name in ("presidents", "asyncio")]
    for log in logs:
        log.addHandler(handler)
    yield handler.messages
    for log in logs:
        log.removeHandler(handler)
    assert not handler.messages, "\n".join(handler.messages)
