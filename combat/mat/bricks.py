"""Walls cut into short bricks, each of which a player has either seen or not."""

from typing import NamedTuple

from combat.mat.geometry import Point
from combat.mat.walls import WallKind


class Run(NamedTuple):
    """A straight piece of wall, as it looks to a player."""

    a: Point
    b: Point
    kind: WallKind
    pictured: bool = False
    door: str | None = None  # the id of what can be opened
    open: bool = False
    grate: bool = False


# A run, and the ranges of its bricks that are known.
Stretch = tuple[Run, tuple[tuple[int, int], ...]]
