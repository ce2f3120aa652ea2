"""The map's part of a view: all of it for the GM, and for a player what is on their chart."""

from collections.abc import Container, Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple, TypeVar

import shapely

from combat.limits import MAX_MARKS
from combat.mat.board.mat import Creature, Mat
from combat.mat.board.terrain import DETAILS, Ground
from combat.mat.geometry.grid import CELL_FT, Cell, Grid
from combat.mat.geometry.points import Point
from combat.mat.geometry.polygons import Block, Rings, blocks_under, rounded
from combat.mat.geometry.size import SPAN
from combat.mat.vision.seen_walls import Run
from combat.mat.vision.sight import Field, Lamp
from combat.model import Json, tidy
from combat.table.engine.ruleset import RuleSet
from combat.table.engine.vantage import Vantage
from combat.table.engine.world import spreads_of
from combat.table.indexes.apparent_walls import (
    ApparentWalls,
    apparent_walls_of,
    hidden_by,
    hidden_cells,
)
from combat.table.indexes.sight import charts_for, explored_on, gaze_of, horizon_of, is_explored
from combat.table.state.collection import Changes
from combat.table.state.entities import Chunk, Light, Mark, Note, Token, Wall
from combat.table.state.memories import ROUNDING, Explored, KnownChunk, KnownWalls
from combat.table.state.tracked_dict import TrackedDict
from combat.table.state.zones import TRAP, Outline, Zone, in_section

T = TypeVar("T")


def map_view(vantage: Vantage) -> Json:
    build = _whole_map if vantage.seat.is_gm else _charted_map if vantage.chart else _open_map
    return build(vantage) | _fog(vantage) | {"fixtures": _fixtures(vantage)}


def _whole_map(vantage: Vantage) -> Json:
    state, scene = vantage.state, vantage.scene
    lights: dict[str, Json] = state.lights.project(_marker, scene.id)
    if scene.dark and scene.fog == "sight":
        horizon = horizon_of(state, scene)
        lamps = {each: Lamp(state.lights[each].at, state.lights[each].range_ft) for each in lights}
        lights = {i: lights[i] | {"lit": horizon.lit_by(lamps[i]).rings} for i in lights}
    return {
        "terrain": state.terrain.project(_chunk, scene.id, True),
        "walls": state.walls.project(_wall, scene.id),
        "marks": state.marks.project(_marker, scene.id),
        "notes": state.notes.project(_marker, scene.id),
        "traps": state.zones.project(_trap, scene.id, True),
        "lights": lights,
    }


def _open_map(vantage: Vantage) -> Json:
    state, scene = vantage.state, vantage.scene.id
    return {
        "terrain": state.terrain.project(_chunk, scene, False, given=(hidden_cells(state, scene),)),
        "walls": state.walls.derive(_seeming, apparent_walls_of(state, scene)),
        "marks": state.marks.project(_marker, scene),
        "notes": {},
        "traps": state.zones.project(_trap, scene, False),
        "lights": {},
    }


def _charted_map(vantage: Vantage) -> Json:
    state, scene, chart = vantage.state, vantage.scene, vantage.chart or ""
    explored = explored_on(state, chart)
    marks = state.marks.project(_placed, scene.id)
    traps = state.zones.project(_trap, scene.id, False)
    return {
        "terrain": state.known_terrain.fold(_known_ground, chart, scene.id),
        "walls": state.known_walls.fold(_known_walls, chart),
        "marks": marks and state.derive((_marks_on, chart), lambda: _marks_on(explored, marks)),
        "notes": {},
        "traps": traps
        and state.derive((_traps_on, chart), lambda: _traps_on(explored, traps, vantage.grid)),
        "lights": {},
    }


def _fog(vantage: Vantage) -> Json:
    """The GM is shown what the players see and remember, all of them together."""
    state, scene, seat = vantage.state, vantage.scene, vantage.seat
    if scene.fog == "off":
        return {"sight": {}, "explored": {}}
    charts = (vantage.chart,) if vantage.chart else tuple(charts_for(state, scene))
    sight = vantage.sight
    gaze = scene.fog == "sight" and (sight.gaze if sight else gaze_of(state, seat))
    return {
        "sight": gaze.outlines if gaze else {},
        "explored": state.explored.fold(_blocks, charts),
    }


def _blocks(
    shown: TrackedDict[Rings] | None, changes: Changes[Explored], charts: tuple[str, ...]
) -> TrackedDict[Rings]:
    blocks = {}
    for old, new in changes.values():
        if (each := new or old) and each.chart in charts:
            index, (column, row) = charts.index(each.chart), each.block
            blocks[f"{column}:{row}" + (f":{index}" if index else "")] = new.rings if new else None
    return _with(shown, blocks)


def _known_ground(
    shown: TrackedDict[list[Json]] | None, changes: Changes[KnownChunk], chart: str, scene: str
) -> TrackedDict[list[Json]]:
    """Under the ids that the chunks have with no fog."""
    chunks = {
        scene + name.removeprefix(chart): _chunk(new, chart, False) if new else None
        for name, (old, new) in changes.items()
        if (each := new or old) and each.scene == chart
    }
    return _with(shown, chunks)


def _known_walls(
    shown: TrackedDict[Json] | None, changes: Changes[KnownWalls], chart: str
) -> TrackedDict[Json]:
    gone: dict[str, Json | None] = {}
    come: dict[str, Json | None] = {}
    for sides in changes.values():
        old, new = (each.runs if each and each.chart == chart else {} for each in sides)
        gone |= dict.fromkeys(old.keys() - new.keys())
        come |= {name: _outline(run) for name, run in new.items() if old.get(name) != run}
    return _with(shown, gone | come)


def _with(shown: TrackedDict[T] | None, updates: Mapping[str, T | None]) -> TrackedDict[T]:
    return (TrackedDict() if shown is None else shown).changed(dict(sorted(updates.items())))


def _chunk(chunk: Chunk, scene: str, gm: bool, hidden: Container[Cell] = ()) -> list[Json] | None:
    """Cells that are alike are listed together."""
    if chunk.scene != scene:
        return None
    patches: dict[Ground, list[list[int]]] = {}
    for ground, cells in chunk.patches:
        seen = ground if gm or ground.durability is None else ground.but(durability=None)
        if shown := [list(cell) for cell in cells if cell not in hidden]:
            patches.setdefault(seen, []).extend(shown)
    # By their first cells, so that their order does not tell of a hidden one.
    listed = [_ground(ground) | {"cells": sorted(cells)} for ground, cells in patches.items()]
    return sorted(listed, key=lambda patch: patch["cells"][0]) or None


@lru_cache(1024)
def _ground(ground: Ground) -> Json:
    fields = {"features", "part", *DETAILS}
    shown = ground.model_dump(mode="json", include=fields, exclude_none=True)
    extras = {"look": ground.thing, "footing": ground.poor_footing, "bridge": ground.bridge}
    return shown | {name: value for name, value in extras.items() if value}


def _outline(wall: Wall | Run) -> Json:
    points = [[tidy(x), tidy(y)] for x, y in wall.points]
    flags = {flag: True for flag in ("grate", "pictured") if getattr(wall, flag)}
    return {"points": points, "kind": wall.kind, "open": wall.open} | flags


def _wall(wall: Wall, scene: str) -> Json | None:
    if wall.scene != scene:
        return None
    back = {"back": list(map(list, passage.back))} if (passage := hidden_by(wall)) else {}
    return _outline(wall) | wall.model_dump(include={"durability", "locked", "found"}) | back


def _seeming(_: Iterable[Wall], apparent: ApparentWalls) -> dict[str, Json]:
    return {name: _outline(run) for name, run in apparent.whole.items()}


def _marker(thing: Mark | Note | Light, scene: str) -> Json | None:
    return thing.model_dump(mode="json", exclude={"id", "scene"}) if thing.scene == scene else None


def _trap(zone: Zone, scene: str, gm: bool) -> Json | None:
    if zone.kind != TRAP or zone.scene != scene or (zone.hidden and not gm):
        return None
    shown = {"cells": list(map(list, zone.cells)), "armed": zone.details["armed"]}
    return shown | {"text": zone.details["text"], "shown": not zone.hidden} if gm else shown


def _traps_on(explored: Mapping[Block, Field], traps: Mapping[str, Json], grid: Grid) -> Json:
    shown = {}
    for name, trap in traps.items():
        if cells := [c for c in trap["cells"] if is_explored(explored, grid.centre(c))]:
            shown[name] = trap | {"cells": cells}
    return shown


class _Placed(NamedTuple):
    mark: Mark
    blocks: list[Block]
    whole: Json


def _placed(mark: Mark, scene: str) -> _Placed | None:
    whole = _marker(mark, scene)
    blocks = blocks_under(shapely.multipoints(mark.points), margin=ROUNDING) if whole else []
    return _Placed(mark, blocks, whole) if whole else None


def _marks_on(explored: Mapping[Block, Field], marks: Mapping[str, _Placed]) -> Json:
    return {name: part for mark in marks.values() for name, part in _mark_on(explored, mark)}


def _mark_on(explored: Mapping[Block, Field], placed: _Placed) -> Iterator[tuple[str, Json]]:
    """The parts of a mark that lie on explored ground. Words go by where they are anchored."""
    mark, blocks, whole = placed
    fields = tuple(explored[block] for block in blocks if block in explored)
    for index, points in enumerate(_clipped(mark.points, fields) if fields else ()):
        yield mark.id + (f".{index}" if index else ""), whole | {"points": points}


@lru_cache(MAX_MARKS)
def _clipped(points: tuple[Point, ...], fields: tuple[Field, ...]) -> list[list[list[float]]]:
    region = shapely.union_all([field.region for field in fields])
    stroke = shapely.LineString(points) if len(set(points)) > 1 else shapely.Point(points[0])
    if region.covers(stroke):
        return [list(map(list, points))]
    parts = shapely.get_parts(shapely.line_merge(stroke & region, directed=True))
    return sorted(rounded(shapely.get_coordinates(part), 2).tolist() for part in parts)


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


def _fixtures(vantage: Vantage) -> dict[str, Json]:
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
