import pytest

from tests.support.chromium import launched


@pytest.fixture
async def chromium():
    async with launched() as running:
        yield running
