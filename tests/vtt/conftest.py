import pytest

pytest.register_assert_rewrite("tests.vtt.clients")

from tests.vtt.clients import Seat  # noqa: E402


@pytest.fixture
def gm(server):
    return Seat.at_new_table(server)


@pytest.fixture
def player(gm):
    return gm.invite_player()
