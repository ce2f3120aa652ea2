"""A room to furnish, and the walls between rooms that lie side by side."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import product

import shapely

from combat.generators.sketch import Sketch, box_of
from combat.importers.plan import PlannedWall
from combat.mat.board.prop_kinds import PROP_KINDS
from combat.mat.board.walls import WallKind
from combat.mat.geometry.grid import Cell
from combat.mat.geometry.points import Line, Point

# From a cell to the wall, by the turn of a prop that has its back to it.
_BEHIND = {0: (0, -1), 90: (1, 0), 180: (0, 1), 270: (-1, 0)}


class Room:
    """Places in it are measured from its top left corner, or if negative from the far one."""

    def __init__(self, sketch: Sketch, left: int, top: int, width: int, height: int) -> None:
        self.sketch, self.left, self.top, self.width, self.height = sketch, left, top, width, height
        self.right, self.bottom = left + width, top + height
        self.box = box_of(left, top, width, height)
        self.cells = set(self.box)  # those that are wholly floor
        self.middle = left + width / 2, top + height / 2

    def point(self, x: float, y: float) -> Point:
        return self.left + x % self.width, self.top + y % self.height

    def place(
        self, kind: str, x: float, y: float, turn: float = 0, size: Point | None = None
    ) -> bool:
        return self.sketch.place(kind, self.point(x, y), turn, size, self.cells)

    def put(
        self, kind: str, x: float, y: float, turn: float = 0, size: Point | None = None
    ) -> None:
        self.sketch.put(kind, self.point(x, y), turn, size)

    def strew(self, kinds: str, count: int) -> None:
        self.sketch.strew(kinds, self.cells, count)

    def line_walls(self, kind: str, count: int, gap: float = 0) -> None:
        """Each with its back to a wall, or a bed with its head."""
        long, deep = PROP_KINDS[kind].size
        end_on = kind in ("bed", "sarcophagus")
        long, deep = (deep, long) if end_on else (long, deep)
        span, placed = max(1, round(long)), list[Cell]()
        spots = [*product(self.sketch.shuffled(self.cells), _BEHIND.items())]
        for (x, y), (turn, (dx, dy)) in spots:
            row = [(x + step * abs(dy), y + step * abs(dx)) for step in range(span)]
            backed = all((a + dx, b + dy) not in self.box for a, b in row)
            if backed and all(abs(x - a) + abs(y - b) >= gap for a, b in placed):
                (mx, my), back = self.sketch.grid.middle(row), 0.5 - deep / 2 - 0.08
                at = mx + dx * back, my + dy * back
                if self.sketch.place(kind, at, turn + 90 * end_on, within=self.cells):
                    placed.append((x, y))
            if len(placed) == count:
                return

    def pile(self, kinds: str, count: int) -> None:
        """In the corner that has most room."""
        corners = product((self.left, self.right - 1), (self.top, self.bottom - 1))
        near = [
            {(x, y) for x, y in self.cells if abs(x - cx) + abs(y - cy) <= 1 + (count > 3)}
            for cx, cy in self.sketch.shuffled(corners)
        ]
        self.sketch.strew(kinds, max(near, key=lambda some: len(some - self.sketch.taken)), count)

    def dine(self, x: float, y: float, long: int = 0) -> bool:
        """A round table with seats about it, or one so many cells `long`."""
        sketch, (mx, my) = self.sketch, self.point(x, y)
        if not self.place(
            "table" if long else "round_table", x, y, size=(long, 1) if long else None
        ):
            return False
        seats = [(-0.9 * dx, -0.9 * dy, turn + 180) for turn, (dx, dy) in _BEHIND.items()]
        if long:
            places = (step + 0.5 - long / 2 for step in range(long))
            seats = [(dx, dy, turn) for dx in places for dy, turn in ((-0.75, 0), (0.75, 180))]
        for dx, dy, turn in seats:
            if sketch.random.random() < 0.88:
                askew = turn + sketch.random.uniform(-14, 14)
                sketch.place("chair", (mx + dx, my + dy), askew, within=self.cells)
        return True

    def side(self, turn: int) -> list[Line]:
        """Its edges, cell by cell, on the side behind a prop with that turn."""
        if turn % 180:
            x = self.right if turn == 90 else self.left
            return [((x, y), (x, y + 1)) for y in range(self.top, self.bottom)]
        y = self.bottom if turn else self.top
        return [((x, y), (x + 1, y)) for x in range(self.left, self.right)]

    def edges(self) -> list[Line]:
        return [edge for turn in _BEHIND for edge in self.side(turn)]


def astride(edge: Line) -> set[Cell]:
    """The two cells that an edge of the grid lies between."""
    (x, y), (to_x, _) = edge
    return {(int(x), int(y)), (int(x) - (x == to_x), int(y) - (x != to_x))}


def walls_of(edges: Mapping[Line, WallKind]) -> Iterator[PlannedWall]:
    """Like edges that meet are one wall."""
    alike = defaultdict(list)
    for edge, kind in edges.items():
        alike[kind].append(edge)
    for kind, lines in alike.items():
        joined = shapely.line_merge(shapely.MultiLineString(lines)).simplify(0)
        for line in shapely.get_parts(joined):
            yield PlannedWall(tuple((x, y) for x, y in line.coords), kind)
