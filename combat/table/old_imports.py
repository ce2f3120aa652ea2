"""Maps that were imported before their files' names and their secret passages were hidden.

Nothing marks such a scene as imported, so it is told by what is on it.
"""

from collections.abc import Iterator

import shapely

from combat.mat.grid import Cell
from combat.mat.terrain import Terrain
from combat.table.draft import Draft
from combat.table.entities import Wall
from combat.table.mats import terrain_on
from combat.table.passages import passage_of
from combat.table.scenes import players_on, scene_of


def hide_old_name(draft: Draft) -> None:
    """For a scene that players are about to enter."""
    scene = draft.scene
    if scene.name_from_file is None and not players_on(draft.state, scene.id):
        walls = (wall for wall in draft.state.walls.values() if wall.scene == scene.id)
        if scene.backdrop or (scene.base == "rock" and any(walls)):
            draft.put(scene.but(name_from_file=True))


def hide_old_passages(draft: Draft) -> None:
    """Those that no player has seen, since walling one up would point it out."""
    state, scene = draft.state, draft.scene
    if (scene.name_from_file, scene.base, scene.grid) != (None, "rock", "square"):
        return
    if scene.fog == "off" and players_on(state, scene.id):
        return
    terrain = terrain_on(state.terrain, scene.id)
    for old in state.walls.in_order(state.walls.project(_if_thin, scene.id)):
        for door, cell in _with_alcove(old, terrain):
            centre = shapely.Point(draft.grid.centre(cell))
            seen = (it.field for it in state.explored.values() if scene_of(it) == scene.id)
            if cell not in draft.true_mat().occupants and not any(
                field.region.intersects(centre) for field in seen
            ):
                draft.put(door)
                break


def _if_thin(wall: Wall, scene: str) -> Wall | None:
    secret = wall.kind == "secret_door" and wall.seems == "wall"
    return wall if secret and wall.scene == scene and not (wall.depth or wall.part_of) else None


def _with_alcove(old: Wall, terrain: Terrain) -> Iterator[tuple[Wall, Cell]]:
    """The door at each depth that takes in a niche off a room or a corridor, and that cell."""
    for depth in 1, -1:
        door = old.but(depth=depth)
        if passage := passage_of(door):
            (x, y), (a, c) = passage.cell, passage.sides[0]
            dx, dy = round(c[0] - a[0]), round(c[1] - a[1])
            middle, left, right = (
                [
                    bool(terrain[x + n * dx + side * dy, y + n * dy + side * dx].floor)
                    for n in (0, 1)
                ]
                for side in (0, -1, 1)
            )
            if all(middle) and not (left[0] or right[0]) and (left[1] or right[1]):
                yield door, passage.cell
