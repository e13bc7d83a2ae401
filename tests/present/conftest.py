import pytest

from tests.support.lobby import Party


@pytest.fixture
def party():
    return Party()
