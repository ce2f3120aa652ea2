"""Lasting areas and fixtures in a view."""

from collections.abc import Iterable

from combat.mat.board.mat import Creature, Mat
from combat.mat.geometry.grid import CELL_FT
from combat.mat.geometry.size import SPAN
from combat.model import Json
from combat.table.engine.ruleset import RuleSet
from combat.table.engine.vantage import Vantage
from combat.table.engine.world import spreads_of
from combat.table.state.entities import Token
from combat.table.state.zones import Outline, Zone, in_section


class _Laid:
    """An area on the bare mat: creatures come and go, so they shelter nothing from it."""

    def __init__(self, area: Zone, mat: Mat) -> None:
        self.area, self._mat = area, mat
        self._last: tuple[Creature | None, Json] | None = None

    def whole(self, bearer: Creature | None) -> Json:
        last = self._last
        if last is None or last[0] != bearer:
            last = self._last = bearer, _area(self.area, self._mat, bearer)
        return last[1]


def _laid(area: Zone, scene: str, _chart: str | None, mat: Mat) -> _Laid | None:
    return _Laid(area, mat) if area.outline and area.scene == scene else None


def areas_view(vantage: Vantage) -> dict[str, Json]:
    state, seat = vantage.state, vantage.seat
    if not in_section(state.zones, "areas"):
        return {}
    # Under fog, a player is shown the whole of what their own tokens cast.
    casters = state.zones.derive(_casters) if vantage.chart else ()
    own = (name for name in casters if name in state.tokens and state.tokens[name].obeys(seat))
    return vantage.shared(_areas, tuple(own))


def _casters(areas: Iterable[Zone]) -> set[str]:
    return {area.token for area in areas if area.token}


def _areas(vantage: Vantage, own: tuple[str, ...]) -> dict[str, Json]:
    state, chart = vantage.state, vantage.chart
    known = list(filter(vantage.knows_area, in_section(state.zones, "areas")))
    if not known:
        return {}
    laid = state.zones.project(_laid, vantage.seat.scene, chart, given=(vantage.bare_mat(),))
    shown = {}
    for area in known:
        caster = state.tokens.get(area.token or "")
        bearer = caster.creature if caster and area.follows else None
        if chart is None or area.token in own:
            shown[area.id] = laid[area.id].whole(bearer)
        elif area.outline and _may_be_seen(vantage, area.outline, bearer):
            shown[area.id] = _in_sight(vantage, laid[area.id].whole(bearer), caster)
    return {name: area for name, area in shown.items() if area["cells"] or not chart}


def _may_be_seen(vantage: Vantage, area: Outline, bearer: Creature | None) -> bool:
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


def _area(area: Zone, mat: Mat, bearer: Creature | None) -> Json:
    outline = area.outline
    assert outline
    spreads = spreads_of(outline, mat, bearer)
    cells = {cell for spread in spreads for cell in spread.cells} - set(outline.spared)
    exposed = {cell for spread in spreads for cell in set(spread.cells) - set(spread.sheltered)}
    return outline.model_dump(include={"shape", "radius_ft", "follows"}) | {
        "name": area.name,
        "token": area.token,
        "cells": sorted(map(list, cells)),
        "sheltered": sorted(map(list, cells - exposed)),
    }


def fixtures_view(vantage: Vantage) -> dict[str, Json]:
    seat, zones = vantage.seat, vantage.state.zones
    whole = zones.project(_fixture, seat.scene, seat.is_gm, vantage.rules)
    if vantage.chart is None or not whole:
        return whole
    known = ((each, vantage.cells_known(zones[each])) for each in whole)
    return {
        name: whole[name] | {"cells": list(map(list, cells))}
        for name, cells in known
        if cells is not None
    }


def _fixture(fixture: Zone, scene: str, gm: bool, rules: RuleSet) -> Json | None:
    if fixture.section != "fixtures" or fixture.scene != scene or (fixture.hidden and not gm):
        return None
    details = rules.zones[fixture.kind].read(fixture.details)
    shown = fixture.model_dump(mode="json", include={"kind", "cells"}) | {
        name: getattr(details, name) for name in ("name", "note", "colour", "painted")
    }
    if gm:
        buttons = [button.as_json() for button in details.buttons(fixture.id)]
        shown |= {"hidden": fixture.hidden, "details": details.as_json(), "buttons": buttons}
    return shown
