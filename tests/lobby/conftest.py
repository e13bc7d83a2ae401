import pytest

from tests.support.lobby import Party, logged_errors  # noqa: F401 (an autouse fixture)


@pytest.fixture
def party():
    return Party()
