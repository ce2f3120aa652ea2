"""Revealing and covering by hand."""

from abc import abstractmethod
from itertools import pairwise
from typing import Annotated, Literal

import shapely
from pydantic import Field

from combat.limits import MAX_CORNERS
from combat.mat.geometry.points import Point
from combat.mat.geometry.polygons import (
    NOWHERE,
    Region,
    polygons_of,
    region_of,
    region_of_cells,
    whole_map,
)
from combat.mat.vision.sightings import Outlined
from combat.model import Flag, Number
from combat.refusal import Refusal
from combat.table.commands.map.terrain import MAX_PAINTED
from combat.table.engine.draft import Draft
from combat.table.engine.requests import Command
from combat.table.engine.vantage import Vantage
from combat.table.fog.chart import Chart
from combat.table.indexes.mats import apparent_walls_of
from combat.table.indexes.sight import charts_for
from combat.table.state.entities import CellField, PointField
from combat.table.state.memories import ROUNDING

MAX_PATH = 2000
_Polygon = Annotated[tuple[PointField, ...], Field(min_length=3, max_length=MAX_CORNERS)]


class _Lifting(Command):
    cells: Annotated[tuple[CellField, ...], Field(max_length=MAX_PAINTED)] = ()
    room: PointField | None = Field(None, description="All that walls enclose round this point.")
    polygon: _Polygon | None = None
    path: Annotated[tuple[PointField, ...], Field(max_length=MAX_PATH)] = Field(
        (), description="A stroke of a round brush."
    )
    radius: Number = Field(1, ge=0.1, le=20, description="Of the brush, in cells.")
    everything: Flag = False

    def perform(self, draft: Draft) -> None:
        if draft.scene.fog == "off":
            raise Refusal("invalid", "This scene has no fog. Switch it on first.")
        if not (self.cells or self.room or self.polygon or self.path or self.everything):
            raise Refusal("invalid", "Give cells, a room, a polygon, a path or everything.")
        draft.check_on_mat(*self.cells)
        on_map = whole_map(draft.grid)
        parts = [
            region_of_cells(draft.grid, set(self.cells)),
            room_round(draft.known(), self.room) if self.room else NOWHERE,
            region_of([self.polygon] if self.polygon else []),
            *(
                shapely.MultiPoint(dab).convex_hull.buffer(self.radius, quad_segs=4)
                for dab in pairwise(self.path[:1] + self.path)
            ),
            on_map if self.everything else NOWHERE,
        ]
        region = shapely.MultiPolygon(list(polygons_of(shapely.union_all(parts) & on_map)))
        for chart in charts_for(draft.state, draft.scene) if not region.is_empty else ():
            self.mark(Chart(draft, chart), region)

    @abstractmethod
    def mark(self, chart: Chart, region: Region) -> None: ...


class Reveal(_Lifting):
    """Lift manual fog. Under fog by sight, players remember the place as if they had seen it."""

    label = "revealing"
    type: Literal["reveal"] = "reveal"

    def mark(self, chart: Chart, region: Region) -> None:
        chart.outline(region)
        if chart.draft.scene.fog == "sight":
            chart.take_in(Outlined(region, ROUNDING))


class Conceal(_Lifting):
    """Cover with manual fog. Under fog by sight, the players forget the place."""

    label = "covering"
    type: Literal["conceal"] = "conceal"

    def mark(self, chart: Chart, region: Region) -> None:
        chart.cover(region)
        if chart.draft.scene.fog == "sight":
            chart.trim(region)


def room_round(vantage: Vantage, point: Point) -> Region:
    rooms = apparent_walls_of(vantage.state, vantage.scene.id).rooms(vantage.grid)
    inside = shapely.Point(point)
    return next((room for room in rooms if room.intersects(inside)), NOWHERE)
