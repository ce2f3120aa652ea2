"""A scene as the rules see it."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import product
from typing import Any, NamedTuple

from combat.mat.board.options import MatOptions
from combat.mat.board.terrain import Gait, Terrain
from combat.mat.board.volumes import Band, Hindrance
from combat.mat.board.walls import Walls
from combat.mat.geometry.grid import CELL_FT, Cell, Grid
from combat.mat.geometry.size import SPAN, Size

TINY_TO_A_CELL = 4


@dataclass(frozen=True)
class Creature:
    id: str
    name: str
    at: Cell
    size: Size = "medium"
    side: str = "monsters"
    gait: Gait = "walk"
    standing: bool = True
    thing: bool = False
    space: Size | None = None  # the size that it fills where it stands, if not its own
    riding: str | None = None  # its mount, whose cells it shares
    altitude_ft: int = 0  # above the ground. A rider has its mount's

    @property
    def fills(self) -> Size:
        return self.space or self.size

    @property
    def holds(self) -> bool:
        """Whether it keeps others from its cells. A body or a thing does not."""
        return self.standing and not self.thing

    @property
    def on_foot(self) -> "Creature":
        return replace(self, space=None, riding=None) if self.riding else self


class Occupancy(NamedTuple):
    """Who is on each cell. Most cells have one creature, so the rest are kept apart."""

    occupants: dict[Cell, Creature]  # the first of those who hold the cell
    others: dict[Cell, tuple[Creature, ...]]

    def on(self, cell: Cell) -> tuple[Creature, ...]:
        first, rest = self.occupants.get(cell), self.others.get(cell, ())
        return (first, *rest) if first else rest

    def changed(
        self, grid: Grid, gone: Iterable[Creature] = (), come: Iterable[Creature] = ()
    ) -> "Occupancy":
        """A stack's order owes nothing to how it came about."""
        absent: set[str] = set()
        arrivals: dict[Cell, list[Creature]] = defaultdict(list)
        for creature in gone:
            absent.add(creature.id)
            arrivals.update((cell, []) for cell in grid.footprint(creature.at, creature.fills))
        for creature in come:
            for cell in grid.footprint(creature.at, creature.fills):
                arrivals[cell].append(creature)
        occupants, others = self.occupants.copy(), self.others.copy()
        for cell, stack in arrivals.items():
            if cell in occupants or cell in others:
                stack += (each for each in self.on(cell) if each.id not in absent)
                occupants.pop(cell, None)
                others.pop(cell, None)
            if len(stack) > 1:
                stack.sort(key=lambda each: (not each.holds, bool(each.riding), each.name, each.id))
            if stack and stack[0].holds:
                occupants[cell] = stack.pop(0)
            if stack:
                others[cell] = tuple(stack)
        return Occupancy(occupants, others)


NOBODY = Occupancy({}, {})


class Crowd(Sequence[Creature]):
    """Creatures whose cells are known already. They are listed only if someone asks."""

    def __init__(
        self,
        members: Callable[[], Iterable[Creature]],
        occupants: dict[Cell, Creature],
        others: dict[Cell, tuple[Creature, ...]] | None = None,
    ) -> None:
        """As in `Occupancy`. If `others` is left out, the mat works it out from the members."""
        self._members = members
        self.occupants, self.others = occupants, others

    @cached_property
    def _listed(self) -> tuple[Creature, ...]:
        return tuple(self._members())

    def __getitem__(self, index: Any) -> Any:
        return self._listed[index]

    def __iter__(self) -> Iterator[Creature]:
        return iter(self._listed)

    def __len__(self) -> int:
        return len(self._listed)

    def __bool__(self) -> bool:
        return bool(self.occupants or self.others)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Crowd | tuple) and self._listed == tuple(other)

    def __hash__(self) -> int:
        return hash(self._listed)


@dataclass(frozen=True)
class Mat:
    """Built from what one seat knows, it can answer that seat without betraying the rest."""

    grid: Grid
    walls: Walls
    terrain: Terrain
    options: MatOptions
    creatures: Sequence[Creature] = ()
    hindrances: Sequence[Hindrance] = ()  # for the one creature that is to move
    # Of a chart, on which ground that nobody has seen has no height.
    explored: Callable[[Cell], bool] | None = field(default=None, compare=False)

    @cached_property
    def occupancy(self) -> Occupancy:
        crowd = self.creatures
        if isinstance(crowd, Crowd) and crowd.others is not None:
            return Occupancy(crowd.occupants, crowd.others)
        found = NOBODY.changed(self.grid, come=crowd)
        return found._replace(occupants=crowd.occupants) if isinstance(crowd, Crowd) else found

    @cached_property
    def occupants(self) -> dict[Cell, Creature]:
        """The cells that are held, each with the first of those who hold it."""
        return self.occupancy.occupants

    def on(self, cell: Cell) -> tuple[Creature, ...]:
        """All that is on a cell: riders, bodies and things too."""
        return self.occupancy.on(cell)

    def creatures_on(self, cells: Iterable[Cell]) -> list[Creature]:
        """Each once, riders and the fallen too, but no things."""
        occupants, others = self.occupancy
        stacks = (self.on(cell) for cell in cells if cell in occupants or cell in others)
        return list(dict.fromkeys(each for stack in stacks for each in stack if not each.thing))

    def occupied(self, columns: range, rows: range) -> Collection[Cell]:
        """The cells of a box that are held, in no set order."""
        if 2 * len(self.occupants) < len(columns) * len(rows):
            return [cell for cell in self.occupants if cell[0] in columns and cell[1] in rows]
        return self.occupants.keys() & product(columns, rows)

    def changed(self, gone: Collection[Creature] = (), come: Collection[Creature] = ()) -> "Mat":
        """Without some of its creatures, and with some more."""
        absent = {creature.id for creature in gone}

        def members() -> list[Creature]:
            return [*(each for each in self.creatures if each.id not in absent), *come]

        return replace(
            self, creatures=Crowd(members, *self.occupancy.changed(self.grid, gone, come))
        )

    def cells_of(self, creature: Creature, at: Cell | None = None) -> list[Cell]:
        """Anywhere but where it stands, it is on foot and at its full size."""
        if at is None or at == creature.at:
            return self.grid.footprint(creature.at, creature.fills)
        return self.grid.footprint(at, creature.size)

    def band_on(self, cells: Iterable[Cell], creature: Creature) -> Band:
        """The heights that it fills there. It stands on the highest, and is as tall as wide."""
        feet = creature.altitude_ft + (0 if self.terrain.level else self.terrain.highest(cells))
        return Band(feet, feet + SPAN[creature.fills] * CELL_FT)

    def is_level_with(self, other: Creature, cells: Iterable[Cell], creature: Creature) -> bool:
        """Whether the other is neither over nor under a creature on these cells."""
        if self.terrain.level and other.altitude_ft == creature.altitude_ft:
            return True
        return self.band_on(self.cells_of(other), other).meets(self.band_on(cells, creature))

    def mounts_of(self, creature: Creature) -> list[Creature]:
        """What it rides, what that rides, and so on."""
        if creature.riding is None:
            return []
        stack, mounts = {each.id: each for each in self.on(creature.at)}, [creature]
        while mount := stack.pop(mounts[-1].riding or "", None):
            mounts.append(mount)
        return mounts[1:]

    def carries(self, mount: Creature, rider: Creature) -> bool:
        chain = (rider, *self.mounts_of(rider)) if rider.riding else ()
        return any(each.riding == mount.id for each in chain)

    def bearer(self, creature: Creature) -> Creature:
        """Whose steps a move of this one takes: its own, or its mount's.

        A thing that is ridden, such as a cart, takes up room and a side for its riders' sake.
        """
        if creature.riding:
            # It may be asked about a place that it has yet to reach.
            here = next((each for each in self.creatures if each.id == creature.id), creature)
            mounts = self.mounts_of(here)
            bearer = replace(mounts[-1], at=creature.at) if mounts else creature.on_foot
            return replace(bearer, thing=False, side=creature.side) if bearer.thing else bearer
        if creature.thing:
            riders = (each for each in self.on(creature.at) if self.carries(creature, each))
            if rider := next((each for each in riders if each.holds), None):
                return replace(creature, thing=False, side=rider.side)
        return creature

    def in_the_way(self, creature: Creature, at: Cell) -> Creature | None:
        """Whoever keeps this creature from stopping there."""
        if at == creature.at and creature.riding:
            creature = self.bearer(creature)
        return self.holder_of(self.cells_of(creature, at), creature)

    def holder_of(self, cells: Collection[Cell], against: Creature) -> Creature | None:
        """Whoever leaves a creature no room on these cells."""
        occupants, others = self.occupancy
        for cell in cells if against.holds else ():
            if first := occupants.get(cell):
                holders = [
                    each
                    for each in (first, *(each for each in others.get(cell, ()) if each.holds))
                    if each.id != against.id and not self.carries(against, each)
                    if self.is_level_with(each, cells, against)
                ]
                if holders and not _all_fit([against, *holders]):
                    return holders[0]
        return None


def _all_fit(creatures: Sequence[Creature]) -> bool:
    tiny = all(each.size == "tiny" and each.standing for each in creatures)
    return tiny and len(creatures) <= TINY_TO_A_CELL
