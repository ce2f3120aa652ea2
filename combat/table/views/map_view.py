"""The map's part of a view: all of it for the GM, and for a player what is on their chart."""

from collections.abc import Container, Mapping
from functools import lru_cache
from operator import is_not

import shapely

from combat.mat.board.terrain import DETAILS, Ground
from combat.mat.geometry.grid import Cell, Grid
from combat.mat.geometry.polygons import Region, blocks_under, rounded
from combat.mat.vision.fragments import Run
from combat.model import Json, tidy
from combat.table.engine.ruleset import RuleSet
from combat.table.engine.vantage import Vantage
from combat.table.indexes.apparent_walls import (
    hidden_by,
    hidden_cells,
)
from combat.table.indexes.explored import Blocks, explored_on
from combat.table.indexes.mats import apparent_walls_of
from combat.table.indexes.sight import is_explored
from combat.table.state.collection import Changes
from combat.table.state.entities import Chunk, Light, Mark, Note, Wall
from combat.table.state.memories import ROUNDING, Explored, KnownChunk, KnownWalls
from combat.table.state.tracked_dict import TrackedDict, updated
from combat.table.state.zones import TRAP, Zone
from combat.table.views.fog_view import fog_view
from combat.table.views.prop_view import props_view


def map_view(vantage: Vantage) -> Json:
    build = _whole_map if vantage.seat.is_gm else _charted_map if vantage.chart else _open_map
    placed = {"props": props_view(vantage), "fixtures": _fixtures(vantage)}
    return build(vantage) | fog_view(vantage) | placed


def _whole_map(vantage: Vantage) -> Json:
    state, scene = vantage.state, vantage.scene
    return {
        "terrain": state.terrain.project(_chunk, scene.id, True),
        "walls": state.walls.project(_wall, scene.id),
        "marks": state.marks.project(_marker, scene.id),
        "notes": state.notes.project(_marker, scene.id),
        "traps": state.zones.project(_trap, scene.id, True),
        "lights": state.lights.project(_marker, scene.id),
    }


def _open_map(vantage: Vantage) -> Json:
    state, scene = vantage.state, vantage.scene.id
    return {
        "terrain": state.terrain.project(_chunk, scene, False, given=(hidden_cells(state, scene),)),
        "walls": apparent_walls_of(state, scene).whole.project(_outline),
        "marks": state.marks.project(_marker, scene),
        "notes": {},
        "traps": state.zones.project(_trap, scene, False),
        "lights": {},
    }


def _charted_map(vantage: Vantage) -> Json:
    state, scene, chart = vantage.state, vantage.scene.id, vantage.chart or ""
    explored = explored_on(state, chart)
    marks, traps = state.marks.project(_placed, scene), state.zones.project(_trap, scene, False)
    return {
        "terrain": state.known_terrain.fold(_known_ground, chart, scene),
        "walls": state.known_walls.fold(_known_walls, chart),
        "marks": marks and state.marks.fold(_marks_on, chart, given=(explored, marks)),
        "notes": {},
        "traps": traps
        and state.zones.project(_trap_on, scene, chart, given=(explored, vantage.grid)),
        "lights": {},
    }


def _known_ground(
    shown: TrackedDict[list[Json]] | None, changes: Changes[KnownChunk], chart: str, scene: str
) -> TrackedDict[list[Json]]:
    """Under the ids that the chunks have with no fog."""
    chunks = {
        scene + name.removeprefix(chart): _chunk(new, chart, False) if new else None
        for name, (old, new) in changes.items()
        if (each := new or old) and each.scene == chart
    }
    return updated(shown, chunks)


def _known_walls(
    shown: TrackedDict[Json] | None, changes: Changes[KnownWalls], chart: str
) -> TrackedDict[Json]:
    gone: dict[str, Json | None] = {}
    come: dict[str, Json | None] = {}
    for sides in changes.values():
        old, new = (each.runs if each and each.chart == chart else {} for each in sides)
        gone |= dict.fromkeys(old.keys() - new.keys())
        come |= {name: _outline(run) for name, run in new.items() if old.get(name) != run}
    return updated(shown, gone | come)


def _chunk(chunk: Chunk, scene: str, gm: bool, hidden: Container[Cell] = ()) -> list[Json] | None:
    """Cells that are alike are listed together."""
    if chunk.scene != scene:
        return None
    patches: dict[Ground, list[list[int]]] = {}
    for furnished, cells in chunk.patches:
        if (ground := furnished.painted).is_blank:
            continue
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
    extras = {"look": ground.painted_thing, "footing": ground.poor_footing, "bridge": ground.bridge}
    extras["height_ft"] = ground.height_ft
    return shown | {name: value for name, value in extras.items() if value}


def _outline(wall: Wall | Run) -> Json:
    points = [[tidy(x), tidy(y)] for x, y in wall.points]
    shown = {"points": points, "kind": wall.kind, "open": wall.open}
    if wall.grate or wall.pictured or wall.fence:
        shown |= {flag: True for flag in ("grate", "pictured", "fence") if getattr(wall, flag)}
    return shown | {"height_ft": wall.height_ft} if wall.height_ft else shown


def _wall(wall: Wall, scene: str) -> Json | None:
    if wall.scene != scene:
        return None
    back = {"back": list(map(list, passage.back))} if (passage := hidden_by(wall)) else {}
    return _outline(wall) | wall.model_dump(include={"durability", "locked", "found"}) | back


def _marker(thing: Mark | Note | Light, scene: str) -> Json | None:
    return thing.model_dump(mode="json", exclude={"id", "scene"}) if thing.scene == scene else None


def _trap(zone: Zone, scene: str, gm: bool) -> Json | None:
    if zone.kind != TRAP or zone.scene != scene or (zone.hidden and not gm):
        return None
    shown = {"cells": list(map(list, zone.cells)), "armed": zone.details["armed"]}
    return shown | {"text": zone.details["text"], "shown": not zone.hidden} if gm else shown


def _trap_on(zone: Zone, scene: str, _chart: str, explored: Blocks, grid: Grid) -> Json | None:
    trap = _trap(zone, scene, gm=False)
    cells = (
        [cell for cell in trap["cells"] if is_explored(explored, grid.centre(cell))] if trap else []
    )
    return trap | {"cells": cells} if trap and cells else None


class _Placed:
    """A mark, which is cut again only when the ground under it is explored further."""

    def __init__(self, mark: Mark, whole: Json) -> None:
        self._mark, self._whole = mark, whole
        self._blocks = blocks_under(shapely.multipoints(mark.points), margin=ROUNDING)
        self._cut: dict[str, tuple[list[Explored | None], Json]] = {}

    def on(self, chart: str, explored: Blocks) -> Json:
        """Its parts on explored ground, by id. Words go by where they are anchored."""
        under, last = list(map(explored.get, self._blocks)), self._cut.get(chart)
        if last is None or any(map(is_not, under, last[0])):
            parts = enumerate(self._parts([each.region for each in under if each]))
            ids = ((self._mark.id + (f".{index}" if index else ""), it) for index, it in parts)
            last = self._cut[chart] = under, {k: self._whole | {"points": it} for k, it in ids}
        return last[1]

    def _parts(self, regions: list[Region]) -> list[list[list[float]]]:
        if not regions:
            return []
        points, region = self._mark.points, shapely.union_all(regions)
        stroke = shapely.LineString(points) if len(set(points)) > 1 else shapely.Point(points[0])
        if region.covers(stroke):
            return [list(map(list, points))]
        parts = shapely.get_parts(shapely.line_merge(stroke & region, directed=True))
        return sorted(rounded(shapely.get_coordinates(part), 2).tolist() for part in parts)


def _placed(mark: Mark, scene: str) -> _Placed | None:
    whole = _marker(mark, scene)
    return _Placed(mark, whole) if whole else None


def _marks_on(
    last: Json | None, _: object, chart: str, explored: Blocks, marks: Mapping[str, _Placed]
) -> Json:
    """It starts afresh when either is another."""
    if last is not None:
        return last
    return {name: part for it in marks.values() for name, part in it.on(chart, explored).items()}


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
