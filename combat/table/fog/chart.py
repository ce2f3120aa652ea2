"""Writing on a chart: adding what players see to what they remember, and taking it away."""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise, product
from typing import TypeVar

import numpy as np
import shapely

from combat.mat.board.furnishings import Furnishing
from combat.mat.board.terrain import Ground
from combat.mat.geometry.grid import Cell, Grid
from combat.mat.geometry.polygons import (
    NOWHERE,
    Block,
    Floats,
    Region,
    block_region,
    blocks_under,
    only_polygons,
    rings_of,
)
from combat.mat.vision.bitmaps import PER_CELL, Bitmap, Bytes, Window, filling_of
from combat.mat.vision.fragments import Fragments, Ranges, Run, as_set, sets_among
from combat.mat.vision.seen_walls import in_order, with_range, without_range
from combat.mat.vision.sightings import Extent, Outlined, cells_under
from combat.mat.vision.sweep import Flags
from combat.mat.vision.wall_blocks import blocks_along, by_block
from combat.table.engine.draft import Draft
from combat.table.indexes.apparent_walls import ApparentWalls, hidden_cells
from combat.table.indexes.explored import explored_on
from combat.table.indexes.mats import apparent_walls_of, grid_of, terrain_on
from combat.table.state.entities import Chunk, Entity
from combat.table.state.memories import (
    NO_BITS,
    ROUNDING,
    Explored,
    KnownChunk,
    KnownWalls,
    scene_of_chart,
)

E = TypeVar("E", bound=Entity)
_ALL: Ranges = ((0, 1),)  # of a door
_ANY: Ranges = ((-(2**30), 2**30),)
# How far from a wall the nearest whole bit of the floor can lie.
_BESIDE_A_WALL = 1.5 / PER_CELL


class _Painted(dict[str, tuple[Ground, int]]):
    """For each kind of ground in a chunk, its cells as the bits of an int: column by column."""

    _compared: tuple[object, int] = None, 0

    def unlike(self, other: "_Painted") -> int:
        """The cells that differ. A chart's chunk is held against the same true one at each move."""
        against, cells = self._compared
        if against is not other:
            cells = 0
            for kind, (_, bits) in other.items():
                cells |= bits ^ self[kind][1] if kind in self else bits
            for kind in self.keys() - other.keys():
                cells |= self[kind][1]
            if self:
                self._compared = other, cells
        return cells


_BARE = _Painted()


class Chart:
    def __init__(self, draft: Draft, name: str) -> None:
        self.draft = draft
        self.name = name
        self.scene = scene_of_chart(name)
        self.grid = grid_of(draft.state.scenes[self.scene])

    def outlined(self, blocks: Iterable[Block]) -> Region:
        found = filter(None, map(explored_on(self.draft.state, self.name).get, blocks))
        return shapely.union_all([NOWHERE, *(each.outlined for each in found)])

    def see(self, blocks: Iterable[tuple[Block, Bytes]]) -> None:
        grown, known = [], explored_on(self.draft.state, self.name)
        for block, bits in blocks:
            old = known.get(block) or self._explored(block)
            if not (old.rings and old.whole) and (both := (old.seen | bits).tobytes()) != old.bits:
                grown.append(old.with_bits(both))
        if grown:
            self.draft.put(*grown)

    def outline(self, region: Region) -> None:
        grown = []
        for block in blocks_under(region):
            old, part = self._explored(block), only_polygons(region & block_region(block))
            if not (old.whole or part.is_empty or old.outlined.buffer(ROUNDING / 2).covers(part)):
                grown.append(old.but(rings=rings_of(old.outlined | part)))
        self._write_explored(grown)

    def cover(self, region: Region) -> None:
        # A little more, or rounding would leave a hair of the room along its walls.
        wider = region.buffer(ROUNDING / 5, join_style="mitre")
        touched, left = dict(filling_of(region).touched().blocks()), []
        for old in map(self._explored, blocks_under(wider)):
            bits = (old.seen & ~touched[old.block]).tobytes() if old.block in touched else old.bits
            left.append(old.but(rings=rings_of(old.outlined - wider), bits=bits))
        self._write_explored(left)

    def take_in(self, extent: Extent, since: ApparentWalls | None = None) -> None:
        """With `since`, it adds only walls that are not among those."""
        self._take_in_walls(extent, since)
        self._take_in_ground(extent)

    def _take_in_walls(self, extent: Extent, since: ApparentWalls | None) -> None:
        """Within the extent, the chart's walls become those that are there now."""
        state, window = self.draft.state, Window.round(extent.bounds, ROUNDING)
        apparent = apparent_walls_of(state, self.scene)
        doors = state.known_walls.project(_door_gone, self.name, given=(apparent,))
        self._forget_doors(doors.values(), lambda it: extent.has_walls(*it.middles))
        standing, known = [], []
        for block in window.blocks():
            walls, name = apparent.blocks.get(block), f"{self.name}:{block[0]}:{block[1]}"
            old = state.known_walls.get(name)
            if old and (gone := old.among(walls).gone):
                self._forget_walls(block, gone, lambda it: extent.has_walls(*it.middles))
                old = self.draft.state.known_walls.get(name)
            earlier = since.blocks.get(block) if since else None
            if walls and walls is not earlier:
                standing.append(walls)
                known.append(old.among(walls).known if old else 0)
                if earlier:
                    known[-1] |= walls.fragments.set_of((run, _ANY) for run in earlier.runs)
        fresh = []
        seen = sets_among([each.fragments for each in standing], known, extent.has_walls)
        for walls, fragments in zip(standing, seen, strict=True):
            if plain := fragments & ~walls.fragments.doors:
                fresh.append(self._walls(*walls.block).having_seen(walls, plain))
            for door, _, _ in walls.fragments.ranges_of(fragments - plain):
                # A door is known whole, and in one state.
                if (old := self._walls(door.door)).stretches != (whole := ((door, _ALL),)):
                    fresh.append(old.holding(whole))
        if fresh:
            self.draft.put(*fresh)

    def _take_in_ground(self, extent: Extent) -> None:
        state = self.draft.state
        true = state.terrain.project(_painted, self.scene, given=(hidden_cells(state, self.scene),))
        known = state.known_terrain.project(_painted, self.name)
        self._paint(
            (
                x,
                y,
                known.get(f"{self.name}:{x}:{y}", _BARE),
                true.get(f"{self.scene}:{x}:{y}", _BARE),
                it,
            )
            for x, y, it in (_chunks_in(extent.touched, self.grid) if true or known else ())
        )
        self._forget_props(self.draft.state.known_terrain.since(state.known_terrain).values())

    def _forget_props(self, changes: Iterable[tuple[KnownChunk | None, KnownChunk | None]]) -> None:
        """A prop that is seen to have left one of its cells has left them all."""
        gone: set[Furnishing] = set()
        for old, new in changes:
            if furnished := [it for it in old.patches if it[0].props] if old else ():
                now = new.cells if new else {}
                for ground, cells in furnished:
                    still = (now[cell].props if cell in now else () for cell in cells)
                    gone.update(*(set(ground.props).difference(props) for props in still))
        if gone:
            chunks = self.draft.state.known_terrain
            known = terrain_on(chunks, self.name)
            left = {
                cell: known[cell].but(props=[it for it in known[cell].props if it not in gone])
                for prop in gone
                for cell in prop.within_reach(self.grid)
                if prop in known[cell].props
            }
            self.set_chunks(KnownChunk.painted(chunks, self.name, left))

    def learn_heights(self, cells: Iterable[Cell]) -> None:
        """Of this ground, and nothing else about it."""
        state = self.draft.state
        true = terrain_on(state.terrain, self.scene)
        known = terrain_on(state.known_terrain, self.name)
        learnt = {
            cell: known[cell].but(height_ft=true[cell].height_ft)
            for cell in cells
            if known[cell].height_ft != true[cell].height_ft
        }
        if learnt:
            self.set_chunks(KnownChunk.painted(state.known_terrain, self.name, learnt))

    def trim(self, within: Region) -> None:
        """Forget the walls and ground in a region that no longer lie on explored ground."""
        window = Window.round(within.bounds, 2)
        explored = explored_on(self.draft.state, self.name)
        here = [explored[block] for block in window.blocks() if block in explored]
        bits = Bitmap.of(window, {each.block: each.seen for each in here})
        doubtful = Outlined(within, 2 * ROUNDING)
        outlined = Outlined(self.outlined(window.blocks()), ROUNDING)

        def lost(fragments: Fragments) -> Flags:
            across = fragments.normals * _BESIDE_A_WALL
            kept = bits.at(*fragments.middles + across) | bits.at(*fragments.middles - across)
            kept |= outlined.has_walls(*fragments.middles)
            return doubtful.has_walls(*fragments.middles) & ~kept

        doors = self.draft.state.known_walls.project(_door, self.name).values()
        self._forget_doors(doors, lost, all_of_it=True)
        for block in window.blocks():
            self._forget_walls(block, [run for run, _ in self._walls(*block).stretches], lost)
        bits.add(filling_of(outlined.region, window).touched())
        kept_cells = {(x, y): cells for x, y, cells in _chunks_in(bits, self.grid)}
        known = self.draft.state.known_terrain.project(_painted, self.name)
        self._paint(
            (x, y, known.get(self._id(x, y), _BARE), _BARE, cells & ~kept_cells.get((x, y), 0))
            for x, y, cells in _chunks_in(doubtful.touched, self.grid)
        )

    def add_walls(self, runs: Iterable[Run], has_walls: Callable[[Floats, Floats], Flags]) -> None:
        """Of two memories of one door, the first stands."""
        for block, here in sorted(by_block(runs).items()):
            fragments, old = Fragments(dict.fromkeys(here), block), self._walls(*block)
            ranges = dict(old.stretches)
            for run, start, stop in fragments.ranges_of(as_set(has_walls(*fragments.middles))):
                if not run.door:
                    ranges[run] = with_range(ranges.get(run, ()), start, stop)
                elif not (door := self._walls(run.door)).stretches:
                    self.draft.put(door.holding(((run, _ALL),)))
            self._write([(old.holding(in_order(ranges)), bool(ranges))])

    def set_chunks(self, chunks: Iterable[KnownChunk]) -> None:
        self._write([(chunk, bool(chunk.patches)) for chunk in chunks])

    def _forget_walls(
        self, block: Block, runs: Sequence[Run], chosen: Callable[[Fragments], Flags]
    ) -> None:
        if runs:
            fragments, old = Fragments(runs, block), self._walls(*block)
            ranges = dict(old.stretches)
            for run, start, stop in fragments.ranges_of(as_set(chosen(fragments))):
                ranges[run] = without_range(ranges[run], start, stop)
            stretches = in_order(ranges)
            self._write([(old.holding(stretches), bool(stretches))])

    def _forget_doors(
        self, doors: Iterable[Run], chosen: Callable[[Fragments], Flags], all_of_it: bool = False
    ) -> None:
        """Those of which any fragment is chosen, or with `all_of_it`, every one."""
        for door in list(doors):
            flags = np.concatenate(list(map(chosen, _fragments_of(door))))
            if flags.all() if all_of_it else flags.any():
                self.draft.drop(self._walls(door.door))

    def _paint(self, chunks: Iterable[tuple[int, int, _Painted, _Painted, int]]) -> None:
        """In each chunk, some cells go from what they were to what they are."""
        fresh = []
        for x, y, then, now, cells in chunks:
            if then.unlike(now) & cells:
                patches = {kind: (ground, bits & ~cells) for kind, (ground, bits) in then.items()}
                for kind, (ground, bits) in now.items():
                    ground, kept = patches.get(kind, (ground, 0))
                    patches[kind] = ground, kept | bits & cells
                fresh.append(KnownChunk.of_bits(self.name, x, y, patches.values()))
        self._write([(chunk, bool(chunk.patches)) for chunk in fresh], changed=True)

    def _explored(self, block: Block) -> Explored:
        name = self._id(*block)
        return self.draft.state.explored.get(name) or Explored(
            id=name, chart=self.name, block=block
        )

    def _walls(self, *place: object) -> KnownWalls:
        name = self._id(*place)
        found = self.draft.state.known_walls.get(name)
        return found or KnownWalls(id=name, chart=self.name, stretches=())

    def _write_explored(self, blocks: Iterable[Explored]) -> None:
        self._write([(each, bool(each.rings) or each.bits != NO_BITS) for each in blocks])

    def _write(self, entities: Sequence[tuple[E, bool]], changed: bool = False) -> None:
        """Each with whether it holds anything. What is unchanged keeps its identity and caches."""
        draft = self.draft
        stored = [(e, full, draft.state.find((e.collection, e.id))) for e, full in entities]
        if fresh := [entity for entity, full, old in stored if full and (changed or entity != old)]:
            draft.put(*fresh)
        if emptied := [entity for entity, full, old in stored if old and not full]:
            draft.drop(*emptied)

    def _id(self, *place: object) -> str:
        return ":".join(map(str, (self.name, *place)))


def _door(known: KnownWalls, chart: str) -> Run | None:
    run = known.stretches[0][0] if known.chart == chart and known.stretches else None
    return run if run and run.door else None


def _door_gone(known: KnownWalls, chart: str, apparent: ApparentWalls) -> Run | None:
    door = _door(known, chart)
    return door if door and not apparent.has_door(door) else None


@lru_cache(256)
def _fragments_of(door: Run) -> list[Fragments]:
    return [Fragments([door], block) for block in blocks_along(pairwise(door.points))]


def _painted(chunk: Chunk, scene: str, hidden: Container[object] = ()) -> _Painted | None:
    if chunk.scene != scene:
        return None
    return _Painted(
        {
            _kind(ground): (
                ground,
                sum([1 << x % 8 * 8 + y % 8 for x, y in cells if (x, y) not in hidden]),
            )
            for ground, cells in chunk.patches
        }
    )


@lru_cache(1024)
def _kind(ground: Ground) -> str:
    """Grounds are slow to compare."""
    return ground.model_dump_json()


def _chunks_in(touched: Bitmap, grid: Grid) -> Iterator[tuple[int, int, int]]:
    """Each chunk that any of the bits lie on, with those of its cells as the bits of an int."""
    columns, rows, flags = cells_under(touched, grid, Chunk.SIDE)
    chunks = flags.reshape(len(rows) // 8, 8, len(columns) // 8, 8).transpose(0, 2, 3, 1)
    packed = np.packbits(chunks.reshape(-1, 64), axis=1, bitorder="little").view("<u8").ravel()
    places = product(*(range(span.start // 8, span.stop // 8) for span in (rows, columns)))
    return ((x, y, cells) for (y, x), cells in zip(places, packed.tolist(), strict=True) if cells)
