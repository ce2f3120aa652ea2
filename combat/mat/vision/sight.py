"""Sight: what eyes see of their fans, in the light that there is."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property
from itertools import chain, product
from math import dist, hypot
from typing import Literal, NamedTuple
from weakref import WeakValueDictionary

import numpy as np

from combat.mat.board.ruler import rise_between
from combat.mat.board.volumes import Band
from combat.mat.geometry.grid import CELL_FT, CELL_RADIUS, Cell
from combat.mat.geometry.points import Bounds
from combat.mat.geometry.polygons import Block, Floats, Rings
from combat.mat.geometry.size import SPAN, Size
from combat.mat.vision.bitmaps import Bitmap, Bytes, Window, merged
from combat.mat.vision.fans import Fan, Source, reach
from combat.mat.vision.horizon import ON_THE_LEVEL, Body, Horizon
from combat.mat.vision.light import Lighting, radius_of
from combat.mat.vision.scopes import Scope, scopes_of
from combat.mat.vision.sweep import Flags, Indices
from combat.mat.vision.tracing import tiles_of, traced

Sense = Literal["sight", "darkvision", "blindsight", "touch"]
Clarity = Literal["clear", "dim", "unseen"]

_TILE = 8  # cells a side, that are tried together when one is asked about


class Eye(NamedTuple):
    cell: Cell
    sight_ft: float
    darkvision_ft: float = 0
    blindsight_ft: float = 0
    sees_invisible: bool = False
    blind: bool = False
    lit: bool = False  # by a light of its own
    band: Band = ON_THE_LEVEL  # what its creature fills. It looks from the top


class Field(ABC):
    """Some of a map that is in view."""

    level = True  # whether it shows a creature on the ground just where it shows that ground

    def __init__(self, horizon: Horizon, bounds: Bounds) -> None:
        self.horizon, self.bounds = horizon, bounds
        self._tiles: dict[Cell, list[list[bool]]] = {}

    @cached_property
    def blocks_near(self) -> list[Block]:
        """Those with a cell's centre that it may show."""
        return Window.round(self.bounds, 1).blocks()

    @abstractmethod
    def holds(self, x: Floats, y: Floats, bands: Floats | None = None) -> Flags:
        """The top of a band at each point, given as two rows, or else the ground there."""

    def shows(self, cell: Cell) -> bool:
        """Whether its ground is in view."""
        (x, y), (left, top, right, bottom) = self.horizon.grid.centre(cell), self.bounds
        if not (left - 0.5 <= x <= right + 0.5 and top - 0.5 <= y <= bottom + 0.5):
            return False
        (column, across), (row, down) = divmod(cell[0], _TILE), divmod(cell[1], _TILE)
        if (tile := self._tiles.get((column, row))) is None:
            xs, ys = (range(index * _TILE, (index + 1) * _TILE) for index in (column, row))
            centres = np.array(list(map(self.horizon.grid.centre, product(xs, ys))))
            tile = self._tiles[column, row] = self._probed(*centres.T).tolist()
        return self._settled(cell, tile[across * _TILE + down])

    def shows_creature(self, body: Body, cells: Sequence[Cell] | None = None) -> bool:
        """In any of its cells, or of these."""
        cells = cells or self.horizon.grid.footprint(body.at, body.size)
        if self.level and not body.altitude_ft:
            return any(map(self.shows, cells))
        x, y = np.array(list(map(self.horizon.grid.centre, cells))).T
        return bool(self.among(cells, x, y, self.horizon.bands_of([body] * len(cells))))

    def among(
        self, cells: Sequence[Cell], x: Floats, y: Floats, bands: Floats | None = None
    ) -> list[int]:
        """The indices of the cells, given with their centres, that show their band or ground."""
        left, top, right, bottom = self.bounds
        near = (x >= left - 0.5) & (x <= right + 0.5) & (y >= top - 0.5) & (y <= bottom + 0.5)
        if not len(indices := np.flatnonzero(near)):
            return []
        probed = self._probed(x.take(indices), y.take(indices), _some(bands, indices))
        some = probed.any(axis=1)
        found = zip(indices[some].tolist(), probed[some].tolist(), strict=True)
        return [n for n, held in found if self._settled(cells[n], held, bands, n)]

    def _probed(self, x: Floats, y: Floats, bands: Floats | None = None) -> Flags:
        across, down = self.horizon.probes
        heights = None if bands is None else bands.repeat(len(across), axis=1)
        held = self.holds((x[:, None] + across).ravel(), (y[:, None] + down).ravel(), heights)
        return held.reshape(len(x), -1)

    def _settled(
        self, cell: Cell, held: list[bool], bands: Floats | None = None, index: int = 0
    ) -> bool:
        """A wall may cut the cell, and leave some of its probes on the other side."""
        centre, *others = held
        if not any(others) or all(held):
            return centre
        horizon = self.horizon
        if (at := horizon.standpoint(cell)) != horizon.grid.centre(cell):
            x, y = np.array([at]).T
            centre = bool(self.holds(x, y, _some(bands, [index]))[0])
        return centre or any(map(all, zip(others, horizon.open_probes(cell), strict=True)))


def _some(bands: Floats | None, indices: Indices | list[int]) -> Floats | None:
    return None if bands is None else bands.take(indices, axis=1)


class Look(Field):
    """What one sense of one eye takes in."""

    def __init__(
        self,
        horizon: Horizon,
        scope: Scope,
        sense: Sense,
        pierces: bool,
        lighting: Lighting | None,
        limited: bool,
    ) -> None:
        """Unless it is `limited`, the lighting hides no ground. With none, it hides nothing."""
        self.level = scope.level and (lighting is None or lighting.even)
        # A flyer may be seen over a darkness, which only a flyer need be tried for.
        over_darkness = limited and lighting and lighting.screens
        super().__init__(horizon, scope.source.bounds if over_darkness else scope.bounds)
        self.scope, self.fan, self.sense = scope, scope.fan, sense
        self._light, self.lighting = lighting, lighting if limited else None
        self.pierces = pierces  # it sees the invisible

    def mask(self, window: Window) -> Bitmap | None:
        return self.lighting.shows(window, self.sense == "darkvision") if self.lighting else None

    def holds(self, x: Floats, y: Floats, bands: Floats | None = None) -> Flags:
        held, light = self.scope.holds(x, y, bands), self._light
        if light is None:
            return held
        if bands is None or (light.even and not bands[0].any()):
            mask = self.mask((self.fan if self.scope.level else self.scope.widest).window)
            return held & mask.at(x, y) if mask else held
        some, in_the_dark = np.flatnonzero(held), self.sense == "darkvision"
        held[some] = light.shows_at(x[some], y[some], bands[:, some], in_the_dark)
        return held

    @property
    def outline(self) -> Fan | None:
        """The fan that is just the ground that it takes in, if one is."""
        return None if self.lighting else self.scope.outline

    @cached_property
    def blocks(self) -> dict[Block, Bytes]:
        """The bits that it sees the whole of."""
        inside, lighting, in_the_dark = self.scope.blocks, self.lighting, self.sense == "darkvision"
        if lighting is None:
            return inside
        return {at: bits & lighting.shows_on(at, in_the_dark) for at, bits in inside.items()}

    @cached_property
    def mark(self) -> Hashable:
        """Equal for two that take in the same."""
        if self.outline:
            return self.outline.name
        return tuple((block, bits.tobytes()) for block, bits in self.blocks.items())


_looks: WeakValueDictionary[Hashable, Look] = WeakValueDictionary()


def senses_of(horizon: Horizon, lighting: Lighting, eye: Eye) -> list[tuple[Sense, Source]]:
    at, dark = horizon.standpoint(eye.cell), lighting.level == "dark"
    feet: dict[Sense, float] = {}
    if not eye.blind:
        feet["sight"] = eye.sight_ft
        if eye.darkvision_ft and dark:
            feet["darkvision"] = min(eye.sight_ft, eye.darkvision_ft)
    if eye.blindsight_ft:
        feet["blindsight"] = eye.blindsight_ft
    senses = [(sense, Source(at, radius_of(far))) for sense, far in feet.items()]
    unaided = dark and not (eye.darkvision_ft or eye.lit)
    if (
        eye.blind
        or unaided
        or horizon.in_a_cloud(eye.cell, eye.band.top)
        or (lighting.darkness and reach(lighting.darkness, *np.array([at]).T)[0])
    ):
        corners = ((x - at[0], y - at[1]) for x, y in horizon.grid.corners(eye.cell))
        rim = tuple((round(x, 9), round(y, 9)) for x, y in corners)
        senses.append(("touch", Source(at, CELL_RADIUS, corners=rim)))
    return senses


def looks_of(horizon: Horizon, lighting: Lighting, eyes: Iterable[Eye]) -> list[Look]:
    wanted = [(eye, *each) for eye in eyes for each in senses_of(horizon, lighting, eye)]
    # Apart, since blindsight and touch go through any darkness or cloud.
    starts = defaultdict(list)
    for index, (eye, sense, source) in enumerate(wanted):
        screened = (lighting.screens, horizon.clouded) if sense in BY_LIGHT else ((), False)
        starts[screened].append((index, (source, eye.band)))
    scopes: dict[int, Scope] = {}
    for screened, pairs in starts.items():
        indices, alike = zip(*pairs, strict=True)
        scopes.update(zip(indices, scopes_of(horizon, alike, *screened), strict=True))
    looks = []
    for index, (eye, sense, _) in enumerate(wanted):
        scope, pierces = scopes[index], sense == "blindsight" or eye.sees_invisible
        limited = _is_limited(scope, sense, lighting)
        aloft = sense in BY_LIGHT and lighting.darkness and not (scope.level and lighting.even)
        key = horizon, scope, sense, pierces, lighting if limited or aloft else None, limited
        looks.append(_looks.get(key) or _looks.setdefault(key, Look(*key)))
    return list(dict.fromkeys(looks))


BY_LIGHT = "sight", "darkvision"


def _is_limited(scope: Scope, sense: Sense, lighting: Lighting) -> bool:
    """A darkness that is out of sight must change nothing, even in the way that sight is drawn."""
    if sense == "sight" and lighting.level == "dark":
        return True
    if sense not in BY_LIGHT or not lighting.darkness:
        return False
    return scope.outline is None or lighting.darkens(scope.outline)


class _Traced:
    def __init__(self, rings: Rings) -> None:
        self.rings = rings


# A tile is not traced again while an earlier gaze holds it.
_traced: WeakValueDictionary[Hashable, _Traced] = WeakValueDictionary()


class Gaze:
    """All that a party sees at one moment."""

    def __init__(self, horizon: Horizon, fields: Iterable[Field]) -> None:
        self._horizon = horizon
        self.fields = tuple(fields)
        self.looks = tuple(field for field in self.fields if isinstance(field, Look))
        self._level = all(field.level for field in self.fields)
        self._seen: dict[Cell | Body, bool] = {}
        self._traced: dict[Hashable, _Traced] = {}

    @cached_property
    def outlines(self) -> dict[str, Rings]:
        """Exact where neither light nor height has a part in them."""
        exact = {fan.name: fan.rings for it in self.looks if (fan := it.outline)}
        lit = merged(pair for it in self.looks if not it.outline for pair in it.blocks.items())
        tiles = sorted(tile for pair in lit.items() for tile in tiles_of(*pair))
        self._traced = {tile: found for tile in tiles if (found := _traced.get(tile))}
        fresh = [tile for tile in tiles if tile not in self._traced]
        for tile, rings in zip(fresh, traced(fresh), strict=True):
            self._traced[tile] = _traced[tile] = _Traced(rings)
        named = ((f"{x}:{y}", self._traced[(x, y), bits].rings) for (x, y), bits in tiles)
        return exact | {name: rings for name, rings in named if rings}

    @cached_property
    def blocks(self) -> dict[Block, Bytes]:
        return merged(chain.from_iterable(look.blocks.items() for look in self.looks))

    @cached_property
    def sensed(self) -> dict[Block, Bytes]:
        """What it would see with no light."""
        looks = (look for look in self.looks if look.sense != "sight")
        return merged(chain.from_iterable(look.blocks.items() for look in looks))

    @cached_property
    def piercing(self) -> "Gaze":
        """Where it sees the invisible."""
        return Gaze(self._horizon, (look for look in self.looks if look.pierces))

    def sees(self, cell: Cell) -> bool:
        if (seen := self._seen.get(cell)) is None:
            seen = self._seen[cell] = any(field.shows(cell) for field in self.fields)
        return seen

    def sees_creature(self, at: Cell, size: Size, altitude_ft: int = 0) -> bool:
        if altitude_ft or not self._level:
            if (seen := self._seen.get(body := Body(at, size, altitude_ft))) is None:
                seen = self._seen[body] = any(field.shows_creature(body) for field in self.fields)
            return seen
        if SPAN[size] == 1:
            return self.sees(at)
        return any(map(self.sees, self._horizon.grid.footprint(at, size)))


def clarity(
    horizon: Horizon,
    lighting: Lighting,
    eyes: Sequence[Eye],
    body: Body,
    invisible: bool,
) -> Clarity:
    """How well some eyes see a creature."""
    cells, band = horizon.grid.footprint(body.at, body.size), horizon.band_of(body)
    best: Clarity = "unseen"
    each_eye = ((eye, looks_of(horizon, lighting, [eye])) for eye in eyes)
    for eye, looks, cell in ((eye, looks, cell) for eye, looks in each_eye for cell in cells):
        able = (look for look in looks if look.pierces or not invisible)
        senses = {look.sense for look in able if look.shows_creature(body, [cell])}
        if "blindsight" in senses:
            return "clear"
        if senses.intersection(BY_LIGHT):
            at = horizon.standpoint(cell)
            level, best = lighting.level_at(at, band), "dim"
            rise = rise_between(eye.band, band) / CELL_FT
            near = hypot(dist(at, horizon.standpoint(eye.cell)), rise) <= radius_of(
                eye.darkvision_ft
            )
            if level == "bright" or (level == "dim" and near and eye.darkvision_ft):
                return "clear"
    return best
