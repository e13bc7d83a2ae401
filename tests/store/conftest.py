import pytest

from tests.store.evening import StoredParty


@pytest.fixture
def party(tmp_path):
    with StoredParty(tmp_path / "data") as party:
        yield party
