"""The space that an aimed zone takes on a mat."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from combat.mat.board.heights import height_of
from combat.mat.board.mat import Creature, Mat
from combat.mat.board.volumes import Band, Volume
from combat.mat.board.walls import Crossing, squares_under
from combat.mat.geometry.grid import CELL_FT, Cell
from combat.mat.geometry.polygons import Floats
from combat.mat.geometry.size import SPAN
from combat.mat.targeting.areas import Spread
from combat.mat.vision.sight import Field, Gaze
from combat.model import Json
from combat.table.state.collection import Changes
from combat.table.state.state import State
from combat.table.state.zones import Outline, Zone


def spreads_of(outline: Outline, mat: Mat, owner: Creature | None) -> list[Spread]:
    """On the bare mat: creatures come and go, so they shelter nothing from it."""
    templates = [outline.template]
    if owner and outline.follows:
        raised = replace(outline.template, height_ft=height_of(mat, owner))
        templates = [replace(raised, centre=cell) for cell in mat.cells_of(owner)]
    return [Spread(mat, template, ignores_cover=outline.ignores_cover) for template in templates]


class _Probes:
    """Cells that sight is tried against. Only a field that is new has to look them over."""

    def __init__(self, mat: Mat, cells: list[Cell]) -> None:
        self._cells = cells
        self._centres: Floats = np.array(list(map(mat.grid.centre, cells))).reshape(-1, 2).T
        self._seen: WeakKeyDictionary[Field, list[int]] = WeakKeyDictionary()

    def seen_by(self, gaze: Gaze) -> set[Cell]:
        for field in gaze.fields:
            if field not in self._seen:
                self._seen[field] = field.among(self._cells, *self._centres)
        return {self._cells[index] for field in gaze.fields for index in self._seen[field]}


class Extent:
    """One zone as it lies on one mat."""

    def __init__(self, plan: "Plan", mat: Mat, bearer: Creature | None) -> None:
        self._mat = mat
        spreads, spared = spreads_of(plan.outline, mat, bearer), set(plan.outline.spared)
        volume: dict[Cell, Band] = {}
        for spread in spreads:
            for cell in spread.volume.keys() - spread.sheltered - spared:
                band = spread.volume[cell]
                if (old := volume.setdefault(cell, band)) != band:
                    volume[cell] = Band(min(old.bottom, band.bottom), max(old.top, band.top))
        covered = {cell for spread in spreads for cell in spread.cells}
        # A drawing marks where it cannot reach, and what has an effect is just not there.
        self.sheltered = covered - volume.keys() - spared if plan.drawing else set()
        self.volume: Volume = (
            _on_the_ground(mat, volume, plan.depth_ft) if plan.depth_ft else volume
        )
        self.cells = sorted({*self.volume, *self.sheltered})

    def listed(self, cells: Iterable[Cell]) -> Json:
        """As a view has them."""
        ordered = sorted(cells)
        sheltered = [list(cell) for cell in ordered if cell in self.sheltered]
        return {"cells": list(map(list, ordered)), "sheltered": sheltered}

    @cached_property
    def whole(self) -> Json:
        return self.listed(self.cells)

    def seen_by(self, gaze: Gaze, obscures: bool) -> set[Cell]:
        """Of one that cannot be seen into, its face is seen from the open ground before it."""
        seen = self._probes.seen_by(gaze)
        if obscures:
            seen.update(cell for open_ in self._around.seen_by(gaze) for cell in self._face[open_])
        return seen

    @cached_property
    def _probes(self) -> _Probes:
        return _Probes(self._mat, self.cells)

    @cached_property
    def _around(self) -> _Probes:
        return _Probes(self._mat, list(self._face))

    @cached_property
    def _face(self) -> dict[Cell, list[Cell]]:
        """By each cell just outside it, those of its own that no wall parts from that."""
        mat, grid, face = self._mat, self._mat.grid, dict[Cell, list[Cell]]()
        for cell in self.volume:
            for outer in grid.beside(cell):
                if outer not in self.volume and grid.holds(outer) and not mat.terrain[outer].tall:
                    crossing = mat.walls.crossing(grid.centre(outer), grid.centre(cell))
                    if crossing is not Crossing.BLOCKED:
                        face.setdefault(outer, []).append(cell)
        return face


def _on_the_ground(mat: Mat, volume: Volume, depth_ft: int) -> Volume:
    grounds = ((cell, mat.terrain[cell].height_ft) for cell in volume)
    return {
        cell: Band(feet, feet + depth_ft)
        for cell, feet in grounds
        if volume[cell].bottom <= feet < volume[cell].top
    }


class Plan(NamedTuple):
    """All of a zone that its extent depends on."""

    outline: Outline
    drawing: bool
    depth_ft: int | None

    @classmethod
    def of(cls, zone: Zone) -> "Plan":
        assert zone.outline
        return cls(zone.outline, not zone.effect, zone.effect.depth_ft if zone.effect else None)

    def reach(self, bearer: Creature | None) -> tuple[Cell, float]:
        """No shape lies further from its centre than half again its size."""
        far = 1.5 * self.outline.radius_ft / CELL_FT + 1 + self.outline.form.width_ft / CELL_FT
        return (bearer.at, far + SPAN[bearer.size]) if bearer else (self.outline.centre, far)


class _Last(NamedTuple):
    mat: Mat
    bearer: Creature | None
    under: object  # what it depends on of that mat
    extent: Extent


class _Laid:
    """Keeps an extent until something changes under it."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self._last: _Last | None = None

    def on(self, mat: Mat, bearer: Creature | None) -> Extent:
        last = self._last
        if last is None or last.bearer != bearer or last.mat != mat:
            centre, far = self.plan.reach(bearer)
            x, y = mat.grid.centre(centre)
            walls = mat.walls.filed_in(squares_under((x - far, y - far, x + far, y + far)))
            ground = list(mat.terrain.tiles_under(*mat.grid.spans_around(centre, far)))
            under = bearer, mat.grid, mat.options, walls, ground
            same = last.extent if last and last.under == under else None
            last = self._last = _Last(mat, bearer, under, same or Extent(self.plan, mat, bearer))
        return last.extent


def _laid(
    last: dict[str, _Laid] | None, changes: Changes[Zone], scene: str, _chart: str | None
) -> dict[str, _Laid]:
    laid = dict(last or {})
    for name, (_, zone) in changes.items():
        old = laid.pop(name, None)
        if zone and zone.outline and zone.scene == scene:
            plan = Plan.of(zone)
            laid[name] = old if old and old.plan == plan else _Laid(plan)
    return laid


def bearer_of(state: State, zone: Zone) -> Creature | None:
    token = state.tokens.get(zone.token or "") if zone.follows else None
    return token.creature if token else None


def extent_of(state: State, zone: Zone, mat: Mat, chart: str | None = None) -> Extent:
    """`mat` is the scene's bare one, or that of the chart."""
    return state.zones.fold(_laid, zone.scene, chart)[zone.id].on(mat, bearer_of(state, zone))


def is_veiled(state: State, zone: Zone) -> bool:
    """Whether it must change nothing that players see, being hidden or a hidden monster's."""
    maker = state.tokens.get(zone.token or "")
    return zone.hidden or bool(maker and maker.hidden and not maker.owner)


def is_away(state: State, zone: Zone) -> bool:
    """An aura is nowhere while its bearer is off the mat."""
    return zone.follows and zone.token in state.tokens and state.tokens[zone.token or ""].away
