"""A file's tests share one Chromium, and so one event loop. Each test has devices of its own."""

import pytest_asyncio

from tests.support.chromium import launched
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
