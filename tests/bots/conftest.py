import pytest

from server.bots import shrewd


@pytest.fixture(autouse=True)
def small_budget(monkeypatch):
    monkeypatch.setattr(shrewd, "PLAYOUTS", 12)
