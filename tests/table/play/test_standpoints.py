"""Tokens that the GM has put where a wall runs through them."""

import pytest

from tests.support.game import Game
from tests.support.two_rooms import names

# A wall across the whole map through the centre of (5, 5), and a cell on each side of it.
WALLS = {
    "diagonal": ("square", [(0, 0), (14, 14)], [(8, 3), (3, 8)]),
    "upright": ("square", [(5.5, 0), (5.5, 14)], [(8, 5), (2, 5)]),
    "pointy": ("hex_pointy", [(6, -1), (6, 15)], [(9, 5), (2, 5)]),
    "flat": ("hex_flat", [(-1, 6), (21, 6)], [(5, 9), (5, 2)]),
    "along a row": ("hex_pointy", [(-1, 4.8301), (21, 4.8301)], [(5, 8), (5, 2)]),
}


def parted(wall, **scene):
    grid, points, sides = WALLS[wall]
    game = Game(grid=grid)
    game.gm.do("add_wall", points=points)
    game.gm.do("configure", **scene)
    return game, dict(zip(["Near", "Far"], sides, strict=True))


@pytest.mark.parametrize("wall", WALLS)
@pytest.mark.parametrize("size", ["medium", "large"])
@pytest.mark.parametrize("dark", [False, True])
def test_a_hero_on_a_wall_sees_one_side_and_walks_off_to_that_side_alone(wall, size, dark):
    game, sides = parted(wall, fog="sight", dark=dark)
    for name, cell in sides.items():
        game.add(name, cell)
    mira = game.add("Mira", [5, 5], game.ana, size=size, light_ft=40)
    [seen] = set(names(game.ana)) - {"Mira"}
    game.gm.do("remove_selection", tokens=sorted(game.state.tokens.keys() - {mira}))
    there = sides.pop(seen)
    game.gm.refused("no_route", "move", token=mira, to=sides.popitem()[1])
    assert game.ana.do("move", token=mira, to=there)["at"] == list(there)


@pytest.mark.parametrize("wall", WALLS)
def test_a_monster_on_a_wall_is_seen_and_attacked_from_its_own_side_alone(wall):
    game, sides = parted(wall, fog="sight", own_sight=True)
    imp = game.add("Imp", [5, 5])
    near, far = game.add("Near", sides["Near"], game.ana), game.add("Far", sides["Far"], game.ben)
    assert (names(game.ana), names(game.ben)) == (["Imp", "Near"], ["Far"])
    for hero, cover in (near, "none"), (far, "full"):
        assert game.gm.ask("cover", token=hero, target=imp)["cover"] == cover
        assert game.gm.ask("cover", token=imp, target=hero)["cover"] == cover


@pytest.mark.parametrize("cell", [(4, 3), (7, 3), (4, 8), (7, 8)])
def test_a_hero_on_the_wall_of_a_room_stands_on_its_floor(game, cell):
    game.gm.do("add_room", shape="polygon", points=[(6, 2), (10, 6), (6, 10), (2, 6)])
    game.gm.do("configure", fog="sight")
    game.add("Inside", [5, 5])
    game.add("Outside", [cell[0], 1 if cell[1] < 6 else 11])
    mira = game.add("Mira", cell, game.ana)
    assert names(game.ana) == ["Inside", "Mira"]
    assert game.ana.do("move", token=mira, to=[6, 6])["at"] == [6, 6]
