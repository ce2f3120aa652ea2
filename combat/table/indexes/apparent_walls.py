"""A scene's walls as they seem to players: seamless, with every secret door a plain wall.

The rock that such a door runs through seems solid until the door is found.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import chain, pairwise, product
from math import dist, floor
from typing import NamedTuple

import numpy as np
import shapely

from combat.mat.board.walls import WallKind, build_of
from combat.mat.geometry.grid import Cell, Grid
from combat.mat.geometry.points import EPSILON, Line, Point
from combat.mat.geometry.polygons import Floats, Region, polygons_of, whole_map
from combat.mat.geometry.segments import Lines, chained, ends_of, joined, remains
from combat.mat.vision.seen_walls import Fragments, Run
from combat.table.state.collection import Changes
from combat.table.state.entities import Wall
from combat.table.state.state import State


class Passage(NamedTuple):
    cells: list[Cell]
    back: Line  # the face across from the door
    sides: tuple[Line, Line]


def passage_of(door: Wall) -> Passage | None:
    """None too for what is left of a door that has been cut."""
    if not door.depth or len(door.points) != 2:
        return None
    (ax, ay), (bx, by) = a, b = door.points
    if sorted((abs(bx - ax), abs(by - ay))) != [0, 1]:
        return None
    dx, dy = (ay - by) * door.depth, (bx - ax) * door.depth
    c, d = (ax + dx, ay + dy), (bx + dx, by + dy)
    columns, rows = (range(floor(min(ends)), floor(max(ends))) for ends in zip(a, d, strict=True))
    return Passage(list(product(columns, rows)), (c, d), ((a, c), (b, d)))


def hidden_by(door: Wall) -> Passage | None:
    return passage_of(door) if door.kind == "secret_door" and door.seems == "wall" else None


def hidden_cells(state: State, scene: str) -> frozenset[Cell]:
    """Players are shown no floor on these."""
    return frozenset().union(*state.walls.project(_hidden_cells, scene).values())


def _hidden_cells(door: Wall, scene: str) -> list[Cell] | None:
    passage = hidden_by(door)
    return passage.cells if passage and door.scene == scene else None


_OVERSHOOT = 0.02


class _Runs:
    """Some walls, as runs."""

    def __init__(self, walls: Iterable[Wall]) -> None:
        self.walls = list(walls)

    @cached_property
    def _passages(self) -> dict[str, Passage]:
        return {wall.id: passage for wall in self.walls if (passage := hidden_by(wall))}

    @cached_property
    def _inside_rock(self) -> list[Line]:
        return [side for passage in self._passages.values() for side in passage.sides]

    def _faces(self, wall: Wall, hidden: Lines | None) -> list[Line]:
        """A hidden passage is walled off at both ends, and its sides do not show."""
        lines = _lines(wall)
        if passage := self._passages.get(wall.id):
            return [*lines, passage.back]
        if hidden is None:
            return lines
        paths = remains(lines, [hidden.along(line) for line in lines])
        return [line for path in paths for line in pairwise(path)]

    @cached_property
    def _plain(self) -> dict[tuple[str, bool], list[Line]]:
        """Straight pieces of plain wall, by the id and look of the wall that they began as."""
        sides: dict[bool, list[tuple[Wall, Line]]] = defaultdict(list)
        looks = {
            p: wall.pictured for wall in self.walls if wall.kind == "wall" for p in wall.points
        }
        hidden = Lines(self._inside_rock) if self._passages else None
        for wall in self.walls:
            if wall.seems == "wall":
                # A secret door looks like the wall beside it.
                beside = (looks[p] for p in wall.points if wall.kind != "wall" and p in looks)
                faces = self._faces(wall, hidden)
                sides[next(beside, wall.pictured)] += [(wall, line) for line in faces]
        pieces = defaultdict(list)
        for pictured, alike in sides.items():
            for a, b, firsts in joined([line for _, line in alike]):
                wall, line = min((alike[index] for index in firsts), key=_precedence)
                pieces[wall.part_of or wall.id, pictured].append((a, b) if line[0] == a else (b, a))
        return pieces

    @cached_property
    def chains(self) -> dict[str, Run]:
        """The plain walls, by id."""
        runs: dict[str, Run] = {}
        for (origin, pictured), lines in self._plain.items():
            for path in chained(lines):
                runs[_free_id(origin, runs)] = Run(path, "wall", pictured)
        return runs

    @cached_property
    def runs(self) -> list[Run]:
        runs = [
            Run((min(line), max(line)), "wall", pictured)
            for (_, pictured), lines in self._plain.items()
            for line in lines
        ]
        for wall in self.walls:
            kind: WallKind = wall.seems
            if kind == "door":
                runs.append(_run(wall))
            elif kind != "wall":
                runs += [Run(line, kind, wall.pictured) for line in _lines(wall)]
        return runs

    @cached_property
    def fragments(self) -> Fragments:
        return Fragments(self.runs)

    @cached_property
    def standing(self) -> frozenset[Run]:
        return frozenset(self.runs)

    @cached_property
    def corners(self) -> frozenset[Point]:
        return frozenset(point for run in self.runs for point in run.points)

    @cached_property
    def tall(self) -> Floats:
        blocking = (r for r in self.runs if build_of(r.kind, r.grate).tall and not r.open)
        lines = (line for run in blocking for line in pairwise(run.points))
        return ends_of(chain(lines, self._inside_rock))


class ApparentWalls:
    """Doors are apart from the rest, so that opening one leaves all other work standing."""

    def __init__(self, walls: Iterable[Wall], scene: str, fixed: _Runs | None = None) -> None:
        self.walls = [wall for wall in walls if wall.scene == scene]
        self._fixed = fixed or _Runs(wall for wall in self.walls if wall.seems != "door")

    @cached_property
    def _doors(self) -> _Runs:
        return _Runs(wall for wall in self.walls if wall.seems == "door")

    @cached_property
    def whole(self) -> dict[str, Run]:
        """By id, for a scene with no fog."""
        runs = dict(self._fixed.chains)
        others = {wall.id: _run(wall) for wall in self.walls if wall.seems != "wall"}
        # A door or window keeps its id, even if walls were once cut from it.
        for taken in others.keys() & runs.keys():
            runs[_free_id(taken, runs)] = runs[taken]
        return dict(sorted((runs | others).items(), key=lambda each: each[1][:2]))

    @cached_property
    def runs(self) -> list[Run]:
        """Doors whole, and all else in straight pieces."""
        return self._fixed.runs + self._doors.runs

    @property
    def corners(self) -> tuple[frozenset[Point], frozenset[Point]]:
        """Where runs end or turn: all but doors, which outlast a door's change, and doors."""
        return self._fixed.corners, self._doors.corners

    def has(self, run: Run) -> bool:
        return run in (self._doors if run.door else self._fixed).standing

    @cached_property
    def fragments(self) -> Fragments:
        return Fragments.together(self._fixed.fragments, self._doors.fragments)

    @property
    def screens(self) -> Floats:
        """The ends of all that blocks sight."""
        return np.concatenate([self._fixed.tall, self._doors.tall])

    def rooms(self, grid: Grid) -> list[Region]:
        """The parts that walls, windows and doors, open or not, divide the map into."""
        walls = (run.points for run in self.runs if run.kind != "low_wall")
        ends = np.array([line for points in walls for line in pairwise(points)]).reshape(-1, 2, 2)
        # A little longer, so that walls which all but meet do close a room.
        outward = ends - ends[:, ::-1]
        ends = ends + outward * _OVERSHOOT / np.linalg.norm(outward, axis=2, keepdims=True)
        noded = shapely.union_all(
            [whole_map(grid).boundary, *np.asarray(shapely.linestrings(ends))]
        )
        return list(polygons_of(shapely.polygonize([noded])))


def apparent_walls_of(state: State, scene: str) -> ApparentWalls:
    fixed = state.walls.fold(_fixed_runs, scene, given=(state.walls.project(_if_fixed, scene),))
    return state.walls.derive(ApparentWalls, scene, fixed)


def _if_fixed(wall: Wall, scene: str) -> Wall | None:
    return wall if wall.scene == scene and wall.seems != "door" else None


def _fixed_runs(
    last: _Runs | None, changes: Changes[Wall], _: str, fixed: Mapping[str, Wall]
) -> _Runs:
    return last or _Runs(fixed[name] for name in changes if name in fixed)


def _lines(wall: Wall) -> list[Line]:
    return [line for line in pairwise(wall.points) if dist(*line) > EPSILON / 100]


def _run(wall: Wall) -> Run:
    door = wall.id if wall.seems == "door" else None
    return Run(wall.points, wall.seems, wall.pictured, door, wall.open, wall.grate)


def _precedence(side: tuple[Wall, Line]) -> tuple[bool, str]:
    """A secret door that is laid over a wall gives it neither its id nor its direction."""
    wall, _ = side
    return wall.kind == "secret_door" and not wall.part_of, wall.part_of or wall.id


def _free_id(origin: str, taken: dict[str, Run]) -> str:
    name, number = origin, 1
    while name in taken:
        number += 1
        name = f"{origin}.{number}"
    return name
