"""A file's tests share one Chromium, and so one event loop. Each test has devices of its own."""

import pytest
import pytest_asyncio

from server.web import tab
from tests.support.chromium import launched
from tests.support.guest import PATIENCE
from tests.support.ssh import hosted


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def running_chromium():
    async with launched() as running:
        yield running


@pytest_asyncio.fixture(loop_scope="module")
async def chromium(running_chromium):
    yield running_chromium
    await running_chromium.close_devices()


@pytest_asyncio.fixture(loop_scope="module")
async def host(tmp_path):
    async with hosted(tmp_path) as running:
        yield running


@pytest.fixture(autouse=True)
def patient_server(monkeypatch):
    """A busy machine must not pass for a gap in the Wi-Fi."""
    monkeypatch.setattr(tab, "SECONDS_TO_ARRIVE", PATIENCE)
