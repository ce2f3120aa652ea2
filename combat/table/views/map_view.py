"""The map's part of a view: all of it for the GM, and for a player what is on their chart."""

from collections.abc import Container, Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple, TypeVar

import shapely

from combat.limits import MAX_MARKS
from combat.mat.board.terrain import DETAILS, Ground
from combat.mat.geometry.grid import Cell, Grid
from combat.mat.geometry.points import Point
from combat.mat.geometry.polygons import Block, Rings, blocks_under, rounded
from combat.mat.vision.seen_walls import Run
from combat.mat.vision.sight import Field, Lamp
from combat.model import Json, tidy
from combat.table.engine.vantage import Vantage
from combat.table.indexes.apparent_walls import Masonry, masonry_of
from combat.table.indexes.secret_passages import hidden_by, hidden_cells
from combat.table.indexes.sight import charts_for, explored_on, gaze_of, horizon_of, is_explored
from combat.table.state.collection import Changes
from combat.table.state.entities import Chunk, Light, Mark, Note, Wall
from combat.table.state.memories import ROUNDING, Explored, KnownChunk, KnownWalls
from combat.table.state.tracked_dict import Ledger
from combat.table.state.zones import TRAP, Zone

T = TypeVar("T")


def map_view(vantage: Vantage) -> Json:
    if vantage.seat.is_gm:
        return _whole_map(vantage) | _fog(vantage)
    return (_charted_map if vantage.chart else _open_map)(vantage) | _fog(vantage)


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
        "walls": state.walls.derive(_seeming, masonry_of(state, scene)),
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
    outlook = vantage.outlook
    gaze = scene.fog == "sight" and (outlook.gaze if outlook else gaze_of(state, seat))
    return {
        "sight": gaze.outlines if gaze else {},
        "explored": state.explored.fold(_blocks, charts),
    }


def _blocks(
    shown: Ledger[Rings] | None, changes: Changes[Explored], charts: tuple[str, ...]
) -> Ledger[Rings]:
    blocks = {}
    for old, new in changes.values():
        if (each := new or old) and each.chart in charts:
            index, (column, row) = charts.index(each.chart), each.block
            blocks[f"{column}:{row}" + (f":{index}" if index else "")] = new.rings if new else None
    return _with(shown, blocks)


def _known_ground(
    shown: Ledger[list[Json]] | None, changes: Changes[KnownChunk], chart: str, scene: str
) -> Ledger[list[Json]]:
    """Under the ids that the chunks have with no fog."""
    chunks = {
        scene + name.removeprefix(chart): _chunk(new, chart, False) if new else None
        for name, (old, new) in changes.items()
        if (each := new or old) and each.scene == chart
    }
    return _with(shown, chunks)


def _known_walls(
    shown: Ledger[Json] | None, changes: Changes[KnownWalls], chart: str
) -> Ledger[Json]:
    gone: dict[str, Json | None] = {}
    come: dict[str, Json | None] = {}
    for sides in changes.values():
        old, new = (each.runs if each and each.chart == chart else {} for each in sides)
        gone |= dict.fromkeys(old.keys() - new.keys())
        come |= {name: _outline(run) for name, run in new.items() if old.get(name) != run}
    return _with(shown, gone | come)


def _with(shown: Ledger[T] | None, updates: Mapping[str, T | None]) -> Ledger[T]:
    return (Ledger() if shown is None else shown).changed(dict(sorted(updates.items())))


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


def _seeming(_: Iterable[Wall], masonry: Masonry) -> dict[str, Json]:
    return {name: _outline(run) for name, run in masonry.whole.items()}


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
