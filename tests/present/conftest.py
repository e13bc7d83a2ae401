import pytest

from tests.support.front_end import Presented


@pytest.fixture
def party():
    return Presented()
