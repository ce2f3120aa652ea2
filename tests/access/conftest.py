from functools import partial

import pytest

from tests.access.cast import Cast
from tests.support.clients import http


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
