"""How long an area lasts, and who may change it."""

import pytest

from tests.table.areas.lane import FIRE, MIDDLE, MIRA, OGRE, Lane


def test_one_of_two_rounds_is_gone_after_its_maker_s_second_turn_from_now(lane):
    lane.gm.do("start_combat")
    area, left = lane.area({"rounds": 2}, token=lane.mira, by=lane.ana, name="Web"), []
    for token in (lane.mira, lane.ogre) * 2 + (lane.mira,):
        lane.pass_turns(token)
        left.append(lane.rounds_of(area))
    assert left == [2, 2, 1, 1, "gone"]
    assert "Gone from the mat: Web" in lane.ana.log


def test_so_it_is_when_made_before_its_maker_s_turn(lane):
    lane.gm.do("start_combat")
    area, left = lane.area({"rounds": 2}, token=lane.ogre), []
    for token in (lane.mira, lane.ogre) * 2:
        lane.pass_turns(token)
        left.append(lane.rounds_of(area))
    assert left == [2, 1, 1, "gone"]


def test_one_with_no_maker_counts_rounds(lane):
    area, left = lane.area({"rounds": 2}), []
    lane.gm.do("start_combat")
    for token in (lane.mira, lane.ogre) * 2:
        lane.pass_turns(token)
        left.append(lane.rounds_of(area))
    assert left == [2, 1, 1, "gone"]


def test_a_fallen_maker_s_area_still_runs_out(lane):
    rat = lane.add("Rat", (9, 9), initiative=5)
    lane.gm.do("start_combat")
    area = lane.area({"rounds": 1}, token=rat)
    lane.gm.do("edit_token", token=rat, hp=0)
    lane.pass_turns(lane.mira, lane.ogre)
    assert lane.rounds_of(area) == "gone"


def test_several_turns_in_a_round_count_as_one():
    lane = Lane("duel")
    lane.gm.do("edit_token", token=lane.ogre, sheet={"class": "speed slayer", "level": 9})
    lane.gm.do("start_combat")
    area = lane.area({"rounds": 2}, token=lane.ogre)
    lane.pass_turns(lane.mira, *[lane.ogre] * 3)
    assert lane.rounds_of(area) == 1


def test_it_counts_and_ends_with_a_maker_on_another_floor(lane):
    cellar = lane.gm.do("add_scene", name="Cellar")["id"]
    lane.gm.do("view_scene", scene=lane.state.tokens[lane.mira].scene)
    lane.gm.do("add_passage", at=MIRA, scene=cellar, to=(1, 1))
    lane.gm.do("start_combat")
    timed = lane.area({"rounds": 1}, token=lane.mira)
    held = lane.area({"ends_with_source": True}, token=lane.mira)
    lane.ana.do("take_passage", token=lane.mira)
    lane.ana.do("end_turn")
    lane.pass_turns(lane.ogre)
    assert timed in lane.state.zones
    lane.ana.do("end_turn")
    assert list(lane.state.zones.keys() & {timed, held}) == [held]
    lane.ana.do("edit_token", token=lane.mira, hp=0)
    assert held not in lane.state.zones


def test_stairs_that_lead_into_a_fire_enter_it(lane):
    lane.gm.do("add_passage", at=MIRA, scene=lane.state.tokens[lane.mira].scene, to=(9, 9))
    lane.area(FIRE, (9, 9))
    lane.ana.do("take_passage", token=lane.mira)
    assert lane.lost(lane.mira) == 5


@pytest.mark.parametrize("fate", [("edit_token", {"hp": 0}), ("remove_token", {})])
def test_it_ends_with_its_source_only_if_it_says_so(lane, fate):
    bound = lane.area({"ends_with_source": True}, token=lane.ogre)
    free = lane.area(FIRE | {"spares_allies": True}, token=lane.ogre)
    lane.gm.do(fate[0], token=lane.ogre, **fate[1])
    assert list(lane.gm.view["areas"]) == [free]
    lane.gm.do("undo")
    assert set(lane.gm.view["areas"]) == {bound, free}
    lane.gm.do("redo")
    rat = lane.add("Rat", (6, 5), hp=50)
    lane.walk(rat, MIDDLE, (6, 6))
    lane.walk(lane.mira, MIDDLE)
    assert lane.lost(rat, lane.mira) == [0, 5]


def test_its_maker_s_player_and_the_gm_change_it_and_nobody_else(standard):
    lane = standard
    area = lane.area(FIRE | {"rounds": 3}, token=lane.mira, by=lane.ana)
    lane.ben.refused("forbidden", "edit_area", area=area, centre=(9, 9))
    lane.ana.refused("forbidden", "edit_area", area=area, hidden=True)
    lane.ana.do("edit_area", area=area, centre=(9, 9), effect={"cost": 2})
    lane.gm.do("edit_area", area=area, effect={"rounds": 7}, altitude_ft=10)
    shown = lane.ana.view["areas"][area]
    assert (shown["cells"], shown["cost"], shown["rounds"]) == ([[9, 9]], 2, 7)
    assert (shown["effect"]["damage"], shown["altitude_ft"]) == ("5", 10)
    lane.gm.do("edit_area", area=area, effect=None)
    assert "rounds" not in lane.ana.view["areas"][area]


def test_a_player_moves_harm_onto_others_only_on_their_turn(standard):
    lane = standard
    area = lane.area(FIRE, token=lane.mira, by=lane.ana)
    lane.gm.do("start_combat")
    lane.pass_turns(lane.mira)
    lane.ana.refused("not_your_turn", "edit_area", area=area, centre=OGRE)
    lane.ana.do("edit_area", area=area, name="Moonbeam")


@pytest.mark.parametrize("grid", ["square", "hex_pointy"])
def test_a_moved_line_points_the_same_way(grid):
    lane = Lane(grid=grid)
    area = lane.area(FIRE, (4, 2), 15, shape="line", toward=(9, 2))
    lane.gm.do("edit_area", area=area, centre=(6, 7))
    assert lane.gm.view["areas"][area]["cells"] == [[7, 7], [8, 7], [9, 7]]


@pytest.mark.parametrize(
    ("fields", "says"),
    [
        ({"effect": {"cost": -1}}, "effect.cost"),
        ({"effect": {"cost": True}}, "effect.cost"),
        ({"effect": {"damage": "lots"}}, "effect.damage"),
        ({"effect": {"damage": "1", "on": ["leave"]}}, "effect.on"),
        ({"effect": {"damage": "1", "on": []}}, "a moment"),
        ({"effect": {"rounds": 0}}, "effect.rounds"),
        ({"effect": {"save": {}}}, "a save needs"),
        ({"effect": {"holds": True}}, "needs a condition"),
        ({"effect": {"damage": "1", "save": {"check": "luck"}}}, "choose from"),
        ({"effect": {"spares_allies": True}}, "needs the token"),
        ({"effect": {"ends_with_source": True}}, "needs the token"),
        ({"effect": {"light": "darkness"}, "shape": "cube"}, "Only a burst"),
        ({"effect": {"look": "plaid"}}, "effect.look"),
        ({"effect": {"burns": True}}, "no such field"),
    ],
)
def test_a_bad_effect_is_refused_when_made_or_edited(lane, fields, says):
    area = lane.area({}, radius_ft=5, shape=fields.get("shape", "burst"))
    before = lane.state
    assert says in lane.gm.refused("invalid", "add_area", centre=MIDDLE, radius_ft=5, **fields)
    assert says in lane.gm.refused("invalid", "edit_area", area=area, effect=fields["effect"])
    assert lane.state is before


def test_an_aura_cannot_be_moved_or_be_vast(standard):
    aura = standard.aura(FIRE, standard.mira)
    standard.gm.refused("invalid", "edit_area", area=aura, centre=MIDDLE)
    standard.gm.refused("too_large", "edit_area", area=aura, radius_ft=125)


def test_every_ready_kind_can_be_made_as_it_is_offered(lane):
    kinds = lane.ana.ask("area_kinds")["kinds"]
    assert list(kinds) == ["fire", "web", "fog", "ice", "thorns", "darkness", "aura"]
    for kind in kinds.values():
        name = kind.pop("title")
        area = lane.ana.do("add_area", name=name, centre=(9, 9), token=lane.mira, **kind)["id"]
        assert lane.ben.view["areas"][area]["look"] == kind["effect"]["look"]


def test_an_area_outlasts_the_scene_that_its_maker_went_to(standard):
    lane, ground = standard, standard.state.tokens[standard.mira].scene
    cellar = lane.gm.do("add_scene", name="Cellar")["id"]
    lane.gm.do("view_scene", scene=ground)
    lane.gm.do("add_passage", at=OGRE, scene=cellar, to=(1, 1))
    area = lane.area(FIRE, token=lane.ogre)
    lane.gm.do("take_passage", token=lane.ogre)
    lane.gm.do("view_scene", scene=ground)
    lane.gm.do("remove_scene", scene=cellar)
    assert lane.gm.view["areas"][area]["token"] is None
