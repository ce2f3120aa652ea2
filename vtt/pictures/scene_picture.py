"""A scene as one picture, for a script's export. Only a browser paints, so this is a plain plan."""

from collections.abc import Iterator
from itertools import pairwise
from math import ceil, dist
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from combat.mat.board.furnishings import Furnishing
from combat.mat.geometry.grid import Cell, Grid, make_grid
from combat.mat.geometry.points import Point
from combat.model import Json
from combat.table.state.entities import Backdrop
from vtt.pictures.decoding import vips
from vtt.pictures.pyramid import TILE, count_levels, tiles_at
from vtt.pictures.tiles import tile_image
from vtt.storage.picture_files import folder_of

if TYPE_CHECKING:
    from pyvips import Image

LONGEST = 8192  # pixels
_PLAN_LONGEST, _PLAN_CELL = 2048, 50

Colour = tuple[int, int, int]
_BASES: dict[str, Colour] = {"field": (150, 175, 100), "rock": (60, 56, 52), "air": (201, 220, 234)}
_BEHIND_A_PICTURE = (44, 46, 52)
_INK, _DOOR, _THING = (35, 32, 28), (170, 115, 60), (110, 90, 65)
# By a word of the feature's name, from the top layer down.
_GROUNDS: dict[str, Colour] = {
    "obstacle": _THING,
    "road": (200, 172, 125),
    "brush": (90, 130, 70),
    "water": (90, 155, 185),
    "submerged": (55, 115, 155),
    "liquid": (110, 100, 70),
    "sand": (225, 205, 150),
    "snow": (240, 244, 248),
}
_FLOOR = (215, 208, 190)


def picture_of(table: str, printout: Json, size: Point) -> tuple["Image", int]:
    """Of `size` cells from the map's origin, and its whole number of pixels to a cell."""
    scene = printout["scene"]
    backdrop = scene["backdrop"] and Backdrop.read(scene["backdrop"])
    own = backdrop.pixels[0] / backdrop.size[0] if backdrop else _PLAN_CELL
    density = max(1, min(round(own), int(LONGEST / max(size))))
    width, height = (round(side * density) for side in size)
    behind = _BEHIND_A_PICTURE if backdrop and scene["base"] == "field" else _BASES[scene["base"]]
    image = vips().Image.black(width, height).new_from_image(behind)
    if backdrop:
        left, top = (round(at * density) for at in backdrop.at)
        image = image.insert(_stitched(table, backdrop, density), left, top)
    plan = vips().Image.new_from_array(_plan(printout, size), interpretation="srgb")
    plan = plan.thumbnail_image(width, height=height, size="force")
    return image.copy(interpretation="srgb").composite2(plan, "over")[:3].cast("uchar"), density


def _stitched(table: str, backdrop: Backdrop, density: int) -> "Image":
    wanted = [max(1, round(side * density)) for side in backdrop.size]
    halvings = min(pixels // side for pixels, side in zip(backdrop.pixels, wanted, strict=True))
    level = min(max(0, halvings.bit_length() - 1), count_levels(backdrop.pixels) - 1)
    width, height = (ceil(side / 2**level) for side in backdrop.pixels)
    folder = folder_of(table, backdrop.picture)
    tiles = [
        tile_image(folder, backdrop.pixels, place) for place in tiles_at(level, backdrop.pixels)
    ]
    whole = vips().Image.arrayjoin(tiles, across=ceil(width / TILE)).crop(0, 0, width, height)
    return whole.resize(wanted[0] / width, vscale=wanted[1] / height)


def _plan(printout: Json, size: Point) -> NDArray[np.uint8]:
    """Clear where nothing is drawn."""
    scene, density = printout["scene"], min(_PLAN_CELL, _PLAN_LONGEST / max(size))
    grid = make_grid(scene["grid"], scene["width"], scene["height"])
    pixels = np.zeros((ceil(size[1] * density), ceil(size[0] * density), 4), np.uint8)

    def fill(middle: Point, sides: Point, colour: Colour) -> None:
        across, down = (
            slice(max(0, round((at - side / 2) * density)), max(0, ceil((at + side / 2) * density)))
            for at, side in zip(middle, sides, strict=True)
        )
        pixels[down, across] = (*colour, 255)

    pitch = grid.pitch()
    for cell, colour in _colours(printout, grid):
        fill(grid.centre(cell), pitch, colour)
    for wall in (it for it in printout["walls"].values() if not it.get("pictured")):
        for a, b in pairwise(wall["points"]):
            for spot in np.linspace(a, b, ceil(dist(a, b) * min(density, 8)) + 1).tolist():
                fill(spot, (0.14, 0.14), _INK if wall["kind"] == "wall" else _DOOR)
    return pixels


def _colours(printout: Json, grid: Grid) -> Iterator[tuple[Cell, Colour]]:
    # Over a picture, terrain only marks what the picture shows.
    chunks = () if printout["scene"]["backdrop"] else printout["terrain"].values()
    for patch in (patch for chunk in chunks for patch in chunk if patch["features"]):
        names = "" if patch.get("bridge") else " ".join(patch["features"])
        colour = next((colour for word, colour in _GROUNDS.items() if word in names), _FLOOR)
        yield from ((cell, colour) for cell in patch["cells"])
    for prop in map(Furnishing.read, printout["props"].values()):
        if prop.cover != "none" or prop.bridge:
            yield from ((cell, _THING) for cell in prop.cells(grid))
