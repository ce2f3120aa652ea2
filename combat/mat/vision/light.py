"""Light: where it falls, how bright it is, and in what colour."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from copy import copy
from functools import cached_property
from math import dist, hypot
from typing import Literal, NamedTuple
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import NDArray

from combat.mat.board.volumes import Band
from combat.mat.geometry.grid import CELL_FT
from combat.mat.geometry.points import Point
from combat.mat.geometry.polygons import BLOCK_SIDE, Block, Floats, map_bounds
from combat.mat.vision.bitmaps import BLOCK_BITS, PER_CELL, Bitmap, Bytes, Filling, Window
from combat.mat.vision.fans import Fan, Source
from combat.mat.vision.horizon import Horizon
from combat.mat.vision.scopes import TALLEST_FT, Scope, scopes_of
from combat.mat.vision.sightlines import Screen
from combat.mat.vision.sweep import Flags

Level = Literal["bright", "dim", "dark"]
Magic = Literal["light", "darkness"]
Spot = tuple[float, float, float, float]  # a point, and the bottom and top of a band there
Colours = NDArray[np.uint16]  # by channel, row and column. Whole numbers add up alike in any order

# Colour is kept for each square of two bits by two.
PIXELS = BLOCK_BITS // 2
# Each lamp counts once for each block that it may light. Past this, a block has only its nearest.
MAX_SHINING = 12_000
_MOST_ON_A_BLOCK = 128  # whose colours, twice over, still add up within 16 bits
# A lamp keeps its own bits and shades if it lies on no more blocks than this.
_FEW_BLOCKS = 25
_MASKS_KEPT = 8
_SPOTS_KEPT = 1000

NOTHING: Bytes = np.zeros((BLOCK_BITS, BLOCK_SIDE), np.uint8)
_PIXEL_MIDDLES = ((np.arange(PIXELS) + 0.5) * 2 / PER_CELL).astype(np.float32)


class Lamp(NamedTuple):
    at: Point
    range_ft: float
    bright_ft: float
    colour: str
    angle: float = 360
    facing: float = 0
    magic: Magic | None = None
    band: Band | None = None  # it shines from the top. With none, it stands on the ground

    @property
    def source(self) -> Source:
        return Source(self.at, radius_of(self.range_ft), self.angle, self.facing)


def radius_of(feet: float) -> float:
    """To the far side of the last cell in range."""
    return feet / CELL_FT + 0.5


class Glow:
    """What one lamp does among the walls."""

    def __init__(self, lamp: Lamp, scope: Scope) -> None:
        self.lamp, self.scope = lamp, scope
        self.fan = scope.widest
        self._shades: dict[Block, Bytes] = {}
        self._reached: dict[Spot, bool] = {}

    @cached_property
    def screen(self) -> Screen:
        """Of a darkness. Nothing that stands beside it is tall enough to look over it."""
        (bottom, top), far = self.scope.band, self.lamp.range_ft
        return Screen(self.scope.fan, Band(bottom - far, max(top + far, bottom + TALLEST_FT)))

    @cached_property
    def _bits(self) -> dict[Block, Bytes] | None:
        window = self.fan.window
        few = len(window.columns) * len(window.rows) <= _FEW_BLOCKS
        return dict(self._filled(self.fan, window).blocks()) if few else None

    def _in_line(self, block: Block) -> Bytes:
        if self._bits is None:
            return self._filled(self.fan, Window.of(block)).bits
        return self._bits.get(block, NOTHING)

    @cached_property
    def _on_the_ground(self) -> dict[Block, Bytes]:
        scope, window = self.scope, self.fan.window
        if self.lamp.magic != "darkness":
            return scope.blocks
        if scope.outline:
            return dict(self._filled(scope.outline, window).blocks())
        return dict(scope.bits.grown().within(self._filled(self.fan, window)).blocks())

    def bits(self, block: Block) -> Bytes:
        """The ground that it reaches."""
        if self.scope.outline is self.fan:
            return self._in_line(block)
        return self._on_the_ground.get(block, NOTHING)

    def _filled(self, fan: Fan, window: Window) -> Bitmap:
        """A bit that is partly dark counts as dark."""
        filling = Filling([[fan.corners]], window)
        return filling.touched() if self.lamp.magic == "darkness" else filling.inside()

    def reaches(self, spots: Mapping[Block, Sequence[Spot]]) -> set[Spot]:
        """It goes by bits, to agree with the ground where that is level."""
        known = self._reached = self._reached if len(self._reached) < _SPOTS_KEPT else {}
        found: dict[Spot, bool] = {}
        for block, here in spots.items():
            if fresh := [spot for spot in here if spot not in known]:
                in_line = Bitmap(Window.of(block), self._in_line(block))
                found.update(zip(fresh, in_line.at(*np.array(fresh).T[:2]).tolist(), strict=True))
        level = self.scope.level
        if doubtful := [spot for spot, held in found.items() if held and (spot[2] or not level)]:
            table = np.array(doubtful).T
            clear = self.scope.clear(table[0], table[1], table[2:])
            found.update(zip(doubtful, clear.tolist(), strict=True))
        known.update(found)
        return {spot for here in spots.values() for spot in here if known[spot]}

    def lies_on(self, fan: Fan) -> bool:
        if fan.overlaps(self.scope.fan):
            return True
        shared = () if self.fan is self.scope.fan else self.fan.window.blocks()
        return any((self.bits(block) & fan.inside.get(block, NOTHING)).any() for block in shared)

    def add_to(self, colours: Colours, block: Block) -> None:
        left, top, right, bottom = self.fan.bounds
        columns, rows = (
            slice(max(0, int((low - edge) * PER_CELL / 2)), int((high - edge) * PER_CELL / 2) + 1)
            for low, high, edge in (
                (left, right, block[0] * BLOCK_SIDE),
                (top, bottom, block[1] * BLOCK_SIDE),
            )
        )
        if (shades := self._shades.get(block)) is None:
            shades = self._shade(block, rows, columns)
            if len(self.fan.window.blocks()) <= _FEW_BLOCKS:
                self._shades[block] = shades
        tint = np.frombuffer(bytes.fromhex(self.lamp.colour[1:]), np.uint8).astype(np.uint16)
        colours[:, rows, columns] += tint[:, None, None] * shades >> 8

    def _shade(self, block: Block, rows: slice, columns: slice) -> Bytes:
        """From 0 to 255: it sinks gently through bright light, steps down, and fades out."""
        lamp = self.lamp
        x = _PIXEL_MIDDLES[columns] + (block[0] * BLOCK_SIDE - lamp.at[0])
        y = _PIXEL_MIDDLES[rows] + (block[1] * BLOCK_SIDE - lamp.at[1])
        away = x * x + (y * y)[:, None]
        if not self.scope.level:
            under = np.meshgrid(x.astype(float) + lamp.at[0], y.astype(float) + lamp.at[1])
            away += self.scope.rise_to_ground(*under) ** 2
        away = np.sqrt(away)
        far = radius_of(lamp.range_ft)
        bright = min(radius_of(lamp.bright_ft), far) if lamp.bright_ft else 0
        step = np.clip((bright - away) * 1.2 + 0.5, 0, 1) * (1 - 0.3 * away / max(bright, 1))
        fade = np.clip((far - away) * 0.9, 0, 1) * (1 - 0.45 * away / far)
        return np.asarray(
            fade * (33 + 30 * step) * _quarters(self.bits(block))[rows, columns], "u1"
        )


def _quarters(bits: Bytes) -> Bytes:
    """For each pixel of a block, how many of its four bits are set."""
    pairs = np.unpackbits(bits, axis=1).view(np.uint16)
    pairs = pairs[::2] + pairs[1::2]
    return np.asarray(pairs + (pairs >> 8), np.uint8)


class BlockLight:
    """Some lamps on one block, over what others do there."""

    def __init__(self, block: Block, glows: tuple[Glow, ...], under: "BlockLight | None") -> None:
        self._block, self._glows, self._under = block, glows, under

    @property
    def glows(self) -> tuple[Glow, ...]:
        return (self._under.glows if self._under else ()) + self._glows

    @cached_property
    def bits(self) -> dict[Magic | None, Bytes]:
        """By the kind of lamp."""
        kinds = dict(self._under.bits) if self._under else {}
        for glow in self._glows:
            kind, bits = glow.lamp.magic, glow.bits(self._block)
            kinds[kind] = kinds[kind] | bits if kind in kinds else bits
        return kinds

    @cached_property
    def _colours(self) -> dict[Magic | None, Colours]:
        under = self._under._colours if self._under else {}
        kinds = {kind: colours.copy() for kind, colours in under.items()}
        for glow in self._glows:
            if (kind := glow.lamp.magic) != "darkness":
                if kind not in kinds:
                    kinds[kind] = np.zeros((3, PIXELS, PIXELS), np.uint16)
                glow.add_to(kinds[kind], self._block)
        return kinds

    @cached_property
    def darkness(self) -> Bytes:
        """Where magical darkness lies, and no magical light."""
        return self.bits.get("darkness", NOTHING) & ~self.bits.get("light", NOTHING)

    @cached_property
    def clear(self) -> Bytes:
        return ~self.darkness

    @cached_property
    def lit(self) -> Bytes:
        plain, magical = (self.bits.get(kind, NOTHING) for kind in (None, "light"))
        return plain if self.bits.keys() <= {None} else plain & self.clear | magical

    @cached_property
    def pixels(self) -> Bytes:
        """Red, green and blue. Where lamps add up past white, they keep their hue."""
        kinds = self._colours
        colours = kinds.get(None, np.zeros((3, PIXELS, PIXELS), np.uint16)).astype(np.float32)
        if "darkness" in self.bits:
            colours *= 1 - _quarters(self.bits["darkness"]) / np.float32(4)
        if "light" in kinds:
            colours += kinds["light"]
        colours *= 255 / np.maximum(colours.max(axis=0), 255)
        return colours.astype(np.uint8) & np.uint8(0xFC)  # finer steps would not show, or pack


UNLIT = BlockLight((0, 0), (), None)
_glows: WeakValueDictionary[Hashable, Glow] = WeakValueDictionary()
_block_lights: WeakValueDictionary[Hashable, BlockLight] = WeakValueDictionary()


class Lighting:
    """The light on a scene. Lamps that move lie over those that stand, which are then left be."""

    def __init__(
        self, horizon: Horizon, level: Level, lamps: Sequence[Lamp], under: "Lighting | None" = None
    ) -> None:
        self.level, self._under = level, under
        starts = [(lamp.source, lamp.band or horizon.band_at(lamp.at)) for lamp in lamps]
        self._glows = [
            _glows.get(pair) or _glows.setdefault(pair, Glow(*pair))
            for pair in zip(lamps, scopes_of(horizon, starts), strict=True)
        ]
        on_map, filed = Window.round(map_bounds(horizon.grid)), defaultdict(list)
        for glow in self._glows:
            for x, y in glow.fan.window.blocks():
                if x in on_map.columns and y in on_map.rows:
                    filed[x, y].append(glow)
        self.blocks: dict[Block, BlockLight] = dict(under.blocks) if under else {}
        most = _most_on_a_block([*map(len, filed.values())])
        for block, glows in filed.items():
            key = block, _nearest(block, glows, most), self.blocks.get(block)
            found = _block_lights.get(key) or _block_lights.setdefault(key, BlockLight(*key))
            self.blocks[block] = found
        own = tuple(glow for glow in self._glows if glow.lamp.magic == "darkness")
        self._dark: tuple[Glow, ...] = (under._dark if under else ()) + own
        self.darkness = tuple(glow.fan for glow in self._dark)
        self.screens = tuple(glow.screen for glow in self._dark)
        # Then the light on the ground is the light on all that stands there.
        self.even: bool = all(glow.scope.level for glow in self._glows)
        self.even &= under is None or under.even
        self._masks: dict[tuple[Window, bool], Bitmap] = {}

    def shows_on(self, block: Block, in_the_dark: bool) -> Bytes:
        """Where there is light enough for eyes that need it, or for those that do not."""
        light = self.blocks.get(block, UNLIT)
        return light.clear if in_the_dark or self.level != "dark" else light.lit

    def shows(self, window: Window, in_the_dark: bool) -> Bitmap:
        if (mask := self._masks.get((window, in_the_dark))) is None:
            if len(self._masks) > _MASKS_KEPT:
                self._masks = {}
            blocks = {block: self.shows_on(block, in_the_dark) for block in window.blocks()}
            mask = self._masks[window, in_the_dark] = Bitmap.of(window, blocks)
        return mask

    def shows_at(self, x: Floats, y: Floats, bands: Floats, in_the_dark: bool) -> Flags:
        """As `shows`, for the top of a band at each point."""
        spots: list[Spot] = list(zip(x.tolist(), y.tolist(), *bands.tolist(), strict=True))
        needs_light, filed = self.level == "dark" and not in_the_dark, defaultdict(list)
        for spot in spots:
            filed[int(spot[0] // BLOCK_SIDE), int(spot[1] // BLOCK_SIDE)].append(spot)
        shining: dict[Glow, dict[Block, list[Spot]]] = defaultdict(dict)
        for block, here in filed.items():
            for glow in self.blocks.get(block, UNLIT).glows:
                if needs_light or glow.lamp.magic:
                    shining[glow][block] = here
        kinds: dict[Magic | None, set[Spot]] = defaultdict(set)
        for glow, near in shining.items():
            kinds[glow.lamp.magic] |= glow.reaches(near)
        lit = (kinds[None] if needs_light else set(spots)) - kinds["darkness"] | kinds["light"]
        return np.array([spot in lit for spot in spots], bool)

    def darkens(self, fan: Fan) -> bool:
        """Whether a magical darkness lies on any of it."""
        return any(glow.lies_on(fan) for glow in self._dark)

    def unscreened(self) -> "Lighting":
        """The same, but that sight passes through darkness: for one who may not know of it."""
        other = copy(self)
        other.screens = ()
        return other

    def level_at(self, point: Point, band: Band) -> Level:
        (x, y), bands, away = np.array([point]).T, np.array([band], float).T, {}
        for glow in self._all_glows():
            near = dist(point, glow.lamp.at) <= radius_of(glow.lamp.range_ft)
            if near and glow.scope.holds(x, y, bands)[0]:
                away[glow.lamp] = hypot(dist(point, glow.lamp.at), glow.scope.rise_to(*bands)[0])
        lamps = list(away)
        level = self.level
        if any(lamp.magic == "darkness" for lamp in lamps):
            level, lamps = "dark", [lamp for lamp in lamps if lamp.magic == "light"]
        if any(it.bright_ft and away[it] <= radius_of(it.bright_ft) for it in lamps):
            return "bright"
        return "dim" if lamps and level == "dark" else level

    def _all_glows(self) -> Iterable[Glow]:
        return [*(self._under._all_glows() if self._under else ()), *self._glows]


def _most_on_a_block(counts: list[int]) -> int:
    most = _MOST_ON_A_BLOCK
    while most > 1 and sum(min(count, most) for count in counts) > MAX_SHINING:
        most = most * 3 // 4
    return most


def _nearest(block: Block, glows: list[Glow], most: int) -> tuple[Glow, ...]:
    if len(glows) <= most:
        return tuple(glows)
    middle = (block[0] + 0.5) * BLOCK_SIDE, (block[1] + 0.5) * BLOCK_SIDE

    def remoteness(glow: Glow) -> tuple[bool, float]:
        far = dist(middle, glow.lamp.at) / radius_of(glow.lamp.range_ft)
        return glow.lamp.magic != "darkness", far

    return tuple(sorted(glows, key=remoteness)[:most])
