"""Aiming an area, and what that shows."""

from collections.abc import Sequence
from dataclasses import replace
from math import dist
from typing import Annotated

from pydantic import Field

from combat.mat.board.heights import height_of, pointed_ft
from combat.mat.board.mat import Creature, Mat
from combat.mat.board.terrain import Altitude
from combat.mat.geometry.grid import Cell
from combat.mat.targeting.areas import Spread
from combat.mat.targeting.cover import Cover, cover_from
from combat.mat.targeting.shapes import MAX_AREA_FT, Shape, Template
from combat.model import Flag, Id, Json, Model, Number
from combat.refusal import Refusal
from combat.table.engine.world import Known
from combat.table.state.entities import CellField, Token

AreaFeet = Annotated[Number, Field(ge=0, le=MAX_AREA_FT)]


class Aim(Model):
    shape: Shape = "burst"
    centre: CellField | None = Field(None, description="Left out, the caster's nearest cell.")
    radius_ft: AreaFeet = Field(description="A burst's radius, a cube's side, or a length.")
    toward: CellField | None = None
    altitude_ft: Altitude | None = Field(
        None,
        description="Of where it is aimed, above the ground there. Left out, a burst or a cube is "
        "on the ground or at its caster, and a cone or a line points at whoever is at `toward`.",
    )
    token: Id | None = Field(None, description="The caster.")
    ignores_cover: Flag = False

    def spread(self, known: Known) -> Spread:
        caster = known.token(self.token).creature if self.token else None
        return Spread(known.mat(), self.template(known), caster, self.ignores_cover)

    def template(self, known: Known) -> Template:
        """With the heights that it has on what the seat knows."""
        mat, caster = known.mat(), known.token(self.token).creature if self.token else None
        known.check_on_mat(self.centre)
        origin, beam = self._origin(known, caster), self.shape in ("cone", "line")
        at_caster = caster and origin in mat.cells_of(caster) and (beam or not self.centre)
        start = height_of(mat, caster) if caster and at_caster else None
        if beam:
            end = self._toward_ft(mat, origin, start)
            return Template(self.shape, origin, self.radius_ft, self.toward, start, end)
        if self.altitude_ft is not None:
            start = mat.terrain[origin].height_ft + self.altitude_ft
        return Template(self.shape, origin, self.radius_ft, self.toward, start)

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
    return {
        "centre": spread.origin,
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
