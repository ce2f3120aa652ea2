"""What players are told of lasting areas, and tables that differ only in what they are not."""

import json

import pytest

from tests.support.twins import Twin
from tests.table.areas.lane import FIRE, MIDDLE, MIRA, RULES, Lane

FOG = {"blocks_sight": True, "look": "fog"}
NASTY = {"damage": "3d6+17", "cost": 3, "save": {"difficulty": 19}, "on": ["enter", "turn_end"]}


@pytest.mark.parametrize("effect", [FOG, {"light": "darkness"}])
def test_a_cloud_hides_the_ogre_behind_it_and_shows_its_own_face(lane, effect):
    lane.gm.do("place", token=lane.ogre, to=(13, 5))
    lane.gm.do("configure", fog="sight")
    assert lane.ogre in lane.ana.view["tokens"]
    cloud = lane.area(effect, (8, 5), 15)
    shown = lane.ana.view
    assert lane.ogre not in shown["tokens"]
    assert [5, 5] in shown["areas"][cloud]["cells"]
    assert [8, 5] not in shown["areas"][cloud]["cells"]
    lane.gm.do("remove_area", area=cloud)
    assert lane.ogre in lane.ana.view["tokens"]


@pytest.mark.parametrize("effect", [FOG, {"light": "darkness"}])
def test_one_who_stands_in_a_cloud_knows_of_it(standard, effect):
    standard.gm.do("configure", fog="sight")
    cloud = standard.area(effect, MIRA, 15)
    assert list(MIRA) in standard.ana.view["areas"][cloud]["cells"]


def test_a_cloud_has_no_face_through_a_wall(standard):
    standard.gm.do("add_wall", points=[[6, 0], [6, 14]])
    standard.gm.do("configure", fog="sight")
    standard.area(FOG, (8, 5), 15)
    assert standard.ana.view["areas"] == {}


@pytest.mark.parametrize("shape", ["burst", "cube"])
def test_a_fire_lights_a_dark_scene(standard, shape):
    standard.gm.do("configure", fog="sight", lighting="dark")
    assert standard.ogre not in standard.ana.view["tokens"]
    standard.area({"light": "light"}, (15, 11), 5, shape=shape)
    assert standard.ogre in standard.ana.view["tokens"]


def test_a_monster_s_numbers_reach_no_player(lane):
    area = lane.area(NASTY, (3, 5), token=lane.ogre, name="Embers")
    lane.walk(lane.mira, (3, 5))
    sent = [lane.ana.view]
    if lane.waiting:
        lane.ana.answer(lane.mira, "decline")
    sent += [lane.ana.view]
    shown = lane.ana.view["areas"][area]
    assert (shown["harms"], shown["cost"], "effect" in shown) == (True, 3, False)
    told = json.dumps([[each["prompts"], each["log"]] for each in sent])
    assert "Embers" in told
    assert not any(secret in told for secret in ("+ 17", "needs 19", "against 19"))
    assert any("+ 17" in line for line in lane.gm.log)


def test_a_hidden_area_hurts_without_being_named(standard):
    lane = standard
    lane.area(NASTY, (3, 5), hidden=True, name="Spores")
    lane.walk(lane.mira, (3, 5))
    asked = lane.ana.view
    lane.ana.answer(lane.mira, "decline")
    assert lane.lost(lane.mira) >= 20
    assert "Spores" not in json.dumps([asked, lane.ana.view])


def test_a_hidden_maker_s_area_stays_hidden_when_it_has_gone(standard):
    lurker = standard.add("Lurker", (9, 9), hidden=True)
    area = standard.area(FIRE, token=lurker)
    standard.gm.do("remove_token", token=lurker)
    assert (standard.ana.view["areas"], list(standard.gm.view["areas"])) == ({}, [area])


def test_a_player_neither_sees_nor_drops_a_hidden_creature_that_is_spared(standard):
    lane = standard
    lurker = lane.add("Lurker", (9, 9), hidden=True)
    area = lane.area(FIRE | {"spares": [lurker]}, token=lane.mira)
    assert lane.ana.view["areas"][area]["effect"]["spares"] == []
    lane.ana.refused(
        "not_found", "add_area", token=lane.mira, radius_ft=5, effect={"spares": [lurker]}
    )
    lane.ana.do("edit_area", area=area, effect={"spares": [lane.ogre]})
    assert lane.gm.view["areas"][area]["effect"]["spares"] == [lurker, lane.ogre]


def traffic(rules, grid, fog, secret, script):
    """All that Ana is sent, at a table where `secret` has been done."""
    game = Twin(grid, rules=rules)

    def send(who, type, how="do", **fields):
        sent.append(game.step(len(sent), who, how, type, fields))

    sent = []
    game.gm.do("add_wall", points=[[14, 0], [14, game.gm.vantage.grid.centre((0, 11))[1] + 0.5]])
    game.gm.do("configure", fog=fog)
    send("gm", "add_token", name="Mira", at=MIRA, owner=game.ana.id, hp=90, move_points=30)
    [mira] = game.state.tokens
    for number, (type, fields) in enumerate(secret(game)):
        game.step(1000 + number, "gm", "do", type, fields)
    script(game, mira, send)
    return [*sent, game.replayed()]


def nothing(_game):
    return ()


def lurker(game, at, **fields):
    yield "add_token", {"name": "Lurker", "at": at, "hp": 200} | fields
    return next(token.id for token in game.state.tokens.values() if token.name == "Lurker")


def unknown_areas(game):
    everything = NASTY | FOG | {"light": "light", "rounds": 1}
    yield "add_area", {"centre": (5, 9), "radius_ft": 5, "effect": everything, "hidden": True}
    maker = yield from lurker(game, (10, 10), hidden=True)
    yield "add_area", {"centre": (8, 9), "radius_ft": 5, "effect": everything, "token": maker}
    yield "add_area", {"radius_ft": 5, "effect": everything, "token": maker, "follows": True}
    if game.gm.view["scene"]["fog"] == "sight":
        yield "add_area", {"centre": (17, 5), "radius_ft": 15, "effect": everything}


def plan_and_walk(_game, mira, send):
    for to in (5, 9), (8, 10), (12, 11), (17, 5):
        send("ana", "route", "ask", token=mira, to=to)
    send("ana", "reach", "ask", token=mira)
    send("gm", "start_combat", tokens=[mira])
    send("ana", "move", token=mira, to=(6, 3))
    send("ana", "end_turn")


def hidden_bystander(game):
    yield from lurker(game, (5, 4), hidden=True)


def sweep_and_burn(game, mira, send):
    saved = FIRE | {"damage": "2d6", "save": {}}
    send("ana", "add_area", token=mira, radius_ft=10, follows=True, effect=saved)
    send("gm", "start_combat", tokens=[mira])
    send("ana", "move", token=mira, to=(8, 6), via=[(5, 6)])
    send("ana", "add_area", token=mira, centre=(1, 1), radius_ft=5, effect=saved)
    send("ana", "edit_area", area=list(game.state.zones)[-1], centre=MIDDLE)
    send("ana", "undo")
    send(
        "ana", "add_area", token=mira, centre=MIDDLE, radius_ft=5, effect=saved | {"on": ["appear"]}
    )
    send("ana", "end_turn")


@pytest.mark.parametrize("fog", ["off", "sight"])
@pytest.mark.parametrize(("grid", "rules"), list(enumerate(RULES)))
@pytest.mark.parametrize(
    ("secret", "script"), [(unknown_areas, plan_and_walk), (hidden_bystander, sweep_and_burn)]
)
def test_unknown_areas_and_unseen_victims_change_nothing(rules, grid, fog, secret, script):
    plain, other = (traffic(rules, grid, fog, each, script) for each in (nothing, secret))
    for one, two in zip(plain, other, strict=True):
        assert one == two


def test_the_unseen_victim_is_hurt_all_the_same():
    lane = Lane()
    lurker = lane.add("Lurker", (5, 4), hp=50, hidden=True)
    lane.aura(FIRE, lane.mira)
    lane.walk(lane.mira, MIDDLE, (9, 5))
    assert lane.lost(lurker) == 5
