"""The stretches of wall that a player has seen, and the lines that they are shown as."""

from collections import defaultdict, namedtuple
from collections.abc import Iterable, Mapping
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from combat.mat.board.walls import WallKind
from combat.mat.geometry.points import Line, Point
from combat.mat.geometry.polygons import TIE_BREAK, name_of
from combat.mat.geometry.segments import groups_in_line, joined, without
from combat.mat.vision.fragments import CUTS_PER_CELL, Ranges, Run, SeenStretch, cuts_of


def in_order(known: Mapping[Run, Ranges]) -> tuple[SeenStretch, ...]:
    # Only one door is ever in a set, so None is never compared with an id.
    return tuple(sorted(filter(itemgetter(1), known.items())))


def with_range(ranges: Ranges, start: int, stop: int) -> Ranges:
    apart = []
    for first, last in ranges:
        if last < start or first > stop:
            apart.append((first, last))
        else:
            start, stop = min(start, first), max(stop, last)
    return tuple(sorted([*apart, (start, stop)])) if apart else ((start, stop),)


def without_range(ranges: Ranges, start: int, stop: int) -> Ranges:
    return tuple(without(ranges, [(start, stop)]))


def known_runs(stretches: Iterable[SeenStretch]) -> list[Run]:
    """Only as much of each run as is known, with no seam between what lies in line."""
    return list(named_runs(stretches).values())


def named_runs(stretches: Iterable[SeenStretch]) -> dict[str, Run]:
    """Named by what they show, since the walls that they belong to may reach anywhere."""
    doors: dict[str, Run] = {}
    pieces: list[Piece] = []
    for stretch in stretches:
        if door := stretch[0].door:
            doors[door] = stretch[0]
        else:
            pieces += pieces_of(stretch)
    in_line = {index for group in groups_in_line([p.line for p in pieces]) for index in group}
    looks: dict[tuple[WallKind, bool, int, bool], list[Line]] = defaultdict(list)
    for index in sorted(in_line, reverse=True):
        _, run, line = pieces.pop(index)
        looks[_look(run)].append(line)
    pieces += [_piece((a, b), *look) for look, lines in looks.items() for a, b, _ in joined(lines)]
    return doors | {name: run for name, run, _ in sorted(pieces)}


class Piece(NamedTuple):
    name: str
    run: Run
    line: Line  # before rounding


@lru_cache(4096)
def pieces_of(stretch: SeenStretch) -> list[Piece]:
    """Remembered, since most of a wall stays as it was when a little more of it is seen."""
    run, ranges = stretch
    return [_piece(_part(run, *pair), *_look(run)) for pair in ranges]


def _look(run: Run) -> tuple[WallKind, bool, int, bool]:
    return run.kind, run.pictured, run.height_ft, run.fence


# A name is made from a repr, and a wall keeps the name that it was stored under.
_Heightless = namedtuple("Run", "points kind pictured door open grate")  # type: ignore[name-match]
_Topped = namedtuple("Run", "points kind pictured door open grate height_ft")  # type: ignore[name-match]


def _piece(line: Line, kind: WallKind, pictured: bool, height_ft: int, fence: bool) -> Piece:
    ends = tuple((round(x + TIE_BREAK, 4) + 0.0, round(y + TIE_BREAK, 4) + 0.0) for x, y in line)
    points = ends if line[0] <= line[1] else ends[::-1]
    run = Run(points, kind, pictured, height_ft=height_ft, fence=fence)
    # A fence has no height of its own, so no other wall can have its name.
    shape = _Topped(*run[:-1]) if height_ft else run if fence else _Heightless(*run[:-2])
    return Piece(name_of(shape), run, line)


def _part(run: Run, start: int, stop: int) -> Line:
    a, b = run.points
    axis, first, last = cuts_of((a, b))
    if a[axis] > b[axis]:
        a, b = b, a

    def at(cut: int) -> Point:
        share = (cut / CUTS_PER_CELL - a[axis]) / (b[axis] - a[axis])
        return a[0] + share * (b[0] - a[0]), a[1] + share * (b[1] - a[1])

    return a if start == first else at(start), b if stop == last else at(stop)
