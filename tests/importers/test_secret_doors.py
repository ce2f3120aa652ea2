"""An imported secret door runs through a cell of rock, which must seem solid from both sides."""

import json
from dataclasses import replace

import pytest

from tests.importers.files import donjon, read
from tests.support.game import Game
from tests.support.imports import as_stored_before, bring_in

ROWS = ["#########", "#u..#...#", "#...S...#", "#...#...#", "#########"]
NEAR, PASSAGE, FAR = (2, 2), (4, 2), (6, 3)
# Each turns the drawing, and a cell of it.
TURNS = {
    "east": (lambda rows: rows, lambda x, y: (x, y)),
    "west": (lambda rows: [row[::-1] for row in rows], lambda x, y: (8 - x, y)),
    "south": (lambda rows: list(map("".join, zip(*rows, strict=True))), lambda x, y: (y, x)),
    "north": (
        lambda rows: list(map("".join, zip(*rows, strict=True)))[::-1],
        lambda x, y: (y, 8 - x),
    ),
}


def dungeon(at, mark="S", turn="east", fog="sight", old=False):
    rows, cell = TURNS[turn]
    game = Game()
    scene = bring_in(game, read(donjon(" ".join(rows(ROWS)).replace("S", mark))))["scene"]
    if old:
        as_stored_before(game)
    game.gm.do("configure", fog=fog)
    game.mira = game.add("Mira", cell(*at), game.ana)
    game.gm.do("send_players", scene=scene)
    game.door = next((id for id, wall in game.state.walls.items() if wall.kind != "wall"), None)
    return game


def known(game):
    view = game.ana.view
    parts = ("walls", "terrain", "sight", "explored")
    reach = game.ana.ask("reach", token=game.mira)
    return [sorted(map(json.dumps, view[part].values())) for part in parts], reach


def floor_known(game):
    patches = (patch for chunk in game.ana.view["terrain"].values() for patch in chunk)
    return {tuple(cell) for patch in patches for cell in patch["cells"]}


@pytest.mark.parametrize("old", [False, True])
@pytest.mark.parametrize("turn", TURNS)
@pytest.mark.parametrize("at", [NEAR, FAR])
def test_each_face_is_the_wall_of_a_dungeon_that_has_no_door(at, turn, old):
    assert known(dungeon(at, turn=turn, old=old)) == known(dungeon(at, "#", turn))


@pytest.mark.parametrize("fog", ["off", "manual", "sight"])
def test_the_passage_is_solid_rock_on_a_map_that_is_shown_whole(fog):
    games = [dungeon(FAR, mark, fog=fog) for mark in "S#"]
    for game in games if fog != "off" else ():
        game.gm.do("reveal", everything=True)
    assert known(games[0]) == known(games[1])


@pytest.mark.parametrize("fog", ["off", "manual", "sight"])
def test_once_found_it_is_opened_and_walked_through_from_behind(fog):
    game = dungeon((6, 2), fog=fog)
    if fog == "manual":
        game.gm.do("reveal", everything=True)
    game.ana.refused("no_route", "move", token=game.mira, to=PASSAGE)
    game.gm.do("edit_wall", wall=game.door, found=True)
    assert PASSAGE in floor_known(game)
    game.ana.do("move", token=game.mira, to=PASSAGE)
    game.ana.do("set_door", wall=game.door, open=True)
    assert game.ana.do("move", token=game.mira, to=NEAR)["at"] == list(NEAR)


@pytest.mark.parametrize("old", [False, True])
@pytest.mark.parametrize("way", [",S", "S,", ",S,"])
def test_a_stub_of_corridor_beside_the_door_is_hidden_with_it(way, old):
    def seen(way, old=False):
        game, rock = Game(), "#" * len(way)
        plan = read(donjon(f"u..{rock}... ...{way}... ...{rock}..."))
        if old:
            x = 3 + way.index("S")
            door = plan.walls[-1]._replace(points=((x, 1), (x, 2)))
            plan = replace(plan, walls=(*plan.walls[:-1], door))
        scene = bring_in(game, plan)["scene"]
        if old:
            as_stored_before(game)
        game.mira = game.add("Mira", [1, 1], game.ana)
        game.add("Sel", [plan.width - 2, 1], game.ben)
        game.gm.do("send_players", scene=scene)
        return known(game)

    assert seen(way, old) == seen("#" * len(way))


def test_a_party_with_no_entrance_does_not_arrive_inside_the_rock():
    game = Game()
    mira = game.add("Mira", [1, 1], game.ana)
    scene = bring_in(game, read(donjon("###u#... ###.S... #####...")))["scene"]
    game.gm.do("set_entrance")
    game.add("Imp", [7, 1])
    game.gm.do("send_players", scene=scene, seats=[game.ana.id])
    assert game.at(mira)[0] > 4


def test_a_plain_door_that_is_made_secret_hides_its_passage_too():
    game = dungeon(FAR, "D", fog="off")
    game.gm.do("edit_wall", wall=game.door, kind="secret_door")
    assert known(game) == known(dungeon(FAR, "#", fog="off"))


def test_the_gm_is_shown_both_faces_and_a_door_that_moves_alone_has_one():
    game = dungeon(NEAR)
    assert game.gm.view["walls"][game.door]["back"] == [[5, 2], [5, 3]]
    game.gm.do("move_selection", walls=[game.door], anchor=(4, 2), to=(4, 1))
    assert "back" not in game.gm.view["walls"][game.door]


def test_an_older_import_is_mended_under_a_party_that_has_not_seen_the_alcove():
    unseen, seen = dungeon(NEAR), dungeon(FAR, "S")
    seen.gm.do("reveal", everything=True)
    for game in unseen, seen:
        as_stored_before(game)
        game.ana.do("move", token=game.mira, to=(game.at(game.mira)[0], 1))
    assert [bool(game.state.walls[game.door].depth) for game in (unseen, seen)] == [True, False]
