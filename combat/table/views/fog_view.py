"""What a view has of sight, of explored ground and of light."""

from combat.mat.geometry.polygons import Rings
from combat.mat.vision.light import Lighting
from combat.mat.vision.light_maps import darkness_in_view, light_map
from combat.mat.vision.sight import Gaze
from combat.mat.vision.tracing import Tile, tiles_of, traced
from combat.model import Json
from combat.table.engine.vantage import Vantage
from combat.table.indexes.explored import Blocks, explored_on
from combat.table.indexes.optics import kept, lighting_of
from combat.table.indexes.sight import charts_for, gaze_of
from combat.table.state.collection import Changes
from combat.table.state.memories import Explored
from combat.table.state.tracked_dict import TrackedDict, updated

# What follows `x:y` in the keys of one block of `explored`: its outlines, and its four tiles.
PARTS = "", "/00", "/10", "/01", "/11"


def fog_view(vantage: Vantage) -> Json:
    """The GM is shown what the players see and remember, all of them together."""
    state, scene, seat = vantage.state, vantage.scene, vantage.seat
    shown: Json = {"sight": {}, "explored": {}, "light": _light(vantage)}
    if scene.fog != "off":
        charts = (vantage.chart,) if vantage.chart else tuple(charts_for(state, scene))
        shown["explored"] = state.explored.fold(_explored, charts)
    if scene.fog == "sight":
        shown["sight"] = (vantage.gaze or gaze_of(state, seat)).outlines
    return shown


def _light(vantage: Vantage) -> Json:
    state, scene, chart, gaze = vantage.state, vantage.scene, vantage.chart, vantage.gaze
    lighting = lighting_of(state, scene)
    if lighting.level == "bright" and not lighting.darkness:
        return {}
    if chart is None or gaze is None:
        return kept(state, _Pictures, lighting).shown
    if scene.fog == "manual":
        return kept(state, _Pictures, lighting, None, explored_on(state, chart)).shown
    explored = explored_on(state, chart) if lighting.darkness else None
    return kept(state, _Pictures, lighting, gaze, explored).shown


class _Pictures:
    def __init__(
        self, lighting: Lighting, gaze: Gaze | None = None, explored: Blocks | None = None
    ) -> None:
        """Of what is in sight, or else of what is revealed, or else of all."""
        if gaze:
            self.shown = light_seen(lighting, gaze, explored)
        elif explored is None:
            self.shown = light_map(lighting)
        else:
            lit = (explored[block] for block in lighting.blocks if block in explored)
            self.shown = light_map(lighting, {each.block: each.filled for each in lit})


def light_seen(lighting: Lighting, gaze: Gaze, explored: Blocks | None = None) -> dict[str, str]:
    known = None
    if explored is not None:
        near = (explored.get(block) for fan in lighting.darkness for block in fan.window.blocks())
        known = {each.block: each.seen | each.filled for each in near if each}
    darkened = darkness_in_view(lighting, gaze, known)
    sensed = gaze.sensed if lighting.level == "dark" else None
    return light_map(lighting, gaze.blocks, sensed, darkened)


def _explored(
    shown: TrackedDict[Rings] | None, changes: Changes[Explored], charts: tuple[str, ...]
) -> TrackedDict[Rings]:
    updates: dict[str, Rings | None] = {}
    tiles: dict[str, tuple[Tile, bytes]] = {}
    for old, new in changes.values():
        if (each := new or old) and each.chart in charts:
            index, (column, row) = charts.index(each.chart), each.block
            name, suffix = f"{column}:{row}", f":{index}" if index else ""
            updates[name + suffix] = (new.rings or None) if new else None
            before, after = (dict(tiles_of(it.block, it.seen)) if it else {} for it in (old, new))
            for tile in before.keys() | after.keys():
                if before.get(tile) != after.get(tile):
                    updates[key := f"{name}/{tile[0] % 2}{tile[1] % 2}{suffix}"] = None
                    if tile in after:
                        tiles[key] = tile, after[tile]
    for key, rings in zip(tiles, traced(list(tiles.values())), strict=True):
        updates[key] = rings or None
    return updated(shown, updates)
