import pytest

from tests.support.game import Game


@pytest.fixture
def game() -> Game:
    return Game(rules="ffd6")
