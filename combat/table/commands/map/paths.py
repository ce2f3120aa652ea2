"""Roads, rivers and fences, each drawn as one stroke."""

from itertools import groupby, pairwise
from math import dist
from typing import Annotated, Literal

from pydantic import Field

from combat.mat.board.prop_kinds import GROUPS
from combat.mat.board.terrain import Durability
from combat.mat.editing.paths import Passing, RiverDepth, Works, river, road
from combat.mat.geometry.points import Point
from combat.mat.geometry.segments import Box
from combat.model import Json, Whole
from combat.refusal import Refusal
from combat.table.commands.map.markers import MAX_STROKE_POINTS
from combat.table.commands.map.props import new_prop
from combat.table.commands.map.rooms import MAX_STROKE
from combat.table.commands.map.terrain import terrain_of
from combat.table.commands.map.walls import AddWall
from combat.table.engine.draft import Draft
from combat.table.engine.requests import Command
from combat.table.play.placement import lay, set_props
from combat.table.state.entities import PointField
from combat.table.state.state import on_scene

MAX_ROAD_WIDTH, MAX_RIVER_WIDTH = 6, 12

_IN_THE_WAY = {name for name, kind in GROUPS["Wilds"].items() if not kind.wet}
_CROSSING = "Where a road meets water. One that no bridge would fit is a ford, which is knee deep."


class _Stroke(Command):
    points: Annotated[tuple[PointField, ...], Field(min_length=2, max_length=MAX_STROKE_POINTS)] = (
        Field(description="Along its middle. They may run off the map.")
    )

    def line(self) -> list[Point]:
        points = [point for point, _ in groupby(self.points)]
        if len(points) < 2:
            raise Refusal("invalid", f"{self.label.capitalize()} needs two different points.")
        if sum(dist(*leg) for leg in pairwise(points)) > MAX_STROKE:
            raise Refusal("too_large", f"One stroke is at most {MAX_STROKE:,} cells long.")
        return points

    def off_the_map(self) -> Refusal:
        return Refusal("invalid", f"{self.label.capitalize()} there would lie off the map.")

    def build(self, draft: Draft, works: Works) -> Json:
        if not works.ground:
            raise self.off_the_map()
        gone = {
            prop for it in works.ground.values() for prop in it.props if prop.kind in _IN_THE_WAY
        }
        gone |= works.outgrown
        here = on_scene(draft.state.props, draft.scene.id) if gone else ()
        bridges = [new_prop(draft, **bridge.model_dump()) for bridge in works.bridges]
        lay(draft, works.ground)
        set_props(draft, bridges, [prop for prop in here if prop.furnishing in gone])
        return {"bridges": [bridge.id for bridge in bridges]}


class AddRoad(_Stroke):
    """Lay a road along the points. It clears the trees, rocks and drifts in its way."""

    label = "a road"
    type: Literal["add_road"] = "add_road"
    width: Whole = Field(2, ge=1, le=MAX_ROAD_WIDTH, description="In cells.")
    crossing: Passing = Field("bridge", description=_CROSSING)

    def perform(self, draft: Draft) -> Json:
        works = road(draft.grid, terrain_of(draft), self.line(), self.width, self.crossing)
        return self.build(draft, works)


class AddRiver(_Stroke):
    """Run a river along the points, with knee-deep banks. It clears what grows in its way."""

    label = "a river"
    type: Literal["add_river"] = "add_river"
    width: Whole = Field(4, ge=1, le=MAX_RIVER_WIDTH, description="In cells, with its banks.")
    depth: RiverDepth = Field("water_waist", description="Of its middle, from a width of 3.")
    crossing: Passing = Field("bridge", description=_CROSSING)

    def perform(self, draft: Draft) -> Json:
        if self.width < 3 and "depth" in self.model_fields_set and self.depth != "water_knee":
            raise Refusal("invalid", "depth: a river under 3 cells wide is knee deep.")
        line, terrain = self.line(), terrain_of(draft)
        works = river(draft.grid, terrain, line, self.width, self.depth, self.crossing)
        return self.build(draft, works)


class AddFence(_Stroke):
    """Put up a fence, which is a low wall, through the points. It ends at the map's edge."""

    label = "a fence"
    type: Literal["add_fence"] = "add_fence"
    durability: Durability | None = None

    def perform(self, draft: Draft) -> Json:
        stretches, _ = Box.around(draft.grid).split(self.line())
        if not stretches:
            raise self.off_the_map()
        fences = (
            AddWall(points=points, kind="low_wall", fence=True, durability=self.durability)
            for points in stretches
        )
        return {"ids": [fence.perform(draft)["id"] for fence in fences]}
