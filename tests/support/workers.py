"""Real worker processes, with a review that is quick however busy the machine is."""

import pytest

from server.bots import second_look
from server.lobby import bot_workers


def search_less(set_value=setattr):
    set_value(second_look, "_PLAYOUTS", 120)
    set_value(second_look, "_WALKS", 0)


@pytest.fixture
def quick_reviews(monkeypatch):
    """A real worker gives way to every other process, and so would starve beside the other tests."""
    search_less(monkeypatch.setattr)
    monkeypatch.setattr(bot_workers, "_prepare_worker", search_less)
