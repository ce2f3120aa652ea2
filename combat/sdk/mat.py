"""Distance, routes, cover and areas."""

from combat.mat.board.mat import Creature, Crowd, Mat
from combat.mat.board.options import MatOptions
from combat.mat.board.ruler import feet_between
from combat.mat.board.terrain import Terrain
from combat.mat.board.walls import Walls
from combat.mat.geometry.grid import CELL_FT, Grid
from combat.mat.geometry.points import Point, offset
from combat.mat.geometry.polygons import region_of_cells, rings_of
from combat.mat.geometry.size import sizes_larger
from combat.mat.movement.routes import TOLERANCE, Pathfinder, Route
from combat.mat.movement.steps import Mover
from combat.mat.targeting.areas import Spread, WayOut
from combat.mat.targeting.cover import (
    EXPOSED,
    Cover,
    Shelter,
    Sightlines,
    Source,
    cover_from,
    durability_lost,
)
from combat.mat.targeting.shapes import MAX_AREA_FT, Shape, Template
from combat.table.play.aiming import Aim, line_blocked
from combat.table.play.placement import places_around

__all__ = [
    "CELL_FT",
    "EXPOSED",
    "MAX_AREA_FT",
    "TOLERANCE",
    "Aim",
    "Cover",
    "Creature",
    "Crowd",
    "Grid",
    "Mat",
    "MatOptions",
    "Mover",
    "Pathfinder",
    "Point",
    "Route",
    "Shape",
    "Shelter",
    "Sightlines",
    "Source",
    "Spread",
    "Template",
    "Terrain",
    "Walls",
    "WayOut",
    "cover_from",
    "durability_lost",
    "feet_between",
    "line_blocked",
    "offset",
    "places_around",
    "region_of_cells",
    "rings_of",
    "sizes_larger",
]  # fmt: skip
