"""Passing charts on when the seats, the scenes or the way that the party sees have changed.

A copy for every player of every scene would be vast, so a scene waits until someone looks at it.
"""

from collections.abc import Iterable, Iterator

import shapely
from shapely.affinity import translate

from combat.mat.board.terrain import Ground
from combat.mat.geometry.points import Point
from combat.mat.geometry.polygons import NOWHERE, whole_map
from combat.mat.vision.seen_walls import known_runs
from combat.mat.vision.sightings import Outlined
from combat.table.engine.draft import Draft
from combat.table.fog.chart import Chart
from combat.table.indexes.explored import explored_on
from combat.table.indexes.seating import viewpoints
from combat.table.indexes.sight import PARTY, REVEALED, chart_name, is_kept, keepers_of
from combat.table.state.memories import (
    ROUNDING,
    Handover,
    KnownChunk,
    Memory,
    chart_holding,
    scene_of_chart,
)
from combat.table.state.state import State


def hand_over(draft: Draft) -> None:
    start, state = draft.start, draft.state
    if any(new is None for _, new in state.scenes.since(start.scenes).values()):
        _forget(draft, [it for it in charts(state) if scene_of_chart(it) not in state.scenes])
    if start.table.own_sight != state.table.own_sight:
        # A party that splits its sight keeps what it knew, and one that shares it pools all.
        scenes = _charted_scenes(draft.state)
        draft.put(*(Handover(id=scene, heirs=tuple(keepers_of(state))) for scene in scenes))
    elif start.seats is not state.seats and keepers_of(start) != keepers_of(state):
        _change_keepers(draft)
    if draft.state.handovers:
        for seat in viewpoints(state):
            if handover := draft.state.handovers.get(seat.scene):
                _settle(draft, handover)


def _change_keepers(draft: Draft) -> None:
    """A seat's charts go with it, and the first spectator is shown all that the players know."""
    state = draft.state
    settled = (chart for chart in charts(state) if scene_of_chart(chart) not in state.handovers)
    _forget(draft, [chart for chart in settled if not is_kept(state, chart)])
    if PARTY in keepers_of(state) and PARTY not in keepers_of(draft.start):
        heirs = {each.id: each.heirs for each in state.handovers.values()}
        for scene in _charted_scenes(draft.state):
            draft.put(Handover(id=scene, heirs=tuple(sorted({*heirs.get(scene, ()), PARTY}))))


def _settle(draft: Draft, handover: Handover) -> None:
    state, scene = draft.state, handover.id
    sources = [chart for chart in _by_sight(state) if scene_of_chart(chart) == scene]
    keepers = keepers_of(state)
    heirs = [chart_name(scene, keeper) for keeper in keepers if keeper in handover.heirs]
    others = {chart_name(scene, keeper) for keeper in keepers} - set(heirs)
    draft.drop(handover)
    _forget(draft, set(sources) - others)
    if not (heirs and sources):
        return
    if len(sources) == 1:
        pooled = _memories_of(state, sources)
    else:
        for source in sources:
            _copy(state, source, Chart(draft, heirs[0]))
        pooled = _memories_of(draft.state, heirs[:1])
    draft.put(*(_moved_to(heir, memory) for heir in heirs for memory in pooled))


def _moved_to(chart: str, memory: Memory) -> Memory:
    """The two share all else."""
    fields = {name: getattr(memory, name) for name in type(memory).model_fields}
    fields["scene" if isinstance(memory, KnownChunk) else "chart"] = chart
    fields["id"] = chart + memory.id.removeprefix(chart_holding(memory))
    return memory.unchecked(**fields)


def _memories(state: State) -> Iterator[Memory]:
    for memories in (state.explored, state.known_walls, state.known_terrain):
        yield from memories.values()


def _memories_of(state: State, charts: Iterable[str]) -> list[Memory]:
    names = set(charts)
    return [memory for memory in _memories(state) if chart_holding(memory) in names]


def charts(state: State) -> list[str]:
    return sorted(set(map(chart_holding, _memories(state))))


def _by_sight(state: State) -> list[str]:
    return [
        chart for chart in charts(state) if chart != chart_name(scene_of_chart(chart), REVEALED)
    ]


def _charted_scenes(state: State) -> list[str]:
    """With any that was deleted as it waited, since undo can bring it back."""
    return sorted({*map(scene_of_chart, _by_sight(state)), *state.handovers})


def _forget(draft: Draft, charts: Iterable[str]) -> None:
    draft.drop(*_memories_of(draft.state, charts))


def shift_memory(draft: Draft, shift: Point) -> None:
    """Move the charts of this scene along with a map that has been resized."""
    state = draft.state
    here = [chart for chart in charts(state) if scene_of_chart(chart) == draft.scene.id]
    _forget(draft, here)
    for chart in here:
        _copy(state, chart, Chart(draft, chart), shift)


def _copy(state: State, source: str, target: Chart, shift: Point = (0, 0)) -> None:
    grid = target.grid
    on_map, blocks = whole_map(grid), explored_on(state, source).values()
    if shift == (0, 0):
        target.see((each.block, each.seen) for each in blocks)
    # On hexes a shift is no whole number of bits, so what moves becomes outlines.
    regions = (each.outlined if shift == (0, 0) else each.region for each in blocks)
    target.outline(translate(shapely.union_all([NOWHERE, *regions]), *shift) & on_map)
    stretches = [s for e in state.known_walls.values() if e.chart == source for s in e.stretches]
    runs = [
        run._replace(points=tuple((x + shift[0], y + shift[1]) for x, y in run.points))
        for run in known_runs(stretches)
    ]
    target.add_walls(runs, Outlined(on_map, ROUNDING).has_walls)
    # Two cells span the same distance on every row, on hexes too.
    across, down = (round(far / pitch) for far, pitch in zip(shift, grid.pitch(), strict=True))
    chunks = (chunk for chunk in state.known_terrain.values() if chunk.scene == source)
    cells = {(x + across, y + down): it for chunk in chunks for (x, y), it in chunk.cells.items()}
    kept = {cell: _shifted(ground, shift) for cell, ground in cells.items() if grid.holds(cell)}
    target.set_chunks(KnownChunk.painted(target.draft.state.known_terrain, target.name, kept))


def _shifted(ground: Ground, by: Point) -> Ground:
    props = [
        it.but(at=[round(a + b, 6) for a, b in zip(it.at, by, strict=True)]) for it in ground.props
    ]
    return ground.but(props=props) if props else ground
