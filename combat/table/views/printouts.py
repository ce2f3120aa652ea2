"""A whole scene, for the GM to save as a picture or for another program."""

from typing import Literal

import shapely
from pydantic import Field

from combat.importers import uvtt_walls
from combat.importers.plan import PlannedWall
from combat.importers.uvtt_walls import OWN_KEY, spot
from combat.mat.geometry.grid import CELL_FT
from combat.mat.geometry.points import Point
from combat.mat.geometry.polygons import polygons_of, region_of_cells
from combat.mat.geometry.segments import Box
from combat.model import Id, Json
from combat.table.engine.requests import Query
from combat.table.engine.vantage import Vantage, as_gm
from combat.table.engine.world import Known
from combat.table.state.entities import Light, Scene, Seat
from combat.table.state.entry import Change
from combat.table.state.state import on_scene
from combat.table.views.map_view import map_view
from combat.table.views.view import scene_view

_DRAWN = "terrain", "walls", "props", "marks", "notes", "traps"
_SCENE = Field(None, description="By default, the one that you look at.")


def _looking_at(known: Known, scene: str | None) -> Vantage:
    gm = as_gm(known, "export a scene")
    return gm.of(gm.seat.but(scene=gm.state.scenes.require(scene or gm.scene.id, "scene").id))


class Printout(Query):
    """For the GM: a scene's map, in the sections of a view."""

    type: Literal["printout"] = "printout"
    scene: Id | None = _SCENE
    version: Literal["gm", "players", "explored"] = Field(
        "gm",
        description="`players` is all of the map with no secrets. `explored` is what the party "
        "knows of it, and has that section too if the scene has fog.",
    )

    def answer(self, known: Known) -> Json:
        vantage = _looking_at(known, self.scene)
        if self.version != "gm":
            vantage = _as_onlooker(vantage, fog=self.version == "explored")
        shown = map_view(vantage)
        sections = [*_DRAWN, *["explored"] * bool(vantage.chart)]
        scene = scene_view(vantage.scene, vantage.seat.is_gm)
        return {"scene": scene} | {name: shown[name] for name in sections}


def _as_onlooker(gm: Vantage, fog: bool) -> Vantage:
    """A spectator knows what the party does."""
    state, scene = gm.state, gm.scene
    if not fog:
        state = state.apply([Change(("scenes", scene.id), scene, scene.but(fog="off"))])
    return Vantage(state, Seat(id="", name="", role="spectator", scene=scene.id), gm.rules)


class UniversalVtt(Query):
    """For the GM: a scene's Universal VTT file, less its picture."""

    type: Literal["uvtt"] = "uvtt"
    scene: Id | None = _SCENE

    def answer(self, known: Known) -> Json:
        vantage = _looking_at(known, self.scene)
        state, scene, box = vantage.state, vantage.scene, Box.around(vantage.grid)
        walls = [
            PlannedWall(**{name: getattr(wall, name) for name in PlannedWall._fields})
            for wall in on_scene(state.walls, scene.id)
        ]
        carried = filter(None, (prop.light for prop in on_scene(state.props, scene.id)))
        lights = [*on_scene(state.lights, scene.id), *carried]
        return {
            "format": 0.3,
            "resolution": {"map_origin": spot((0, 0)), "map_size": spot(box.high)},
            **uvtt_walls.written(walls),
            "objects_line_of_sight": [list(map(spot, ring)) for ring in _obstacles(vantage)],
            "lights": [_lamp(it) for it in lights if it.on and it.magic != "darkness"],
            "environment": {"baked_lighting": False, "ambient_light": _AMBIENT[scene.lighting]},
            OWN_KEY: _own(scene, walls),
        }


_AMBIENT = {"bright": "ffffffff", "dim": "ff808080", "dark": "ff000000"}


def _own(scene: Scene, walls: list[PlannedWall]) -> Json:
    shape = scene.model_dump(include={"grid", "width", "height"})
    return shape | {"walls": [wall._asdict() for wall in walls]}


def _obstacles(vantage: Vantage) -> list[list[Point]]:
    tall = [cell for cell, ground in vantage.bare_mat().terrain.items() if ground.tall]
    shapes = polygons_of(region_of_cells(vantage.grid, tall).simplify(0)) if tall else ()
    rings = map(shapely.get_coordinates, shapely.get_rings(list(shapes)))
    return [ring.round(4).tolist() for ring in rings]


def _lamp(light: Light) -> Json:
    shown = {"position": spot(light.at), "range": light.range_ft / CELL_FT, "intensity": 1}
    return shown | {"color": f"ff{light.colour[1:]}", "shadows": True}
