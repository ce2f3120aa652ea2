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
from combat.table.indexes.apparent_walls import ApparentWalls, hidden_by
from combat.table.state.collection import Changes, Collection
from combat.table.state.entities import Chunk, Entity, Scene, Token, Wall
from combat.table.state.state import State

E = TypeVar("E", bound=Entity)
C = TypeVar("C", bound=Chunk)


def grid_of(scene: Scene) -> Grid:
    return make_grid(scene.grid, scene.width, scene.height)


def mat_of(state: State, scene: str, tokens: Iterable[Token] = ()) -> Mat:
    return Mat(
        grid_of(state.scenes[scene]),
        walls_from(state.walls.fold(_built, scene)[1], state.walls),
        terrain_on(state.terrain, scene),
        state.table.options,
        tuple(token.creature for token in tokens),
    )


def walls_from(sections: Sections, entities: Collection[E]) -> Walls:
    """Of sections named by their entities' ids. The order decides ties for what gives cover."""
    return SectionedWalls(sections, lambda ids: (each.id for each in entities.in_order(ids)))


def apparent_walls_of(state: State, scene: str) -> ApparentWalls:
    return state.walls.fold(_built, scene)[0]


def _built(
    last: tuple[ApparentWalls, Sections] | None, changes: Changes[Wall], scene: str
) -> tuple[ApparentWalls, Sections]:
    """Together, since a step may pass a wall's end only where it does not seem a corner."""
    walls = {
        name: new if new and new.scene == scene else None
        for name, (old, new) in changes.items()
        if (old and old.scene == scene) or (new and new.scene == scene)
    }
    if last and not walls:
        return last
    earlier, sections = last or (ApparentWalls(), Sections())
    apparent = earlier.changed(walls)
    walls |= {wall.id: wall for wall in apparent.with_other_corners(earlier)}
    walls |= {wall.id: wall for wall in apparent.with_other_heights(earlier)}
    shut = {
        name: _section(wall, apparent) if wall and not wall.open else None
        for name, wall in walls.items()
    }
    return apparent, sections.changed(shut)


def _section(wall: Wall, apparent: ApparentWalls) -> Section:
    build = build_of(wall.seems, wall.grate, apparent.height_of(wall), wall.fence)
    sides = list(pairwise(wall.points))
    if passage := hidden_by(wall):
        sides.append(passage.back)
    seams = {end for side in sides for end in side if not apparent.is_corner(end)}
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
