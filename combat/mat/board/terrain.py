"""What lies on a cell, and what it costs to enter."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import product
from math import inf
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from combat.mat.board.furnishings import Furnishing
from combat.mat.board.options import MatOptions
from combat.mat.geometry.cell_numbers import (
    BLOCKED,
    TILE_CELLS,
    TILE_SIDE,
    Tile,
    TileBits,
    bits_by_tile,
    slot_of,
    tile_of,
)
from combat.mat.geometry.grid import CELL_FT, Cell
from combat.mat.geometry.polygons import Rings
from combat.mat.geometry.size import Size, sizes_larger
from combat.model import Model, Whole

Gait = Literal["walk", "swim", "climb", "fly"]
Floor = Literal["flagstones", "planks", "tiles", "earth", "carpet"]
Look = Literal["rock", "tree", "pillar", "crate", "table"]

CLIMB_GRADE = 173  # 60 degrees
LOW_FT = 3  # the height of a low wall or a low obstacle
MAX_HEIGHT_FT = 1000


@dataclass(frozen=True)
class Feature:
    label: str
    modifier: int = 0
    group: str | None = None  # a cell has at most one feature of a group
    liquid: bool = False
    immobile: bool = False
    under_road: bool = False  # a road cancels it


FEATURES = {
    "light_brush": Feature("Light brush", 1, "vegetation", under_road=True),
    "heavy_brush": Feature("Heavy brush", 2, "vegetation", under_road=True),
    "impenetrable_brush": Feature("Impenetrable brush", 4, "vegetation", under_road=True),
    "rough": Feature("Rough ground", 1, under_road=True),
    "steep_slope": Feature("Slope", 1, under_road=True),
    "road": Feature("Road"),
    "flagstones": Feature("Flagstones", group="floor"),
    "planks": Feature("Planks", group="floor"),
    "tiles": Feature("Tiles", group="floor"),
    "earth": Feature("Bare earth", group="floor"),
    "carpet": Feature("Carpet", group="floor"),
    "stairs": Feature("Stairs"),
    "ladder": Feature("Ladder", 1),
    "water_knee": Feature("Water, knee deep", 1, "depth", liquid=True),
    "water_waist": Feature("Water, waist deep", 2, "depth", liquid=True),
    "water_shoulder": Feature("Water, shoulder deep", 3, "depth", liquid=True),
    "sand_knee": Feature("Sand, knee deep", 1, "depth"),
    "sand_waist": Feature("Sand, waist deep", 2, "depth"),
    "sand_shoulder": Feature("Sand, shoulder deep", 3, "depth"),
    "snow_knee": Feature("Snow, knee deep", 1, "depth"),
    "snow_waist": Feature("Snow, waist deep", 2, "depth"),
    "snow_shoulder": Feature("Snow, shoulder deep", 3, "depth"),
    "heavy_liquid_knee": Feature("Heavy liquid, knee deep", 2, "depth", liquid=True),
    "heavy_liquid_waist": Feature("Heavy liquid, waist deep", 3, "depth", liquid=True),
    "heavy_liquid_shoulder": Feature("Heavy liquid, shoulder deep", 5, "depth", liquid=True),
    "buried_half": Feature("Half buried", 5, "depth"),
    "buried": Feature("Buried", 0, "depth", immobile=True),
    "submerged": Feature("Submerged", 0, "depth", liquid=True, immobile=True),
    "obstacle": Feature("Obstacle", 0, "object"),
    "low_obstacle": Feature("Low obstacle", 0, "object"),
}

FLOORS = tuple(name for name, feature in FEATURES.items() if feature.group == "floor")
VEGETATION = {name for name, feature in FEATURES.items() if feature.group == "vegetation"}
_IMMOBILE = {name for name, feature in FEATURES.items() if feature.immobile}
_LIQUIDS = {name for name, feature in FEATURES.items() if feature.liquid}
# What lies on what, from the bottom up: groups, and features that are in none.
_STACK = (
    *("floor", "steep_slope", "rough", "stairs", "ladder"),
    *("depth", "vegetation", "road", "object"),
)

# The first look is the default.
LOOKS: dict[str, tuple[Look, ...]] = {
    "obstacle": ("rock", "tree", "pillar"),
    "low_obstacle": ("crate", "table"),
}

# Which features each detail of a cell belongs to.
DETAILS = {
    "grade": {"steep_slope"},
    "built_for": {"stairs", "ladder"},
    "durability": set(LOOKS),
    "look": set(LOOKS),
    "obstacle_ft": {"obstacle"},
}


def _in_order(names: tuple[str, ...]) -> tuple[str, ...]:
    for name in names:
        if name not in FEATURES:
            raise ValueError(f"there is no terrain called “{name[:40]}”")
    ordered = tuple(name for name in FEATURES if name in names)
    groups = [FEATURES[name].group for name in ordered]
    for group in groups:
        if group and groups.count(group) > 1:
            raise ValueError(f"a cell has at most one {group}")
    return ordered


Features = Annotated[
    tuple[Annotated[str, Field(json_schema_extra={"enum": list(FEATURES)})], ...],
    Field(max_length=len(FEATURES)),
    AfterValidator(_in_order),
]
Durability = Annotated[Whole, Field(ge=1, le=100_000)]
Height = Annotated[Whole, Field(ge=-MAX_HEIGHT_FT, le=MAX_HEIGHT_FT, multiple_of=CELL_FT)]
Altitude = Annotated[Height, Field(ge=0)]
Stature = Annotated[Height, Field(ge=CELL_FT)]  # of a wall or an obstacle, above its ground


@dataclass(frozen=True)
class Entering:
    cost: int
    climb: bool = False


class Ground(Model):
    features: Features = ()
    grade: Annotated[Whole, Field(ge=0, le=10_000)] | None = None
    built_for: Size | None = None
    durability: Durability | None = None
    look: Look | None = None
    part: Rings | None = None  # what its floor covers, from the cell's centre, if that is not all
    flooded: Literal[True] | None = None  # its liquid lies on its planks, which so are no bridge
    height_ft: Height = 0
    obstacle_ft: Stature | None = None  # with none, its obstacle has no top
    props: tuple[Furnishing, ...] = ()  # those that lie on it

    @model_validator(mode="after")
    def _look_suits_the_object(self) -> Self:
        if self.look and not any(self.look in LOOKS.get(name, ()) for name in self.features):
            raise ValueError(f"“{self.look}” is not a look of these features")
        return self

    @property
    def painted_thing(self) -> Look | None:
        default = next((LOOKS[name][0] for name in self.features if name in LOOKS), None)
        return self.look or default

    @property
    def thing(self) -> str | None:
        """The name of what gives most cover here, if anything gives any."""
        if self.props and "obstacle" not in self.features:
            names = {prop.cover: prop.name for prop in self.props}
            return names.get("full") or self.painted_thing or names.get("half")
        return self.painted_thing

    @property
    def painted(self) -> "Ground":
        """Without its props."""
        return _without_props(self) if self.props else self

    @property
    def is_blank(self) -> bool:
        return not (self.features or self.height_ft or self.props)

    @property
    def floor(self) -> str | None:
        return next((name for name in self.features if name in FLOORS), None)

    @property
    def bridge(self) -> bool:
        return _planks_and_liquid(self.features) and not self.flooded

    @property
    def top(self) -> str | None:
        """The feature that lies on all the others."""
        showing = (name for name in self.features if not (self.bridge and name in _LIQUIDS))
        return max(showing, key=lambda n: _STACK.index(FEATURES[n].group or n), default=None)

    @property
    def bare_floor(self) -> bool:
        return self.top in FLOORS and not self.bridge

    @property
    def tall(self) -> bool:
        return "obstacle" in self.features or any(prop.cover == "full" for prop in self.props)

    @property
    def top_ft(self) -> int | None:
        """The height of the tall things here, if each of them has a top."""
        tops = [prop.height_ft for prop in self.props if prop.cover == "full"]
        tops += [self.obstacle_ft] * ("obstacle" in self.features)
        return max(filter(None, tops)) if tops and all(tops) else None

    @property
    def thing_ft(self) -> float:
        """How far what stands here rises above it."""
        return (self.top_ft or inf) if self.tall else LOW_FT if self.thing else 0

    @property
    def poor_footing(self) -> int:
        if self.grade and "steep_slope" in self._in_effect():
            return max(0, (self.grade - 50) // 10)
        return 0

    def pins(self, gait: Gait) -> bool:
        """Whether this ground makes a creature immobile."""
        if _IMMOBILE.isdisjoint(self.features):
            return False
        return not (self.bridge or self._decked or self._passes_over(gait))

    def entering(self, size: Size, gait: Gait, options: MatOptions) -> Entering | None:
        """What a step onto this ground takes, or None if it cannot be made."""
        if self.tall or self.pins(gait):
            return None
        crossing = options.low_crossing if self.painted_thing else 0
        cost = 1 if gait == "fly" else 1 + max([crossing, *(prop.cost for prop in self.props)])
        if self._passes_over(gait):
            return Entering(cost)
        features = self._in_effect()
        grade = options.steep_grade if self.grade is None else self.grade
        oversize = sizes_larger(self.built_for or "medium", size)
        if grade < options.steep_grade:
            features.discard("steep_slope")
        cost += sum(FEATURES[name].modifier for name in features)
        cost += "stairs" in features and oversize >= 2
        if options.hindrance == "flat":
            cost = min(cost, 2)
        climb = (
            ("steep_slope" in features and grade >= CLIMB_GRADE)
            or ("stairs" in features and oversize > 2)
            or ("ladder" in features and abs(oversize) > 2)
        )
        return Entering(cost, climb and gait != "climb")

    def with_layer(self, layer: "Ground") -> "Ground":
        """This ground with more features on top; each displaces its own group."""
        groups = {FEATURES[name].group for name in layer.features} - {None}
        kept = [name for name in self.features if FEATURES[name].group not in groups]
        details = {
            detail: getattr(layer if owners & set(layer.features) else self, detail)
            for detail, owners in DETAILS.items()
        }
        features = (*kept, *layer.features)
        if "planks" in layer.features:
            flooded = bool(layer.flooded)
        else:
            flooded = self.flooded or not (self.bridge or _LIQUIDS.isdisjoint(layer.features))
        awash = (flooded and _planks_and_liquid(features)) or None
        return self.but(features=features, flooded=awash, **details)

    def without(self, names: Container[str | None]) -> "Ground":
        """Less some features, and the details that were theirs."""
        kept = [name for name in self.features if name not in names]
        gone = {detail: None for detail, owners in DETAILS.items() if owners.isdisjoint(kept)}
        part = None if self.floor in names else self.part
        flooded = self.flooded if _planks_and_liquid(kept) else None
        return self.but(features=kept, part=part, flooded=flooded, **gone)

    def lowered(self) -> "Ground":
        """Without the tall things on it."""
        low = [prop for prop in self.props if prop.cover != "full"]
        return self.without(["obstacle"]).but(props=low)

    def with_floor(self, style: str | None, part: Rings | None) -> "Ground":
        kept = [name for name in self.features if name not in FLOORS]
        flooded = self.flooded if style == "planks" else None
        return self.but(features=[*kept, style] if style else kept, part=part, flooded=flooded)

    @property
    def wet(self) -> bool:
        return not (_LIQUIDS.isdisjoint(self.features) or self.bridge or self._decked)

    @property
    def _decked(self) -> bool:
        return any(prop.bridge for prop in self.props)

    def _passes_over(self, gait: Gait) -> bool:
        if gait == "swim":
            return self.wet
        return gait == "fly"

    def _in_effect(self) -> set[str]:
        if self._decked:
            return set()
        road = "road" in self.features
        features = {name for name in self.features if not (road and FEATURES[name].under_road)}
        return features - _LIQUIDS if self.bridge else features


@lru_cache(4096)
def _without_props(ground: Ground) -> Ground:
    return ground.but(props=())


def _planks_and_liquid(features: Sequence[str]) -> bool:
    return "planks" in features and not _LIQUIDS.isdisjoint(features)


OPEN_GROUND = Ground()


# A diagonal step may not cut a tall thing's corner: from beside it, the two directions that would.
_PAST_A_CORNER = [((-1, 0), 4, 6), ((1, 0), 5, 7), ((0, -1), 4, 5), ((0, 1), 6, 7)]
_MAX_RATES = 8

GroundRates = Callable[[Ground], Entering | None]


@lru_cache(64)
def rates_of(size: Size, gait: Gait, options: MatOptions) -> GroundRates:
    """What each ground costs creatures of one size and gait, by one table's rules."""
    return lru_cache(256)(lambda ground: ground.entering(size, gait, options))


# What each cell of a tile costs to enter, by slot, or 0 if it cannot be done.
TileCosts = bytes
A_CLIMB = 128  # added to a cost
OPEN_COSTS: TileCosts = bytes([1] * TILE_CELLS)


class TerrainTile:
    """The painted cells of one tile, with like cells together."""

    def __init__(self, patches: Sequence[tuple[Ground, Sequence[Cell]]]) -> None:
        self._patches = patches
        self._costs: dict[GroundRates, TileCosts] = {}

    @cached_property
    def cells(self) -> dict[Cell, Ground]:
        return {cell: ground for ground, cells in self._patches for cell in cells}

    @cached_property
    def heights(self) -> dict[Cell, int]:
        """Where the ground is not at zero."""
        raised = ((ground.height_ft, cells) for ground, cells in self._patches)
        return {cell: feet for feet, cells in raised if feet for cell in cells}

    @cached_property
    def things(self) -> list[tuple[Cell, str, bool]]:
        """What stands here, each with whether it is tall."""
        standing = ((ground.thing, ground.tall, cells) for ground, cells in self._patches)
        return [(cell, thing, tall) for thing, tall, cells in standing if thing for cell in cells]

    @cached_property
    def footing(self) -> dict[Cell, int]:
        """Where it is poor."""
        poor = ((ground.poor_footing, cells) for ground, cells in self._patches)
        return {cell: steps for steps, cells in poor if steps for cell in cells}

    @cached_property
    def corners(self) -> dict[Tile, TileBits]:
        """On squares, the steps that its tall things block, here and next door."""
        tall = (cell for ground, cells in self._patches if ground.tall for cell in cells)
        return bits_by_tile(
            ((x + dx, y + dy), BLOCKED << one | BLOCKED << other)
            for x, y in tall
            for (dx, dy), one, other in _PAST_A_CORNER
        )

    def costs(self, rates: GroundRates) -> TileCosts:
        known = self._costs.get(rates)
        if known is None:
            costs = bytearray(OPEN_COSTS)
            for ground, cells in self._patches:
                entering = rates(ground)
                cost = entering.cost + entering.climb * A_CLIMB if entering else 0
                for cell in cells:
                    costs[slot_of(cell)] = cost
            known = bytes(costs)
            if len(self._costs) >= _MAX_RATES:
                self._costs = {}
            self._costs[rates] = known
        return known


class Terrain(Mapping[Cell, Ground]):
    """The painted cells of a scene. Never changed once built, so known by identity."""

    def __init__(self, cells: Mapping[Cell, Ground] | Iterable[tuple[Cell, Ground]] = ()) -> None:
        tiles: dict[Tile, list[tuple[Ground, list[Cell]]]] = defaultdict(list)
        for cell, ground in dict[Cell, Ground](cells).items():
            tiles[tile_of(cell)].append((ground, [cell]))
        self.tiles = {tile: TerrainTile(patches) for tile, patches in tiles.items()}

    def changed(self, tiles: Mapping[Tile, TerrainTile | None]) -> "Terrain":
        """Shares the other tiles, and all that they have worked out."""
        terrain = Terrain()
        terrain.tiles = self.tiles.copy()
        for tile, painted in tiles.items():
            if painted:
                terrain.tiles[tile] = painted
            else:
                terrain.tiles.pop(tile, None)
        return terrain

    @cached_property
    def level(self) -> bool:
        """Whether all the ground is at zero."""
        return not any(painted.heights for painted in self.tiles.values())

    def highest(self, cells: Iterable[Cell]) -> int:
        return max(self[cell].height_ft for cell in cells)

    def tiles_under(self, columns: range, rows: range) -> Iterator[TerrainTile]:
        xs, ys = (
            range(s.start // TILE_SIDE, (s.stop - 1) // TILE_SIDE + 1) for s in (columns, rows)
        )
        return filter(None, map(self.tiles.get, product(xs, ys)))

    def get(self, cell: Cell, default: Any = None) -> Any:
        painted = self.tiles.get((cell[0] // TILE_SIDE, cell[1] // TILE_SIDE))
        return painted.cells.get(cell, default) if painted else default

    def __getitem__(self, cell: Cell) -> Ground:
        painted = self.tiles.get((cell[0] // TILE_SIDE, cell[1] // TILE_SIDE))
        return painted.cells.get(cell, OPEN_GROUND) if painted else OPEN_GROUND

    def __contains__(self, cell: Any) -> bool:
        return self.get(cell) is not None

    def __iter__(self) -> Iterator[Cell]:
        return (cell for tile in sorted(self.tiles) for cell in self.tiles[tile].cells)

    def __len__(self) -> int:
        return sum(len(painted.cells) for painted in self.tiles.values())

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Terrain):
            return super().__eq__(other)
        return self.tiles.keys() == other.tiles.keys() and all(
            painted is other.tiles[tile] or painted.cells == other.tiles[tile].cells
            for tile, painted in self.tiles.items()
        )

    def __hash__(self) -> int:
        return id(self)
