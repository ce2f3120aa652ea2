"""The map's part of a view: all of it for the GM, and for a player what is on their chart."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

import shapely

from combat.mat.bricks import Run
from combat.mat.geometry import Point
from combat.mat.regions import Block, Rings, blocks_under, rounded
from combat.mat.sight import Field, Lamp
from combat.mat.terrain import DETAILS, Ground
from combat.model import Json, tidy
from combat.table.commands.dressing import MAX_MARKS
from combat.table.dressing import Light, Mark, Note, Trap
from combat.table.entities import Chunk, Wall
from combat.table.masonry import Masonry, masonry_of
from combat.table.memories import ROUNDING, Explored, KnownWalls
from combat.table.sight import (
    charts_for,
    explored_on,
    gaze_of,
    horizon_of,
)
from combat.table.vantage import Vantage


def map_view(vantage: Vantage) -> Json:
    if vantage.seat.is_gm:
        return _whole_map(vantage) | _fog(vantage)
    return (_charted_map if vantage.chart else _open_map)(vantage) | _fog(vantage)


def _whole_map(vantage: Vantage) -> Json:
    state, scene = vantage.state, vantage.scene
    lights: dict[str, Json] = state.lights.project(_dressing, scene.id)
    if scene.dark and scene.fog == "sight":
        horizon = horizon_of(state, scene)
        lamps = {each: Lamp(state.lights[each].at, state.lights[each].range_ft) for each in lights}
        lights = {i: lights[i] | {"lit": horizon.lit_by(lamps[i]).rings} for i in lights}
    return {
        "terrain": state.terrain.project(_chunk, scene.id, True),
        "walls": state.walls.project(_wall, scene.id),
        "marks": state.marks.project(_dressing, scene.id),
        "notes": state.notes.project(_dressing, scene.id),
        "traps": state.traps.project(_dressing, scene.id),
        "lights": lights,
    }


def _open_map(vantage: Vantage) -> Json:
    state, scene = vantage.state, vantage.scene.id
    return {
        "terrain": state.terrain.project(_chunk, scene, False),
        "walls": state.walls.derive(_seeming, masonry_of(state, scene)),
        "marks": state.marks.project(_dressing, scene),
        "notes": {},
        "traps": state.traps.project(_trap, scene),
        "lights": {},
    }


def _charted_map(vantage: Vantage) -> Json:
    state, scene, chart = vantage.state, vantage.scene.id, vantage.chart or ""
    explored = explored_on(state, chart)
    walls = state.known_walls.project(_known_walls, chart)
    chunks = state.known_terrain.project(_chunk, chart, False)
    marks = state.marks.project(_placed, scene).values()
    traps: dict[str, Json] = {}
    for name, trap in state.traps.project(_trap, scene).items():
        centres = {cell: shapely.Point(vantage.grid.centre(cell)) for cell in trap["cells"]}
        cells = [cell for cell, centre in centres.items() if _holds(explored, centre)]
        traps |= {name: trap | {"cells": cells}} if cells else {}
    return {
        # Under the ids that the chunks have with no fog.
        "terrain": {scene + name.removeprefix(chart): chunks[name] for name in sorted(chunks)},
        "walls": {name: wall for pile in sorted(walls) for name, wall in walls[pile].items()},
        "marks": {name: part for mark in marks for name, part in _mark_on(explored, mark)},
        "notes": {},
        "traps": traps,
        "lights": {},
    }


def _fog(vantage: Vantage) -> Json:
    """The GM is shown what the players see and remember, all of them together."""
    state, scene, seat = vantage.state, vantage.scene, vantage.seat
    if scene.fog == "off":
        return {"sight": {}, "explored": {}}
    charts = [vantage.chart] if vantage.chart else charts_for(state, scene)
    explored: dict[str, Rings] = {}
    for index, chart in enumerate(charts):
        blocks = state.explored.project(_block, chart).values()
        explored |= {name + (f":{index}" if index else ""): rings for name, rings in sorted(blocks)}
    fields = gaze_of(state, seat).fields if scene.fog == "sight" else ()
    return {"sight": {f.name: f.rings for f in fields if f.rings}, "explored": explored}


def _block(explored: Explored, chart: str) -> tuple[str, Rings] | None:
    column, row = explored.block
    return (f"{column}:{row}", explored.rings) if explored.chart == chart else None


def _chunk(chunk: Chunk, scene: str, gm: bool) -> list[Json] | None:
    """Cells that are alike are listed together."""
    if chunk.scene != scene:
        return None
    patches: dict[Ground, list[list[int]]] = {}
    for ground, cells in chunk.patches:
        seen = ground if gm or ground.durability is None else ground.but(durability=None)
        patches.setdefault(seen, []).extend(map(list, cells))
    return [_ground(ground) | {"cells": sorted(cells)} for ground, cells in patches.items()]


def _ground(ground: Ground) -> Json:
    fields = {"features", "part", *DETAILS}
    shown = ground.model_dump(mode="json", include=fields, exclude_none=True)
    extras = {"look": ground.thing, "footing": ground.poor_footing}
    return shown | {name: value for name, value in extras.items() if value}


def _outline(wall: Wall | Run) -> Json:
    points = [[tidy(x), tidy(y)] for x, y in wall.points]
    flags = {flag: True for flag in ("grate", "pictured") if getattr(wall, flag)}
    return {"points": points, "kind": wall.kind, "open": wall.open} | flags


def _wall(wall: Wall, scene: str) -> Json | None:
    if wall.scene != scene:
        return None
    return _outline(wall) | wall.model_dump(include={"durability", "locked", "found"})


def _seeming(_: Iterable[Wall], masonry: Masonry) -> dict[str, Json]:
    return {name: _outline(run) for name, run in masonry.whole.items()}


def _known_walls(known: KnownWalls, chart: str) -> dict[str, Json] | None:
    if known.chart != chart:
        return None
    return {name: _outline(run) for name, run in known.runs.items()}


def _dressing(thing: Mark | Note | Trap | Light, scene: str) -> Json | None:
    return thing.model_dump(mode="json", exclude={"id", "scene"}) if thing.scene == scene else None


def _trap(trap: Trap, scene: str) -> Json | None:
    return (
        {"cells": trap.cells, "armed": trap.armed} if trap.shown and trap.scene == scene else None
    )


def _holds(explored: Mapping[Block, Field], point: shapely.Point) -> bool:
    blocks = blocks_under(point, margin=ROUNDING)
    return any(explored[block].region.intersects(point) for block in blocks if block in explored)


class _Placed(NamedTuple):
    mark: Mark
    blocks: list[Block]
    whole: Json


def _placed(mark: Mark, scene: str) -> _Placed | None:
    whole = _dressing(mark, scene)
    blocks = blocks_under(shapely.multipoints(mark.points), margin=ROUNDING) if whole else []
    return _Placed(mark, blocks, whole) if whole else None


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
