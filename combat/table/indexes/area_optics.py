"""What a scene's lasting areas do to sight and light."""

from typing import NamedTuple

from combat.mat.board.heights import height_of
from combat.mat.board.mat import Mat
from combat.mat.board.volumes import Volume
from combat.mat.geometry.grid import Cell
from combat.mat.geometry.points import Point
from combat.mat.geometry.segments import between
from combat.mat.targeting.shapes import Template
from combat.mat.vision.light import Magic
from combat.table.indexes.area_volumes import Extent, bearer_of, extent_of, is_away, is_veiled
from combat.table.indexes.mats import mat_of
from combat.table.state.state import State
from combat.table.state.zones import Zone, with_effects

# How far beyond an area its light is bright, and how far it reaches.
_BRIGHT_FT, _DIM_FT = 10, 20
# An area that is not round has a lamp in each square of so many cells a side, and at most so many.
_SPACING, _MOST_LAMPS = 3, 16
_COLOURS = {"fire": "#ffa85c", "holy": "#ffeeb8", "ice": "#bfe6ff", "dark": "#5b3fa0"}


class AreaLamp(NamedTuple):
    at: Point
    height_ft: float  # of the bottom of the cube that it shines from, above the scene's zero
    range_ft: float
    bright_ft: float
    colour: str
    magic: Magic | None


class Cloud(NamedTuple):
    """An area that blocks sight. It is equal, and hashes alike, for as long as it lies the same."""

    extent: Extent

    @property
    def volume(self) -> Volume:
        return self.extent.volume


def clouds_on(state: State, scene: str) -> tuple[Cloud, ...]:
    areas = (it for it in _apparent(state, scene) if it.effect and it.effect.blocks_sight)
    return tuple(Cloud(extent_of(state, area, mat_of(state, scene))) for area in areas)


def area_lamps_on(state: State, scene: str) -> tuple[AreaLamp, ...]:
    areas = (it for it in _apparent(state, scene) if it.effect and it.effect.light)
    return tuple(lamp for area in areas for lamp in _lamps(state, area, mat_of(state, scene)))


def _apparent(state: State, scene: str) -> list[Zone]:
    areas = with_effects(state.zones, scene)
    return [area for area in areas if not (is_veiled(state, area) or is_away(state, area))]


def _lamps(state: State, area: Zone, mat: Mat) -> list[AreaLamp]:
    assert area.outline
    assert area.effect
    outline, dark = area.outline, area.effect.light == "darkness"
    if outline.shape != "burst":
        volume = extent_of(state, area, mat).volume
        places = [
            (mat.grid.centre(cell), max(volume[cell].bottom, mat.terrain[cell].height_ft))
            for cell in _spaced(sorted(volume))
        ]
    elif bearer := bearer_of(state, area):
        places = [(mat.grid.middle(mat.cells_of(bearer)), height_of(mat, bearer))]
    else:
        places = [(_inside(outline.template, mat), outline.template.origin_ft(mat))]
    own = outline.radius_ft if outline.shape == "burst" else 0
    ranges = (own, own) if dark else (own + _DIM_FT, own + _BRIGHT_FT)
    colour = _COLOURS.get("dark" if dark else area.effect.look or "", "#fff3dc")
    return [AreaLamp(*place, *ranges, colour, "darkness" if dark else None) for place in places]


def _inside(template: Template, mat: Mat) -> Point:
    """A corner may be on a wall, which a lamp must be to one side of."""
    return between(template.point(mat), mat.grid.centre(template.centre), 0.02)


def _spaced(cells: list[Cell]) -> list[Cell]:
    side = _SPACING
    while True:
        squares: dict[Cell, list[Cell]] = {}
        for x, y in cells:
            squares.setdefault((x // side, y // side), []).append((x, y))
        if len(squares) <= _MOST_LAMPS:
            return [each[len(each) // 2] for each in squares.values()]
        side += 1
