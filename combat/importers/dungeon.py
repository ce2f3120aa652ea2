"""A dungeon cut from rock cell by cell, as generators describe one, and the walls that follow."""

from collections.abc import Callable, Iterator, Set
from dataclasses import dataclass, field
from functools import cache
from heapq import heappop, heappush
from math import inf
from typing import NamedTuple

from combat.importers.foreign_json import one_line
from combat.importers.limits import MAX_DOORS, check_count
from combat.importers.outline import CellBox, column_at, outline
from combat.importers.plan import Plan, PlannedNote, PlannedTrap, PlannedWall
from combat.limits import MAX_LABEL_LENGTH, MAX_NOTE_LENGTH, MAX_NOTES
from combat.mat.board.terrain import Ground
from combat.mat.board.walls import WallKind, Walls
from combat.mat.editing.flood import flood
from combat.mat.geometry.grid import Cell, Squares
from combat.mat.geometry.points import Point
from combat.mat.geometry.polygons import Rings
from combat.refusal import Refusal

Journey = tuple[float, float]  # secret doors passed, then steps taken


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
        walls, parts = outline(self.grid, self.floor, self.round_rooms)
        free = {cell for cell, part in parts.items() if part is None} - self.traps.keys()
        ways_in = [cell for cell in self.ways_in if cell in parts]
        ways_in = ways_in or [self._start(free or parts.keys())]
        journeys = self._journeys(ways_in)
        doors = (self._hung(cell, journeys) for cell in self.doors if cell in parts)
        columns = (column_at(at) for at in self.columns if (at[0] // 1, at[1] // 1) in parts)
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
