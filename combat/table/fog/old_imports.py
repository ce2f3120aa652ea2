"""Maps that were imported before their files' names and their secret passages were hidden."""

from combat.importers.dungeon import alcove
from combat.mat.geometry.grid import Cell
from combat.table.engine.draft import Draft
from combat.table.indexes.apparent_walls import passage_of
from combat.table.indexes.mats import terrain_on
from combat.table.state.entities import Wall
from combat.table.state.state import players_on, scene_of


def hide_old_name(draft: Draft) -> None:
    """For a scene that players are about to enter. Only the table's history tells who named it."""
    scene = draft.scene
    if scene.name_from_file is not None or players_on(draft.state, scene.id):
        return
    if scene.backdrop or any(wall.scene == scene.id for wall in draft.state.walls.values()):
        draft.put(scene.but(name_from_file=_name_on_import(draft) == scene.name))


def _name_on_import(draft: Draft) -> str | None:
    for record in draft.past(0):
        if record["label"] == "importing a map" and record["result"]["scene"] == draft.scene.id:
            made = (after for _, name, *_, after in record["changes"] if name == draft.scene.id)
            return str(next(made)["name"])
    return None


def hide_old_passages(draft: Draft) -> None:
    """Those that no player has seen, since walling one up would point it out."""
    state, scene = draft.state, draft.scene
    if (scene.name_from_file, scene.base, scene.grid) != (None, "rock", "square"):
        return
    if scene.fog == "off" and players_on(state, scene.id):
        return
    thin = state.walls.in_order(state.walls.project(_if_thin, scene.id))
    if doors := [door for wall in thin if (door := _deepened(draft, wall)).depth]:
        draft.put(*doors)


def _if_thin(wall: Wall, scene: str) -> Wall | None:
    secret = wall.kind == "secret_door" and wall.seems == "wall"
    return wall if secret and wall.scene == scene and not (wall.depth or wall.part_of) else None


def _deepened(draft: Draft, door: Wall) -> Wall:
    """Hung at one end of the alcoves on its two sides, and as deep as both."""
    left, right = (passage_of(door.but(depth=depth)) for depth in (-1, 1))
    if not (left and right):
        return door
    terrain = terrain_on(draft.state.terrain, door.scene)

    def unseen(start: Cell, behind: Cell, most: int) -> int:
        cells = alcove(lambda cell: bool(terrain[cell].floor), start, behind, most)
        return 0 if any(_is_known(draft, cell) for cell in cells) else len(cells)

    [(x0, y0)], [(x1, y1)] = left.cells, right.cells
    ahead = unseen((x1, y1), (x0, y0), 2)
    back = unseen((x0, y0), (x1, y1), min(2, 3 - ahead))
    if not ahead:
        return door.but(depth=-back)
    points = [(x - back * (x1 - x0), y - back * (y1 - y0)) for x, y in door.points]
    return door.but(points=points, depth=ahead + back)


def _is_known(draft: Draft, cell: Cell) -> bool:
    scene, centre = draft.scene, draft.grid.centre(cell)
    seen = (it for it in draft.state.explored.values() if scene_of(it) == scene.id)
    taken = cell == scene.entrance or cell in draft.mat().occupants
    return taken or any(each.holds(centre) for each in seen)
