"""One step of one creature: whether it can be made, and what it costs."""

from collections.abc import Iterator
from functools import cache
from math import sqrt

from combat.mat.board.mat import Creature, Mat
from combat.mat.board.terrain import OPEN_GROUND, Entering
from combat.mat.board.walls import Crossing, crossing_of
from combat.mat.geometry.grid import Cell
from combat.mat.geometry.size import SPAN, Size, squeezed
from combat.mat.movement.steps import Step
from tests.mat.plain.walls import own_side, standpoint


def on(mat: Mat, cell: Cell) -> list[Creature]:
    there = [each for each in mat.creatures if cell in mat.grid.footprint(each.at, each.fills)]
    return sorted(there, key=lambda each: (not each.holds, bool(each.riding), each.name, each.id))


def ground_under(mat: Mat, cells: list[Cell]) -> int:
    return max(mat.terrain[cell].height_ft for cell in cells)


def levels(mat: Mat, creature: Creature, cells: list[Cell], size: Size | None = None) -> set[int]:
    feet = ground_under(mat, cells) + creature.altitude_ft
    return set(range(feet, feet + 5 * SPAN[size or creature.fills], 5))


def meets(mat: Mat, other: Creature, own: set[int]) -> bool:
    return bool(own & levels(mat, other, mat.cells_of(other)))


def holder(mat: Mat, me: Creature, cells: list[Cell], size: Size | None = None) -> Creature | None:
    for cell in cells if me.holds else ():
        others = [c for c in on(mat, cell) if c.holds and me.id not in (c.id, c.riding)]
        others = [c for c in others if meets(mat, c, levels(mat, me, cells, size))]
        if others and (len(others) > 3 or any(each.size != "tiny" for each in (me, *others))):
            return others[0]
    return None


class Rigid:
    """A creature that keeps one footprint. With `ghostly`, no creature is in its way."""

    def __init__(self, mat: Mat, creature: Creature, size: Size, ghostly: bool = False) -> None:
        self.mat = mat
        self.creature = creature
        self.size, self._ghostly = size, ghostly
        self._sharers = [each for cell in mat.cells_of(creature) for each in on(mat, cell)]
        self._entering: dict[Cell, Entering | None] = {}
        self._fits: dict[Cell, bool] = {}
        self._footprints: dict[Cell, list[Cell]] = {}
        self._crossings: dict[tuple[Cell, Cell], Crossing] = {}
        self._walled: dict[Cell, bool] = {}
        self._side = own_side(mat, creature)
        self._as_it_stands = size == creature.fills
        self._open = OPEN_GROUND.entering(creature.size, creature.gait, mat.options)
        self._diagonal_scale = sqrt(2) if mat.options.diagonals == "exact" else 1

    @property
    def pinned(self) -> bool:
        cells = self.mat.cells_of(self.creature)
        return all(self.mat.terrain[cell].pins(self.creature.gait) for cell in cells)

    def steps_from(self, at: Cell, diagonals: bool = True) -> Iterator[Step]:
        for to, diagonal in self.neighbours(at, diagonals):
            if step := self.step(at, to, diagonal):
                yield step

    def neighbours(self, at: Cell, diagonals: bool = True) -> list[tuple[Cell, bool]]:
        """The places one step away, each with whether the step is diagonal."""
        grid = self.mat.grid
        places = [(to, False) for to in grid.beside(at)]
        if diagonals and self.mat.options.diagonals != "none":
            places += [(to, True) for to in grid.diagonal_to(at)]
        return places

    def fits(self, at: Cell) -> bool:
        """Whether the footprint lies on the mat, with no wall running through it."""
        if at not in self._fits:
            grid, cells = self.mat.grid, self._footprint(at)
            fits = all(map(grid.holds, cells))
            if fits and len(cells) > 1 and self._near_walls(at):
                fits = not any(
                    self.mat.walls.crossing(grid.centre(a), grid.centre(b)) is Crossing.BLOCKED
                    for a in cells
                    for b in grid.beside(a) + grid.diagonal_to(a)
                    if b > a and b in cells
                )
            self._fits[at] = fits
        return self._fits[at]

    def entering(self, cell: Cell) -> Entering | None:
        if cell not in self._entering:
            me = self.creature
            if self._is_barred(cell):
                self._entering[cell] = None
            elif ground := self.mat.terrain.get(cell):
                self._entering[cell] = ground.entering(me.size, me.gait, self.mat.options)
            else:
                self._entering[cell] = self._open
        return self._entering[cell]

    def _is_barred(self, cell: Cell) -> bool:
        me, passing = self.creature, self.mat.options.passing
        if self._ghostly or me.gait == "fly" or me.thing or passing == "anyone":
            return False
        if me.size == "tiny" and not holder(self.mat, me, [cell]):
            return False
        others = (c for c in on(self.mat, cell) if c.holds and c not in self._sharers)
        others = (c for c in others if meets(self.mat, c, levels(self.mat, me, [cell])))
        return any(
            other.id != me.id and (passing == "nobody" or other.side != me.side) for other in others
        )

    def step(self, at: Cell, to: Cell, diagonal: bool) -> Step | None:
        """The step to one of `neighbours`, if it can be made."""
        if not self.fits(to):
            return None
        here, walled = self._footprint(at), self._near_walls(at)
        terrain = self.mat.terrain
        dearest, climb = 0.0, False
        for a, b in zip(here, self._footprints[to], strict=True):
            crossing = self._crossing(a, b, diagonal) if walled else None
            hangs_over = at == self.creature.at and a not in self._side and self._as_it_stands
            if crossing and crossing is Crossing.BLOCKED and not hangs_over:
                return None
            if diagonal and not hangs_over:
                for corner in (a[0], b[1]), (b[0], a[1]):
                    # One with a top is left to `Mover`, which knows how high it walks.
                    judged = terrain[corner].obstacle_ft and not terrain.level
                    if terrain[corner].tall and not judged:
                        return None
            if b in here:
                continue
            entering = self.entering(b)
            if entering is None:
                return None
            cost = entering.cost * self._diagonal_scale if diagonal else entering.cost
            if walled and self._vaults(a, b) and self.creature.gait != "fly":
                cost += self.mat.options.low_crossing
            dearest = max(dearest, cost)
            climb = climb or entering.climb
        return Step(to, dearest, diagonal, climb)

    def _footprint(self, at: Cell) -> list[Cell]:
        if at not in self._footprints:
            self._footprints[at] = self.mat.grid.footprint(at, self.size)
        return self._footprints[at]

    def _near_walls(self, at: Cell) -> bool:
        if at not in self._walled:
            centres = map(self.mat.grid.centre, self._footprint(at))
            self._walled[at] = any(map(self.mat.walls.within_a_step, centres))
        return self._walled[at]

    def _crossing(self, a: Cell, b: Cell, diagonal: bool) -> Crossing:
        """Remembered, because each cell of a large token makes the same step in its turn."""
        if (a, b) not in self._crossings:
            start, end = self.mat.grid.centre(a), self.mat.grid.centre(b)
            segments = self.mat.walls.within_a_step(start)
            if a == self._side[0]:
                start = standpoint(self.mat, a)
            self._crossings[a, b] = crossing_of(segments, start, end, diagonal)
        return self._crossings[a, b]

    def _vaults(self, a: Cell, b: Cell) -> bool:
        start, end = self.mat.grid.centre(a), self.mat.grid.centre(b)
        near = self.mat.walls.within_a_step(start)
        low = [each for each in near if each.build.crossing is Crossing.LOW]
        return crossing_of(low, start, end, False) is Crossing.LOW


class Mover(Rigid):
    """A creature that squeezes where it must."""

    def __init__(self, mat: Mat, creature: Creature) -> None:
        super().__init__(mat, creature, creature.size)
        self.small = squeezed(creature.size)
        self.least = Rigid(mat, creature, self.small) if self.small else self
        self._ghost = Rigid(mat, creature, creature.size, ghostly=True)
        self._astride = not creature.space and self._side != mat.cells_of(creature)
        self.roomy, self._surrounds = cache(self._roomy), cache(self._wholes_round)

    def tight(self, at: Cell) -> bool:
        return bool(self.small) and not self.roomy(at)

    def can_rest(self, at: Cell) -> bool:
        return not (self.tight(at) and self._surrounds(at))

    def in_the_way(self, at: Cell) -> Creature | None:
        me = self.creature
        size = me.fills if at == me.at else self.small if self.tight(at) else me.size
        return holder(self.mat, me, self.mat.grid.footprint(at, size), size)

    def can_stop(self, at: Cell) -> bool:
        return (at == self.creature.at or self.can_rest(at)) and not self.in_the_way(at)

    def step(self, at: Cell, to: Cell, diagonal: bool) -> Step | None:
        step = self._level_step(at, to, diagonal)
        if step is None or (self.mat.terrain.level and not self.mat.hindrances):
            return step
        extra = self._slope(at, to)
        if extra is None or (diagonal and self._cuts_a_corner(at, to)):
            return None
        cells, size = self._body(to), self.small if self.tight(to) else self.size
        own = levels(self.mat, self.creature, cells, size)
        for area in self.mat.hindrances:
            bands = [area.volume[cell] for cell in cells if cell in area.volume]
            extra += area.cost * any(low <= feet < high for low, high in bands for feet in own)
        return step._replace(cost=step.cost + extra)

    def _body(self, at: Cell) -> list[Cell]:
        return (self.least if self.tight(at) else self)._footprint(at)

    def _slope(self, at: Cell, to: Cell) -> int | None:
        mat, gait, here, there = self.mat, self.creature.gait, self._body(at), self._body(to)
        rise = ground_under(mat, there) - ground_under(mat, here)
        unseen = mat.explored and not all(c in mat.terrain or mat.explored(c) for c in here + there)
        ahead = {name for cell in there for name in mat.terrain[cell].features}
        either = ahead | {name for cell in here for name in mat.terrain[cell].features}
        if unseen or "stairs" in either:
            return 0
        if abs(rise) >= 10:
            return min(abs(rise) // 10, 4) if "ladder" in either or gait == "climb" else None
        if rise <= 0 or gait == "fly" or "ladder" in either or ahead & {"road", "steep_slope"}:
            return 0
        hindered = any((it := self.entering(cell)) and it.cost > 1 for cell in there)
        return 0 if hindered and mat.options.hindrance == "flat" else 1

    def _cuts_a_corner(self, at: Cell, to: Cell) -> bool:
        height = max(ground_under(self.mat, self._body(end)) for end in (at, to))
        body = self.least if self.tight(at) or self.tight(to) else self
        swept = (c for corner in ((at[0], to[1]), (to[0], at[1])) for c in body._footprint(corner))
        return any(
            it.height_ft + it.obstacle_ft > height
            if it.obstacle_ft
            else it.height_ft >= height + 10
            for it in map(self.mat.terrain.__getitem__, swept)
        )

    def _level_step(self, at: Cell, to: Cell, diagonal: bool) -> Step | None:
        if not self.small:
            return super().step(at, to, diagonal)
        astride = self._astride and at == self.creature.at
        if self.roomy(to) and (self.roomy(at) or astride):
            return super().step(at, to, diagonal) if self._clear(to) else None
        if astride and not {*self.least._footprint(at)} <= {*self._side}:
            return None
        step = self.least.step(at, to, diagonal)
        if not step or (self._surrounds(to) and not any(map(self._clear, self._surrounds(to)))):
            return None
        return step._replace(cost=step.cost + 1)

    def _roomy(self, at: Cell) -> bool:
        return self.fits(at) and all(map(self._ghost.entering, self._footprint(at)))

    def _clear(self, at: Cell) -> bool:
        return all(map(self.entering, self._footprint(at)))

    def _wholes_round(self, at: Cell) -> list[Cell]:
        """The roomy places whose footprint holds the squeezed one."""
        core, near = {*self.least._footprint(at)}, self.mat.grid.around(at, 1)
        return [cell for cell in near if core <= {*self._footprint(cell)} and self.roomy(cell)]
