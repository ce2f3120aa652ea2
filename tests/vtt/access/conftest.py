from functools import partial

import pytest

from tests.support.clients import http
from tests.vtt.access.cast import Cast


@pytest.fixture(scope="package")
def new_cast(server):
    with http(server) as client:
        yield partial(Cast, server, client)


@pytest.fixture(scope="package")
def other_gm(new_cast):
    return new_cast().gm


@pytest.fixture
def cast(new_cast):
    return new_cast()
