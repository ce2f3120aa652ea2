"""What a view has of sight, of explored ground and of light."""

from combat.mat.geometry.polygons import Rings
from combat.mat.vision.light import Lighting
from combat.mat.vision.light_maps import light_map
from combat.mat.vision.sight import Gaze
from combat.mat.vision.tracing import Tile, tiles_of, traced
from combat.model import Json
from combat.table.engine.vantage import Vantage
from combat.table.indexes.optics import kept, lighting_of
from combat.table.indexes.sight import Blocks, charts_for, explored_on, gaze_of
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
    within = gaze if scene.fog == "sight" else explored_on(state, chart)
    return kept(state, _Pictures, lighting, within).shown


class _Pictures:
    def __init__(self, lighting: Lighting, within: Gaze | Blocks | None = None) -> None:
        if isinstance(within, Gaze):
            self.shown = light_seen(lighting, within)
        elif within is None:
            self.shown = light_map(lighting)
        else:
            lit = (within[block] for block in lighting.blocks if block in within)
            self.shown = light_map(lighting, {each.block: each.filled for each in lit})


def light_seen(lighting: Lighting, gaze: Gaze) -> dict[str, str]:
    return light_map(lighting, gaze.blocks, gaze.sensed if lighting.level == "dark" else None)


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
