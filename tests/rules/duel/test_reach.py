"""Reach, walls, moves and areas, on each grid."""

import pytest

from tests.mat.drawing import GRIDS
from tests.rules.duel.bout import APART, ATTACK, DODGE, FOLLOW, Bout, move, skill

BURST = {"skills": [{"name": "Burst", "damage": 21, "radius": 2, "reach": 9}]}


@pytest.mark.parametrize(("reach", "dealt"), [(4, 0), (5, 10)])
def test_reach_is_in_cells(reach, dealt):
    bout = Bout(APART, mira={"reach": reach})
    bout.exchange([ATTACK])
    assert bout.lost(bout.ogre) == dealt


def test_reach_is_one_by_default_diagonals_included():
    bout = Bout("A .\n. g")
    bout.exchange([ATTACK], [ATTACK])
    assert bout.lost(bout.mira, bout.ogre) == [10, 10]


@pytest.mark.parametrize(
    ("picture", "answer"),
    [
        ("A . .|g", "is in full cover"),
        ("A . # g", "is in full cover"),
        ("A . .:g", "takes 10"),
        ("A . i g", "takes 10"),
    ],
)
def test_full_cover_stops_an_attack_and_half_cover_does_not(picture, answer):
    assert Bout(picture, mira={"reach": 5}).exchange([ATTACK]) == [
        f"Mira attacks Ogre, who {answer}"
    ]


def test_the_editor_warns_of_an_attack_that_will_not_reach():
    bout = Bout(APART)
    bout.declare()
    assert "out of reach" in bout.planner(bout.mira, ATTACK)["laid"][0]["warning"]
    assert bout.planner(bout.mira, FOLLOW, ATTACK)["laid"][1]["warning"] is None


def test_a_follower_goes_round_a_wall_to_where_it_can_strike():
    bout = Bout("A|g\n.|.\n. .")
    bout.exchange([FOLLOW, ATTACK])
    assert bout.lost(bout.ogre) == 10


def test_a_follower_stops_after_five_cells():
    bout = Bout("A . . . . . . . . g")
    bout.exchange([FOLLOW, ATTACK])
    assert (bout.at(bout.mira), bout.lost(bout.ogre)) == ((5, 0), 0)


def test_a_move_can_follow_a_friend():
    bout = Bout("A . . . B . . . g")
    bout.alone({"do": "move", "after": bout.sel})
    assert bout.at(bout.mira) == (3, 0)


def test_of_two_who_name_one_place_the_later_stops_beside_it():
    bout = Bout("A . . . . . g")
    bout.exchange([move(3, 0)], [move(3, 0)])
    assert (bout.at(bout.mira), bout.at(bout.ogre)) == ((3, 0), (4, 0))


def test_a_move_is_measured_round_walls():
    bout = Bout("A|.\n.|.\n.|.\n.|g")
    bout.declare()
    assert "the way there costs" in bout.refused(bout.mira, move(1, 0), code="too_far")


@pytest.mark.parametrize("grid", GRIDS)
@pytest.mark.parametrize("size", ["medium", "large", "huge"])
def test_closing_in_and_trading_blows_on_any_grid_at_any_size(grid, size):
    bout = Bout(".\n.\n.\nA . . . . g", grid=grid, ogre={"size": size})
    bout.exchange([FOLLOW, ATTACK], [ATTACK])
    assert bout.lost(bout.mira, bout.ogre) == [10, 10]


class TestRadius:
    def test_it_counts_diagonals_as_one_and_spares_only_its_user(self):
        bout = Bout(
            """
            . . . . i .
            . . . . . .
            . A g . . r
            . . . . . .
            B . . . . .
            """,
            mira=BURST,
        )
        bout.gm.do("configure", diagonals="exact", area_shape="circle")
        bout.exchange([skill("Burst")])
        assert bout.lost(bout.ogre, bout.imp, bout.sel, bout.rat, bout.mira) == [21, 21, 21, 0, 0]

    @pytest.mark.parametrize(
        ("grid", "cells"), [("square", 25), ("hex_pointy", 19), ("hex_flat", 19)]
    )
    def test_its_cells(self, grid, cells):
        bout = Bout(".\n.\n.\nA . . . g", grid=grid, mira=BURST)
        bout.exchange([skill("Burst")])
        assert len(bout.latest("blast")[0]["cells"]) == cells

    def test_it_is_measured_between_the_nearest_cells_of_large_tokens(self):
        large = {"size": "large"}
        bout = Bout("i . . g . . r A", mira=BURST, ogre=large, imp=large)
        bout.exchange([skill("Burst")])
        assert bout.lost(bout.imp, bout.rat) == [21, 21]

    def test_full_cover_shelters_and_half_cover_halves(self):
        bout = Bout("i|. g .:r\n.\n. . A", mira=BURST)
        bout.exchange([skill("Burst")])
        assert bout.lost(bout.imp, bout.rat) == [0, 10]

    def test_one_that_ignores_cover_reaches_behind_walls(self):
        piercing = {"skills": [BURST["skills"][0] | {"ignores_cover": True}]}
        bout = Bout("i|. g .:r .|A", mira=BURST | piercing)
        bout.exchange([skill("Burst")])
        assert bout.lost(bout.ogre, bout.imp, bout.rat) == [21, 21, 21]

    def test_a_dodge_saves_only_the_one_who_dodges(self):
        bout = Bout("A g i", mira=BURST)
        bout.exchange([skill("Burst")], [DODGE])
        assert bout.lost(bout.ogre, bout.imp) == [0, 21]

    def test_it_falls_where_a_runner_stood(self):
        bout = Bout("A g . . . . . r\n. i", mira=BURST)
        bout.exchange([skill("Burst")], [move(6, 0)], dice=[6])
        assert bout.lost(bout.ogre, bout.imp, bout.rat) == [0, 21, 0]

    def test_out_of_reach_it_falls_nowhere(self):
        bout = Bout("A . . . . . . . . . g i", mira=BURST)
        bout.exchange([skill("Burst")])
        assert bout.lost(bout.ogre, bout.imp) == [0, 0]
