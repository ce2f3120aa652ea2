import pytest

from tests.support.clients import Seat
from tests.support.services import backends
from tests.vtt.cluster.processes import processes, through


@pytest.fixture(scope="package")
def pair(tmp_path_factory, postgres, redis):
    """A test that stops one of them, or a service, starts it again."""
    with processes(tmp_path_factory.mktemp("pair"), backends(postgres, redis)) as servers:
        yield servers


@pytest.fixture
def gm(pair):
    return Seat.at_new_table(pair[0])


@pytest.fixture
def player(pair, gm):
    """At the other process."""
    return through(pair[1], gm.invite_player())
