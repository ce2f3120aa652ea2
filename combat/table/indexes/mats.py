"""From a table's entities to the mat that the rules work on."""

from collections.abc import Iterable
from itertools import pairwise
from typing import TypeVar

from combat.mat.board.mat import Mat
from combat.mat.board.terrain import Terrain, TerrainTile
from combat.mat.board.wall_sections import Section, SectionedWalls, Sections
from combat.mat.board.walls import Segment, Walls, build_of
from combat.mat.geometry.cell_numbers import Tile, tile_of
from combat.mat.geometry.grid import Grid, make_grid
from combat.mat.geometry.points import Point
from combat.table.indexes.apparent_walls import apparent_walls_of, hidden_by
from combat.table.state.collection import Changes, Collection
from combat.table.state.entities import Chunk, Entity, Scene, Token, Wall
from combat.table.state.state import State

E = TypeVar("E", bound=Entity)
C = TypeVar("C", bound=Chunk)


def grid_of(scene: Scene) -> Grid:
    return make_grid(scene.grid, scene.width, scene.height)


def mat_of(state: State, scene: str, tokens: Iterable[Token] = ()) -> Mat:
    corners = apparent_walls_of(state, scene).corners
    return Mat(
        grid_of(state.scenes[scene]),
        walls_from(state.walls.fold(_sections, scene, given=corners), state.walls),
        terrain_on(state.terrain, scene),
        state.table.options,
        tuple(token.creature for token in tokens),
    )


def walls_from(sections: Sections, entities: Collection[E]) -> Walls:
    """Of sections named by their entities' ids. The order decides ties for what gives cover."""
    return SectionedWalls(sections, lambda ids: (each.id for each in entities.in_order(ids)))


def _sections(
    last: Sections | None, changes: Changes[Wall], scene: str, *corners: frozenset[Point]
) -> Sections:
    shut = {
        name: _section(wall, corners) if wall and wall.scene == scene and not wall.open else None
        for name, (_, wall) in changes.items()
    }
    return (last or Sections()).changed(shut)


def _section(wall: Wall, corners: Iterable[frozenset[Point]]) -> Section:
    build, sides = build_of(wall.seems, wall.grate), list(pairwise(wall.points))
    if passage := hidden_by(wall):
        sides.append(passage.back)
    seams = {end for side in sides for end in side if not any(end in some for some in corners)}
    return Section.of(Walls(Segment(wall.id, build, *s, tuple(seams & set(s))) for s in sides))


def terrain_on(chunks: Collection[C], scene: str) -> Terrain:
    return chunks.fold(_terrain, scene)


def _terrain(last: Terrain | None, changes: Changes[C], scene: str) -> Terrain:
    """A chunk is one tile."""
    plots: dict[Tile, TerrainTile | None] = {}
    for old, new in changes.values():
        for chunk, plot in (old, None), (new, TerrainTile(new.patches) if new else None):
            if chunk and chunk.scene == scene:
                plots |= {tile_of(cells[0]): plot for _, cells in chunk.patches[:1] if cells}
    if last is None:
        return Terrain().changed(plots)
    return last.changed(plots) if plots else last
