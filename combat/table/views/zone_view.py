"""Lasting areas and fixtures in a view."""

from collections.abc import Iterable
from dataclasses import replace

from combat.mat.board.mat import Creature, Mat
from combat.mat.geometry.grid import CELL_FT
from combat.mat.geometry.size import SPAN
from combat.mat.targeting.areas import Spread
from combat.model import Json
from combat.table.engine.ruleset import RuleSet
from combat.table.engine.vantage import Vantage
from combat.table.state.entities import Area, Token
from combat.table.state.zones import Fixture


class _Laid:
    """An area on the bare mat: creatures come and go, so they shelter nothing from it."""

    def __init__(self, area: Area, mat: Mat) -> None:
        self.area, self._mat = area, mat
        self._last: tuple[Creature | None, Json] | None = None

    def whole(self, bearer: Creature | None) -> Json:
        last = self._last
        if last is None or last[0] != bearer:
            last = self._last = bearer, _area(self.area, self._mat, bearer)
        return last[1]


def _laid(area: Area, scene: str, _chart: str | None, mat: Mat) -> _Laid | None:
    return _Laid(area, mat) if area.scene == scene else None


def areas_view(vantage: Vantage) -> dict[str, Json]:
    state, seat = vantage.state, vantage.seat
    if not state.areas:
        return {}
    # Under fog, a player is shown the whole of what their own tokens cast.
    casters = state.areas.derive(_casters) if vantage.chart else ()
    own = (name for name in casters if name in state.tokens and state.tokens[name].obeys(seat))
    return vantage.shared(_areas, tuple(own))


def _casters(areas: Iterable[Area]) -> set[str]:
    return {area.token for area in areas if area.token}


def _areas(vantage: Vantage, own: tuple[str, ...]) -> dict[str, Json]:
    state, chart = vantage.state, vantage.chart
    known = list(filter(vantage.knows_area, state.areas.values()))
    if not known:
        return {}
    laid = state.areas.project(_laid, vantage.seat.scene, chart, given=(vantage.bare_mat(),))
    shown = {}
    for area in known:
        caster = state.tokens.get(area.token or "")
        bearer = caster.creature if caster and area.follows else None
        if chart is None or area.token in own:
            shown[area.id] = laid[area.id].whole(bearer)
        elif _may_be_seen(vantage, area, bearer):
            shown[area.id] = _in_sight(vantage, laid[area.id].whole(bearer), caster)
    return {name: area for name, area in shown.items() if area["cells"] or not chart}


def _may_be_seen(vantage: Vantage, area: Area, bearer: Creature | None) -> bool:
    """No shape lies further from its centre than half again its size."""
    centre = bearer.at if bearer else area.centre
    reach = 1.5 * area.radius_ft / CELL_FT + 2 + (SPAN[bearer.size] if bearer else 0)
    return vantage.may_see(centre, centre, reach)


def _in_sight(vantage: Vantage, whole: Json, caster: Token | None) -> Json:
    seen = {
        part: [[x, y] for x, y in whole[part] if vantage.sees((x, y))]
        for part in ("cells", "sheltered")
    }
    return whole | seen | {"token": caster.id if caster and vantage.knows(caster) else None}


def _area(area: Area, mat: Mat, bearer: Creature | None) -> Json:
    spreads = [
        Spread(mat, replace(area.template, centre=centre), ignores_cover=area.ignores_cover)
        for centre in (mat.cells_of(bearer) if bearer else [area.centre])
    ]
    cells = {cell for spread in spreads for cell in spread.cells}
    exposed = {cell for spread in spreads for cell in set(spread.cells) - set(spread.sheltered)}
    return area.model_dump(include={"name", "shape", "radius_ft", "token", "follows"}) | {
        "cells": sorted(map(list, cells - set(area.spared))),
        "sheltered": sorted(map(list, cells - exposed - set(area.spared))),
    }


def fixtures_view(vantage: Vantage) -> dict[str, Json]:
    seat, fixtures = vantage.seat, vantage.state.fixtures
    if not fixtures:
        return {}
    whole = fixtures.project(_fixture, seat.scene, seat.is_gm, vantage.rules)
    if vantage.chart is None:
        return whole
    known = ((each.id, vantage.cells_known(each)) for each in fixtures.values())
    return {
        name: whole[name] | {"cells": list(map(list, cells))}
        for name, cells in known
        if cells is not None
    }


def _fixture(fixture: Fixture, scene: str, gm: bool, rules: RuleSet) -> Json | None:
    if fixture.scene != scene or (fixture.hidden and not gm):
        return None
    details = rules.fixtures[fixture.kind].read(fixture.details)
    shown = fixture.model_dump(mode="json", include={"kind", "cells"}) | {
        name: getattr(details, name) for name in ("name", "note", "colour", "painted")
    }
    if gm:
        buttons = [button.as_json() for button in details.buttons(fixture.id)]
        shown |= {"hidden": fixture.hidden, "details": details.as_json(), "buttons": buttons}
    return shown
