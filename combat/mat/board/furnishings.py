"""A prop as the mat has it: how it looks, and what it does to the cells under it."""

from collections.abc import Iterator
from itertools import product
from math import cos, dist, hypot, radians, sin
from typing import Annotated

from pydantic import AfterValidator, Field

from combat.mat.board.prop_kinds import PROP_KINDS, PropCover, kind_called
from combat.mat.geometry.grid import Cell, Grid
from combat.mat.geometry.points import Point
from combat.model import Model, Number, Whole

MIN_PROP_SIDE, MAX_PROP_SIDE, MAX_PROP_COST = 0.2, 30, 9


def _is_offered(kind: str) -> str:
    if kind not in PROP_KINDS:
        raise ValueError(f"there is no prop called “{kind[:40]}”")
    return kind


OfferedKind = Annotated[
    str, Field(json_schema_extra={"enum": list(PROP_KINDS)}), AfterValidator(_is_offered)
]
PropSide = Annotated[Number, Field(ge=MIN_PROP_SIDE, le=MAX_PROP_SIDE)]
PropCost = Annotated[Whole, Field(ge=0, le=MAX_PROP_COST)]

# A centre on its very edge is in on one side alone, so a prop two cells long takes two.
_NUDGE = 1e-4, 2e-4


class Furnishing(Model):
    kind: str
    at: Point  # its middle
    size: tuple[PropSide, PropSide]  # in cells, before it is turned
    turn: float = 0  # degrees clockwise
    cover: PropCover = "none"  # with full cover it also bars the way, and sight
    cost: PropCost = 0  # more move points for a step onto it
    height_ft: int | None = None  # of one with full cover, which otherwise has no top
    bridge: bool = False  # it carries a walker over whatever ground is under it
    picture: str | None = None

    @property
    def name(self) -> str:
        return kind_called(self.kind).label.lower()

    def within_reach(self, grid: Grid) -> Iterator[Cell]:
        """Every cell that it could lie on, whatever its kind."""
        (x, y), far = self.at, hypot(*self.size) / 2
        return filter(grid.holds, product(*grid.spans_under((x - far, y - far, x + far, y + far))))

    def cells(self, grid: Grid) -> list[Cell]:
        """Those whose centres it covers, and always the one under its middle."""
        kind = kind_called(self.kind)
        x, y = self.at[0] + _NUDGE[0], self.at[1] + _NUDGE[1]
        # Never thinner than a cell, or a shelf between two rows of centres would hinder nobody.
        long, wide = (max(side * kind.core, 1) / 2 for side in self.size)
        c, s = cos(radians(self.turn)), sin(radians(self.turn))

        def covers(at: Point) -> bool:
            dx, dy = at[0] - x, at[1] - y
            along, across = (dx * c + dy * s) / long, (dy * c - dx * s) / wide
            return (hypot(along, across) if kind.round else max(abs(along), abs(across))) < 1

        centres = {cell: grid.centre(cell) for cell in self.within_reach(grid)}
        middle = sorted(centres, key=lambda cell: dist(centres[cell], (x, y)))[:1]
        covered = (cell for cell, at in centres.items() if covers(at)) if long * wide > 0.25 else ()
        return sorted({*middle, *covered})
