"""Universal VTT, as Dungeondraft, Dungeon Alchemist, DungeonFog and Arkenforge write it."""

from base64 import b64decode
from math import ceil

from pydantic import Field

from combat.maps.foreign import Foreign, Many, Spot, check_size
from combat.maps.plan import Plan, PlannedWall
from combat.model import Json


class Resolution(Foreign):
    map_size: Spot


class Export(Foreign):
    resolution: Resolution
    line_of_sight: Many[Many[Spot]] = Field(default_factory=list)
    image: str = ""


def read(fields: Json, name: str) -> Plan:
    export = Export.read(fields)
    size = export.resolution.map_size
    width, height = ceil(size.x), ceil(size.y)
    check_size(width, height)
    walls = (PlannedWall(tuple((p.x, p.y) for p in line)) for line in export.line_of_sight)
    return Plan(
        name,
        width,
        height,
        walls=tuple(walls),
        picture=b64decode(export.image) or None,
        picture_size=(size.x, size.y),
    )
