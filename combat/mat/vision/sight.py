"""Sight: what eyes see of their fans, in the light that there is."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property
from itertools import chain, product
from math import dist
from typing import Literal, NamedTuple
from weakref import WeakValueDictionary

import numpy as np

from combat.mat.geometry.grid import CELL_RADIUS, Cell
from combat.mat.geometry.points import Bounds
from combat.mat.geometry.polygons import Block, Floats, Rings
from combat.mat.geometry.size import SPAN, Size
from combat.mat.vision.bitmaps import Bitmap, Bytes, Window, merged
from combat.mat.vision.fans import Fan, Source, reach
from combat.mat.vision.horizon import Horizon
from combat.mat.vision.light import Lighting, radius_of
from combat.mat.vision.sweep import Flags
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


class Field(ABC):
    """Some of a map that is in view."""

    def __init__(self, horizon: Horizon, bounds: Bounds) -> None:
        self._horizon, self.bounds = horizon, bounds
        self.blocks_near = Window.round(bounds, 1).blocks()  # with a cell's centre that it may show
        self._tiles: dict[Cell, list[list[bool]]] = {}

    @abstractmethod
    def holds(self, x: Floats, y: Floats) -> Flags: ...

    def shows(self, cell: Cell) -> bool:
        """Whether a creature in the cell is seen."""
        (x, y), (left, top, right, bottom) = self._horizon.grid.centre(cell), self.bounds
        if not (left - 0.5 <= x <= right + 0.5 and top - 0.5 <= y <= bottom + 0.5):
            return False
        (column, across), (row, down) = divmod(cell[0], _TILE), divmod(cell[1], _TILE)
        if (tile := self._tiles.get((column, row))) is None:
            xs, ys = (range(index * _TILE, (index + 1) * _TILE) for index in (column, row))
            centres = np.array(list(map(self._horizon.grid.centre, product(xs, ys))))
            tile = self._tiles[column, row] = self._probed(*centres.T).tolist()
        return self._settled(cell, tile[across * _TILE + down])

    def among(self, cells: Sequence[Cell], x: Floats, y: Floats) -> list[int]:
        """The indices of the cells that it shows. Their centres are given."""
        left, top, right, bottom = self.bounds
        near = (x >= left - 0.5) & (x <= right + 0.5) & (y >= top - 0.5) & (y <= bottom + 0.5)
        if not len(indices := np.flatnonzero(near)):
            return []
        probed = self._probed(x.take(indices), y.take(indices))
        some = probed.any(axis=1)
        found = zip(indices[some].tolist(), probed[some].tolist(), strict=True)
        return [index for index, held in found if self._settled(cells[index], held)]

    def _probed(self, x: Floats, y: Floats) -> Flags:
        across, down = self._horizon.probes
        held = self.holds((x[:, None] + across).ravel(), (y[:, None] + down).ravel())
        return held.reshape(len(x), -1)

    def _settled(self, cell: Cell, held: list[bool]) -> bool:
        """A wall may cut the cell, and leave some of its probes on the other side."""
        centre, *others = held
        if not any(others) or all(held):
            return centre
        horizon = self._horizon
        if (at := horizon.standpoint(cell)) != horizon.grid.centre(cell):
            centre = bool(self.holds(*np.array([at]).T)[0])
        return centre or any(map(all, zip(others, horizon.open_probes(cell), strict=True)))


class Look(Field):
    """What one sense of one eye takes in."""

    def __init__(
        self, horizon: Horizon, fan: Fan, sense: Sense, pierces: bool, lighting: Lighting | None
    ) -> None:
        """With no lighting, it takes in the whole of its fan."""
        super().__init__(horizon, fan.bounds)
        self.fan, self.sense, self.lighting = fan, sense, lighting
        self.pierces = pierces  # it sees the invisible

    def mask(self, window: Window) -> Bitmap | None:
        return self.lighting.shows(window, self.sense == "darkvision") if self.lighting else None

    def holds(self, x: Floats, y: Floats) -> Flags:
        held = reach([self.fan], x, y)
        mask = self.mask(self.fan.window)
        return held & mask.at(x, y) if mask else held

    @cached_property
    def blocks(self) -> dict[Block, Bytes]:
        """The bits that it sees the whole of."""
        inside, lighting, in_the_dark = self.fan.inside, self.lighting, self.sense == "darkvision"
        if lighting is None:
            return inside
        return {at: bits & lighting.shows_on(at, in_the_dark) for at, bits in inside.items()}

    @cached_property
    def mark(self) -> Hashable:
        """Equal for two that take in the same."""
        if self.lighting is None:
            return self.fan.name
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
        or (lighting.darkness and reach(lighting.darkness, *np.array([at]).T)[0])
    ):
        corners = ((x - at[0], y - at[1]) for x, y in horizon.grid.corners(eye.cell))
        rim = tuple((round(x, 9), round(y, 9)) for x, y in corners)
        senses.append(("touch", Source(at, CELL_RADIUS, corners=rim)))
    return senses


def looks_of(horizon: Horizon, lighting: Lighting, eyes: Iterable[Eye]) -> list[Look]:
    wanted = [(eye, *each) for eye in eyes for each in senses_of(horizon, lighting, eye)]
    # By what screens them, since blindsight and touch go through any darkness.
    sources = defaultdict(list)
    for index, (_, sense, source) in enumerate(wanted):
        sources[lighting.screens if sense in BY_LIGHT else ()].append((index, source))
    fans: dict[int, Fan] = {}
    for darkness, pairs in sources.items():
        indices, alike = zip(*pairs, strict=True)
        fans.update(zip(indices, horizon.fans(alike, darkness), strict=True))
    looks = []
    for index, (eye, sense, _) in enumerate(wanted):
        pierces = sense == "blindsight" or eye.sees_invisible
        limited = _is_limited(fans[index], sense, lighting)
        key = horizon, fans[index], sense, pierces, lighting if limited else None
        looks.append(_looks.get(key) or _looks.setdefault(key, Look(*key)))
    return list(dict.fromkeys(looks))


BY_LIGHT = "sight", "darkvision"


def _is_limited(fan: Fan, sense: Sense, lighting: Lighting) -> bool:
    """A darkness that is out of sight must change nothing, even in the way that sight is drawn."""
    if sense == "sight" and lighting.level == "dark":
        return True
    return sense in BY_LIGHT and any(map(fan.overlaps, lighting.darkness))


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
        self._seen: dict[Cell, bool] = {}
        self._traced: dict[Hashable, _Traced] = {}

    @cached_property
    def outlines(self) -> dict[str, Rings]:
        """Exact where light has no part in them."""
        exact = {it.fan.name: it.fan.rings for it in self.looks if not it.lighting}
        lit = merged(pair for it in self.looks if it.lighting for pair in it.blocks.items())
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

    def sees_creature(self, at: Cell, size: Size) -> bool:
        if SPAN[size] == 1:
            return self.sees(at)
        return any(map(self.sees, self._horizon.grid.footprint(at, size)))


def clarity(
    horizon: Horizon,
    lighting: Lighting,
    eyes: Sequence[Eye],
    cells: Sequence[Cell],
    invisible: bool,
) -> Clarity:
    """How well some eyes see a creature that fills these cells."""
    best: Clarity = "unseen"
    each_eye = ((eye, looks_of(horizon, lighting, [eye])) for eye in eyes)
    for eye, looks, cell in ((eye, looks, cell) for eye, looks in each_eye for cell in cells):
        senses = {it.sense for it in looks if (it.pierces or not invisible) and it.shows(cell)}
        if "blindsight" in senses:
            return "clear"
        if senses.intersection(BY_LIGHT):
            at = horizon.standpoint(cell)
            level, best = lighting.level_at(at), "dim"
            near = dist(at, horizon.standpoint(eye.cell)) <= radius_of(eye.darkvision_ft)
            if level == "bright" or (level == "dim" and near and eye.darkvision_ft):
                return "clear"
    return best
