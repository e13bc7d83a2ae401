"""Real worker processes, with a review that is quick however busy the machine is."""

import pytest

from server.bots import second_look, shrewd
from server.lobby import bot_workers


def search_less(set_value=setattr):
    set_value(shrewd, "PLAYOUTS", 40)
    set_value(second_look, "_PLAYOUTS", 60)
    set_value(second_look, "_GLANCE", 16)
    set_value(second_look, "_DEALS", 60)


@pytest.fixture
def quick_reviews(monkeypatch):
    """A real worker gives way to every other process, and so would starve beside the other tests."""
    search_less(monkeypatch.setattr)
    monkeypatch.setattr(bot_workers, "_prepare_worker", search_less)
