"""Aiming an area, and what that shows."""

from collections.abc import Sequence
from dataclasses import replace
from math import dist
from typing import Annotated

from pydantic import Field

from combat.mat.board.heights import band_of, height_of, pointed_ft
from combat.mat.board.mat import Creature, Mat
from combat.mat.board.terrain import Altitude
from combat.mat.geometry.grid import CELL_FT, Cell, Squares
from combat.mat.targeting.areas import Spread
from combat.mat.targeting.cover import Cover, cover_from
from combat.mat.targeting.shapes import MAX_AREA_FT, PLAIN, Form, Shape, Template
from combat.model import Flag, Id, Json, Model, Number
from combat.refusal import Refusal
from combat.table.engine.world import Known
from combat.table.state.entities import CellField, Token

AreaFeet = Annotated[Number, Field(ge=0, le=MAX_AREA_FT)]
Extent = Annotated[Number, Field(ge=CELL_FT, le=MAX_AREA_FT)]


class Aim(Model):
    shape: Shape = "burst"
    centre: CellField | None = Field(
        None,
        description="Left out, the caster's nearest cell. Where the table's `area_origin` is "
        "`corner`, a burst or a cube spreads from its top left corner, or from all of the caster.",
    )
    radius_ft: AreaFeet = Field(description="A burst's radius, a cube's side, or a length.")
    toward: CellField | None = None
    altitude_ft: Altitude | None = Field(
        None,
        description="Of where it is aimed, above the ground there. Left out, a burst or a cube is "
        "on the ground or at its caster, and a cone or a line points at whoever is at `toward`.",
    )
    token: Id | None = Field(None, description="The caster.")
    ignores_cover: Flag = False
    width_ft: Extent | None = Field(None, description="Of a line. Left out, 5.")
    tall_ft: Extent | None = Field(None, description="It makes a burst a cylinder.")

    def spread(self, known: Known) -> Spread:
        caster = known.token(self.token).creature if self.token else None
        return Spread(known.mat(), self.template(known), caster, self.ignores_cover)

    def template(self, known: Known) -> Template:
        """With the heights that it has on what the seat knows."""
        mat, caster = known.mat(), known.token(self.token).creature if self.token else None
        known.check_on_mat(self.centre)
        origin, beam = self._origin(known, caster), self.shape in ("cone", "line")
        origin, form = self._formed(mat, caster, origin)
        at_caster = caster and origin in mat.cells_of(caster) and (beam or not self.centre)
        start = height_of(mat, caster) if caster and at_caster else None
        if beam:
            end = self._toward_ft(mat, origin, start)
            return Template(self.shape, origin, self.radius_ft, self.toward, start, end, form)
        if self.altitude_ft is not None:
            start = mat.terrain[origin].height_ft + self.altitude_ft
        return Template(self.shape, origin, self.radius_ft, self.toward, start, form=form)

    def _formed(self, mat: Mat, caster: Creature | None, origin: Cell) -> tuple[Cell, Form]:
        """With the cell that its height and its cover are judged from."""
        if self.width_ft and self.shape != "line":
            raise Refusal("invalid", "width_ft: only a line has one.")
        if self.tall_ft and self.shape != "burst":
            raise Refusal("invalid", "tall_ft: only a burst can be a cylinder.")
        form = PLAIN
        if self.width_ft or self.tall_ft:
            form = Form(width_ft=self.width_ft or CELL_FT, tall_ft=self.tall_ft)
        centred = self.shape == "burst" or (self.shape == "cube" and not self.toward)
        if mat.options.area_origin == "cell" or not centred:
            return origin, form
        if self.centre:
            return at_corner(mat, origin, caster, form)
        if caster and self.shape == "burst" and not self.tall_ft:
            body = band_of(mat, caster)
            return origin, Form(emanates=True, tall_ft=body.top - body.bottom)
        return origin, form

    def _toward_ft(self, mat: Mat, origin: Cell, start: int | None) -> int | None:
        """None is level, as toward ground that is off the map or has not been seen."""
        cell = self.toward or origin
        if self.altitude_ft is not None:
            return mat.terrain[cell].height_ft + self.altitude_ft
        if cell != origin:
            return pointed_ft(mat, cell)
        # Straight up or down: at whoever else is over that cell, or else at its ground.
        ground = mat.terrain[cell].height_ft
        heights = {height_of(mat, each) for each in mat.on(cell) if each.holds}
        return min(heights - {ground if start is None else start}, default=ground)

    def secret_source(self, known: Known) -> Token | None:
        """A hidden token that the area visibly starts from, though not named as its caster."""
        return hidden_at(known, [self.centre]) if self.centre and self.toward else None

    def _origin(self, known: Known, caster: Creature | None) -> Cell:
        if self.centre:
            return self.centre
        if caster is None:
            raise Refusal("invalid", "An area needs a centre, or a token that it starts from.")
        grid = known.grid
        cells = grid.footprint(caster.at, caster.fills)
        aim = grid.centre(self.toward) if self.toward else grid.middle(cells)
        return min(cells, key=lambda cell: dist(grid.centre(cell), aim))


def at_corner(mat: Mat, cell: Cell, caster: Creature | None, form: Form) -> tuple[Cell, Form]:
    """Of the squares at a cell's top left corner, that on the caster's side of any wall there."""
    grid, (x, y) = mat.grid, cell
    if not isinstance(grid, Squares):
        return cell, form
    around = [it for it in (cell, (x - 1, y), (x, y - 1), (x - 1, y - 1)) if grid.holds(it)]
    around = [it for it in around if not mat.terrain[it].tall] or around
    chosen = around[0]
    if caster:
        middle = grid.middle(mat.cells_of(caster))
        around.sort(key=lambda it: dist(grid.centre(it), middle))
        clear = (it for it in around if not line_blocked(mat, caster, Template("burst", it, 0)))
        chosen = next(clear, around[0])
    return chosen, form.but(corner=(x - chosen[0], y - chosen[1]))


def hidden_at(known: Known, cells: Sequence[Cell]) -> Token | None:
    """A hidden token, of those that the seat knows, on one of these cells."""
    grid, hidden = known.grid, known.hidden_tokens()
    return next((t for t in hidden if set(grid.footprint(t.at, t.size)) & set(cells)), None)


def origin_of(mat: Mat, template: Template) -> Creature:
    """Where an area starts, as a target to measure and aim at."""
    altitude = template.origin_ft(mat) - mat.terrain[template.centre].height_ft
    return Creature("", "", template.centre, altitude_ft=altitude)


def line_blocked(mat: Mat, caster: Creature, template: Template) -> str | None:
    """What keeps an area from being aimed where it is. Creatures and low things do not."""
    if template.centre in mat.cells_of(caster):
        return None
    shelter = cover_from(replace(mat, creatures=()), caster, origin_of(mat, template))
    return shelter.reason if shelter.cover is Cover.FULL else None


def describe(spread: Spread) -> Json:
    template = spread.template
    return {
        "centre": template.named_cell,
        **({"corner": True} if template.form.corner else {}),
        "height_ft": spread.origin_ft,
        "cells": spread.cells,
        "sheltered": spread.sheltered,
        "tokens": {creature.id: _exposure(spread, creature) for creature in spread.caught},
    }


def _exposure(spread: Spread, creature: Creature) -> Json:
    shelter, way = spread.shelter_of(creature), spread.escape(creature)
    return {
        "cover": shelter.cover,
        "reason": shelter.reason,
        "escape_ft": way.feet if way else None,
        "difficulty_bonus": way.difficulty_bonus if way else None,
        "escape_to": way.safety if way else None,
        "way_out": way.cells if way else None,
    }
