"""Tokens that go from one scene to another."""

from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from functools import partial
from itertools import islice
from math import dist

from combat.mat.board.mat import Creature, Mat
from combat.mat.board.terrain import FLOORS
from combat.mat.board.walls import Segment, Walls, build_of
from combat.mat.editing.closed_off import shut_away
from combat.mat.geometry.grid import Cell, Grid
from combat.mat.geometry.segments import lines_of
from combat.mat.geometry.size import SPAN
from combat.mat.movement.places import Fitting, gather, walks_from
from combat.refusal import Refusal
from combat.table.engine import turns
from combat.table.engine.actions import go_on_without
from combat.table.engine.area_acts import come_onto
from combat.table.engine.draft import Draft
from combat.table.engine.events import Cause, Entered, LeftFight, Moved
from combat.table.engine.steps import Replies, Step
from combat.table.engine.zones import answers_to, zones_on_the_way
from combat.table.indexes.apparent_walls import hidden_cells
from combat.table.indexes.floors import floors_of, is_aloft, is_open_air
from combat.table.indexes.mats import grid_of, terrain_on
from combat.table.play.following import follow_tokens
from combat.table.play.placement import fitted
from combat.table.play.riding import base_of, unsteered, with_riders
from combat.table.play.spreading import spread_fight
from combat.table.state.entities import Token
from combat.table.state.state import State, on_scene
from combat.table.state.zones import in_section

MAX_TRAVELLERS = 500
_ROOMS_TRIED = 12
_NEAR_THE_MIDDLE = 50  # cells


def travel(draft: Draft, tokens: Sequence[Token], scene: str, at: Cell | None) -> None:
    """Sent by the GM. Those who only change floors keep their places in a fight."""
    if len(tokens) > MAX_TRAVELLERS:
        raise Refusal("too_large", f"At most {MAX_TRAVELLERS} tokens can travel at once.")
    tokens = _with_mounts(draft, tokens)
    going = {token.id for token in tokens}
    with draft.on(scene):
        draft.check_on_mat(at)
        if not tokens:
            return
        places = _places(draft, [t.creature for t in tokens if t.riding not in going], at)
    for token in tokens:
        draft.check_free(token)
    _note_departures(draft, tokens, scene)
    _carry(draft, tokens, scene, places)


def go_straight(draft: Draft, token: Token, scene: str) -> None:
    """To a floor over or under it. A flyer that comes out in open air hovers at its level."""
    floor, mount = draft.state.scenes[scene], _with_mounts(draft, [token])[0]
    at = _within(grid_of(floor), mount.at)
    if not is_open_air(draft.state, scene, at):
        travel(draft, [token], scene, at)
    elif draft.rules.flies(mount):
        travel(draft, [token], scene, at)
        party = with_riders(draft, [draft[mount]])
        draft.put(*(it.but(altitude_ft=max(it.altitude_ft, floor.level_ft)) for it in party))
    elif ground := terrain_on(draft.state.terrain, scene):
        travel(draft, [token], scene, min(ground, key=partial(dist, at)))
    else:
        raise Refusal("invalid", f"{floor.name} is all open air. Paint some ground there first.")


def _within(grid: Grid, cell: Cell) -> Cell:
    """Floors begin alike, but a picture can change the size of one."""
    return min(cell[0], grid.width - 1), min(cell[1], grid.height - 1)


def change_floor(draft: Draft, token: Token, scene: str, at: Cell) -> None:
    """With its riders, to a cell or as near as there is room. Its players' screens follow.

    With no room it is stacked there, since a refusal would tell what is on the far side.
    """
    party = [each.but(altitude_ft=0) for each in with_riders(draft, [token])]
    with draft.on(scene):
        place = _landing(draft, party, at)
    _carry(draft, party, scene, {token.id: place})
    follow_tokens(draft, party, scene)
    # Only a fall can take one away from an action that waits.
    for each in party if scene != token.scene else ():
        go_on_without(draft, each)


def _carry(draft: Draft, tokens: Sequence[Token], scene: str, places: dict[str, Cell]) -> None:
    """`places` has each that is not riding one of the others."""
    going, floors = {token.id for token in tokens}, floors_of(draft.state, scene)
    for rider in (token for token in tokens if token.riding in going):
        places[rider.id] = places[rider.riding or ""]
    fights = {token.id: draft.state.fight_on(token.scene) for token in tokens}
    # One that a rewind brings back is given as it was, and so is on its scene already.
    near = {t.id for t in tokens if t.scene in floors and t.scene == _scene_now(draft, t)}
    staying = {name for name in near if (fight := fights[name]) and name in fight.fighters}
    leaving = [token for token in tokens if token.id not in near]
    _leave_fights(draft, leaving)
    left = {t.scene for t in tokens if t.owner and t.id in near} - {scene}
    draft.put(*(it.but(visited=True) for it in draft.state.scenes.in_order(left) if not it.visited))

    def arriving(token: Token) -> Token:
        if token.id not in near:
            token = token.refilled().but(details=draft.rules.carried(token))
        riding = token.riding if token.riding in going else None
        return token.but(scene=scene, at=places[token.id], riding=riding, climb_from=None)

    with draft.on(scene):
        arrived = [fitted(draft, arriving(token)) for token in tokens]
        draft.put(*arrived)
        _settle_areas(draft, {token.id: token for token in arrived}, near)
        for token in leaving:
            if token.scene != scene and (fight := fights[token.id]):
                draft.announce(LeftFight(draft[token], fight))
        # Whoever was left out of the fight on one of its floors is left out on the next.
        apart = {name for name in near if (fight := fights[name]) and name not in fight.fighters}
        for origin in dict.fromkeys(token.scene for token in tokens if token.id in staying):
            spread_fight(draft, origin, apart)
        if draft.fight:
            turns.join(draft, [draft[token] for token in arrived if token.id not in apart])


def _scene_now(draft: Draft, token: Token) -> str | None:
    now = draft.state.tokens.get(token.id)
    return now.scene if now else None


def _landing(draft: Draft, party: Sequence[Token], at: Cell) -> Cell:
    scene, grid = draft.scene.id, draft.grid
    creature = party[0].creature
    mat = draft.mat().changed(gone=[it.creature for it in party if it.scene == scene])
    start = _within(grid, at)
    room = _room_round(draft, mat, start)
    room.sort(key=lambda cell: start not in grid.footprint(cell, creature.size))
    if found := gather(mat, [creature], room, draft.claims().keys()):
        return found[creature.id]
    near = sorted(grid.around(start, SPAN[creature.size]), key=partial(dist, start))
    for cell in near:
        if all(map(grid.holds, grid.footprint(cell, creature.size))):
            return cell
    raise Refusal("occupied", f"{creature.name} is too large to go there.")


class Arrive(Step):
    """A token that has come from another floor enters the cells that it is on."""

    tag = "core.arrive"
    token: str
    cause: Cause

    def run(self, draft: Draft, replies: Replies) -> Iterator[Step]:
        mount = draft[self.token]
        for name in (each.id for each in with_riders(draft, [mount])):
            yield _Enter(token=name, cause=self.cause)


class _Enter(Step):
    """One at a time, so that a trap is sprung once however many ride onto it."""

    tag = "core.enter"
    token: str
    cause: Cause

    def run(self, draft: Draft, replies: Replies) -> list[Step]:
        token = draft[self.token]
        # To what lies on the ground, a rider flies if its mount does.
        there = token.but(gait=base_of(draft, token).gait)
        zones = zones_on_the_way(draft, draft.grid.footprint(token.at, token.fills))
        entered = answers_to(draft, Entered(there, token.at, self.cause), zones)
        auras = (it for it in draft.state.zones.values() if it.follows and it.token == token.id)
        swept = [step for aura in auras for step in come_onto(draft, aura, {})]
        return [*entered, *swept, *answers_to(draft, Moved(token, self.cause, paid=False))]


def _with_mounts(draft: Draft, tokens: Sequence[Token]) -> list[Token]:
    """A mount brings its riders. A rider brings a mount that it steers, and gets off any other."""
    steered = (t for t in tokens if t.riding and not unsteered(draft, t))
    return with_riders(draft, [*tokens, *(base_of(draft, token) for token in steered)])


def _leave_fights(draft: Draft, tokens: Sequence[Token]) -> None:
    acting = {token for fight in draft.state.fights.values() for token in fight.acting}
    # Whoever has the turn goes last, so that it passes once, to one who stays.
    for token in sorted(tokens, key=lambda token: token.id in acting):
        with draft.on(token.scene):
            if draft.fight:
                turns.leave(draft, token)


def _settle_areas(draft: Draft, arrived: dict[str, Token], near: Set[str]) -> None:
    """An area stays its maker's while they are on floors of one place."""
    for area in list(draft.state.zones.values()):
        caster = arrived.get(area.token or "")
        if caster is None:
            continue
        if area.outline and area.follows:
            draft.put(area.but(scene=caster.scene, outline=area.outline.but(centre=caster.at)))
        elif caster.id in near:
            continue
        elif caster.hidden:
            # With no caster to hide it, it would show.
            draft.drop(area)
        else:
            draft.put(area.but(token=None))


def has_landmark(state: State, scene: str, tokens: Iterable[Token]) -> bool:
    """Whether anything on the scene tells where these would arrive."""
    stood = dict(state.scenes[scene].departures)
    return any(token.id in stood for token in tokens) or bool(_meeting_place(state, scene))


def _meeting_place(state: State, scene: str) -> Cell | None:
    friends = (token.at for token in state.tokens.values() if token.owner and token.scene == scene)
    return state.scenes[scene].entrance or next(friends, None)


def _note_departures(draft: Draft, tokens: Sequence[Token], to: str) -> None:
    known = draft.state.tokens.keys()
    for name in dict.fromkeys([to, *(token.scene for token in tokens)]):
        scene = draft.state.scenes[name]
        stood = {token: cell for token, cell in scene.departures if token in known}
        for token in tokens:
            if name == to:
                stood.pop(token.id, None)
            elif name == token.scene:
                stood[token.id] = token.at
        draft.put(scene.but(departures=tuple(stood.items())))


def _places(draft: Draft, party: list[Creature], at: Cell | None) -> dict[str, Cell]:
    mat, scene = draft.mat(), draft.scene
    traps = (
        z
        for z in in_section(draft.state.zones, "traps")
        if z.scene == scene.id and z.details["armed"]
    )
    barred = {cell for trap in traps for cell in trap.cells} | draft.claims().keys()
    floors = {cell for cell, ground in mat.terrain.items() if set(ground.features) & set(FLOORS)}
    places: dict[str, Cell] = {}
    if is_aloft(scene) and not (at or mat.terrain.tiles):
        raise Refusal("invalid", f"{scene.name} is all open air. Paint some ground there first.")

    def settle(group: list[Creature], room: list[Cell]) -> None:
        for each in group if (found := gather(mat, group, room, barred) or {}) else ():
            places[each.id] = found[each.id]
            barred.update(Fitting(mat, each).cells_at(found[each.id]))

    round_about = partial(_room_round, draft, mat)
    stood = {} if at else dict(scene.departures)
    returning = [(each, stood[each.id]) for each in party if each.id in stood]
    # Those whose places are free take them first, and the others come as near as they can.
    for each, cell in returning:
        settle([each], [cell])
    for each, cell in returning:
        if each.id not in places:
            settle([each], round_about(cell))
    rest = [each for each in party if each.id not in places]
    if not rest:
        return places
    start = at or next(iter(places.values()), None) or _meeting_place(draft.state, scene.id)
    for room in [round_about(start)] if start else _open_rooms(draft, mat, floors):
        settle(rest, room)
        if len(places) == len(party):
            return places
    where = "there" if start else "that is sure to be behind no secret or locked door"
    raise Refusal(
        "occupied",
        f"{scene.name} has no room to arrive {where}. Choose a place, or set its entrance.",
    )


def _open_rooms(draft: Draft, mat: Mat, floors: Set[Cell]) -> Iterator[list[Cell]]:
    """For a party that has nothing to go by."""
    in_rock = draft.scene.base != "field" and bool(floors)
    behind = _behind_doors(draft, mat, floors.__contains__ if in_rock else lambda _: True)
    behind |= hidden_cells(draft.state, draft.scene.id)
    middle = mat.grid.width // 2, mat.grid.height // 2
    ground = floors - behind
    if not (ground or in_rock):
        ground = set(mat.grid.around(middle, _NEAR_THE_MIDDLE)) - behind
    cells = sorted(ground, key=lambda cell: (dist(cell, middle), cell))
    return _empty_first(mat, islice(_rooms(mat, cells, floors), _ROOMS_TRIED))


def _behind_doors(draft: Draft, mat: Mat, belongs: Callable[[Cell], bool]) -> set[Cell]:
    solid, barred, doors = [], [], []
    for wall in on_scene(draft.state.walls, draft.scene.id):
        lines, build = lines_of(wall.points), build_of(wall.kind)
        if wall.seems == "door" and (wall.open or not wall.locked):
            doors += lines
        else:
            barred += lines if build.opens else []
            solid += [Segment(wall.id, build, *line) for line in lines]
    return shut_away(Mat(mat.grid, Walls(solid), mat.terrain, mat.options), barred, doors, belongs)


def _room_round(draft: Draft, mat: Mat, start: Cell) -> list[Cell]:
    """The rock round a dungeon and the air round a tower are cells, but nobody belongs there."""
    room, state, scene = _walks_round(mat, start), draft.state, draft.scene
    if scene.base == "rock" and mat.terrain[start].floor:
        return [cell for cell in room if mat.terrain[cell].floor]
    if scene.base == "air" and not is_open_air(state, scene.id, start):
        return [cell for cell in room if not is_open_air(state, scene.id, cell)]
    return room


def _walks_round(mat: Mat, cell: Cell) -> list[Cell]:
    return list(walks_from(mat, Creature("", "", cell)))


def _empty_first(mat: Mat, rooms: Iterable[list[Cell]]) -> Iterator[list[Cell]]:
    """An empty room spoils no ambush."""
    held = []
    for room in rooms:
        if mat.occupants.keys().isdisjoint(room):
            yield room
        else:
            held.append(room)
    yield from held


def _rooms(mat: Mat, cells: Iterable[Cell], floors: Set[Cell]) -> Iterator[list[Cell]]:
    """The rooms that these cells lie in, each with its floor first."""
    seen: set[Cell] = set()
    for cell in cells:
        here = mat.terrain[cell]
        if cell not in seen and not (here.part or here.tall or here.pins("walk")):
            room = _walks_round(mat, cell)
            seen.update(room)
            yield sorted(room, key=lambda cell: cell not in floors)
