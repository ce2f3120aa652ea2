"""Walls, and the doors, windows and gaps that are cut into them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby, pairwise
from math import dist
from typing import Annotated, Literal

import shapely
from pydantic import Field

from combat.limits import MAX_CORNERS
from combat.mat.board.heights import band_of, ground_at
from combat.mat.board.mat import Mat
from combat.mat.board.ruler import rise_between
from combat.mat.board.standpoints import own_side
from combat.mat.board.terrain import LOW_FT, Durability, Stature
from combat.mat.board.volumes import Band
from combat.mat.board.walls import WALL_KINDS, Crossing, WallKind
from combat.mat.geometry.grid import CELL_FT, Cell
from combat.mat.geometry.points import EPSILON, Point, distance_to_segment, offset
from combat.mat.geometry.segments import HAIR, Lines, Stretch, along, between, lines_of, remains
from combat.mat.movement.places import steps_to
from combat.model import Flag, Id, Json, Number
from combat.refusal import Refusal
from combat.table.engine import turns
from combat.table.engine.draft import Draft
from combat.table.engine.requests import Command
from combat.table.state.entities import Token, Wall
from combat.table.state.state import on_scene

MAX_POINTS = 5_000

# From a cell's centre: far enough for the cells that meet the door only at a corner.
_DOOR_WALK = 30  # steps
_ARMS_REACH = 0.75
# Two hex corners rounded by different hands.
_SAME_LINE = 0.01

Points = Annotated[tuple[tuple[Number, Number], ...], Field(min_length=2, max_length=MAX_CORNERS)]
WallHeight = Annotated[Stature | None, Field(description="With none it has no top.")]
# By wall, the stretches to take from each of its lines.
Cuts = Mapping[str, Sequence[Sequence[Stretch]]]


class AddWall(Command):
    """Draw a wall through the points."""

    label = "a wall"
    type: Literal["add_wall"] = "add_wall"
    points: Annotated[tuple[tuple[Number, Number], ...], Field(min_length=2, max_length=MAX_POINTS)]
    kind: WallKind = "wall"
    durability: Durability | None = None
    height_ft: WallHeight = None
    locked: Flag = False
    grate: Flag = Field(False, description="A door that can be seen through, as a portcullis is.")
    fence: Flag = Field(False, description="A low wall of posts and rails.")
    replace: Flag = Field(False, description="Cut away other walls where this one lies along them.")

    def perform(self, draft: Draft) -> Json:
        points = tuple(point for point, _ in groupby(self.points))
        check_near_map(draft, points)
        if _length(points) <= EPSILON:
            raise Refusal("invalid", "A wall needs two different points.")
        if self.replace and len(points) > 2:
            raise Refusal("invalid", "Only a straight wall can replace others.")
        _check_suits(self.kind, self.height_ft, self.fence)
        fields = {"kind", "durability", "height_ft", "locked", "grate", "fence"}
        build = self.model_dump(include=fields)
        wall = Wall(id=draft.new_id(), scene=draft.scene.id, points=points, **build)
        if self.replace:
            start, end = (_snapped(draft, point) for point in points)
            if start == end:
                raise Refusal("invalid", "That is too short to replace anything.")
            wall = _in_place_of(wall.but(points=(start, end)), _cut_away(draft, start, end))
        draft.put(_fitted(wall))
        return {"id": wall.id}


def check_near_map(draft: Draft, points: Sequence[Point]) -> None:
    scene = draft.scene
    for x, y in points:
        if not (-1 <= x <= scene.width + 1 and -1 <= y <= scene.height + 1):
            raise Refusal("invalid", f"The point [{x:g}, {y:g}] is off the map.")


def _check_suits(kind: WallKind, height_ft: int | None, fence: bool) -> None:
    if fence and kind != "low_wall":
        raise Refusal("invalid", "fence: only a low wall can be a fence.")
    if height_ft and kind == "low_wall":
        raise Refusal("invalid", f"height_ft: a low wall is always {LOW_FT} ft high.")


def _fitted(wall: Wall) -> Wall:
    """Less what its kind cannot have."""
    opens = WALL_KINDS[wall.kind].opens
    return wall.but(
        height_ft=None if wall.kind == "low_wall" else wall.height_ft,
        open=wall.open and opens,
        locked=wall.locked and opens,
        grate=wall.grate and wall.kind == "door",
        fence=wall.fence and wall.kind == "low_wall",
        found=wall.found and wall.kind == "secret_door",
    )


class EditWall(Command):
    """Change the fields given."""

    label = "a change to a wall"
    type: Literal["edit_wall"] = "edit_wall"
    wall: Id
    kind: WallKind = "wall"
    durability: Durability | None = None
    height_ft: WallHeight = None
    locked: Flag = False
    grate: Flag = False
    fence: Flag = False
    found: Flag = Field(False, description="Players know this secret door for a door.")

    def perform(self, draft: Draft) -> None:
        wall = draft.known().wall(self.wall).but(**self.given("wall"))
        _check_suits(wall.kind, self.height_ft, self.fence)
        draft.put(_fitted(wall))


class RemoveWall(Command):
    """Erase a wall."""

    label = "erasing a wall"
    type: Literal["remove_wall"] = "remove_wall"
    wall: Id

    def perform(self, draft: Draft) -> None:
        draft.drop(draft.known().wall(self.wall))


class SetDoor(Command):
    """Open or close a door. A player needs a token beside it, on its turn."""

    label = "using a door"
    for_players = True
    type: Literal["set_door"] = "set_door"
    wall: Id
    open: Flag

    def perform(self, draft: Draft) -> None:
        known = draft.known().wall(self.wall)
        if not WALL_KINDS[known.kind].opens:
            raise Refusal("invalid", "That is not a door.")
        opener = None if draft.seat.is_gm else _opener(draft, known)
        door = draft.state.walls.get(known.id)
        if door is None or door.points != known.points or (opener and door.seems != "door"):
            raise Refusal("not_found", "That door is no longer there.")
        if door.open == self.open:
            return
        if opener and self.open and door.locked:
            raise Refusal("forbidden", "That door is locked.")
        draft.put(_fitted(door.but(open=self.open, locked=False)))
        if not self.open:
            _check_doorway(draft, door)
        if opener:
            draft.tell(opener, " opens a door" if self.open else " closes a door")


def _opener(draft: Draft, door: Wall) -> Token:
    mat = draft.known().mat()
    own = [token for token in draft.owned_tokens() if token.obeys(draft.seat)]
    able = [token for token in own if not token.down]
    beside = [token for token in able if _can_touch(mat, token, door)]
    if not beside:
        # Bending the rule saves the walk, and opens no door that could not be walked to.
        beside = sorted(own, key=lambda t: dist(mat.grid.centre(t.at), door.points[0]))[:1]
        if not (beside and draft.may_bend and _gets_to(mat, beside[0], door)):
            raise Refusal("too_far", "You need a token beside that door.")
        draft.breach("too_far", "You need a token beside that door.")
    opener = next((t for t in beside if draft.fight and t.id in draft.fight.acting), beside[0])
    turns.check_turn(draft, opener)
    draft.rules.check_move(draft.known(), opener)
    # Or a door would be a way out of a blast that needs no roll.
    draft.check_not_waiting()
    return opener


def _can_touch(mat: Mat, token: Token, door: Wall) -> bool:
    """A door is within reach from 5 ft above or below its foot."""
    if not any(_is_beside(mat, cell, door) for cell in mat.cells_of(token.creature)):
        return False
    foot = ground_at(mat, between(door.points[0], door.points[1], 0.5))
    return rise_between(band_of(mat, token.creature), Band(foot, foot + CELL_FT)) <= CELL_FT


def _gets_to(mat: Mat, token: Token, door: Wall) -> bool:
    places = steps_to(mat, own_side(mat, token.creature)[0], _DOOR_WALK)
    return any(_is_beside(mat, cell, door) for cell in places)


def _is_beside(mat: Mat, cell: Cell, door: Wall) -> bool:
    centre = mat.grid.centre(cell)
    return any(distance_to_segment(centre, a, b) <= _ARMS_REACH for a, b in pairwise(door.points))


def _check_doorway(draft: Draft, door: Wall) -> None:
    mat = draft.mat()
    for token in draft.known().tokens():
        centres = [mat.grid.centre(cell) for cell in mat.cells_of(token.creature)]
        links = ((a, b) for a in centres for b in centres if a < b and dist(a, b) < 1.1)
        blocked = (mat.walls.crossing(a, b) is Crossing.BLOCKED for a, b in links)
        if _can_touch(mat, token, door) and any(blocked):
            draft.breach("occupied", f"{token.name} is standing in the doorway.", gm_only=True)


def _length(points: Iterable[Point]) -> float:
    return sum(dist(a, b) for a, b in pairwise(points))


def _snapped(draft: Draft, point: Point) -> Point:
    """Onto a corner that it all but meets, or cutting would leave a chink there."""
    here = on_scene(draft.state.walls, draft.scene.id)
    corners = (corner for wall in here for corner in wall.points)
    return next((corner for corner in corners if dist(corner, point) <= _SAME_LINE), point)


def _cut_away(draft: Draft, start: Point, end: Point) -> list[Wall]:
    """Returns the walls that were cut, as they were."""
    here = on_scene(draft.state.walls, draft.scene.id)
    cut = [(w, left) for w in here if (left := [*_outside(w.points, start, end)]) != [w.points]]
    _replace(draft, cut)
    return [wall for wall, _ in cut]


def _outside(points: Sequence[Point], start: Point, end: Point) -> Iterator[tuple[Point, ...]]:
    """The stretches of a wall that do not lie along `start`-`end`."""
    run = [points[0]]
    for a, b in pairwise(points):
        length = dist(a, b)
        (first, near), (last, far) = sorted((along((a, b), point), point) for point in (start, end))
        in_line = all(abs(offset(a, b, point)) <= _SAME_LINE for point in (start, end))
        if in_line and first < length - _SAME_LINE and last > _SAME_LINE:
            if first > _SAME_LINE:
                run.append(near)
            if len(run) > 1:
                yield tuple(run)
            run = [far] if last < length - _SAME_LINE else []
        run.append(b)
    if len(run) > 1:
        yield tuple(run)


def _in_place_of(wall: Wall, cut: Sequence[Wall]) -> Wall:
    """An opening is as high as its wall, and a secret door takes after it in every way."""
    old = next((each for each in cut if each.seems == "wall"), None)
    if old and wall.kind != "wall":
        wall = wall.but(height_ft=wall.height_ft or old.height_ft)
    if old is None or wall.kind != "secret_door":
        return wall
    start, end = wall.points
    middle = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
    a, b = min(pairwise(old.points), key=lambda side: distance_to_segment(middle, *side))
    if (end[0] - start[0]) * (b[0] - a[0]) + (end[1] - start[1]) * (b[1] - a[1]) < 0:
        start, end = end, start
    return wall.but(points=(start, end), part_of=old.part_of or old.id, pictured=old.pictured)


class AddOpening(Command):
    """Cut away the walls that lie along the points, and put a door or window there, or nothing."""

    label = "a door or window"
    type: Literal["add_opening"] = "add_opening"
    points: Points
    kind: Literal["door", "window", "secret_door", "gap"] = "door"
    locked: Flag = False
    grate: Flag = Field(False, description="A door that can be seen through, as a portcullis is.")

    def perform(self, draft: Draft) -> Json:
        check_near_map(draft, self.points)
        cuts = cuts_along([self.points], walls_near(draft, shapely.LineString(self.points)))
        hosts = [draft.state.walls[wall] for wall in cuts]
        cut_walls(draft, cuts)
        if self.kind == "gap":
            if not hosts:
                raise Refusal("invalid", "There is no wall there.")
            return {}
        points = _onto(hosts, self.points) if hosts else self.points
        build = self.model_dump(include={"kind", "locked", "grate"})
        portal = AddWall(points=points, height_ft=hosts[0].height_ft if hosts else None, **build)
        added = portal.perform(draft)
        if hosts and self.kind == "secret_door":
            # To players it must stay the very wall that it was.
            host = hosts[0]
            disguise = {"part_of": host.part_of or host.id, "pictured": host.pictured}
            draft.put(draft.known().wall(added["id"]).but(**disguise))
        return added


def _onto(walls: Sequence[Wall], points: Points) -> Points:
    """A door that lay a hair beside its gap would leave a chink to see through."""
    lines = Lines([line for wall in walls for line in lines_of(wall.points)])
    return tuple(link[0][1] if (link := lines.link(point, HAIR)) else point for point in points)


def walls_near(draft: Draft, region: shapely.Geometry) -> list[Wall]:
    here = on_scene(draft.state.walls, draft.scene.id)
    shapely.prepare(region)
    near = shapely.dwithin(region, [shapely.LineString(wall.points) for wall in here], 1)
    return [wall for wall, close in zip(here, near, strict=True) if close]


def cuts_along(paths: Sequence[Sequence[Point]], walls: Iterable[Wall]) -> Cuts:
    """Of those walls that the paths run along."""
    lines = Lines([line for points in paths for line in lines_of(points)])
    cuts = {wall.id: [lines.along(line) for line in lines_of(wall.points)] for wall in walls}
    return {wall: holes for wall, holes in cuts.items() if any(holes)}


def cut_walls(draft: Draft, cuts: Cuts) -> None:
    walls = [draft.state.walls[wall] for wall, holes in cuts.items() if any(holes)]
    _replace(draft, [(wall, remains(lines_of(wall.points), cuts[wall.id])) for wall in walls])


def _replace(draft: Draft, cut: Sequence[tuple[Wall, Sequence[tuple[Point, ...]]]]) -> None:
    """Each wall gives way to what is left of it."""
    draft.drop(*(wall for wall, _ in cut))
    draft.put(*(wall.piece(draft.new_id(), points) for wall, left in cut for points in left))
