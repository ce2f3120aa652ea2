"""From a table's entities to the mat that the rules work on."""

from collections.abc import Iterable
from itertools import pairwise

from combat.mat.grid import Grid, make_grid
from combat.mat.mat import Mat
from combat.mat.terrain import Terrain
from combat.mat.walls import Segment, Walls, build_of
from combat.table.entities import Chunk, Scene, Token, Wall
from combat.table.masonry import Masonry, masonry_of
from combat.table.state import State


def grid_of(scene: Scene) -> Grid:
    return make_grid(scene.grid, scene.width, scene.height)


def mat_of(state: State, scene: str, tokens: Iterable[Token] = ()) -> Mat:
    return Mat(
        grid_of(state.scenes[scene]),
        state.walls.derive(_walls, masonry_of(state, scene)),
        state.terrain.derive(terrain_of, scene),
        state.table.options,
        tuple(token.creature for token in tokens),
    )


def _walls(_: Iterable[Wall], masonry: Masonry) -> Walls:
    corners = {point for run in masonry.runs for point in run.points}
    return Walls(
        Segment(wall.id, build_of(wall.seems, wall.grate), a, b, tuple({a, b} - corners))
        for wall in masonry.walls
        if not wall.open
        for a, b in pairwise(wall.points)
    )


def terrain_of(chunks: Iterable[Chunk], scene: str) -> Terrain:
    here = (chunk for chunk in chunks if chunk.scene == scene)
    return Terrain(painted for chunk in here for painted in chunk.cells.items())
