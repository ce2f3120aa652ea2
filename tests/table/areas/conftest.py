import pytest

from tests.table.areas.lane import RULES, Lane


@pytest.fixture(params=RULES)
def lane(request):
    """Under each rule set."""
    return Lane(request.param)


@pytest.fixture
def standard():
    return Lane("standard")
