"""A scene's walls as they seem to players: seamless, with every secret door a plain wall.

The rock that such a door runs through seems solid until the door is found.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from functools import cached_property
from itertools import chain, count, pairwise, product, takewhile
from math import dist, floor
from typing import NamedTuple, TypeVar

import numpy as np
import shapely

from combat.mat.geometry.grid import Cell, Grid
from combat.mat.geometry.points import EPSILON, Line, Point
from combat.mat.geometry.polygons import BLOCK_SIDE, Block, Region, polygons_of, whole_map
from combat.mat.geometry.segments import beside, chained, in_line, remains, straightened
from combat.mat.vision.fragments import Run
from combat.mat.vision.wall_blocks import WallBlock, blocks_along
from combat.table.state.collection import Collection
from combat.table.state.entities import Wall
from combat.table.state.state import State
from combat.table.state.tracked_dict import differing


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

K = TypeVar("K")
V = TypeVar("V")


class _Face(NamedTuple):
    """A straight piece of what seems plain wall. The least of a run gives it id and direction."""

    laid_over: bool  # a secret door, which must give neither
    origin: str  # the wall that it began as
    line: Line
    pictured: bool
    wall: str
    height_ft: int

    @property
    def look(self) -> tuple[bool, int]:
        """Only faces that look alike are joined."""
        return self.pictured, self.height_ft


class _Part:
    """Faces that lie in line, or else a whole door, window or low wall, or a hidden passage."""

    __slots__ = ("blocks", "faces", "pieces", "runs", "unseen")

    def __init__(
        self,
        runs: Iterable[Run] = (),
        faces: Sequence[_Face] = (),
        pieces: Iterable[_Face] = (),
        unseen: Sequence[Line] = (),
    ) -> None:
        self.runs, self.faces, self.pieces = tuple(runs), tuple(faces), tuple(pieces)
        self.unseen = unseen
        lines = (line for run in self.runs for line in pairwise(run.points))
        self.blocks = tuple(blocks_along(chain(lines, unseen)))

    @classmethod
    def in_line(cls, faces: Sequence[_Face]) -> "_Part":
        runs, pieces = [], []
        for a, b, firsts in straightened([face.line for face in faces], [*range(len(faces))]):
            face = min(faces[index] for index in firsts)
            whole = face.line in ((a, b), (b, a))
            runs.append(_plain(face.line if face.line == (a, b) else (a, b), *face.look))
            line = (a, b) if face.line[0] == a else (b, a)
            pieces.append(face if whole else face._replace(line=line))
        return cls(runs, faces, pieces)


class ApparentWalls:
    """Never changed once built. A change costs what lies in the blocks that it touches."""

    def __init__(self) -> None:
        self.blocks: dict[Block, WallBlock] = {}
        self._walls: dict[str, Wall] = {}
        self._walls_in: dict[Block, frozenset[str]] = {}
        self._faces: dict[str, tuple[_Face, ...]] = {}
        self._restyled: list[str] = []  # the walls whose faces the last change redrew, unasked
        self._apart: dict[str, _Part] = {}  # by wall, what is joined to nothing
        self._parts_in: dict[Block, frozenset[_Part]] = {}
        self._parts_of: dict[str, frozenset[_Part]] = {}  # by origin
        # The runs by id, as they last were asked for, and the origins that have changed since.
        self._named: tuple[Collection[Run] | None, frozenset[str]] = None, frozenset()

    def changed(self, walls: Mapping[str, Wall | None]) -> "ApparentWalls":
        new = copy(self)
        new._walls = _updated(self._walls, walls)
        old_walls = [self._walls[name] for name in walls if name in self._walls]
        touched = [(wall, _blocks_of(wall)) for wall in (*old_walls, *filter(None, walls.values()))]
        flips = ((block, wall.id) for wall, blocks in touched for block in blocks)
        new._walls_in = _flipped(self._walls_in, flips)
        apart = {name: _apart(wall) if wall else None for name, wall in walls.items()}
        new._apart = _updated(self._apart, apart)
        parts = [self._apart[name] for name in walls if name in self._apart]
        parts += filter(None, apart.values())
        faces = {name: new._faces_of(name) for name in {*walls, *new._affected_by(touched)}}
        new._faces = _updated(self._faces, faces)
        new._restyled = [name for name in faces if name not in walls]
        before = {face for name in faces for face in self._faces.get(name, ())}
        after = set(chain.from_iterable(faces.values()))
        parts += self._rejoined(before - after, after - before)
        new._file(parts)
        named, stale = self._named
        if named is not None:
            origins = (piece.origin for part in parts for piece in part.pieces)
            new._named = named, stale.union(walls, origins)
        return new

    def _affected_by(self, touched: Iterable[tuple[Wall, set[Block]]]) -> Iterator[str]:
        """A secret door takes its look from the walls beside it, and its passage hides some."""
        if self._faces:  # the first time, every wall is new
            for wall, blocks in touched:
                near = self._near(blocks) if wall.seems == "wall" else ()
                yield from (it.id for it in near if wall.depth or it.kind == "secret_door")

    def _near(self, blocks: Iterable[Block]) -> list[Wall]:
        names = set().union(*filter(None, map(self._walls_in.get, blocks)))
        return [self._walls[name] for name in names]

    def _faces_of(self, name: str) -> tuple[_Face, ...]:
        """A hidden passage is walled off at both ends, and its sides do not show."""
        wall = self._walls.get(name)
        if wall is None or wall.seems != "wall":
            return ()
        lines, pictured, feet = _lines(wall), wall.pictured, wall.height_ft or 0
        if wall.kind != "wall":
            near = [it for it in self._near(_blocks_of(wall)) if it.kind == "wall"]
            feet = _height_among(wall, near)
            looks = [it.pictured for it in near if not set(wall.points).isdisjoint(it.points)]
            pictured = all(looks) if looks else pictured
        if passage := hidden_by(wall):
            lines.append(passage.back)
        elif sides := self._sides_near(wall):
            cuts = [[*filter(None, (beside(line, side) for side in sides))] for line in lines]
            lines = [line for path in remains(lines, cuts) for line in pairwise(path)]
        laid_over, origin = wall.kind == "secret_door" and not wall.part_of, wall.part_of or name
        return tuple(_Face(laid_over, origin, line, pictured, name, feet) for line in lines)

    def height_of(self, wall: Wall) -> int | None:
        """As it seems."""
        faces = self._faces.get(wall.id)
        return faces[0].height_ft or None if faces else wall.height_ft

    def with_other_heights(self, earlier: "ApparentWalls") -> Iterator[Wall]:
        """The secret doors that seem higher or lower than they did."""
        doors = (self._walls[name] for name in self._restyled if name in earlier._walls)
        return (it for it in doors if self.height_of(it) != earlier.height_of(it))

    def _sides_near(self, wall: Wall) -> list[Line]:
        blocks = _blocks_of(wall) if self._passages else ()
        return [side for block in blocks for side in self._passages.get(block, ())]

    @cached_property
    def _passages(self) -> dict[Block, list[Line]]:
        sides: dict[Block, list[Line]] = defaultdict(list)
        for part in self._apart.values():
            for block in part.blocks if part.unseen else ():
                sides[block] += part.unseen
        return dict(sides)

    def __copy__(self) -> "ApparentWalls":
        new = ApparentWalls()
        vars(new).update({name: vars(self)[name] for name in vars(new)})
        return new

    def _rejoined(self, gone: set[_Face], come: set[_Face]) -> list[_Part]:
        """The parts that go, and those that come."""
        blocks = blocks_along(face.line for face in gone | come) if self._parts_in else ()
        near = set().union(*filter(None, map(self._parts_in.get, blocks)))
        old = {part.faces: part for part in near if part.faces}
        pool = sorted(set(chain.from_iterable(old)) - gone | come)
        fresh = []
        for look in sorted({face.look for face in pool}):
            alike = [face for face in pool if face.look == look]
            for group in in_line([face.line for face in alike]):
                faces = tuple(alike[index] for index in group)
                if not old.pop(faces, None):
                    fresh.append(_Part.in_line(faces))
        return [*old.values(), *fresh]

    def _file(self, parts: list[_Part]) -> None:
        """Each one goes if it is there, and comes if not."""
        self._parts_in = _flipped(self._parts_in, ((b, p) for p in parts for b in p.blocks))
        origins = {(piece.origin, part) for part in parts for piece in part.pieces}
        self._parts_of = _flipped(self._parts_of, origins)
        blocks: dict[Block, WallBlock | None] = {}
        for block in {block for part in parts for block in part.blocks}:
            here = self._parts_in.get(block, ())
            runs = (run for part in here for run in part.runs)
            unseen = (line for part in here for line in part.unseen)
            blocks[block] = WallBlock(block, runs, unseen) if here else None
        self.blocks = _updated(self.blocks, blocks)

    def has_door(self, run: Run) -> bool:
        part = self._apart.get(run.door or "")
        return part is not None and part.runs == (run,)

    def is_corner(self, point: Point) -> bool:
        """Whether a run ends or turns there."""
        block = self.blocks.get((floor(point[0] / BLOCK_SIDE), floor(point[1] / BLOCK_SIDE)))
        return block is not None and point in block.corners

    def with_other_corners(self, earlier: "ApparentWalls") -> Iterator[Wall]:
        """The walls that have a point which has become a corner, or is one no longer."""
        for block in differing(earlier.blocks, self.blocks) if earlier.blocks else ():
            old, new = (each.blocks.get(block) for each in (earlier, self))
            moved = (old.corners if old else frozenset()) ^ (new.corners if new else frozenset())
            near = self._near([block]) if moved else ()
            yield from (wall for wall in near if wall.depth or not moved.isdisjoint(wall.points))

    @property
    def whole(self) -> Collection[Run]:
        """By id, for a scene with no fog."""
        named, stale = self._named
        if named is None:
            runs = (
                pair for name in {*self._parts_of, *self._apart} for pair in self._runs_of(name)
            )
            # In no order that tells how they were made.
            named = Collection(dict(sorted(runs, key=lambda each: (each[1][:2], each[0]))))
        elif stale:
            updates: dict[str, Run | None] = {}
            for origin in sorted(stale):
                updates |= dict.fromkeys(takewhile(named.__contains__, _ids_from(origin)))
                updates.update(self._runs_of(origin))
            named = named.changed({k: run for k, run in updates.items() if run != named.get(k)})
        self._named = named, frozenset()
        return named

    def _runs_of(self, origin: str) -> Iterator[tuple[str, Run]]:
        """A door or window keeps its id, even if walls were once cut from it."""
        wall = self._walls.get(origin)
        runs = [_run(wall)] if wall and wall.seems != "wall" else []
        pieces = [piece for part in self._parts_of.get(origin, ()) for piece in part.pieces]
        for look in sorted({piece.look for piece in pieces}):
            lines = [it.line for it in pieces if (it.origin, it.look) == (origin, look)]
            runs += (_plain(path, *look) for path in chained(lines))
        return zip(_ids_from(origin), runs, strict=False)

    def rooms(self, grid: Grid) -> list[Region]:
        """The parts that walls, windows and doors, open or not, divide the map into."""
        runs = dict.fromkeys(run for _, block in sorted(self.blocks.items()) for run in block.runs)
        walls = (run.points for run in runs if run.kind != "low_wall")
        ends = np.array([line for points in walls for line in pairwise(points)]).reshape(-1, 2, 2)
        # A little longer, so that walls which all but meet do close a room.
        outward = ends - ends[:, ::-1]
        ends = ends + outward * _OVERSHOOT / np.linalg.norm(outward, axis=2, keepdims=True)
        noded = shapely.union_all(
            [whole_map(grid).boundary, *np.asarray(shapely.linestrings(ends))]
        )
        return list(polygons_of(shapely.polygonize([noded])))


def _apart(wall: Wall) -> _Part | None:
    if passage := hidden_by(wall):
        return _Part(unseen=passage.sides)
    if wall.seems == "door":
        return _Part([_run(wall)])
    if wall.seems != "wall":
        return _Part(_run(wall)._replace(points=line) for line in _lines(wall))
    return None


def _blocks_of(wall: Wall) -> set[Block]:
    passage = passage_of(wall)
    return blocks_along(chain(pairwise(wall.points), passage.sides if passage else ()))


def _updated(old: dict[K, V], updates: Mapping[K, V | None]) -> dict[K, V]:
    """What is None or empty goes."""
    new = old.copy()
    for key, value in updates.items():
        if value:
            new[key] = value
        else:
            new.pop(key, None)
    return new


def _flipped(filed: dict[K, frozenset[V]], flips: Iterable[tuple[K, V]]) -> dict[K, frozenset[V]]:
    changes: dict[K, set[V]] = defaultdict(set)
    for key, value in flips:
        changes[key] ^= {value}
    return _updated(filed, {k: filed.get(k, frozenset()) ^ some for k, some in changes.items()})


def _lines(wall: Wall) -> list[Line]:
    return [line for line in pairwise(wall.points) if dist(*line) > EPSILON / 100]


def _run(wall: Wall) -> Run:
    door = wall.id if wall.seems == "door" else None
    feet = wall.height_ft or 0
    return Run(
        wall.points, wall.seems, wall.pictured, door, wall.open, wall.grate, feet, wall.fence
    )


def _plain(points: tuple[Point, ...], pictured: bool, height_ft: int) -> Run:
    return Run(points, "wall", pictured, height_ft=height_ft)


def _height_among(door: Wall, walls: Sequence[Wall]) -> int:
    """A secret door is as high as the wall that it lies on, or continues, or failing that meets."""
    lines, own = _lines(door), door.height_ft or 0
    under = [it for it in walls if any(beside(*two) for two in product(lines, _lines(it)))]
    meeting = [it for it in walls if not set(door.points).isdisjoint(it.points)]
    continued = [
        wall
        for wall in meeting
        if door.part_of == (wall.part_of or wall.id)
        or any(max(group) >= len(lines) > min(group) for group in in_line(lines + _lines(wall)))
    ]
    # One that was cut from a wall and took all of it is still that wall.
    heights = {it.height_ft or 0 for it in under or continued or meeting * (not door.part_of)}
    return own if own in heights or not heights else 0 if 0 in heights else max(heights)


def _ids_from(origin: str) -> Iterator[str]:
    return chain([origin], (f"{origin}.{number}" for number in count(2)))
