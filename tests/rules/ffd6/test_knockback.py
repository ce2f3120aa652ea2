"""Knockback and falling."""

from itertools import product

import pytest

from tests.rules.ffd6.bout import FIRE, GRIDS, Bout
from tests.support.game import Game

MAUL = {"weapon": {"name": "Maul", "knockback": "short"}, "acc": 4}


@pytest.mark.parametrize(
    ("band", "to"), [("short", (5, 5)), ("medium", (14, 5)), ("long", (19, 5))]
)
def test_a_hit_throws_the_target_straight_back_as_far_as_the_mat_goes(band, to):
    bout = Bout({"weapon": {"knockback": band}})
    bout.attack(1, 2)
    assert bout.at(bout.ogre) == (2, 5)
    bout.attack(4, 5)
    assert bout.at(bout.ogre) == to


@pytest.mark.parametrize("grid", GRIDS)
def test_from_every_side_it_ends_three_cells_further_off(grid):
    bout = Bout(MAUL, grid=grid, hp=9999)
    centre, steps = (9, 7), bout.gm.vantage.grid.steps
    bout.gm.do("place", token=bout.hero, to=centre)
    for start in product(range(7, 12), range(5, 10)):
        if 1 <= steps(centre, start) <= 2:
            bout.gm.do("place", token=bout.ogre, to=start)
            bout.attack(4, 5)
            end = bout.at(bout.ogre)
            assert (steps(start, end), steps(centre, end)) == (3, steps(centre, start) + 3)


@pytest.mark.parametrize("thing", ["wall", "window", "door", "obstacle", "creature"])
def test_it_stops_at_what_is_in_the_way(thing):
    bout = Bout(MAUL)
    if thing == "obstacle":
        bout.gm.do("paint", cells=[[4, 5]], features=["obstacle"])
    elif thing == "creature":
        bout.add("Imp", [4, 5])
    else:
        bout.wall([4, 5], [4, 6], kind=thing)
    bout.attack(4, 5)
    assert bout.at(bout.ogre) == (3, 5)
    assert bout.ana.log[-1] == "Ogre is knocked back 5 ft · something is in the way"


def test_rough_ground_does_not_shorten_it_and_it_costs_no_move_points():
    bout = Bout(MAUL).fight()
    bout.gm.do("paint", cells=[[3, 5], [4, 5]], features=["heavy_brush"])
    bout.attack(4, 5)
    assert (bout.at(bout.ogre), bout.token(bout.ogre)["move_points_left"]) == ((5, 5), 3)


@pytest.mark.parametrize(
    ("size", "properties", "ignores"),
    [
        ("medium", [], False),
        ("medium", ["large"], True),
        ("large", [], True),
        ("huge", [], True),
        ("large", ["not_large"], False),
    ],
)
def test_large_ignores_both_the_move_and_the_interruption(size, properties, ignores):
    ogre = {"properties": properties, "spells": [FIRE | {"speed": "slow"}], "mp": 6}
    bout = Bout(MAUL, ogre, size=size).fight()
    bout.gm.do("end_turn")
    bout.ogre_acts("use", name="Fire")
    bout.next_round()
    bout.attack(4, 5)
    assert (bout.at(bout.ogre) == (2, 5)) == bool(bout.token(bout.ogre)["tags"]) == ignores


def reeling():
    bout = Bout(MAUL, gait="fly").fight()
    bout.attack(4, 5)
    bout.gm.do("end_turn")
    assert bout.waiting == []
    bout.gm.do("end_turn")
    return bout


@pytest.mark.parametrize(
    ("ruling", "hp", "statuses"),
    [
        ("land", 176, ["Grounded"]),
        ("medium", 76, ["Grounded"]),
        ("long", 0, ["Grounded"]),
        ("decline", 176, []),
    ],
)
def test_a_flyer_may_be_forced_down_at_the_end_of_its_next_turn(ruling, hp, statuses):
    bout = reeling()
    assert bout.gm.prompt(bout.ogre)["for_gm"]
    bout.gm.answer(bout.ogre, ruling)
    assert (bout.hp(bout.ogre), bout.conditions(bout.ogre)) == (hp, statuses)


def test_a_grounded_flyer_is_within_a_swords_reach_for_a_round():
    bout = reeling()
    bout.gm.answer(bout.ogre, "land")
    assert "flying" not in dict(bout.card()["rows"])["Roll"]
    bout.next_round()
    assert "− 4 flying" in dict(bout.card()["rows"])["Roll"]


def test_outside_a_fight_the_gm_is_asked_at_once():
    bout = Bout(MAUL, gait="fly")
    bout.attack(4, 5)
    assert bout.gm.prompt(bout.ogre)["kind"] == "forced_down"


@pytest.mark.parametrize(("height", "hp"), [("medium", 50), ("long", 0)])
def test_a_fall_ignores_armour_and_the_gm_can_waive_it(height, hp):
    bout = Bout(ogre={"arm": 50}, hp=150, max_hp=201)
    bout.ana.refused("forbidden", "fall", token=bout.ogre, height=height)
    bout.gm.do("fall", token=bout.ogre, height=height)
    assert bout.hp(bout.ogre) == hp
    bout.overrule("none")
    assert bout.hp(bout.ogre) == 150


def test_a_token_that_is_knocked_over_a_trap_springs_it_and_stops_there():
    bout = Bout(MAUL)
    trap = bout.gm.do("add_trap", cells=[[4, 5]], text="A pit")["id"]
    bout.attack(4, 5)
    assert (bout.at(bout.ogre), bout.gm.view["traps"][trap]["armed"]) == ((4, 5), False)
    assert bout.gm.log[-3:] == [
        "Ogre is knocked back 10 ft",
        "Ogre stops short · the GM will say why",
        "Ogre springs a trap\nA pit",
    ]


def test_a_monsters_fall_does_not_give_its_hp_away():
    game = Game(rules="ffd6")
    game.gm.do("fall", token=game.add("Ogre", (3, 3), hp=84), height="medium")
    assert game.gm.log[-1].startswith("Ogre falls from Medium height\n42 damage")
    assert (game.ana.log[-1], game.ana.cues) == ("Ogre falls from Medium height", [])
