"""Painting terrain."""

from collections.abc import Iterable
from itertools import pairwise, product
from operator import attrgetter
from typing import Annotated, Literal

from pydantic import Field

from combat.mat.board.terrain import DETAILS, Durability, Features, Ground, Look, Stature, Terrain
from combat.mat.board.walls import WALL_KINDS, Segment, Walls
from combat.mat.editing.flood import flood, fringe
from combat.mat.geometry.grid import Cell
from combat.mat.geometry.size import Size
from combat.model import Flag, Whole
from combat.refusal import Refusal
from combat.table.engine.draft import Draft
from combat.table.engine.requests import Command
from combat.table.indexes.mats import mat_of
from combat.table.play.placement import lay
from combat.table.state.entities import CellField, Wall

MAX_PAINTED = 50_000


class _Painting(Command):
    label = "painting"
    features: Features
    grade: Whole | None = Field(None, description="Of a slope, in percent.")
    built_for: Size | None = Field(None, description="Of stairs or a ladder.")
    durability: Durability | None = None
    look: Look | None = None
    obstacle_ft: Stature | None = Field(None, description="Left out, an obstacle has no top.")
    layer: Flag = Field(
        False,
        description="Add to what the cells have, in place of replacing it. "
        "With no features, take off what lies on top.",
    )

    @property
    def ground(self) -> Ground:
        if self.obstacle_ft and "obstacle" not in self.features:
            raise Refusal("invalid", "obstacle_ft: only an obstacle has a height of its own.")
        return Ground.read(self.model_dump(include={"features", *DETAILS}))

    def paint(self, draft: Draft, cells: Iterable[Cell], beneath: bool = False) -> None:
        """`beneath` is for a floor that goes under all that the cells have."""
        ground, terrain = self.ground, terrain_of(draft)
        unders = {cell: terrain[cell].painted for cell in cells}
        # Neighbours share one ground, and comparing by value is slow over a whole map.
        kinds = {id(under): under for under in unders.values()}
        # A stroke that erases furniture strays over the floor round it.
        spares_floor = any(under.features and not under.bare_floor for under in kinds.values())

        def over(under: Ground) -> Ground:
            if not self.layer:
                part = under.part if ground.floor else None
                return ground.but(part=part, height_ft=under.height_ft)
            if not ground.features:
                return under if under.bare_floor and spares_floor else under.without([under.top])
            layered = under.with_layer(ground)
            sunk = beneath and layered.bridge and not under.bridge
            return layered.but(flooded=True) if sunk else layered

        outcomes = {kind: over(under) for kind, under in kinds.items()}
        lay(draft, {cell: outcomes[id(under)] for cell, under in unders.items()})


class Paint(_Painting):
    """Replace what the cells had. No features erases them."""

    type: Literal["paint"] = "paint"
    cells: Annotated[tuple[CellField, ...], Field(min_length=1, max_length=MAX_PAINTED)]

    def perform(self, draft: Draft) -> None:
        draft.check_on_mat(*self.cells)
        self.paint(draft, self.cells)


class PaintBox(_Painting):
    """Paint every cell in the columns and rows from one cell to another."""

    type: Literal["paint_box"] = "paint_box"
    corners: tuple[CellField, CellField]

    def perform(self, draft: Draft) -> None:
        draft.check_on_mat(*self.corners)
        columns, rows = (
            range(min(ends), max(ends) + 1) for ends in zip(*self.corners, strict=True)
        )
        self.paint(draft, product(columns, rows))


class Fill(_Painting):
    """Paint outward from a cell, as far as walls, doors and different ground."""

    label = "a fill"
    type: Literal["fill"] = "fill"
    at: CellField

    def perform(self, draft: Draft) -> None:
        draft.check_on_mat(self.at)
        grid, terrain, ground = draft.grid, terrain_of(draft), self.ground
        walls = draft.state.walls.derive(all_shut, draft.scene.id)
        # A new floor goes under the furniture too.
        reflooring = self.layer and ground.floor and terrain[self.at].floor
        look = attrgetter("floor" if reflooring else "features")
        wanted = look(terrain[self.at])

        def alike(cell: Cell) -> bool:
            return bool(look(terrain[cell]) == wanted)

        cells = flood(grid, walls, self.at, alike)
        # Only a floor keeps to its part of a cell, unless there is rock beyond it.
        if ground.floor or (draft.scene.base == "rock" and not ground.thing):
            cells |= set(filter(alike, fringe(grid, walls, terrain, cells)))
        self.paint(draft, cells, beneath=bool(reflooring))


def terrain_of(draft: Draft) -> Terrain:
    return mat_of(draft.state, draft.scene.id).terrain


def all_shut(walls: Iterable[Wall], scene: str) -> Walls:
    here = (wall for wall in walls if wall.scene == scene)
    return Walls(
        Segment(w.id, WALL_KINDS["wall"], *line) for w in here for line in pairwise(w.points)
    )
