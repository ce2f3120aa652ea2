"""The lasting areas in a view. Under fog, a player has those of their cells that are in sight."""

from collections.abc import Iterable
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from combat.mat.board.mat import Creature, Mat
from combat.mat.board.walls import squares_under
from combat.mat.geometry.grid import CELL_FT, Cell
from combat.mat.geometry.size import SPAN
from combat.mat.vision.sight import Field, Gaze
from combat.model import Json
from combat.table.engine.vantage import Vantage
from combat.table.engine.zone_cells import spreads_of
from combat.table.state.entities import Token
from combat.table.state.zones import Outline, Zone, in_section


class _Cells:
    """An area as it lies on one mat."""

    def __init__(self, shown: Json, mat: Mat) -> None:
        self.whole = shown
        self._cells: list[Cell] = [(x, y) for x, y in shown["cells"]]
        self._centres = np.array(list(map(mat.grid.centre, self._cells))).reshape(-1, 2).T
        self._seen: WeakKeyDictionary[Field, list[int]] = WeakKeyDictionary()

    def seen_by(self, gaze: Gaze) -> Json:
        """Only a field that is new has to look it over."""
        for field in gaze.fields:
            if field not in self._seen:
                self._seen[field] = field.among(self._cells, *self._centres)
        seen = {self._cells[index] for field in gaze.fields for index in self._seen[field]}
        parts = "cells", "sheltered"
        return self.whole | {k: [[x, y] for x, y in self.whole[k] if (x, y) in seen] for k in parts}


class _Last(NamedTuple):
    mat: Mat
    bearer: Creature | None
    under: object  # what it depends on of that mat
    cells: _Cells


class _Laid:
    """An area on the bare mat: creatures come and go, so they shelter nothing from it."""

    def __init__(self, area: Zone, outline: Outline) -> None:
        self._area, self._outline = area, outline
        self._last: _Last | None = None

    def reach(self, bearer: Creature | None) -> tuple[Cell, float]:
        """No shape lies further from its centre than half again its size."""
        far = 1.5 * self._outline.radius_ft / CELL_FT + 2
        return (bearer.at, far + SPAN[bearer.size]) if bearer else (self._outline.centre, far)

    def on(self, mat: Mat, bearer: Creature | None) -> _Cells:
        last = self._last
        if last is None or last.bearer != bearer or last.mat != mat:
            centre, far = self.reach(bearer)
            x, y = mat.grid.centre(centre)
            walls = mat.walls.filed_in(squares_under((x - far, y - far, x + far, y + far)))
            ground = list(mat.terrain.tiles_under(*mat.grid.spans_around(centre, far)))
            under = bearer, mat.grid, mat.options, walls, ground
            same = last.cells if last and last.under == under else None
            cells = same or _Cells(_area(self._area, self._outline, mat, bearer), mat)
            last = self._last = _Last(mat, bearer, under, cells)
        return last.cells


def _laid(area: Zone, scene: str, _chart: str | None) -> _Laid | None:
    return _Laid(area, area.outline) if area.outline and area.scene == scene else None


def areas_view(vantage: Vantage) -> dict[str, Json]:
    state, seat = vantage.state, vantage.seat
    if not in_section(state.zones, "areas"):
        return {}
    casters = [*filter(None, map(state.tokens.get, state.zones.derive(_casters)))]
    # Under fog, a player is shown the whole of what their own tokens cast.
    own = frozenset(token.id for token in casters if vantage.chart and token.obeys(seat))
    known = tuple(token.id for token in casters if vantage.knows(token))
    hidden = tuple(token.id for token in casters if token.hidden and token.obeys(seat))
    depends = vantage.bare_mat(), vantage.gaze, casters
    whose = seat.scene, seat.is_gm, vantage.chart, own, known, hidden
    return state.zones.fold(_kept, *whose, given=depends).get(vantage, own)


class _Kept:
    """The areas of some seats, until anything that they depend on changes."""

    _shown: dict[str, Json] | None = None

    def get(self, vantage: Vantage, own: frozenset[str]) -> dict[str, Json]:
        if self._shown is None:
            self._shown = _areas(vantage, own)
        return self._shown


def _kept(*_: object) -> _Kept:
    return _Kept()


def _casters(areas: Iterable[Zone]) -> list[str]:
    return sorted({area.token for area in areas if area.token and area.outline})


def _areas(vantage: Vantage, own: frozenset[str]) -> dict[str, Json]:
    state, gaze, mat = vantage.state, vantage.gaze, vantage.bare_mat()
    laid = state.zones.project(_laid, vantage.seat.scene, vantage.chart)
    shown = {}
    for area in filter(vantage.knows_area, in_section(state.zones, "areas")):
        caster: Token | None = state.tokens.get(area.token or "")
        bearer = caster.creature if caster and area.follows else None
        centre, far = laid[area.id].reach(bearer)
        if gaze is None or area.token in own:
            seen = laid[area.id].on(mat, bearer).whole
        elif vantage.may_see(centre, centre, far):
            seen = laid[area.id].on(mat, bearer).seen_by(gaze)
        else:
            continue
        if seen["cells"] or gaze is None:
            shown[area.id] = seen if caster and vantage.knows(caster) else seen | {"token": None}
    return shown


def _area(area: Zone, outline: Outline, mat: Mat, bearer: Creature | None) -> Json:
    spreads = spreads_of(outline, mat, bearer)
    cells = {cell for spread in spreads for cell in spread.cells} - set(outline.spared)
    exposed = {cell for spread in spreads for cell in set(spread.cells) - set(spread.sheltered)}
    return outline.model_dump(include={"shape", "radius_ft", "follows"}) | {
        "name": area.name,
        "token": area.token,
        "cells": sorted(map(list, cells)),
        "sheltered": sorted(map(list, cells - exposed)),
    }
