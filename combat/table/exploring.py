"""After every command, the players look around and their charts are brought up to date."""

from collections.abc import Iterable, Iterator

import shapely
from shapely.affinity import translate

from combat.mat.bricks import Bricks, known_runs
from combat.mat.geometry import Point
from combat.mat.regions import NOWHERE, block_region, whole_map
from combat.refusal import Refusal
from combat.table.chart import Chart, scene_of
from combat.table.crowds import bystanders_on, owned_on
from combat.table.draft import Draft
from combat.table.entities import Entity, Scene, Seat, Wall
from combat.table.mats import grid_of
from combat.table.memories import ROUNDING
from combat.table.sight import (
    PARTY,
    REVEALED,
    chart_name,
    chart_of,
    explored_on,
    gaze_of,
    is_kept,
    keepers_of,
)
from combat.table.state import State
from combat.table.vantage import Vantage

MAX_SEERS = 100


def look_around(draft: Draft) -> None:
    _wake(draft)
    if not draft.seat.is_gm and _meets_someone(draft):
        draft.leave_undo_to_gm()
    draft.keep_what_follows()
    start, state = draft.start, draft.state
    if start.scenes is not state.scenes:
        forget(draft, [chart for chart in charts(state) if scene_of(chart) not in state.scenes])
    if start.table.own_sight != state.table.own_sight:
        _hand_over(draft)
    elif start.seats is not state.seats and keepers_of(start) != keepers_of(state):
        _change_keepers(draft)
    for scene in state.scenes.values():
        if scene.fog == "manual":
            _show_revealed(draft, scene)
        elif scene.fog == "sight" and len([*owned_on(state.tokens, scene.id)]) > MAX_SEERS:
            most = f"at most {MAX_SEERS} players’ tokens"
            raise Refusal("too_large", f"A scene with fog by sight holds {most}.")
    for chart, seat in _in_use(state).items():
        _look(draft, Chart(draft, chart), seat)
    _find_doors(draft)


def _in_use(state: State) -> dict[str, Seat]:
    """A scene is explored only while a player looks at it, so the GM can prepare it in peace."""
    looking = [seat for seat in state.seats.values() if state.scenes[seat.scene].fog == "sight"]
    if state.table.own_sight and PARTY in keepers_of(state):
        # Spectators may follow the party to any scene where one of them has gone ahead.
        looking += [seat.but(role="spectator") for seat in looking if seat.is_player]
    return {chart: seat for seat in looking if (chart := chart_of(state, seat))}


def _look(draft: Draft, chart: Chart, seat: Seat) -> None:
    start, state = draft.start, draft.state
    gazes = (gaze_of(each, seat) for each in (*draft.glimpses, state))
    fields = list(dict.fromkeys(field for gaze in gazes for field in gaze.fields))
    watcher = _in_use(start).get(chart.name)
    # Only what is new, so that a change out of sight cannot stir the chart.
    steady = watcher and explored_on(start, chart.name) == explored_on(state, chart.name)
    before = {field.name for field in gaze_of(start, watcher).fields} if watcher and steady else ()
    fresh = [field for field in fields if field.name not in before]
    if chart.explore(fresh):
        draft.leave_undo_to_gm()
    if looking := fresh if start.walls is state.walls else fields:
        chart.take_in_walls(looking)
    chart.take_in_ground(fresh if start.terrain is state.terrain else fields)


def _show_revealed(draft: Draft, scene: Scene) -> None:
    """Under manual fog nothing is remembered: the chart is the revealed part of the true map."""
    start, state = draft.start, draft.state
    name = chart_name(scene.id, REVEALED)
    before, now = explored_on(start, name), explored_on(state, name)
    anew = start.scenes.get(scene.id) != scene
    walls, ground = start.walls is not state.walls, start.terrain is not state.terrain
    changed = [b for b in before | now if anew or before.get(b) is not now.get(b)]
    if not (changed or walls or ground):
        return
    chart = Chart(draft, name)
    if changed:
        chart.trim(shapely.union_all([block_region(block) for block in changed]))
    chart.take_in_walls(chart.explored(now if walls else changed), ROUNDING)
    chart.take_in_ground(chart.explored(now if ground else changed))


def _find_doors(draft: Draft) -> None:
    """A secret door that a player has seen open is secret no more."""
    state = draft.state
    for door in state.walls.in_order(state.walls.project(_ajar)):
        players = (Vantage(state, s, draft.rules) for s in state.seats.values() if s.is_player)
        if any(p.seat.scene == door.scene and door.id in p.known_walls() for p in players):
            draft.put(door.but(found=True))


def _ajar(wall: Wall) -> Wall | None:
    return wall if wall.kind == "secret_door" and wall.open and not wall.found else None


def _meets_someone(draft: Draft) -> bool:
    seat = draft.start.seats.get(draft.seat.id)
    if seat is None or draft.chart is None:
        return False
    before = Vantage(draft.start, seat, draft.rules)
    familiar = before.outlook.ids if before.outlook else ()
    met = (token for token in draft.known_tokens() if token.id not in familiar)
    strangers = (draft.start.tokens.get(token.id) for token in met)
    return any(token and not before.knows(token) for token in strangers)


def _wake(draft: Draft) -> None:
    for fight in [fight for fight in draft.state.fights.values() if fight.unaware]:
        with draft.on(fight.id):
            if not (still := _unseen(draft)).issuperset(fight.unaware):
                draft.put(fight.but(unaware=tuple(t for t in fight.unaware if t in still)))


def out_of_sight(draft: Draft) -> Iterator[str]:
    """The GM's tokens on this scene that stand where no player sees."""
    return (token.id for token in draft.state.tokens.in_order(_unseen(draft)))


def _unseen(draft: Draft) -> frozenset[str]:
    if draft.scene.fog == "off":
        return frozenset()
    bystanders = bystanders_on(draft.state.tokens, draft.scene.id, draft.grid)
    return bystanders.ids - bystanders.seen_by(gaze_of(draft.state, draft.seat.but(role="gm")))


def charts(state: State) -> list[str]:
    return sorted({chart for chart, _ in _memories(state)})


def forget(draft: Draft, names: Iterable[str]) -> None:
    lost = set(names)
    draft.drop(*(memory for chart, memory in _memories(draft.state) if chart in lost))


def _memories(state: State) -> Iterator[tuple[str, Entity]]:
    yield from ((each.chart, each) for each in state.explored.values())
    yield from ((each.chart, each) for each in state.known_walls.values())
    yield from ((each.scene, each) for each in state.known_terrain.values())


def _hand_over(draft: Draft) -> None:
    """A party that splits its sight keeps what it knew, and one that shares it pools all."""
    state = draft.state
    forget(draft, _by_sight(state))
    _pool(draft, state, keepers_of(state))


def _change_keepers(draft: Draft) -> None:
    """A seat's charts go with it, and the first spectator is shown all that the players know."""
    state = draft.state
    forget(draft, [chart for chart in charts(state) if not is_kept(state, chart)])
    if PARTY in keepers_of(state) and PARTY not in keepers_of(draft.start):
        _pool(draft, state, [PARTY])


def _by_sight(state: State) -> list[str]:
    return [chart for chart in charts(state) if chart != chart_name(scene_of(chart), REVEALED)]


def _pool(draft: Draft, state: State, keepers: list[str]) -> None:
    for old in _by_sight(state):
        for keeper in keepers:
            _copy(state, old, Chart(draft, chart_name(scene_of(old), keeper)))


def shift_memory(draft: Draft, shift: Point) -> None:
    """Move the charts of this scene along with a map that has been resized."""
    state = draft.state
    here = [chart for chart in charts(state) if scene_of(chart) == draft.scene.id]
    forget(draft, here)
    for chart in here:
        _copy(state, chart, Chart(draft, chart), shift)


def _copy(state: State, source: str, target: Chart, shift: Point = (0, 0)) -> None:
    grid = grid_of(state.scenes[target.scene])
    on_map = whole_map(grid)
    explored = shapely.union_all(
        [NOWHERE, *(f.region for f in explored_on(state, source).values())]
    )
    target.explore(translate(explored, *shift) & on_map)
    stretches = [s for e in state.known_walls.values() if e.chart == source for s in e.stretches]
    runs = [
        run._replace(points=tuple((x + shift[0], y + shift[1]) for x, y in run.points))
        for run in known_runs(stretches)
    ]
    piles = Bricks(runs).within(on_map, ROUNDING)
    target.set_walls(
        {
            # Of two memories of one door, the first stands.
            place: target.pile(place) or pile
            if any(run.door for run in pile)
            else {run: n | pile.get(run, set()) for run, n in (pile | target.pile(place)).items()}
            for place, pile in piles.items()
        }
    )
    # Two cells span the same distance on every row, on hexes too.
    across, down = (
        round(2 * shift[axis] / (grid.centre((2, 2))[axis] - grid.centre((0, 0))[axis]))
        for axis in (0, 1)
    )
    chunks = (chunk for chunk in state.known_terrain.values() if chunk.scene == source)
    cells = {(x + across, y + down): it for chunk in chunks for (x, y), it in chunk.cells.items()}
    target.set_ground({cell: ground for cell, ground in cells.items() if grid.holds(cell)})
