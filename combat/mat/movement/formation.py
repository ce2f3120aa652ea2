"""Where each of a group goes, when one of them is taken somewhere."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from math import dist

from combat.mat.board.mat import Creature, Mat
from combat.mat.geometry.grid import Cell, Shift
from combat.mat.movement.places import steps_to

# Further than this from the leader, one keeps its place whatever lies between them.
_CLOSE = 12
_WIDEST = 40  # steps from the leader within which another place is sought


class Formation:
    def __init__(self, mat: Mat, members: Iterable[Creature], leader: Cell, to: Cell) -> None:
        self._mat, self._grid, self._leader = mat, mat.grid, leader
        self._shift = Shift(mat.grid, leader, to)
        apart = (mat.grid.steps(member.at, leader) for member in members)
        most = 2 * max((steps for steps in apart if steps <= _CLOSE), default=0) + 1
        self._before, self._after = steps_to(mat, leader, most), steps_to(mat, to, most)

    @cached_property
    def _surroundings(self) -> dict[Cell, int]:
        return steps_to(self._mat, self._shift.end, _WIDEST)

    def lead(self, member: Creature) -> float:
        """How far to the front it stands."""
        (x, y), (dx, dy) = self._grid.centre(member.at), self._shift.by
        return round(x * dx + y * dy, 6)

    def abreast(self, member: Creature, waypoint: Cell) -> Cell:
        """Its place as the leader passes a waypoint, or the waypoint if that is off the map."""
        cell = Shift(self._grid, self._leader, waypoint).cell(member.at)
        return cell if self._grid.holds(cell) else waypoint

    def own_place(self, member: Creature) -> Cell | None:
        """None if that is off the map, or a wall would come between it and the leader."""
        goal, apart = self._shift.cell(member.at), self._grid.steps(member.at, self._leader)
        near = 2 * apart + 1
        together = apart <= _CLOSE and self._before.get(member.at, near + 1) <= near
        parted = together and self._after.get(goal, near + 1) > near
        return goal if self._grid.holds(goal) and not parted else None

    def other_places(self, member: Creature) -> Iterator[Cell]:
        """Those that can be walked to from the leader's, nearest to its own first."""
        grid, after = self._grid, self._surroundings
        goal = grid.centre(self._shift.cell(member.at))

        def remoteness(cell: Cell) -> tuple[float, int]:
            # A place that is close by but a long way round is in another room.
            detour = after[cell] - grid.steps(cell, self._shift.end)
            return round(dist(grid.centre(cell), goal), 6) + detour, after[cell]

        return iter(sorted(after, key=remoteness))
