import pytest

from tests.support.clients import Seat


@pytest.fixture
def gm(server):
    return Seat.at_new_table(server)


@pytest.fixture
def player(gm):
    return gm.invite_player()
