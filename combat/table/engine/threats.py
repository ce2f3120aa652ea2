"""Who would get a swing at a token that walks away from them, for a route to show beforehand."""

from collections.abc import Callable, Sequence
from itertools import product
from typing import NamedTuple

from combat.mat.geometry.grid import CELL_FT, Cell
from combat.mat.geometry.size import SPAN
from combat.table.engine.world import World
from combat.table.state.entities import Token

Spot = tuple[Cell, int]  # and an altitude


class Threat(NamedTuple):
    """One who strikes at whoever steps out of its reach."""

    token: Token
    reach_ft: float
    strikes: Callable[[Token], bool]  # given the mover where it stands before that step

    def reaches(self, world: World, mover: Token) -> bool:
        columns, rows = self.box(mover)
        near = mover.at[0] in columns and mover.at[1] in rows
        return near and world.feet_between(self.token, mover) <= self.reach_ft

    def box(self, mover: Token) -> tuple[range, range]:
        """It holds every place from which the mover is in its reach, on squares or hexes."""
        spans = SPAN[mover.fills] + SPAN[self.token.fills]
        (x, y), far = self.token.at, int(self.reach_ft // CELL_FT) + spans - 2 + (spans > 2)
        return range(x - far, x + far + 1), range(y - far, y + far + 1)

    def is_provoked(self, world: World, here: Token, there: Token) -> bool:
        return self.reaches(world, here) and not self.reaches(world, there) and self.strikes(here)


class Threatened:
    """One mover among some threats. Each place is worked out once, since a reach has many steps."""

    def __init__(self, world: World, mover: Token, threats: Sequence[Threat]) -> None:
        self._world, self._mover, self._threats = world, mover, threats
        self._near: dict[Cell, list[int]] = {}
        for number, threat in enumerate(threats):
            for cell in product(*threat.box(mover)):
                self._near.setdefault(cell, []).append(number)
        self._reaching: dict[Spot, list[int]] = {}
        self._striking: dict[tuple[int, Spot], bool] = {}

    def _at(self, spot: Spot) -> Token:
        return self._mover.model_copy(update={"at": spot[0], "altitude_ft": spot[1]})

    def _within(self, spot: Spot) -> list[int]:
        if spot not in self._reaching:
            near = self._near.get(spot[0], ())
            mover = self._at(spot) if near else self._mover
            self._reaching[spot] = [n for n in near if self._threats[n].reaches(self._world, mover)]
        return self._reaching[spot]

    def may_provoke(self, cell: Cell) -> bool:
        """False only if no step from there does."""
        return cell in self._near

    def provoked(self, here: Spot, there: Spot) -> list[str]:
        """The ids of those whom one step provokes."""
        left = [n for n in self._within(here) if n not in self._within(there)]
        for n in left:
            if (n, here) not in self._striking:
                self._striking[n, here] = self._threats[n].strikes(self._at(here))
        return [self._threats[n].token.id for n in left if self._striking[n, here]]
