import pytest


@pytest.fixture
def mira(game):
    sheet = {"attack": "1d20+5", "damage": "1d8+2", "defence": 12}
    return game.add("Mira", [1, 5], game.ana, hp=50, initiative=20, sheet=sheet)


@pytest.fixture
def orc(game):
    """Beside Mira."""
    return game.add("Orc", [2, 5], hp=30, initiative=10, sheet={"defence": 15})


@pytest.fixture
def sel(game):
    """10 ft east of the fireball's centre."""
    return game.add("Sel", [12, 6], game.ben, hp=50, initiative=15)
