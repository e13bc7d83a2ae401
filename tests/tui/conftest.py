import pytest

import tui.drawing.lettering
from tests.support.pilot import piloted
from tui.drawing.picture import painted


@pytest.fixture
async def host():
    async with piloted() as running:
        yield running


@pytest.fixture
def lettering(monkeypatch):
    """Large letters can't be read back from a screen. This has each text that is lettered, and its height in rows."""
    heights, real = {}, tui.drawing.lettering.lettered

    def noting(text, room, look):
        result = real(text, room, look)
        heights[text] = max(result.tall, heights.get(text, 0))
        return result

    painted.cache_clear()
    monkeypatch.setattr(tui.drawing.lettering, "lettered", noting)
    return heights
