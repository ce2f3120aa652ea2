"""A chart that grew move by move, against one worked out plainly from all that was seen."""

from random import Random

import pytest
import shapely

from combat.mat.vision.seen_walls import Fragments, fragment_set
from combat.table.indexes.apparent_walls import ApparentWalls, apparent_walls_of
from combat.table.indexes.mats import grid_of
from combat.table.indexes.sight import horizon_of
from tests.bench import scenes
from tests.support.game import Game
from tests.support.plain import terrain_of


def town(lots, **plan):
    game = Game(**scenes.plan(lots) | plan)
    for command in scenes.commands(lots, [game.ana.id]):
        game.gm.do(**command)
    return game, game.gm.vantage.scene


def fragments_in(places):
    return {(run, number) for seen in places for run, numbers in seen.items() for number in numbers}


@pytest.mark.parametrize("seed", range(3))
def test_a_chart_holds_what_was_seen_on_the_way_and_no_more(seed):
    (game, scene), random = town(4), Random(seed)
    [hero] = [token for token in game.state.tokens.values() if token.owner]
    for _ in range(8):
        to = scenes.destination(random, game.ana.ask("reach", token=hero.id))
        game.ana.do("move", token=hero.id, to=to)
    state, grid = game.state, grid_of(scene)
    walked = {hero.at, *(tuple(cell) for cue in game.ana.cues for cell in cue["cells"])}
    horizon = horizon_of(state, scene)
    seen = shapely.union_all([horizon.in_line_of(grid.centre(cell), 24.5) for cell in walked])

    explored = shapely.union_all([each.field.region for each in state.explored.values()])
    assert (explored - seen).buffer(-0.012).is_empty
    assert (seen - shapely.union_all([e.padded for e in state.explored.values()])).area < 0.05

    fragments = Fragments(ApparentWalls(state.walls.values(), scene.id).runs)
    least, most = (fragments_in(fragments.within(seen, reach).values()) for reach in (0.002, 0.007))
    assert (
        least
        <= fragments_in(fragment_set(each.stretches) for each in state.known_walls.values())
        <= most
    )

    true = terrain_of(state.terrain.values(), scene.id)
    known = terrain_of(state.known_terrain.values(), game.ana.vantage.chart)
    cores = {(x, y): shapely.box(x + 0.03, y + 0.03, x + 0.97, y + 0.97) for x, y in true}
    assert dict(known) == {cell: true[cell] for cell in true if seen.intersects(cores[cell])}
    assert 0 < len(known) < len(true)


def test_masonry_that_outlasts_changes_is_as_if_built_anew():
    (game, scene), random = town(2), Random(1)
    for _ in range(25):
        wall = random.choice(list(game.state.walls.values()))
        if wall.kind in ("door", "secret_door") and random.random() < 0.7:
            game.gm.do("set_door", wall=wall.id, open=not wall.open)
        else:
            game.gm.do("edit_wall", wall=wall.id, kind=random.choice(("door", "secret_door")))
        kept, anew = (
            apparent_walls_of(game.state, scene.id),
            ApparentWalls(game.state.walls.values(), scene.id),
        )
        assert (kept.runs, kept.whole) == (anew.runs, anew.whole)
        assert kept.screens.tolist() == anew.screens.tolist()
