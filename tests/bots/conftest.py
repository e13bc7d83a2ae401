import pytest

from server.bots import hard


@pytest.fixture(autouse=True)
def small_budget(monkeypatch):
    monkeypatch.setattr(hard, "PLAYOUTS", 12)
