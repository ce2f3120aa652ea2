"""Writing on a chart: adding what players see to what they remember, and taking it away."""

from collections.abc import Iterable, Sequence
from itertools import product
from typing import TypeVar

import numpy as np
import shapely

from combat.mat.bricks import Bricks, Pile, pile_of, stretches_of
from combat.mat.grid import Cell, Grid
from combat.mat.regions import (
    NOWHERE,
    Block,
    Region,
    block_region,
    blocks_under,
    cell_box,
    polygons_of,
    rings_of,
)
from combat.mat.seams import STRAIGHT
from combat.mat.terrain import OPEN_GROUND, Ground
from combat.table.draft import Draft
from combat.table.entities import Chunk, Entity
from combat.table.masonry import masonry_of
from combat.table.mats import grid_of
from combat.table.memories import ROUNDING, Explored, KnownChunk, KnownWalls

E = TypeVar("E", bound=Entity)

# A cell's ground is seen if any of it is, out to this share of the way to its rim.
_CORE = 0.94


class Chart:
    def __init__(self, draft: Draft, name: str) -> None:
        self.draft = draft
        self.name = name
        self.scene = scene_of(name)
        self.grid = grid_of(draft.state.scenes[self.scene])

    def explored(self, blocks: Iterable[Block]) -> Region:
        found = (self.draft.state.explored.get(self._id(*block)) for block in blocks)
        return shapely.union_all([NOWHERE, *(each.field.region for each in found if each)])

    def explore(self, region: Region) -> bool:
        """True if any of it is new."""
        grown = {}
        for block in blocks_under(region):
            old = self.draft.state.explored.get(self._id(*block))
            if old and old.whole:
                continue
            part = shapely.MultiPolygon(list(polygons_of(region & block_region(block))))
            if not part.is_empty and not (old and old.padded.covers(part)):
                grown[block] = old.field.region | part if old else part
        return self._outline(grown)

    def cover(self, region: Region) -> None:
        blocks = blocks_under(region)
        self._outline({block: self.explored([block]) - region for block in blocks})

    def take_in(self, region: Region, reach: float = STRAIGHT) -> None:
        self.take_in_walls(region, reach)
        self.take_in_ground(region)

    def take_in_walls(self, region: Region, reach: float = STRAIGHT) -> None:
        """Within the region, the chart's walls become those that are there now."""
        if region.is_empty:
            return
        bricks = masonry_of(self.draft.state, self.scene).bricks
        outdated = {run for known in self._walls() for run, _ in known.stretches} - bricks.runs
        gone = Bricks(outdated).within(region, reach) if outdated else {}
        seen = bricks.within(region, reach)
        piles = {}
        for place in sorted(gone.keys() | seen.keys()):
            pile = self.pile(place)
            for run, numbers in gone.get(place, {}).items():
                pile[run] = pile.get(run, set()) - numbers
            for run, numbers in seen.get(place, {}).items():
                pile = {run: numbers} if run.door else pile | {run: pile.get(run, set()) | numbers}
            piles[place] = pile
        self.set_walls(piles)

    def take_in_ground(self, region: Region) -> None:
        state = self.draft.state
        news: dict[Cell, Ground] = {}
        for place in self._chunks_under(region):
            true = state.terrain.get(f"{self.scene}:{place}")
            known = state.known_terrain.get(f"{self.name}:{place}")
            if (true and true.patches) != (known and known.patches):
                now, then = (chunk.cells if chunk else {} for chunk in (true, known))
                news |= {cell: OPEN_GROUND for cell in then if cell not in now}
                news |= {cell: it for cell, it in now.items() if then.get(cell) != it}
        self.set_ground({cell: news[cell] for cell in _touched(self.grid, list(news), region)})

    def trim(self, within: Region) -> None:
        """Forget the walls and ground near a region that no longer lie on explored ground."""
        explored = self.explored(blocks_under(within, margin=Chunk.SIDE * 2))
        runs = {run for known in self._walls() for run, _ in known.stretches}
        bricks = Bricks(runs)
        kept = {} if explored.is_empty else bricks.within(explored, ROUNDING)
        piles = {}
        for place, doubtful in bricks.within(within, 2 * ROUNDING).items():
            piles[place] = {
                run: numbers - (doubtful.get(run, set()) - kept.get(place, {}).get(run, set()))
                for run, numbers in self.pile(place).items()
            }
        self.set_walls(piles)
        terrain = self.draft.state.known_terrain
        chunks = (terrain.get(f"{self.name}:{place}") for place in self._chunks_under(within))
        cells = [cell for chunk in chunks if chunk for cell in chunk.cells]
        lost = set(cells) - set(_touched(self.grid, cells, explored))
        self.set_ground(dict.fromkeys(sorted(lost), OPEN_GROUND))

    def pile(self, place: str) -> Pile:
        known = self.draft.state.known_walls.get(self._id(place))
        return pile_of(known.stretches if known else ())

    def set_walls(self, piles: dict[str, Pile]) -> None:
        piled = (
            KnownWalls(id=self._id(place), chart=self.name, stretches=stretches_of(pile))
            for place, pile in piles.items()
        )
        self._write([(known, bool(known.stretches)) for known in piled])

    def set_ground(self, cells: dict[Cell, Ground]) -> None:
        chunks = KnownChunk.painted(self.draft.state.known_terrain, self.name, cells)
        self._write([(chunk, bool(chunk.patches)) for chunk in chunks])

    def _outline(self, regions: dict[Block, Region]) -> bool:
        outlined = (
            Explored(id=self._id(*block), chart=self.name, block=block, rings=rings_of(region))
            for block, region in regions.items()
        )
        return self._write([(each, bool(each.rings)) for each in outlined])

    def _write(self, entities: Sequence[tuple[E, bool]]) -> bool:
        """Each with whether it holds anything. What is unchanged keeps its identity and caches."""
        draft = self.draft
        stored = [(e, full, draft.state.find((e.collection, e.id))) for e, full in entities]
        fresh = [entity for entity, full, old in stored if full and entity != old]
        emptied = [entity for entity, full, old in stored if old and not full]
        draft.put(*fresh)
        draft.drop(*emptied)
        return bool(fresh or emptied)

    def _walls(self) -> list[KnownWalls]:
        return [each for each in self.draft.state.known_walls.values() if each.chart == self.name]

    def _chunks_under(self, region: Region) -> list[str]:
        spans = (
            range(span.start // Chunk.SIDE, (span.stop - 1) // Chunk.SIDE + 1)
            for span in cell_box(self.grid, region)
        )
        return [f"{x}:{y}" for x, y in product(*spans)]

    def _id(self, *place: object) -> str:
        return ":".join(map(str, (self.name, *place)))


def scene_of(chart: str) -> str:
    return chart.partition("/")[0]


def _touched(grid: Grid, cells: Sequence[Cell], region: Region) -> list[Cell]:
    if not cells or region.is_empty:
        return []
    own = shapely.force_2d(region)  # a copy, since what threads share must not be prepared
    shapely.prepare(own)
    centres = np.array([grid.centre(cell) for cell in cells])
    inside = np.asarray(shapely.contains_xy(own, centres))
    arms = (np.array(grid.corners((0, 0))) - grid.centre((0, 0))) * _CORE
    inside[~inside] = shapely.intersects(own, shapely.polygons(centres[~inside, None] + arms))
    return [cell for cell, seen in zip(cells, inside, strict=True) if seen]
