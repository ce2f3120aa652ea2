import pytest

from tests.support.clients import Seat
from tests.vtt.limits.capped import CappedServer


@pytest.fixture(scope="package")
def capped(tmp_path_factory):
    with CappedServer(tmp_path_factory.mktemp("capped")) as running:
        yield running
    assert "Traceback" not in running.output, running.output


@pytest.fixture
def gm(capped):
    """At a server that fails the test by passing its cap on memory."""
    yield Seat.at_new_table(capped)
    capped.check_memory()
