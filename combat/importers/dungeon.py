"""A dungeon cut from rock cell by cell, as generators describe one, and the walls that follow."""

from collections.abc import Callable, Iterator, Sequence, Set
from dataclasses import dataclass, field
from functools import cache
from heapq import heappop, heappush
from itertools import groupby, product
from math import asin, ceil, cos, hypot, inf, pi, sin
from typing import NamedTuple

import shapely
from shapely.affinity import affine_transform

from combat.importers.foreign_json import one_line
from combat.importers.limits import MAX_DOORS, check_count
from combat.importers.plan import Plan, PlannedNote, PlannedTrap, PlannedWall
from combat.limits import MAX_LABEL_LENGTH, MAX_NOTE_LENGTH, MAX_NOTES, MAX_SEGMENTS
from combat.mat.board.terrain import Ground
from combat.mat.board.walls import WallKind, Walls
from combat.mat.editing.flood import flood
from combat.mat.editing.floors import cells_under
from combat.mat.geometry.grid import Cell, Squares
from combat.mat.geometry.points import Path, Point
from combat.mat.geometry.polygons import Region, Rings, rings_of
from combat.refusal import Refusal

Journey = tuple[float, float]  # secret doors passed, then steps taken

_MAX_ROUND_CELLS = 20_000
_LONGEST_WALL = 500  # in segments, so that changing one does not resend the whole dungeon
_COLUMN_RADIUS = 0.14


class CellBox(NamedTuple):
    left: int
    top: int
    width: int
    height: int

    def region(self) -> Region:
        return shapely.box(self.left, self.top, self.left + self.width, self.top + self.height)


class Door(NamedTuple):
    kind: WallKind = "door"
    locked: bool = False
    grate: bool = False


@dataclass
class Dungeon:
    """A reader fills this in. What it puts where there is no floor is left out of the plan."""

    name: str
    grid: Squares
    floor: set[Cell]
    paving: str = "flagstones"
    round_rooms: list[CellBox] = field(default_factory=list)
    doors: dict[Cell, Door] = field(default_factory=dict)
    stairs: set[Cell] = field(default_factory=set)
    water: set[Cell] = field(default_factory=set)
    columns: list[Point] = field(default_factory=list)
    traps: dict[Cell, str] = field(default_factory=dict)
    notes: list[PlannedNote] = field(default_factory=list)
    story: str = ""  # about the whole place, pinned in the map's corner
    ways_in: list[Cell] = field(default_factory=list)  # the main one first
    warnings: list[str] = field(default_factory=list)

    def plan(self) -> Plan:
        if not self.floor:
            raise Refusal("invalid", "It has no rooms or corridors.")
        check_count("doors", len(self.doors), MAX_DOORS)
        check_count("columns", len(self.columns), MAX_DOORS)
        check_count("notes and traps", len(self.notes) + len(self.traps), MAX_NOTES)
        walls, parts = _outline(self.grid, self.floor, self.round_rooms)
        free = {cell for cell, part in parts.items() if part is None} - self.traps.keys()
        ways_in = [cell for cell in self.ways_in if cell in parts]
        ways_in = ways_in or [self._start(free or parts.keys())]
        journeys = self._journeys(ways_in)
        doors = (self._hung(cell, journeys) for cell in self.doors if cell in parts)
        columns = (_column_at(at) for at in self.columns if (at[0] // 1, at[1] // 1) in parts)
        traps = {cell: _writing(text) for cell, text in self.traps.items() if cell in parts}
        return Plan(
            name=self.name,
            width=self.grid.width,
            height=self.grid.height,
            base="rock",
            ground={cell: self._ground(cell, part) for cell, part in parts.items()},
            walls=(*map(PlannedWall, (*walls, *columns)), *filter(None, doors)),
            notes=tuple(self._notes()),
            traps=tuple(PlannedTrap((cell,), text or "Trap") for cell, text in traps.items()),
            entrance=ways_in[0],
            warnings=tuple(self.warnings),
        )

    def _ground(self, cell: Cell, part: Rings | None) -> Ground:
        ground = _paved(self.paving, cell in self.stairs, cell in self.water)
        return ground.but(part=part) if part else ground

    def _beside(self, cell: Cell) -> list[Cell]:
        return [other for other in self.grid.beside(cell) if other in self.floor]

    def _is_secret(self, cell: Cell) -> bool:
        return cell in self.doors and self.doors[cell].kind == "secret_door"

    def _start(self, cells: Set[Cell]) -> Cell:
        """For a dungeon with no way in: in the largest part that no secret door or lock divides."""
        barred = {cell for cell, door in self.doors.items() if door.locked or self._is_secret(cell)}
        left, wings = self.floor - barred, []
        for cell in sorted(cells):
            if cell in left:
                wings.append((wing := flood(self.grid, Walls(), cell, left.__contains__), cell))
                left -= wing
        return max(wings, key=lambda each: len(each[0]))[1] if wings else min(cells)

    def _journeys(self, ways_in: list[Cell]) -> dict[Cell, Journey]:
        """How a party first comes to each cell."""
        journeys: dict[Cell, Journey] = {}
        queue = sorted(((0, int(cell != ways_in[0])), cell) for cell in ways_in)
        while queue:
            (secrets, steps), cell = heappop(queue)
            if cell not in journeys:
                journeys[cell] = secrets, steps
                for other in self._beside(cell):
                    if other not in journeys:
                        heappush(queue, ((secrets + self._is_secret(other), steps + 1), other))
        return journeys

    def _hung(self, cell: Cell, journeys: dict[Cell, Journey]) -> PlannedWall | None:
        """On the edge of its cell that a party comes to first, so that a trap lies behind it.

        Where a secret door can be reached from both sides, it is flush with a room sooner than
        with the end of a corridor. If its cell is a passage through rock, that is its depth.
        """

        def rank(side: Cell) -> tuple[float, bool, float]:
            secrets, steps = journeys.get(side, (inf, inf))
            across = side[1] - cell[1], side[0] - cell[0]
            flanks = ((side[0] + way * across[0], side[1] + way * across[1]) for way in (1, -1))
            return secrets, self._is_secret(cell) and self.floor.isdisjoint(flanks), steps

        side = min(self._beside(cell), key=rank, default=None)
        if side is None:
            return None
        door, beyond = self.doors[cell], (2 * cell[0] - side[0], 2 * cell[1] - side[1])
        depth = int(set(self._beside(cell)) == {side, beyond})
        if depth and self._is_secret(cell):
            # A stub of corridor at either end would mark the door as surely as its own cell.
            near, far = (self._stub(end, cell, journeys) for end in (side, beyond))
            depth += near + far
            if near:
                cell, side = side, (2 * side[0] - cell[0], 2 * side[1] - cell[1])
        edge = sorted(set(self.grid.corners(cell)) & set(self.grid.corners(side)))
        # The edge runs east or south, so its right is the south or the west.
        to_the_right = cell[1] > side[1] or cell[0] < side[0]
        return PlannedWall(tuple(edge), *door, depth=depth if to_the_right else -depth)

    def _stub(self, cell: Cell, door: Cell, journeys: dict[Cell, Journey]) -> bool:
        way_in = cell in self.stairs or cell in self.ways_in or journeys.get(cell) == (0, 0)
        plain = cell not in self.doors and not way_in
        return plain and bool(alcove(self.floor.__contains__, cell, door, 1))

    def _notes(self) -> Iterator[PlannedNote]:
        for (x, y), text, label in (PlannedNote((1, 1), self.story, "i"), *self.notes):
            if writing := _writing(text):
                at = min(max(x, 0), self.grid.width), min(max(y, 0), self.grid.height)
                yield PlannedNote(at, writing, one_line(label, MAX_LABEL_LENGTH))


def alcove(is_floor: Callable[[Cell], bool], start: Cell, behind: Cell, most: int) -> list[Cell]:
    """The cells of a short, narrow way that runs straight on from `behind` into a wider place."""
    (x, y), dx, dy = start, start[0] - behind[0], start[1] - behind[1]
    cells: list[Cell] = []
    while is_floor((x, y)) and len(cells) <= most:
        if is_floor((x + dy, y + dx)) or is_floor((x - dy, y - dx)):
            return cells
        cells.append((x, y))
        x, y = x + dx, y + dy
    return []


@cache
def _paved(paving: str, stairs: bool, water: bool) -> Ground:
    return Ground(features=(paving, *["stairs"] * stairs, *["water_knee"] * water))


def _writing(text: str) -> str:
    if len(text) > MAX_NOTE_LENGTH:
        text = text[: MAX_NOTE_LENGTH - 1] + "…"
    return "\n".join(map(one_line, text.splitlines())).strip()


def _outline(
    grid: Squares, floor: Set[Cell], round_rooms: Sequence[CellBox]
) -> tuple[list[Path], dict[Cell, Rings | None]]:
    """The walls, and the part of each cell that is floor if that is not all."""
    round_rooms = [room for room in round_rooms if min(room.width, room.height) > 2]
    round_cells = sum(room.width * room.height for room in round_rooms)
    check_count("cells in round rooms", round_cells, _MAX_ROUND_CELLS)
    check_count("wall segments", _count_corners(floor), MAX_SEGMENTS)
    corners = [room.region().difference(_rounded(room, floor)) for room in round_rooms]
    region = shapely.union_all([box.region() for box in _boxes(floor)])
    region = region.difference(shapely.union_all(corners))
    parts: dict[Cell, Rings | None] = dict.fromkeys(floor)
    for room, cut in zip(round_rooms, corners, strict=True):
        under = cells_under(grid, room.region().difference(cut))
        left, top, width, height = room
        for cell in parts.keys() & product(range(left, left + width), range(top, top + height)):
            if cell in under:
                parts[cell] = under[cell]
            else:
                del parts[cell]
    walls = [
        (*ring, ring[0])[start : start + _LONGEST_WALL + 1]
        for ring in rings_of(region)
        for start in range(0, len(ring), _LONGEST_WALL)
    ]
    return walls, parts


def _column_at(centre: Point) -> Path:
    """A ring of wall. Columns stand between cells, so a cell of pillar would bar real ways."""
    octagon = shapely.Point(centre).buffer(_COLUMN_RADIUS, quad_segs=2).exterior.reverse()
    return tuple((round(x, 2), round(y, 2)) for x, y in octagon.coords)


def _count_corners(floor: Set[Cell]) -> int:
    """Two for each level run of wall."""
    edges = {(x, y, 1) for x, y in floor if (x, y - 1) not in floor}
    edges |= {(x, y + 1, -1) for x, y in floor if (x, y + 1) not in floor}
    return 2 * sum((x - 1, y, facing) not in edges for x, y, facing in edges)


def _boxes(floor: Set[Cell]) -> Iterator[CellBox]:
    """Few boxes that cover the floor, since a union of single cells is slow."""
    by_row = enumerate(sorted((y, x) for x, y in floor))
    runs = set()
    for (top, _), run in groupby(by_row, lambda each: (each[1][0], each[1][1] - each[0])):
        columns = [x for _, (_, x) in run]
        runs.add((columns[0], len(columns), top))
    for left, width, top in sorted(runs):
        if (left, width, top - 1) not in runs:
            height = 1
            while (left, width, top + height) in runs:
                height += 1
            yield CellBox(left, top, width, height)


def _rounded(room: CellBox, floor: Set[Cell]) -> Region:
    """The curve meets each side along one cell, so a door there opens cleanly into the room."""
    left, top, width, height = room
    # On a circle that is stretched to the room's shape, in units of half its sides.
    start = asin(1 / hypot(1, min(width, height)))
    radius, steps = 1 / cos(start), ceil(max(width, height) * 1.2)
    angles = (
        quarter * pi / 2 + start + (pi / 2 - 2 * start) * step / steps
        for quarter in range(4)
        for step in range(steps + 1)
    )
    circle = shapely.Polygon([(radius * cos(angle), radius * sin(angle)) for angle in angles])
    stretch = (width / 2, 0, 0, height / 2, left + width / 2, top + height / 2)
    shape = shapely.set_precision(affine_transform(circle, stretch), 0.01)
    return shapely.union_all([shape, *(box.region() for box in _passages(room, floor))])


def _passages(room: CellBox, floor: Set[Cell]) -> Iterator[CellBox]:
    """From each way into a room, on to its middle."""
    left, top, width, height = room
    across, down = ceil(width / 2), ceil(height / 2)
    for x in range(left, left + width):
        if (x, top - 1) in floor:
            yield CellBox(x, top, 1, down)
        if (x, top + height) in floor:
            yield CellBox(x, top + height - down, 1, down)
    for y in range(top, top + height):
        if (left - 1, y) in floor:
            yield CellBox(left, y, across, 1)
        if (left + width, y) in floor:
            yield CellBox(left + width - across, y, across, 1)
