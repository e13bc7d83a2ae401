import pytest

from tests.support.ssh import hosted


@pytest.fixture
async def host(tmp_path):
    async with hosted(tmp_path) as running:
        yield running
