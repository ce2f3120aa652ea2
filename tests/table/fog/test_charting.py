"""What is kept up to date move by move, or wall by wall, against the same worked out anew."""

from random import Random

import numpy as np
import pytest
import shapely

from combat.mat.vision.fragments import as_set
from combat.mat.vision.seen_walls import named_runs
from combat.refusal import Refusal
from combat.table.indexes.apparent_walls import ApparentWalls
from combat.table.indexes.mats import apparent_walls_of, grid_of
from combat.table.indexes.optics import horizon_of
from tests.bench import scenes
from tests.mat.horizons import in_line_of
from tests.support.game import Game
from tests.support.plain import terrain_of


def town(lots, **plan):
    game = Game(**scenes.plan(lots) | plan)
    for command in scenes.commands(lots, [game.ana.id]):
        game.gm.do(**command)
    return game, game.gm.vantage.scene


@pytest.mark.parametrize("seed", range(3))
def test_a_chart_holds_what_was_seen_on_the_way_and_no_more(seed):
    (game, scene), random = town(4), Random(seed)
    [hero] = [token for token in game.state.tokens.values() if token.owner]
    for _ in range(8):
        to = scenes.destination(random, game.ana.ask("reach", token=hero.id))
        game.ana.do("move", token=hero.id, to=to)
        for known in game.state.known_walls.values():
            assert list(known.runs.items()) == list(named_runs(known.stretches).items())
    state, grid, chart = game.state, grid_of(scene), game.ana.vantage.chart
    walked = {hero.at, *(tuple(cell) for cue in game.ana.cues for cell in cue["cells"])}
    horizon = horizon_of(state, scene)
    seen = shapely.union_all([in_line_of(horizon, grid.centre(cell), 24.5) for cell in walked])

    least, most = seen.buffer(1e-6), seen.buffer(0.007)
    missed = due = 0
    for (x, y), block in apparent_walls_of(state, scene.id).blocks.items():
        fragments, known = block.fragments, state.known_walls.get(f"{chart}:{x}:{y}")
        held = fragments.set_of(known.stretches) if known else 0
        must, may = (
            as_set(np.asarray(shapely.intersects_xy(each, *fragments.middles))) & ~fragments.doors
            for each in (least, most)
        )
        assert not held & ~may
        missed, due = missed + (must & ~held).bit_count(), due + must.bit_count()
    assert missed < 0.01 * due

    true = terrain_of(state.terrain.values(), scene.id)
    known = dict(terrain_of(state.known_terrain.values(), chart))
    for (x, y), ground in true.items():
        cell = shapely.box(x, y, x + 1, y + 1)
        assert seen.intersects(cell.buffer(-0.01)) <= ((x, y) in known) <= seen.intersects(cell)
        assert known.get((x, y), ground) == ground
    assert 0 < len(known) < len(true)


def change_a_wall(game, random):
    def point():
        return [random.randint(12, 19), random.randint(12, 19)]

    wall = random.choice([each.id for each in game.state.walls.values()])
    x, y = point()
    line = random.choice([[[x, y], [x + random.randint(1, 4), y]], [[x, y], [x, y + 1]]])
    kinds = ["wall", "wall", "door", "secret_door", "window"]
    name, fields = random.choice(
        [
            *[("add_wall", {"points": line, "kind": random.choice(kinds)})] * 3,
            ("add_wall", {"points": [point(), point(), point()]}),
            ("add_opening", {"points": [[x, y], [x + 1, y]], "kind": "secret_door"}),
            ("edit_wall", {"wall": wall, "kind": random.choice(kinds)}),
            ("set_door", {"wall": wall, "open": random.random() < 0.5}),
            ("remove_wall", {"wall": wall}),
            ("undo", {}),
        ]
    )
    try:
        game.gm.do(name, **fields)
    except Refusal:
        return


@pytest.mark.parametrize("seed", range(4))
def test_apparent_walls_that_outlast_changes_are_as_if_built_anew(seed):
    game, random = Game(width=30, height=30), Random(seed)
    game.gm.do("add_room", points=[[12, 12], [18, 18]])
    for x in range(11, 21):
        game.gm.do("add_wall", points=[[x, 14], [x + 1, 14]])
    scene = game.gm.vantage.scene.id
    for _ in range(80):
        change_a_wall(game, random)
        # Only an import makes a passage through rock, or a wall that a picture shows.
        wall = random.choice(list(game.state.walls.values()))
        looks = {"pictured": random.random() < 0.3}
        looks |= {"depth": random.choice([0, 1, -2])} if wall.kind == "secret_door" else {}
        game.state = game.state.apply([(("walls", wall.id), wall, wall.but(**looks))])
        kept = apparent_walls_of(game.state, scene)
        anew = ApparentWalls().changed(dict(game.state.walls))
        assert dict(kept.whole) == dict(anew.whole)
        blocks = (
            {at: (it.runs, it.ends.tolist()) for at, it in each.blocks.items()}
            for each in (kept, anew)
        )
        assert next(blocks) == next(blocks)


def test_a_change_leaves_the_walls_of_other_blocks_as_they_were():
    game, scene = town(4)
    before = apparent_walls_of(game.state, scene.id).blocks
    game.gm.do("add_wall", points=[[3, 3], [4, 5]])
    after = apparent_walls_of(game.state, scene.id).blocks
    assert [block for block in after if after[block] is not before[block]] == [(0, 0)]
