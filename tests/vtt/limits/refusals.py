"""Checks on a request that is past a limit."""

from contextlib import contextmanager

from tests.support.clients import refusal

TOO_LARGE = (413, "too_large")


@contextmanager
def unchanged(gm):
    before = gm.view()
    yield
    assert gm.view() == before


def assert_too_large(response, limit):
    assert refusal(response) == TOO_LARGE
    assert limit in response.json()["error"]["message"]
