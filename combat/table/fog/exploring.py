"""After every command, the players look around and their charts are brought up to date."""

from itertools import chain

import shapely

from combat.mat.geometry.grid import Cell
from combat.mat.geometry.points import Bounds
from combat.mat.geometry.polygons import Block, block_region
from combat.mat.geometry.size import SPAN
from combat.mat.vision.bitmaps import Window
from combat.mat.vision.sight import Look, looks_of
from combat.mat.vision.sightings import Outlined, sightings_of
from combat.table.engine.draft import Draft
from combat.table.engine.vantage import Vantage
from combat.table.fog.chart import Chart
from combat.table.fog.handover import hand_over
from combat.table.indexes.apparent_walls import hidden_cells
from combat.table.indexes.explored import explored_on
from combat.table.indexes.mats import apparent_walls_of, grid_of, terrain_on
from combat.table.indexes.occupancy import mounts_of, riders_of
from combat.table.indexes.optics import eyes_of, horizon_of, lighting_of, lighting_with
from combat.table.indexes.seating import viewpoints
from combat.table.indexes.sight import (
    PARTY,
    REVEALED,
    chart_name,
    chart_of,
    gaze_of,
    keepers_of,
    seers,
    sees_for,
)
from combat.table.state.entities import Scene, Seat, Token, Wall
from combat.table.state.entry import Change
from combat.table.state.memories import ROUNDING
from combat.table.state.state import State, scene_of
from combat.table.state.tracked_dict import differing
from combat.table.state.zones import with_effects


def look_around(draft: Draft) -> None:
    draft.keep_what_follows()
    hand_over(draft)
    for scene in _changed_scenes(draft.start, draft.state):
        if scene.fog == "manual":
            _show_revealed(draft, scene)
    # Charts change nobody's sight, so all of this shares what is worked out for one state.
    played, known = draft.state, draft.known()
    charts = _in_use(played)
    for chart, seat in charts.items():
        _look(draft, Chart(draft, chart), seat)
    # After looking, which works out all the steps of a walk at once.
    if not draft.seat.is_gm and _meets_someone(draft, known):
        draft.leave_undo_to_gm()
    _learn_where_creatures_stand(draft, played, charts | _revealed_in_use(played))
    _find_doors(draft)


def _learn_where_creatures_stand(draft: Draft, state: State, charts: dict[str, Seat]) -> None:
    """Whoever sees a creature, a flyer or a giant behind a ridge too, learns how high it is."""
    for chart, seat in charts.items():
        level = terrain_on(state.terrain, seat.scene).level
        if level and terrain_on(state.known_terrain, chart).level:
            continue
        if sight := Vantage(state, seat, draft.rules).sight:
            scene = state.scenes[seat.scene]
            scouts = seers(state, seat) if scene.fog == "sight" else ()
            grid, seen = grid_of(scene), (t for t in (*sight.seen, *scouts) if not t.away)
            cells = (cell for token in seen for cell in grid.footprint(token.at, token.fills))
            Chart(draft, chart).learn_heights(cells)


def _revealed_in_use(state: State) -> dict[str, Seat]:
    by_hand = (seat for seat in state.seats.values() if state.scenes[seat.scene].fog == "manual")
    return {chart: seat for seat in by_hand if (chart := chart_of(state, seat))}


def _in_use(state: State) -> dict[str, Seat]:
    """A scene is explored only while a player looks at it, so the GM can prepare it in peace."""
    looking = [seat for seat in viewpoints(state) if state.scenes[seat.scene].fog == "sight"]
    if state.table.own_sight and PARTY in keepers_of(state):
        # Spectators may follow the party to any scene where one of them has gone ahead.
        looking += [seat.but(role="spectator") for seat in looking if seat.is_player]
    return {chart: seat for seat in looking if (chart := chart_of(state, seat))}


def _on_the_way(draft: Draft, seat: Seat) -> list[Look]:
    """What was in view at any step of a walk, in any light that there was on the way."""
    looks: list[Look] = []
    for state, places, _ in draft.glimpses:
        walker = places[0]
        if walker.scene != seat.scene:
            continue
        if bearers := _with_auras(state, walker):
            looks += (it for at in places for it in gaze_of(_moved(state, bearers, at), seat).looks)
            continue
        scene, own = state.scenes[seat.scene], sees_for(state, walker, seat)
        lighting = lighting_of(state, scene)
        eyes = [eye for token in places * own for eye in eyes_of(state, token)]
        if own and _sees_all_its_light(walker):
            # Which is just what darkvision of that range would show, and far quicker found.
            feet = max(walker.darkvision_ft, walker.light_ft)
            eyes = [eye._replace(darkvision_ft=feet) for eye in eyes]
        elif (on_the_way := lighting_with(state, scene, places)) is not lighting:
            lighting = on_the_way
            eyes += (eye for token in seers(state, seat) for eye in eyes_of(state, token))
        looks += looks_of(horizon_of(state, scene), lighting, eyes)
    return looks


def _with_auras(state: State, walker: Token) -> list[Token]:
    """It and those who ride with it, if any of them takes a cloud, a light or a darkness along."""
    auras = [zone for zone in with_effects(state.zones, walker.scene) if zone.follows]
    bearers = {
        it.token for it in auras if it.effect and (it.effect.blocks_sight or it.effect.light)
    }
    if not bearers or (token := state.tokens.get(walker.id)) is None:
        return []
    *_, mount = token, *mounts_of(state.tokens, token)
    together = [mount, *riders_of(state.tokens, mount)]
    return together if any(each.id in bearers for each in together) else []


def _moved(state: State, tokens: list[Token], place: Token) -> State:
    where = {"at": place.at, "space": place.space, "altitude_ft": place.altitude_ft}
    moved = ((it, place if it.id == place.id else it.model_copy(update=where)) for it in tokens)
    return state.apply(Change((old.collection, old.id), old, new) for old, new in moved)


def _sees_all_its_light(token: Token) -> bool:
    plain = token.light.on and token.light.angle == 360 and not token.light.magic
    return plain and not token.blind and SPAN[token.fills] == 1 and token.light_ft <= token.sight_ft


def _only_walked(draft: Draft, seat: Seat) -> bool:
    """Then the walker's own looks on the way have all that is new to its party."""
    start, state = draft.start, draft.state
    if len(draft.glimpses) != 1:
        return False
    walker = draft.glimpses[0].places[-1]
    alone = state.tokens.since(start.tokens).keys() == {walker.id} and walker.id in state.tokens
    if not (alone and sees_for(state, walker, seat) and _sees_all_its_light(walker)):
        return False
    same = "walls", "terrain", "lights", "props", "scenes", "seats", "zones"
    spent = state.tokens[walker.id].but(spent=walker.spent, odd_diagonal=walker.odd_diagonal)
    return spent == walker and all(getattr(start, it) is getattr(state, it) for it in same)


def _look(draft: Draft, chart: Chart, seat: Seat) -> None:
    start, state = draft.start, draft.state
    now, passing = gaze_of(state, seat).looks, _on_the_way(draft, seat)
    watcher = _in_use(start).get(chart.name)
    # Only what is new, so that a change out of sight cannot stir the chart.
    steady = watcher and explored_on(start, chart.name) is explored_on(state, chart.name)
    before = gaze_of(start, watcher).looks if watcher and steady else ()
    fresh = [look for look in now if look not in before and look not in passing]
    if fresh and before and _only_walked(draft, seat):
        fresh = []
    elif fresh:
        marks = {look.mark for look in before if look not in now}
        fresh = [look for look in fresh if look.mark not in marks]
    for sighting in sightings_of(list(dict.fromkeys(passing)) + fresh):
        chart.see(sighting.inside.blocks())
        chart.take_in(sighting)
    if changed := steady and _changed_blocks(start, state, state.scenes[chart.scene]):
        near = [look for look in now if not changed.isdisjoint(look.blocks_near)]
        for sighting in sightings_of([look for look in near if look not in fresh]):
            chart.take_in(sighting, since=apparent_walls_of(start, chart.scene))


def _changed_scenes(start: State, state: State) -> list[Scene]:
    """Those whose map, fog or chart a command has touched."""
    names = "scenes", "walls", "terrain", "explored"
    pairs = ((getattr(start, name), getattr(state, name)) for name in names)
    changes = (new.since(old).values() for old, new in pairs if old is not new)
    touched = {scene_of(side) for sides in chain.from_iterable(changes) for side in sides}
    return [state.scenes[name] for name in sorted(filter(None, touched)) if name in state.scenes]


def _changed_blocks(start: State, state: State, scene: Scene) -> set[Block]:
    """Where the walls or the ground have changed."""
    blocks: set[Block] = set()
    cells: list[Cell] = []
    if start.walls is not state.walls:
        old, new = (apparent_walls_of(each, scene.id).blocks for each in (start, state))
        blocks.update(differing(old, new) if old is not new else ())
        cells += hidden_cells(start, scene.id) ^ hidden_cells(state, scene.id)
    if start.terrain is not state.terrain:
        for sides in state.terrain.since(start.terrain).values():
            then, now = (it.cells if it and it.scene == scene.id else {} for it in sides)
            cells += (cell for cell in then.keys() | now.keys() if then.get(cell) != now.get(cell))
    centres = {(x // 1, y // 1) for x, y in map(grid_of(scene).centre, cells)}
    return blocks.union(*(_blocks_round((x, y, x + 1, y + 1)) for x, y in centres))


def _blocks_round(bounds: Bounds) -> list[Block]:
    return Window.round(bounds, 1).blocks()


def _show_revealed(draft: Draft, scene: Scene) -> None:
    """Under manual fog nothing is remembered: the chart is the revealed part of the true map."""
    start, state = draft.start, draft.state
    chart = Chart(draft, chart_name(scene.id, REVEALED))
    before, now = explored_on(start, chart.name), explored_on(state, chart.name)
    anew = start.scenes.get(scene.id) != scene
    blocks = set(before | now if anew else differing(before, now) if before is not now else ())
    if blocks:
        chart.trim(shapely.union_all([block_region(block) for block in blocks]))
    for block in () if anew else _changed_blocks(start, state, scene):
        blocks.update(_blocks_round(Window.of(block).bounds))
    if not (region := chart.outlined(sorted(blocks))).is_empty:
        chart.take_in(Outlined(region, ROUNDING))


def _find_doors(draft: Draft) -> None:
    """A secret door that a player has seen open is secret no more."""
    state = draft.state
    for door in state.walls.in_order(state.walls.project(_ajar)):
        players = (Vantage(state, s, draft.rules) for s in state.seats.values() if s.is_player)
        if any(p.seat.scene == door.scene and door.id in p.known_walls() for p in players):
            draft.put(door.but(found=True))


def _ajar(wall: Wall) -> Wall | None:
    return wall if wall.kind == "secret_door" and wall.open and not wall.found else None


def _meets_someone(draft: Draft, known: Vantage) -> bool:
    seat = draft.start.seats.get(draft.seat.id)
    if seat is None or known.sight is None:
        return False
    before = Vantage(draft.start, seat, draft.rules)
    met = {token.id for token in known.in_view()}
    met.difference_update(token.id for token in before.in_view())
    return any(map(draft.start.tokens.__contains__, met))
