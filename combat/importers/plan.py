"""A map as read or generated, before it has a place at any table. All lengths are in cells."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from combat.mat.board.terrain import Ground
from combat.mat.board.walls import WallKind
from combat.mat.geometry.grid import Cell, GridKind
from combat.mat.geometry.points import Point
from combat.mat.vision.light import Level


class PlannedWall(NamedTuple):
    points: tuple[Point, ...]
    kind: WallKind = "wall"
    locked: bool = False
    grate: bool = False
    depth: int = 0
    open: bool = False
    found: bool = False
    durability: int | None = None
    height_ft: int | None = None
    fence: bool = False


class PlannedLight(NamedTuple):
    at: Point
    range_ft: float
    colour: str


class PlannedNote(NamedTuple):
    at: Point
    text: str
    label: str = ""


class PlannedProp(NamedTuple):
    kind: str
    at: Point
    turn: float = 0
    size: Point | None = None  # by default, its kind's
    colour: str | None = None  # of its light


class PlannedTrap(NamedTuple):
    cells: tuple[Cell, ...]
    text: str


@dataclass(frozen=True)
class Plan:
    name: str
    width: int
    height: int
    base: Literal["field", "rock"] = "field"
    grid: GridKind = "square"
    theme: str | None = None
    lighting: Level = "bright"
    fog: Literal["off", "sight"] | None = None  # by default, by sight if it has walls
    ground: Mapping[Cell, Ground] = field(default_factory=dict)
    walls: tuple[PlannedWall, ...] = ()
    lights: tuple[PlannedLight, ...] = ()
    notes: tuple[PlannedNote, ...] = ()
    traps: tuple[PlannedTrap, ...] = ()
    props: tuple[PlannedProp, ...] = ()
    entrance: Cell | None = None
    picture: bytes | None = field(default=None, repr=False)  # not yet known to be a picture
    picture_size: Point = (0, 0)
    picture_at: Point = (0, 0)  # its top left corner
    warnings: tuple[str, ...] = ()
