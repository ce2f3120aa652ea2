"""Lights, senses, and how well one creature sees another."""

import json
import zlib
from base64 import b64decode

import pytest

from tests.support.game import Game
from tests.support.two_rooms import Rooms, names, region


@pytest.fixture
def night():
    game = Game(width=40, height=20)
    game.gm.do("configure", fog="sight", lighting="dark")
    game.mira = game.add("Mira", [2, 10], game.ana)
    return game


def light_at(sitter, x, y):
    """Red, green, blue and kind."""
    text = sitter.view["light"].get(f"{int(x // 16)}:{int(y // 16)}")
    at = int(y % 16 * 4) * 64 + int(x % 16 * 4)
    return tuple(zlib.decompress(b64decode(text))[at::4096]) if text else None


def sight(game, viewer, target):
    return game.gm.ask("sight", token=viewer, target=target)["sight"]


@pytest.mark.parametrize(
    ("kind", "bright", "far"),
    [
        ("candle", 1, 2),
        ("torch", 4, 8),
        ("lantern", 6, 12),
        ("cone", 12, 24),
        ("magical_light", 4, 8),
    ],
)
def test_each_kind_is_bright_and_then_dim(night, kind, bright, far):
    night.gm.do("carry_light", token=night.mira, kind=kind)
    ogre = night.add("Ogre", [39, 0])
    for cells, expected in {
        bright: "clear",
        bright + 1: "dim",
        far: "dim",
        far + 1: "unseen",
    }.items():
        night.gm.do("place", token=ogre, to=[2 + cells, 10])
        assert sight(night, night.mira, ogre) == expected
        assert ("Ogre" in names(night.ana)) == (expected != "unseen")


def test_a_cone_points_the_way_its_bearer_walks_or_is_told(night):
    night.add("North", [3, 2])
    night.add("East", [12, 9])
    night.ana.do("carry_light", token=night.mira, kind="cone")
    assert names(night.ana) == ["East", "Mira"]
    night.ana.do("move", token=night.mira, to=[2, 9])
    assert names(night.ana) == ["Mira", "North"]
    night.ana.do("carry_light", token=night.mira, facing=0)
    assert names(night.ana) == ["East", "Mira"]


def test_a_player_lights_and_douses_a_torch_and_it_keeps_its_kind(night):
    night.add("Ogre", [6, 10])
    assert "no light" in night.ana.refused("invalid", "carry_light", token=night.mira, on=False)
    night.ana.do("carry_light", token=night.mira)
    assert (names(night.ana), night.ben.log[-1]) == (["Mira", "Ogre"], "Mira lights a torch")
    night.gm.do("carry_light", token=night.mira, kind="lantern", colour="#ff0000")
    night.gm.do("configure", sheets_locked=True)
    night.ana.do("carry_light", token=night.mira, on=False)
    assert names(night.ana) == ["Mira"]
    night.ana.do("carry_light", token=night.mira, on=True)
    own = night.ana.view["tokens"][night.mira]
    assert (own["light_ft"], own["light"]["colour"]) == (60, "#ff0000")


def test_what_a_player_may_not_do_with_a_light(night):
    night.ben.refused("forbidden", "carry_light", token=night.mira)
    night.ana.refused("forbidden", "carry_light", token=night.mira, range_ft=600)
    night.ana.refused("forbidden", "carry_light", token=night.mira, kind="magical_light")
    night.gm.do("configure", sheets_locked=True)
    night.ana.refused("forbidden", "carry_light", token=night.mira)
    night.ana.refused("forbidden", "add_light", at=[1, 1])


def test_bright_light_never_goes_past_the_range(night):
    night.gm.refused("invalid", "add_light", at=[1, 1], range_ft=10, bright_ft=15)
    light = night.gm.do("add_light", at=[1, 1], kind="lantern")["id"]
    night.gm.do("edit_light", light=light, range_ft=10)
    assert night.gm.view["lights"][light]["bright_ft"] is None


def test_dark_and_lighting_are_one_setting(night):
    def scene():
        return tuple(night.ana.view["scene"][name] for name in ("lighting", "dark"))

    night.gm.refused("invalid", "configure", lighting="dim", dark=True)
    night.gm.do("configure", dark=False)
    assert scene() == ("bright", False)
    night.gm.do("configure", lighting="dim")
    night.gm.do("configure", dark=False)
    assert scene() == ("dim", False)


def test_light_has_its_colour_fades_and_casts_shadows(night):
    night.gm.do("add_wall", points=[[9, 11], [9, 14]])
    night.gm.do("add_light", at=[7.5, 12.5], colour="#2040ff", range_ft=30)
    near, far = light_at(night.ana, 7.5, 11.5), light_at(night.ana, 7.5, 7.5)
    assert near[0] < near[1] < near[2] > 200
    assert 0 < far[2] < near[2] / 2
    assert light_at(night.gm, 10.5, 12.5)[:3] == (0, 0, 0)


def test_darkvision_is_marked_to_be_drawn_in_grey_and_sees_a_step_better(night):
    night.gm.do("edit_token", token=night.mira, darkvision_ft=30)
    near, far = night.add("Near", [6, 10]), night.add("Far", [12, 10])
    assert light_at(night.ana, 5.5, 10.5) == (0, 0, 0, 2)
    assert [sight(night, night.mira, each) for each in (near, far)] == ["dim", "unseen"]
    night.gm.do("configure", lighting="dim")
    assert [sight(night, night.mira, each) for each in (near, far)] == ["clear", "dim"]


class TestMagicalDarkness:
    @pytest.fixture(params=["bright", "dark"])
    def gloom(self, night, request):
        night.gm.do("configure", lighting=request.param)
        night.gm.do("edit_token", token=night.mira, darkvision_ft=120, light_ft=120)
        night.gm.do("add_light", at=[10.5, 10.5], kind="magical_darkness")
        for name, at in {"Within": [10, 10], "Behind": [16, 10], "Beside": [10, 3]}.items():
            night.add(name, at)
        night.lit = request.param == "bright"
        return night

    def test_it_hides_what_is_in_it_and_behind_it(self, gloom):
        assert names(gloom.ana) == ["Beside", "Mira"]

    def test_it_shows_at_its_edge_and_over_explored_ground_and_no_further(self, gloom):
        gloom.gm.do("conceal", everything=True)
        assert [light_at(gloom.ana, x, 10.5)[3] for x in (6.5, 7.4, 10.5)] == [2 - gloom.lit, 3, 0]
        gloom.gm.do("reveal", everything=True)
        assert light_at(gloom.ana, 10.5, 10.5) == (0, 0, 0, 3)

    def test_magical_light_shines_in_it(self, gloom):
        gloom.gm.do("add_light", at=[10.5, 9.5], kind="magical_light", range_ft=10)
        assert names(gloom.ana) == ["Beside", "Mira", "Within"]

    def test_blindsight_goes_through_it(self, gloom):
        gloom.gm.do("edit_token", token=gloom.mira, blindsight_ft=70)
        assert names(gloom.ana) == ["Behind", "Beside", "Mira", "Within"]

    def test_from_inside_a_token_knows_only_its_own_cell(self, gloom):
        gloom.gm.do("place", token=gloom.mira, to=[9, 10])
        assert region(gloom.ana, "sight").bounds == (9, 10, 10, 11)


@pytest.mark.parametrize("name", ["Blinded", "blind"])
def test_a_blinded_token_has_only_its_cell_and_its_blindsight(name):
    rooms = Rooms()
    rooms.open()
    rooms.add("Rat", [4, 4])
    rooms.gm.do("add_condition", token=rooms.mira, name=name)
    assert (names(rooms.ana), sight(rooms, rooms.mira, rooms.ogre)) == (["Mira"], "unseen")
    rooms.gm.do("edit_token", token=rooms.mira, blindsight_ft=10)
    assert names(rooms.ana) == ["Mira", "Rat"]
    rooms.gm.do("remove_condition", token=rooms.mira, name=name)
    assert names(rooms.ana) == ["Mira", "Ogre", "Rat"]


@pytest.mark.parametrize("fog", ["off", "manual", "sight"])
@pytest.mark.parametrize("sense", [{"sees_invisible": True}, {"blindsight_ft": 30}])
def test_an_invisible_monster_is_sent_only_to_those_who_can_see_it(fog, sense):
    rooms = Rooms(fog)
    if fog == "manual":
        rooms.gm.do("reveal", everything=True)
    rooms.open()
    rooms.gm.do("start_combat")
    rooms.gm.do("add_condition", token=rooms.ogre, name="Invisible")
    rooms.gm.do("add_condition", token=rooms.mira, name="Invisible")
    rooms.gm.do("add_area", centre=[5, 4], radius_ft=5, token=rooms.ogre)
    assert names(rooms.ben) == ["Mira"]
    assert rooms.ogre not in json.dumps(rooms.ana.view)
    assert sight(rooms, rooms.mira, rooms.ogre) == "unseen"
    rooms.gm.do("edit_token", token=rooms.mira, **sense)
    assert (names(rooms.ben), sight(rooms, rooms.mira, rooms.ogre)) == (["Mira", "Ogre"], "clear")
    rooms.gm.do("set_door", wall=rooms.door, open=False)
    assert names(rooms.ben) == ["Mira"]


@pytest.mark.parametrize("lighting", ["bright", "dim", "dark"])
@pytest.mark.parametrize("kind", ["lantern", "magical_light", "magical_darkness"])
def test_a_light_out_of_sight_and_the_walls_that_shape_it_change_nothing(lighting, kind):
    rooms = Rooms()
    rooms.gm.do("configure", lighting=lighting)
    rooms.gm.do("edit_token", token=rooms.mira, light_ft=10, darkvision_ft=30)
    before = json.dumps(rooms.ana.view | {"seq": 0})
    rooms.gm.do("add_light", at=[7.2, 3.5], kind=kind)
    rooms.gm.do("carry_light", token=rooms.ogre, kind=kind)
    rooms.gm.do("add_wall", points=[[7, 2], [9.3, 3.1]])
    assert json.dumps(rooms.ana.view | {"seq": 0}) == before


def test_light_round_a_corner_is_sent_only_where_it_is_seen_to_fall():
    rooms = Rooms()
    rooms.gm.do("configure", lighting="dark")
    rooms.gm.do("place", token=rooms.mira, to=[2, 4])
    rooms.gm.do("set_door", wall=rooms.door, open=True)
    rooms.gm.do("add_light", at=[10.5, 2.5], range_ft=20)
    assert light_at(rooms.ana, 10.5, 4.5)[0] > 100
    assert light_at(rooms.ana, 10.5, 2.5) == (0, 0, 0, 0)
    before = rooms.ana.view
    rooms.gm.do("add_wall", points=[[9, 1.5], [12, 1.5]])
    assert rooms.ana.view == before | {"seq": rooms.state.seq}


def test_under_manual_fog_only_the_light_on_revealed_ground_is_sent():
    rooms = Rooms("manual")
    rooms.gm.do("configure", lighting="dark")
    rooms.gm.do("add_light", at=[10.5, 4.5])
    assert rooms.ana.view["light"] == {}
    rooms.gm.do("reveal", cells=[[9, 4]])
    assert light_at(rooms.ana, 9.5, 4.5)[0] > 100
    assert light_at(rooms.ana, 10.5, 4.5) == (0, 0, 0, 0)


def test_a_player_asking_how_well_one_sees_learns_no_wall_and_no_sense():
    rooms = Rooms("manual")
    rooms.gm.do("configure", lighting="dim")
    rooms.gm.do("reveal", cells=[[12, 4]])
    rooms.gm.do("edit_token", token=rooms.ogre, darkvision_ft=60)
    asked = rooms.ana.ask("sight", token=rooms.ogre, target=rooms.mira)
    assert (asked, sight(rooms, rooms.ogre, rooms.mira)) == ({"sight": "dim"}, "unseen")
    rooms.gm.do("reveal", room=[2, 2])
    assert rooms.ana.ask("sight", token=rooms.ogre, target=rooms.mira) == {"sight": "unseen"}


def test_only_the_gm_sees_through_any_tokens_eyes_and_it_changes_nothing():
    rooms = Rooms()
    rat, before = rooms.add("Rat", [9, 2]), rooms.ana.view
    eyes = rooms.gm.ask("eyes", token=rooms.ogre)
    assert eyes["tokens"] == sorted([rooms.ogre, rat])
    assert min(x for rings in eyes["sight"].values() for x, _ in rings[0]) == 7
    assert rooms.ana.view == before
    with pytest.raises(Exception, match="Only the GM"):
        rooms.ana.ask("eyes", token=rooms.mira)


def test_an_attacks_card_says_what_is_hard_to_see(night):
    def notes():
        command = {"type": "attack", "token": night.mira, "target": ogre}
        return [
            row[1] for row in night.ana.ask("preview", command=command)["rows"] if row[0] == "Sight"
        ]

    ogre = night.add("Ogre", [3, 10])
    night.add("Sel", [2, 11], night.ben, darkvision_ft=30)
    assert notes() == ["Mira cannot see Ogre"]
    night.gm.do("configure", lighting="dim")
    assert notes() == ["Mira sees Ogre only dimly"]
    night.gm.do("configure", lighting="bright")
    assert notes() == []
    night.gm.do("add_condition", token=night.mira, name="Blinded")
    assert notes() == ["Mira cannot see Ogre"]


def test_a_scene_with_very_many_lights_keeps_those_nearest_each_block(night, monkeypatch):
    monkeypatch.setattr("combat.mat.vision.light.MAX_SHINING", 2)
    night.gm.do("add_light", at=[8, 8], colour="#ff0000")
    night.gm.do("add_light", at=[5, 5], colour="#00ff00")
    assert light_at(night.gm, 6, 6)[1] > 0
    night.gm.do("add_light", at=[5, 6], colour="#0000ff")
    red, green, blue, _ = light_at(night.gm, 6, 6)
    assert red
    assert not (green and blue)
