"""Universal VTT, as Dungeondraft, Dungeon Alchemist, DungeonFog and Arkenforge write it."""

import re
from binascii import a2b_base64
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from math import ceil
from typing import Annotated, Literal

import shapely
from pydantic import Field

from combat.importers import wall_repair
from combat.importers.foreign_json import Distance, Foreign, Many, Spot
from combat.importers.limits import MAX_DOORS, check_count, check_size
from combat.importers.plan import Plan, PlannedLight, PlannedWall
from combat.importers.uvtt_walls import portal_lines, sight_lines
from combat.importers.wall_repair import Segments, clipped, count_segments
from combat.limits import MAX_LIGHT_FT, MAX_LIGHTS, MAX_SEGMENTS
from combat.mat.board.terrain import Durability, Ground, Stature
from combat.mat.board.walls import WallKind
from combat.mat.editing.floors import cells_under
from combat.mat.geometry.grid import CELL_FT, Cell, GridKind, Squares
from combat.mat.geometry.points import Path, Point
from combat.model import Json, count_of
from combat.refusal import Refusal

_FLAME = "#ffcd8b"
_MAX_CROSSINGS = 50_000  # among walls whose rooms are given a floor


class Resolution(Foreign):
    map_origin: Spot = Spot(x=0, y=0)
    map_size: Spot


class Portal(Foreign):
    bounds: tuple[Spot, Spot]
    closed: bool = True


class Lamp(Foreign):
    position: Spot
    range: Distance = 4
    color: str = ""


class OwnWall(Foreign):
    points: Annotated[Many[tuple[Distance, Distance]], Field(min_length=2)]
    kind: WallKind = "wall"
    open: bool = False
    locked: bool = False
    grate: bool = False
    found: bool = False
    fence: bool = False
    depth: Literal[-3, -2, -1, 0, 1, 2, 3] = 0
    durability: Durability | None = None
    height_ft: Stature | None = None


class Own(Foreign):
    """What an export of ours adds, since the format has no word for it."""

    grid: GridKind
    width: Annotated[int, Field(ge=1)]
    height: Annotated[int, Field(ge=1)]
    walls: Many[OwnWall] = ()


class Export(Foreign):
    resolution: Resolution
    line_of_sight: Many[Many[Spot]] = ()
    objects_line_of_sight: Many[Many[Spot]] = ()
    portals: Many[Portal] = ()
    lights: Many[Lamp] = ()
    image: str = ""
    battlemat: Own | None = None

    @property
    def size(self) -> Point:
        return round(self.resolution.map_size.x, 4), round(self.resolution.map_size.y, 4)

    def placed(self, spot: Spot) -> Point:
        origin = self.resolution.map_origin
        return round(spot.x - origin.x, 4), round(spot.y - origin.y, 4)

    def on_picture(self, lines: Iterable[Sequence[Spot]]) -> list[Path]:
        """A cropped export still holds the lines of its whole level."""
        whole = (wall_repair.closed(tuple(map(self.placed, line))) for line in lines)
        return [piece for line in whole for piece in clipped(line, self.size)]


def read(fields: Json) -> Plan:
    export = Export.read(fields)
    if min(export.size) <= 0:
        raise Refusal("invalid", "resolution.map_size: both sides must be more than 0.")
    width, height = (max(1, ceil(side - 0.01)) for side in export.size)
    check_size(width, height)
    warnings: list[str] = []
    picture = _picture(export.image, warnings)
    lights = tuple(_lights(export))
    check_count("lights", len(lights), MAX_LIGHTS)
    if own := _as_exported(export, warnings):
        return replace(
            own, lights=lights, picture=picture, picture_size=export.size, warnings=tuple(warnings)
        )
    walls = _walls(export, warnings)
    if not (picture or walls):
        raise Refusal("invalid", "It has neither a picture nor walls.")
    return Plan(
        name="",
        width=width,
        height=height,
        ground={} if picture else _floors(Squares(width, height), [w.points for w in walls]),
        walls=walls,
        lights=lights,
        picture=picture,
        picture_size=export.size,
        warnings=tuple(warnings),
    )


def _as_exported(export: Export, warnings: list[str]) -> Plan | None:
    """The walls just as they were, unless another program has changed its copy of them since."""
    if not (own := export.battlemat):
        return None
    walls = tuple(PlannedWall(**dict(wall)) for wall in own.walls)
    lines = [tuple(map(export.placed, line)) for line in export.line_of_sight]
    portals = [(tuple(map(export.placed, it.bounds)), it.closed) for it in export.portals]
    our_portals = [(_rounded(line), closed) for line, closed in portal_lines(walls)]
    if lines != list(map(_rounded, sight_lines(walls))) or portals != our_portals:
        return None
    check_size(own.width, own.height)
    check_count("wall segments", count_segments([wall.points for wall in walls]), MAX_SEGMENTS)
    points = (point for wall in walls for point in wall.points)
    if not all(-1 <= x <= own.width + 1 and -1 <= y <= own.height + 1 for x, y in points):
        raise Refusal("invalid", "Some of its walls are off the map.")
    if export.objects_line_of_sight:
        warnings.append("Its trees, furniture and terrain are now only part of its picture.")
    return Plan("", own.width, own.height, grid=own.grid, walls=walls)


def _rounded(line: Path) -> Path:
    return tuple((round(x, 4), round(y, 4)) for x, y in line)


def _picture(image: str, warnings: list[str]) -> bytes | None:
    encoded = image.partition(",")[2] if image.startswith("data:") else image
    if not encoded.strip():
        warnings.append("This file has no picture, so only its walls, doors and lights came in.")
        return None
    if "." in encoded or "\\" in encoded:  # base64 has neither
        warnings.append(
            "This file only names its picture, so just its walls, doors and lights came in. "
            "Export it again with the picture inside."
        )
        return None
    with suppress(ValueError):
        # Some programs leave the padding off, and spare padding does no harm.
        if picture := a2b_base64(encoded + "=="):
            return picture
    raise Refusal("invalid", "image: the picture is damaged, or is not base64.")


def _lights(export: Export) -> Iterator[PlannedLight]:
    width, height = export.size
    for lamp in export.lights:
        x, y = export.placed(lamp.position)
        range_ft = round(min(lamp.range * CELL_FT, MAX_LIGHT_FT), 1)
        if 0 <= x <= width and 0 <= y <= height and range_ft > 0:
            colour = re.fullmatch(r"#?(?:[0-9a-f]{2})?([0-9a-f]{6})", lamp.color.lower())
            yield PlannedLight((x, y), range_ft, f"#{colour[1]}" if colour else _FLAME)


def _walls(export: Export, warnings: list[str]) -> tuple[PlannedWall, ...]:
    walls = export.on_picture(export.line_of_sight)
    # By place, since a door that is listed twice would have to be opened twice.
    portals = {
        frozenset(line): PlannedWall(line, "door" if portal.closed else "window")
        for portal in export.portals
        for line in export.on_picture([portal.bounds])
    }.values()
    check_count("doors and windows", len(portals), MAX_DOORS)
    segments = count_segments(walls) + len(portals)
    check_count("wall segments", segments, MAX_SEGMENTS)
    objects = export.on_picture(export.objects_line_of_sight)
    if segments + count_segments(objects) > MAX_SEGMENTS:
        warnings.append("The outlines of objects were left out: they are more than a table holds.")
        objects = []
    doors = [portal.points for portal in portals]
    walls, doors, impassable = wall_repair.fit_doors(walls, doors, export.size)
    fitted = [portal._replace(points=door) for portal, door in zip(portals, doors, strict=True)]
    warnings.extend(_about_portals(fitted, set(impassable)))
    return (*map(PlannedWall, walls + objects + wall_repair.fillers(walls + doors)), *fitted)


def _about_portals(portals: Sequence[PlannedWall], impassable: set[Path]) -> Iterator[str]:
    if windows := sum(portal.kind == "window" for portal in portals):
        yield (
            f"{count_of(windows, 'window')} came from portals that the file marks as open. Some "
            "programs mean an open door by that: click such a window, then Door."
        )
    if stuck := [p.points[0] for p in portals if p.kind == "door" and p.points in impassable]:
        yield (
            f"Walls off the grid may keep tokens from passing {count_of(len(stuck), 'door')}. "
            f"Look near column {int(stuck[0][0]) + 1}, row {int(stuck[0][1]) + 1}."
        )


def _floors(grid: Squares, lines: Sequence[Path]) -> dict[Cell, Ground]:
    """In place of a picture, flagstones wherever walls enclose a room."""
    segments, crossings = Segments(lines), 0
    for _, _, a, b in segments.all:
        crossings += sum(1 for _ in segments.near(a, b, 0))
        if crossings > _MAX_CROSSINGS:
            return {}
    noded = shapely.union_all([shapely.LineString(line) for line in lines], grid_size=0.001)
    rooms = shapely.union_all(shapely.get_parts(shapely.polygonize(shapely.get_parts(noded))))
    under = cells_under(grid, rooms)
    floors = {part: Ground(features=("flagstones",), part=part) for part in set(under.values())}
    return {cell: floors[part] for cell, part in under.items()}
