"""Writing on a chart: adding what players see to what they remember, and taking it away."""

from collections.abc import Container, Iterable, Sequence
from functools import lru_cache
from itertools import chain, compress, product
from typing import TypeVar

import numpy as np
import shapely

from combat.mat.board.terrain import OPEN_GROUND, Ground
from combat.mat.geometry.grid import Cell, Grid
from combat.mat.geometry.polygons import (
    NOWHERE,
    Block,
    Region,
    Rings,
    blocks_under,
    by_block,
    cell_box,
    reaches_beyond,
    rings_in,
    rings_of,
)
from combat.mat.geometry.segments import STRAIGHT
from combat.mat.vision.fields import Fan, Field, bounds_of, meet
from combat.mat.vision.seen_walls import (
    FragmentRange,
    Fragments,
    FragmentSet,
    Ranges,
    Run,
    SeenStretch,
    fragment_set,
    in_order,
    stretches_of,
    with_range,
    without_range,
)
from combat.table.engine.draft import Draft
from combat.table.indexes.apparent_walls import ApparentWalls, apparent_walls_of, hidden_cells
from combat.table.indexes.mats import grid_of
from combat.table.state.entities import Chunk, Entity
from combat.table.state.memories import ROUNDING, Explored, KnownChunk, KnownWalls, scene_of_chart

E = TypeVar("E", bound=Entity)
# What is seen: one region, or fields of view that are quicker left apart.
Sight = Region | Sequence[Field]

# A cell's ground is seen if any of it is, out to this share of the way to its rim.
_CORE = 0.94


class Chart:
    def __init__(self, draft: Draft, name: str) -> None:
        self.draft = draft
        self.name = name
        self.scene = scene_of_chart(name)
        self.grid = grid_of(draft.state.scenes[self.scene])

    def explored(self, blocks: Iterable[Block]) -> Region:
        found = (self.draft.state.explored.get(self._id(*block)) for block in blocks)
        return shapely.union_all([NOWHERE, *(each.field.region for each in found if each)])

    def explore(self, region: Sight) -> bool:
        """True if any of it is new."""
        grown = {}
        for block, seen in by_block(r for field in _fields(region) for r in field.outlines).items():
            old = self.draft.state.explored.get(self._id(*block))
            if old is None:
                grown[block] = rings_in(block, seen)
            elif not old.whole and reaches_beyond(seen, old.nothing_new):
                grown[block] = rings_in(block, old.paths + seen)
        return self._outline(grown)

    def cover(self, region: Region) -> None:
        blocks = blocks_under(region)
        self._outline({block: rings_of(self.explored([block]) - region) for block in blocks})

    def take_in(self, region: Sight, reach: float = STRAIGHT) -> None:
        self.take_in_walls(region, reach)
        self.take_in_ground(region)

    def take_in_walls(self, region: Sight, reach: float = STRAIGHT) -> None:
        """Within the region, the chart's walls become those that are there now."""
        fields, known = _fields(region), self.draft.state.known_walls
        apparent = apparent_walls_of(self.draft.state, self.scene)
        places: dict[str, dict[Run, Ranges]] = {}
        changed = set()

        def ranges_at(place: str) -> dict[Run, Ranges]:
            if place not in places:
                old = known.get(self._id(place))
                places[place] = old.ranges.copy() if old else {}
            return places[place]

        if outdated := known.project(_outdated, self.name, given=(apparent,)):
            fragments = Fragments(set(chain.from_iterable(outdated.values())))
            for place, run, start, stop in _seen(fragments, fields, reach):
                if run in (seen := ranges_at(place)):
                    seen[run] = without_range(seen[run], start, stop)
                    changed.add(place)
        for place, run, start, stop in _seen(apparent.fragments, fields, reach):
            seen = ranges_at(place)
            before = seen.get(run, ())
            if (start, stop) not in before and (after := with_range(before, start, stop)) != before:
                if run.door:
                    seen.clear()
                seen[run] = after
                changed.add(place)
        self._set_stretches({place: in_order(places[place]) for place in sorted(changed)})

    def take_in_ground(self, region: Sight) -> None:
        state, fields = self.draft.state, _fields(region)
        if (bounds := bounds_of(fields)) is None:
            return
        true = state.terrain.project(_cells, self.scene, given=(hidden_cells(state, self.scene),))
        known = state.known_terrain.project(_cells, self.name)
        news: dict[Cell, Ground] = {}
        for place in self._chunks_under(shapely.box(*bounds)):
            now, then = true.get(f"{self.scene}:{place}", {}), known.get(f"{self.name}:{place}", {})
            if now != then:
                news |= dict.fromkeys(then.keys() - now.keys(), OPEN_GROUND)
                news |= {cell: it for cell, it in now.items() if then.get(cell) is not it}
        self.set_ground({cell: news[cell] for cell in _touched(self.grid, list(news), fields)})

    def trim(self, within: Region) -> None:
        """Forget the walls and ground near a region that no longer lie on explored ground."""
        explored = self.explored(blocks_under(within, margin=Chunk.SIDE * 2))
        runs = {run for known in self._walls() for run, _ in known.stretches}
        fragments = Fragments(runs)
        kept = {} if explored.is_empty else fragments.within(explored, ROUNDING)
        places = {}
        for place, doubtful in fragments.within(within, 2 * ROUNDING).items():
            places[place] = {
                run: numbers - (doubtful.get(run, set()) - kept.get(place, {}).get(run, set()))
                for run, numbers in self.walls_at(place).items()
            }
        self.set_walls(places)
        terrain = self.draft.state.known_terrain
        chunks = (terrain.get(f"{self.name}:{place}") for place in self._chunks_under(within))
        cells = [cell for chunk in chunks if chunk for cell in chunk.cells]
        lost = set(cells) - set(_touched(self.grid, cells, _fields(explored)))
        self.set_ground(dict.fromkeys(sorted(lost), OPEN_GROUND))

    def walls_at(self, place: str) -> FragmentSet:
        known = self.draft.state.known_walls.get(self._id(place))
        return fragment_set(known.stretches if known else ())

    def set_walls(self, places: dict[str, FragmentSet]) -> None:
        self._set_stretches({place: stretches_of(seen) for place, seen in places.items()})

    def _set_stretches(self, places: dict[str, tuple[SeenStretch, ...]]) -> None:
        known_walls = (
            # Checking would copy every run, and comparing copies is slow.
            KnownWalls.model_construct(id=self._id(place), chart=self.name, stretches=stretches)
            for place, stretches in places.items()
        )
        self._write([(known, bool(known.stretches)) for known in known_walls])

    def set_ground(self, cells: dict[Cell, Ground]) -> None:
        chunks = KnownChunk.painted(self.draft.state.known_terrain, self.name, cells)
        self._write([(chunk, bool(chunk.patches)) for chunk in chunks])

    def _outline(self, blocks: dict[Block, Rings]) -> bool:
        outlined = (
            Explored(id=self._id(*block), chart=self.name, block=block, rings=blocks[block])
            for block in sorted(blocks)
        )
        return self._write([(each, bool(each.rings)) for each in outlined])

    def _write(self, entities: Sequence[tuple[E, bool]]) -> bool:
        """Each with whether it holds anything. What is unchanged keeps its identity and caches."""
        draft = self.draft
        stored = [(e, full, draft.state.find((e.collection, e.id))) for e, full in entities]
        fresh = [entity for entity, full, old in stored if full and entity != old]
        emptied = [entity for entity, full, old in stored if old and not full]
        if fresh:
            draft.put(*fresh)
        if emptied:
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


def _fields(sight: Sight) -> Sequence[Field]:
    if isinstance(sight, Region):
        return [] if sight.is_empty else [Field(sight)]
    return sight


def _seen(fragments: Fragments, fields: Sequence[Field], reach: float) -> Iterable[FragmentRange]:
    fans = [field for field in fields if isinstance(field, Fan)]
    others = (fragments.inside(f.region, reach) for f in fields if not isinstance(f, Fan))
    return chain(fragments.seen(fans, reach), *others)


def _outdated(known: KnownWalls, chart: str, apparent: ApparentWalls) -> list[Run] | None:
    if known.chart != chart:
        return None
    return [run for run, _ in known.stretches if not apparent.has(run)] or None


def _cells(chunk: Chunk, scene: str, hidden: Container[Cell] = ()) -> dict[Cell, Ground] | None:
    if chunk.scene != scene:
        return None
    patches = ((_the(ground), cells) for ground, cells in chunk.patches)
    return {cell: ground for ground, cells in patches for cell in cells if cell not in hidden}


@lru_cache(1024)
def _the(ground: Ground) -> Ground:
    """One object for each kind, since grounds are slow to compare."""
    return ground


def _touched(grid: Grid, cells: Sequence[Cell], fields: Sequence[Field]) -> list[Cell]:
    x, y = np.fromiter(chain.from_iterable(map(grid.centre, cells)), float).reshape(-1, 2).T
    core = (np.array(grid.corners((0, 0))) - grid.centre((0, 0))) * _CORE
    return list(compress(cells, meet(fields, x, y, core).tolist()))
