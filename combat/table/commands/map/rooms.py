"""Rooms and corridors: floor and walls in one stroke."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import count, groupby, pairwise
from math import dist
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from combat.limits import MAX_CORNERS
from combat.mat.board.terrain import Floor, Ground
from combat.mat.editing.building import ExistingWall, WallPlan
from combat.mat.editing.floors import cells_under, floor_in, floored, unfloored
from combat.mat.editing.rooms import RoomShape, ahead_of, bridges, corridor, outline_of, room
from combat.mat.geometry.points import Point
from combat.mat.geometry.polygons import NOWHERE, Region, Rings
from combat.mat.geometry.segments import lines_of
from combat.model import Flag, Whole
from combat.refusal import Refusal
from combat.table.commands.map.terrain import MAX_PAINTED, terrain_of
from combat.table.commands.map.walls import Points, check_near_map, cut_walls, walls_near
from combat.table.engine.draft import Draft
from combat.table.engine.requests import Command
from combat.table.play.placement import lay
from combat.table.state.entities import CellField, Theme, Wall

MAX_STROKE = 2_000  # in cells, round a room or along a corridor

# How far from an outline the floor is looked at.
_SURROUNDINGS = 3.5
_MERGE = "Open into the floor that it overlaps or touches, in place of keeping the walls between."


class _Outlined(Command):
    shape: RoomShape = "rectangle"
    points: Points = Field(
        description="A polygon's corners, or else two opposite corners of a box."
    )

    @model_validator(mode="after")
    def _points_suit_the_shape(self) -> Self:
        if (self.shape == "polygon") != (len(self.points) > 2):
            raise ValueError("a polygon needs three points or more, and any other shape two")
        return self

    def region(self, draft: Draft) -> Region:
        check_near_map(draft, self.points)
        _check_length([*self.points, self.points[0]])
        outline = outline_of(self.shape, self.points)
        if self.shape == "polygon" and not outline.is_valid:
            raise Refusal("invalid", "That outline crosses itself.")
        if outline.area > MAX_PAINTED:
            raise Refusal("too_large", f"A room covers at most {MAX_PAINTED:,} cells.")
        region = room(draft.grid, self.shape, outline) if outline.area else NOWHERE
        if region.area < 0.25:
            raise Refusal("invalid", "That outline holds too little of the map for a room.")
        return region


class AddRoom(_Outlined):
    """Lay a floor and wall it in. A room that lies wholly on floor gets walls of its own."""

    label = "a room"
    type: Literal["add_room"] = "add_room"
    floor: Floor | None = Field("flagstones", description="Null builds only the walls.")
    merge: Flag = Field(True, description=_MERGE)

    def perform(self, draft: Draft) -> None:
        shape = self.region(draft)
        floor = _floor_around(draft, shape)
        if self.floor and self.merge and not _lies_on(draft, shape, floor):
            _merge(draft, shape, NOWHERE, floor, self.floor)
        else:
            _build(draft, shape, WallPlan.enclose)
        if self.floor:
            _refloor(draft, shape, partial(floored, draft.grid, style=self.floor, restyle=True))


class AddCorridor(Command):
    """Run a corridor from cell to cell. One that is 2 wide also takes the next column and row."""

    label = "a corridor"
    type: Literal["add_corridor"] = "add_corridor"
    points: Annotated[tuple[CellField, ...], Field(min_length=1, max_length=MAX_CORNERS)]
    width: Annotated[Whole, Field(ge=1, le=3)] = 1
    floor: Floor | None = Field("flagstones", description="Null builds only the walls.")
    merge: Flag = Field(True, description=_MERGE)

    def perform(self, draft: Draft) -> None:
        draft.check_on_mat(*self.points)
        _check_length(self.points)
        grid, cells = draft.grid, [cell for cell, _ in groupby(self.points)]
        shape = corridor(grid, cells, self.width)
        if self.floor and self.merge:
            ahead = ahead_of(grid, cells, self.width)
            _merge(draft, shape, ahead, _floor_around(draft, shape), self.floor)
            return
        _build(draft, shape, WallPlan.enclose)
        if self.floor:
            _refloor(draft, shape, partial(floored, grid, style=self.floor, restyle=True))


class CutFloor(_Outlined):
    """Take floor away with the walls and doors on it, and wall off what is left."""

    label = "cutting floor away"
    type: Literal["cut_floor"] = "cut_floor"

    def perform(self, draft: Draft) -> None:
        shape = self.region(draft)
        floor = _floor_around(draft, shape)
        if not _refloor(draft, shape, partial(unfloored, draft.grid)):
            raise Refusal("invalid", "There is no floor there.")
        kept, lost = floor.difference(shape), floor.intersection(shape)
        _build(draft, shape, lambda plan: plan.rebuild(kept, lost), lambda w: not w.pictured)


class SetBase(Command):
    """Choose what lies where nothing is painted. It is only a look."""

    label = "a change of ground"
    type: Literal["set_base"] = "set_base"
    base: Literal["field", "rock"]

    def perform(self, draft: Draft) -> None:
        draft.put(draft.scene.but(base=self.base))


class SetTheme(Command):
    """Choose how the scene is painted. It is only a look."""

    label = "a change of theme"
    type: Literal["set_theme"] = "set_theme"
    theme: Theme

    def perform(self, draft: Draft) -> None:
        draft.put(draft.scene.but(theme=self.theme))


def dig(draft: Draft, shape: Region) -> None:
    """A walled room, which opens into any floor that it touches."""
    _merge(draft, shape, NOWHERE, _floor_around(draft, shape), "flagstones")


def _check_length(points: Sequence[Point]) -> None:
    if sum(dist(*line) for line in pairwise(points)) > MAX_STROKE:
        raise Refusal("too_large", f"One stroke is at most {MAX_STROKE:,} cells long.")


def _floor_around(draft: Draft, shape: Region) -> Region:
    return floor_in(draft.grid, terrain_of(draft), shape.boundary.buffer(_SURROUNDINGS))


def _lies_on(draft: Draft, shape: Region, floor: Region) -> bool:
    terrain = terrain_of(draft)
    return floor.buffer(0.02).covers(shape.boundary) and all(
        terrain[cell].floor for cell in cells_under(draft.grid, shape)
    )


def _merge(draft: Draft, shape: Region, ahead: Region, floor: Region, style: str) -> None:
    """Join a shape to the floor, which keeps its own style."""
    shape = shape.union(bridges(draft.grid, shape, ahead, floor))
    bare, fresh = shape.buffer(1).difference(shape).difference(floor), shape.difference(floor)
    _build(draft, shape, lambda plan: plan.rebuild(bare, fresh))
    _refloor(draft, shape, partial(floored, draft.grid, style=style, restyle=False))


def _refloor(draft: Draft, shape: Region, change: Callable[[Ground, Rings | None], Ground]) -> bool:
    """False if that changes no cell."""
    terrain, outcome = terrain_of(draft), cache(change)
    cells = {c: outcome(terrain[c], part) for c, part in cells_under(draft.grid, shape).items()}
    lay(draft, cells)
    return any(ground != terrain[cell] for cell, ground in cells.items())


def _build(
    draft: Draft,
    shape: Region,
    draw: Callable[[WallPlan], None],
    gives_way: Callable[[Wall], bool] = lambda wall: wall.kind == "wall",
) -> None:
    near = walls_near(draft, shape)
    existing = [
        ExistingWall(line, gives_way(wall), wall.kind not in ("wall", "low_wall"), wall.pictured)
        for wall in near
        for line in lines_of(wall.points)
    ]
    plan = WallPlan(shape, existing)
    draw(plan)
    places = count()
    cut_walls(draft, {w.id: [plan.cuts[next(places)] for _ in lines_of(w.points)] for w in near})
    scene = draft.scene.id
    draft.put(*(Wall(id=draft.new_id(), scene=scene, points=p, kind="wall") for p in plan.walls()))
