"""After every command, the players look around and their charts are brought up to date."""

from collections.abc import Iterator

import shapely

from combat.mat.geometry.polygons import block_region
from combat.table.engine.draft import Draft
from combat.table.engine.vantage import Vantage
from combat.table.fog.chart import Chart
from combat.table.fog.handover import hand_over
from combat.table.indexes.apparent_walls import hidden_cells
from combat.table.indexes.occupancy import unowned_on
from combat.table.indexes.sight import (
    PARTY,
    REVEALED,
    chart_name,
    chart_of,
    explored_on,
    gaze_of,
    keepers_of,
)
from combat.table.state.entities import Scene, Seat, Wall
from combat.table.state.memories import ROUNDING
from combat.table.state.state import State


def look_around(draft: Draft) -> None:
    _wake(draft)
    if not draft.seat.is_gm and _meets_someone(draft):
        draft.leave_undo_to_gm()
    draft.keep_what_follows()
    hand_over(draft)
    state = draft.state
    for scene in state.scenes.values():
        if scene.fog == "manual":
            _show_revealed(draft, scene)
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
    chart.explore(fresh)
    if looking := fresh if start.walls is state.walls else fields:
        chart.take_in_walls(looking)
    chart.take_in_ground(fresh if start.terrain is state.terrain else fields)


def _show_revealed(draft: Draft, scene: Scene) -> None:
    """Under manual fog nothing is remembered: the chart is the revealed part of the true map."""
    start, state = draft.start, draft.state
    name = chart_name(scene.id, REVEALED)
    before, now = explored_on(start, name), explored_on(state, name)
    anew = start.scenes.get(scene.id) != scene
    walls = start.walls is not state.walls
    passages = walls and hidden_cells(start, scene.id) != hidden_cells(state, scene.id)
    ground = passages or start.terrain is not state.terrain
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
    if seat is None or draft.known().chart is None:
        return False
    before = Vantage(draft.start, seat, draft.rules)
    familiar = before.sight.ids if before.sight else ()
    met = (token for token in draft.known().in_view() if token.id not in familiar)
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
    unowned = unowned_on(draft.state.tokens, draft.scene.id, draft.grid)
    return unowned.ids - unowned.seen_by(gaze_of(draft.state, draft.seat.but(role="gm")))
