"""Who would get a swing at a token that walks away from them, for a route to show beforehand."""

from collections.abc import Callable, Sequence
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
        near = self.is_near(mover.at, SPAN[mover.fills])
        return near and world.feet_between(self.token, mover) <= self.reach_ft

    def is_near(self, cell: Cell, span: int) -> bool:
        """False only if nothing of that span is in its reach there."""
        (x, y), far = (
            self.token.at,
            self.reach_ft // CELL_FT + max(span, SPAN[self.token.fills]) * 2 - 2,
        )
        return abs(cell[0] - x) <= far and abs(cell[1] - y) <= far

    def is_provoked(self, world: World, here: Token, there: Token) -> bool:
        return self.reaches(world, here) and not self.reaches(world, there) and self.strikes(here)


class Threatened:
    """One mover among some threats. Each place is worked out once, since a reach has many steps."""

    def __init__(self, world: World, mover: Token, threats: Sequence[Threat]) -> None:
        self._world, self._mover, self._threats = world, mover, threats
        self._reaching: dict[Spot, list[int]] = {}
        self._striking: dict[tuple[int, Spot], bool] = {}

    def _at(self, spot: Spot) -> Token:
        return self._mover.model_copy(update={"at": spot[0], "altitude_ft": spot[1]})

    def _within(self, spot: Spot) -> list[int]:
        if spot not in self._reaching:
            span = SPAN[self._mover.fills]
            near = [n for n, it in enumerate(self._threats) if it.is_near(spot[0], span)]
            mover = self._at(spot) if near else self._mover
            self._reaching[spot] = [n for n in near if self._threats[n].reaches(self._world, mover)]
        return self._reaching[spot]

    def provoked(self, here: Spot, there: Spot) -> list[str]:
        """The ids of those whom one step provokes."""
        left = [n for n in self._within(here) if n not in self._within(there)]
        for n in left:
            if (n, here) not in self._striking:
                self._striking[n, here] = self._threats[n].strikes(self._at(here))
        return [self._threats[n].token.id for n in left if self._striking[n, here]]
