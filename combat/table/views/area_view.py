"""The lasting areas in a view. Under fog, a player has those of their cells that are in sight."""

from collections.abc import Iterable
from typing import Literal

from combat.model import Json
from combat.table.engine.hindrances import cells_seen, extent_known
from combat.table.engine.requests import Query
from combat.table.engine.vantage import Vantage
from combat.table.engine.world import Known
from combat.table.indexes.area_volumes import is_away
from combat.table.indexes.mats import mat_of
from combat.table.state.area_effects import Effect
from combat.table.state.zones import Zone, in_section, with_effects


def areas_view(vantage: Vantage) -> dict[str, Json]:
    state, seat = vantage.state, vantage.seat
    if not in_section(state.zones, "areas"):
        return {}
    casters = [*filter(None, map(state.tokens.get, state.zones.derive(_casters)))]
    own = frozenset(token.id for token in casters if token.obeys(seat))
    known = tuple(token.id for token in casters if vantage.knows(token))
    truly = vantage.chart and with_effects(state.zones) and mat_of(state, seat.scene)
    depends = vantage.bare_mat(), truly, vantage.gaze, casters
    whose = seat.scene, seat.is_gm, vantage.chart, own, known
    return state.zones.fold(_kept, *whose, given=depends).get(vantage)


class _Kept:
    """The areas of some seats, until anything that they depend on changes."""

    _shown: dict[str, Json] | None = None

    def get(self, vantage: Vantage) -> dict[str, Json]:
        if self._shown is None:
            areas = in_section(vantage.state.zones, "areas")
            self._shown = {it.id: shown for it in areas if (shown := _area(vantage, it))}
        return self._shown


def _kept(*_: object) -> _Kept:
    return _Kept()


def _casters(areas: Iterable[Zone]) -> list[str]:
    """And those that areas spare."""
    areas = [area for area in areas if area.outline]
    spared = (token for area in areas if area.effect for token in area.effect.spares)
    return sorted({*spared, *(area.token for area in areas if area.token)})


def _area(vantage: Vantage, area: Zone) -> Json | None:
    assert area.outline
    state, seen = vantage.state, cells_seen(vantage, area)
    if (seen is not None and not seen) or (area.effect and is_away(state, area)):
        return None
    extent = extent_known(vantage, area)
    caster = state.tokens.get(area.token or "")
    own = vantage.seat.is_gm or bool(caster and caster.obeys(vantage.seat))
    named = caster is not None and (own or vantage.knows(caster))
    shown: Json = {
        "shape": area.outline.shape,
        "radius_ft": area.outline.radius_ft,
        "follows": area.follows and named,
        "name": area.name,
        "token": area.token if named else None,
        **(extent.whole if seen is None else extent.listed(seen)),
    }
    if effect := area.effect:
        shown |= effect.model_dump(include={"look", "cost", "blocks_sight", "light"})
        shown |= {"rounds": area.rounds, "harms": effect.harms}
        shown |= _workings(vantage, area, effect) if own else {}
    return shown | {"hidden": True} if area.hidden else shown


def _workings(vantage: Vantage, area: Zone, effect: Effect) -> Json:
    """For those who may move and edit it."""
    assert area.outline
    outline = area.outline
    ground = vantage.bare_mat().terrain[outline.centre].height_ft
    altitude = 0 if outline.height_ft is None or area.follows else outline.height_ft - ground
    spared = [token for token in effect.spares if vantage.find(token)]
    return {
        "centre": None if area.follows else list(outline.template.named_cell),
        "toward": outline.toward and list(outline.toward),
        "ignores_cover": outline.ignores_cover,
        "altitude_ft": max(0, altitude),
        "effect": effect.as_json() | {"rounds": area.rounds, "spares": spared},
    }


class AreaKindsQuery(Query):
    """The ready kinds of lasting area, and the words that these rules have for an effect."""

    type: Literal["area_kinds"] = "area_kinds"

    def answer(self, known: Known) -> Json:
        perils = known.rules.perils
        return {
            "kinds": {
                name: kind._asdict() | {"effect": kind.effect.as_json()}
                for name, kind in perils.area_kinds.items()
            },
            "checks": dict(perils.checks(known.table)),
            "difficulty": perils.difficulty,
            "damage_types": list(perils.damage_types),
            "conditions": list(known.rules.conditions(known.table)),
        }
