import pytest

from tests.table.play import Game


@pytest.fixture
def game() -> Game:
    return Game(rules="ffd6")
