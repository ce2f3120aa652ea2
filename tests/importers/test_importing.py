import json

import pytest

from combat.importers.plan import Plan
from combat.refusal import Refusal
from combat.table.state.entities import Backdrop
from combat.table.views import replay
from tests.importers.files import donjon, portal, read, uvtt
from tests.support.game import Game
from tests.support.imports import BACKDROP, as_stored_before, bring_in


def test_a_map_arrives_lit_and_fogged_on_a_scene_of_its_own():
    game, lights = Game(), [{"position": {"x": 2, "y": 2}, "range": 3}]
    before = game.ana.view
    plan = read(uvtt([(4, 0), (4, 2)], portals=[portal((4, 2), (4, 3), False)], lights=lights))
    answer = bring_in(game, plan, BACKDROP)
    scene = game.state.scenes[answer["scene"]]
    assert (scene.fog, scene.lighting, scene.backdrop) == ("sight", "bright", BACKDROP)
    assert game.gm.vantage.seat.scene == scene.id
    assert answer["warnings"] == list(plan.warnings) != []
    walls = {(wall.kind, wall.pictured) for wall in game.state.walls.values()}
    assert walls == {("wall", True), ("window", False)}
    assert [light["range_ft"] for light in game.gm.view["lights"].values()] == [15]
    assert game.ana.view | {"seq": 0} == before | {"seq": 0}


def test_a_plain_picture_has_no_fog():
    game = Game()
    bring_in(game, Plan("Field", 10, 8), BACKDROP)
    scene = game.gm.vantage.scene
    assert (scene.name, scene.width, scene.height, scene.fog) == ("Field", 10, 8, "off")


def fight_on(game, scene):
    game.gm.do("send_players", scene=scene)
    game.add("Mira", [2, 2], game.ana)
    game.gm.do("start_combat")


def all_that_is_told(game, sitter):
    records = list(game.past(0))
    return str([sitter.view, list(replay.fights_known(game.state, sitter.id, records))])


@pytest.mark.parametrize("typing", ["rename_scene", "configure"])
def test_players_read_no_name_but_one_that_the_gm_has_typed(typing):
    game = Game()
    watcher = game.watch()
    scene = bring_in(game, Plan("dragon ambush", 10, 8), BACKDROP)["scene"]
    fight_on(game, scene)
    assert "dragon" not in all_that_is_told(game, game.ana) + all_that_is_told(game, watcher)
    assert "Ana, Ben go to another scene · dragon ambush" in game.gm.log
    fields = {"scene_name": "Glade"} if typing == "configure" else {"scene": scene, "name": "Glade"}
    game.gm.do(typing, **fields)
    assert game.ana.view["scene"]["name"] == "Glade"


def test_the_name_of_a_picture_that_an_older_version_stored_is_kept_from_players_too():
    game = Game()
    scene = bring_in(game, Plan("dragon ambush", 10, 8), BACKDROP)["scene"]
    as_stored_before(game)
    fight_on(game, scene)
    assert "dragon" not in all_that_is_told(game, game.ana)


def test_a_name_that_was_typed_in_an_older_version_is_still_shown():
    game = Game()
    scene = bring_in(game, Plan("dragon ambush", 10, 8), BACKDROP)["scene"]
    game.gm.do("rename_scene", scene=scene, name="Glade")
    as_stored_before(game)
    fight_on(game, scene)
    assert game.ana.view["scene"]["name"] == "Glade"


def test_a_dungeons_notes_and_traps_are_the_gms():
    game = Game()
    bring_in(game, read(donjon("u.T.", details="Built by smugglers")))
    assert not any(wall.pictured for wall in game.state.walls.values())
    assert "smugglers" in json.dumps(game.gm.view["notes"])
    assert "Trapped door" in json.dumps(game.gm.view["traps"])
    assert {chunk.scene for chunk in game.state.terrain.values()} == {game.gm.vantage.seat.scene}


def test_one_undo_takes_the_whole_map_away():
    game = Game()
    home = game.gm.vantage.seat.scene
    bring_in(game, read(donjon("u.T.")))
    game.gm.do("undo")
    state = game.state
    assert list(state.scenes) == [home] == [game.gm.vantage.seat.scene]
    assert not any((state.walls, state.terrain, state.notes, state.zones))


def test_only_the_server_imports_and_only_for_the_gm():
    game = Game()
    game.gm.refused("invalid", "import_map", plan={"name": "Field", "width": 1, "height": 1})
    with pytest.raises(Refusal, match="Only the GM"):
        bring_in(game, Plan("Field", 10, 8), sitter=game.ana)


def test_a_map_that_the_table_has_no_room_for_is_refused():
    game, plan = Game(), read(uvtt(lights=[{"position": {"x": 1, "y": 1}}] * 1001))
    bring_in(game, plan)
    with pytest.raises(Refusal, match="at most 2,000 lights"):
        bring_in(game, plan)


def test_a_secret_door_looks_to_a_player_like_a_room_without_one():
    def seen(drawing):
        game = Game()
        scene = bring_in(game, read(donjon(drawing)))["scene"]
        game.gm.do("send_players", scene=scene)
        game.add("Mira", [2, 2], owner=game.ana)
        view = game.ana.view
        assert view["walls"]
        return [sorted(map(json.dumps, view[part].values())) for part in ("walls", "terrain")]

    assert seen("######## #u..#### #...S..# #...#..# ########") == seen(
        "######## #u..#### #...#### #...#### ########"
    )


def test_the_first_map_of_a_new_table_is_where_players_arrive_and_later_ones_are_private():
    game = Game(players=False)
    first, _ = (bring_in(game, read(uvtt()))["scene"] for _ in range(2))
    assert game.join("Ana").view["scene"]["id"] == first


def test_a_portal_made_secret_looks_like_the_pictured_wall_round_it():
    game = Game(players=False)
    walls = [[{"x": 2, "y": y} for y in ends] for ends in ((0, 1), (2, 3))]
    picture = Backdrop(picture="p", pixels=(10, 10), size=(10, 10))
    bring_in(game, read(uvtt(line_of_sight=walls, portals=[portal((2, 1), (2, 2))])), picture)
    [door] = [id for id, wall in game.gm.view["walls"].items() if wall["kind"] == "door"]
    game.gm.do("edit_wall", wall=door, kind="secret_door")
    game.gm.do("configure", fog="off")
    [wall] = game.join("Ana").view["walls"].values()
    assert (wall["points"], wall["pictured"]) == ([[2, 0], [2, 3]], True)
