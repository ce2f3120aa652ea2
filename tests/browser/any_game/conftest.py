from functools import partial

import pytest

from tests.browser.any_game.field import Field


@pytest.fixture
def new_field(server, new_screen):
    return partial(Field, server, new_screen)


@pytest.fixture
def field(new_field):
    return new_field()
