"""A scene's scale changes what people read, and nothing that rules or programs count."""

import pytest

from combat.table.state.scale import Scale


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ({}, "15 ft"),
        ({"cell_size": 10}, "30 ft"),
        ({"unit": "m"}, "4.5 m"),
        ({"unit": "m", "cell_size": 2}, "6 m"),
        ({"unit": "mi", "cell_size": 0.25}, "0.75 mi"),
        ({"unit": "squares"}, "3 squares"),
    ],
)
def test_distances_are_told_in_the_scenes_units(game, given, said):
    mira, ogre = game.add("Mira", (1, 1), game.ana, initiative=30), game.add("Ogre", (7, 1))
    game.gm.do("configure", **given)
    game.gm.do("start_combat")
    assert game.ana.ask("route", token=mira, to=[4, 1])["feet"] == 15
    game.ana.do("move", token=mira, to=[4, 1])
    assert f"Mira moves {said}" in game.ben.log[-1]
    assert f"is {said} away" in game.ana.refused("too_far", "attack", token=mira, target=ogre)


def test_a_change_to_a_sheet_is_told_in_them_too(game):
    mira = game.add("Mira", (1, 1), game.ana)
    game.gm.do("configure", unit="m")
    game.gm.do("start_combat")
    game.ana.do("edit_token", token=mira, sheet={"reach_ft": 10})
    assert game.gm.log[-1].endswith("Reach: 1.5 m → 3 m")


@pytest.mark.parametrize("size", [0, -1, 1e9, "5"])
def test_a_cell_has_a_sensible_size(game, size):
    assert game.gm.refused("invalid", "configure", cell_size=size).startswith("cell_size")


@pytest.mark.parametrize("cell_size", [1, 1.5, 2, 2.5])
def test_what_is_kept_as_whole_feet_reads_as_it_was_typed(cell_size):
    scale = Scale(cell_size, "m")
    assert [scale.in_units(round(scale.in_feet(m))) for m in range(1, 60)] == [*range(1, 60)]
