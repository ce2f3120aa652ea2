"""Tokens that go from one scene to another."""

from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from itertools import islice
from math import dist

from combat.mat.board.mat import Creature, Mat
from combat.mat.board.terrain import FLOORS
from combat.mat.board.walls import Segment, Walls, build_of
from combat.mat.editing.closed_off import shut_away
from combat.mat.geometry.grid import Cell
from combat.mat.geometry.segments import lines_of
from combat.mat.movement.places import Fitting, gather, walks_from
from combat.refusal import Refusal
from combat.table.engine import turns
from combat.table.engine.draft import Draft
from combat.table.engine.events import LeftFight
from combat.table.indexes.apparent_walls import hidden_cells
from combat.table.play.placement import fitted
from combat.table.play.riding import base_of, unsteered, with_riders
from combat.table.state.entities import Token
from combat.table.state.state import State, on_scene
from combat.table.state.zones import in_section

MAX_TRAVELLERS = 500
_ROOMS_TRIED = 12
_NEAR_THE_MIDDLE = 50  # cells


def travel(draft: Draft, tokens: Sequence[Token], scene: str, at: Cell | None) -> None:
    if len(tokens) > MAX_TRAVELLERS:
        raise Refusal("too_large", f"At most {MAX_TRAVELLERS} tokens can travel at once.")
    tokens = _with_mounts(draft, tokens)
    going = {token.id for token in tokens}
    with draft.on(scene):
        draft.check_on_mat(at)
        if not tokens:
            return
        places = _places(draft, [t.creature for t in tokens if t.riding not in going], at)
    for rider in (token for token in tokens if token.riding in going):
        places[rider.id] = places[rider.riding or ""]
    fights = draft.state.fights
    _leave_fights(draft, tokens)
    _note_departures(draft, tokens, scene)
    arrived = [
        t.refilled().but(
            scene=scene,
            at=places[t.id],
            riding=t.riding if t.riding in going else None,
            climb_from=None,
            details=draft.rules.carried(t),
        )
        for t in tokens
    ]
    with draft.on(scene):
        arrived = [fitted(draft, token) for token in arrived]
    draft.put(*arrived)
    _settle_areas(draft, {token.id: token for token in arrived})
    with draft.on(scene):
        for token in tokens:
            if token.scene != scene and (fight := fights.get(token.scene)):
                draft.announce(LeftFight(draft[token], fight))
        if draft.fight:
            turns.join(draft, arrived)


def _with_mounts(draft: Draft, tokens: Sequence[Token]) -> list[Token]:
    """A mount brings its riders. A rider brings a mount that it steers, and gets off any other."""
    steered = (t for t in tokens if t.riding and not unsteered(draft, t))
    return with_riders(draft, [*tokens, *(base_of(draft, token) for token in steered)])


def _leave_fights(draft: Draft, tokens: Sequence[Token]) -> None:
    acting = {token for fight in draft.state.fights.values() for token in fight.acting}
    # Whoever has the turn goes last, so that it passes once, to one who stays.
    for token in sorted(tokens, key=lambda token: token.id in acting):
        draft.check_free(token)
        with draft.on(token.scene):
            if draft.fight:
                turns.leave(draft, token)


def _settle_areas(draft: Draft, arrived: dict[str, Token]) -> None:
    for area in list(draft.state.zones.values()):
        caster = arrived.get(area.token or "")
        if caster is None:
            continue
        if area.outline and area.follows:
            draft.put(area.but(scene=caster.scene, outline=area.outline.but(centre=caster.at)))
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

    def settle(group: list[Creature], room: list[Cell]) -> None:
        for each in group if (found := gather(mat, group, room, barred) or {}) else ():
            places[each.id] = found[each.id]
            barred.update(Fitting(mat, each).cells_at(found[each.id]))

    def round_about(start: Cell) -> list[Cell]:
        # The rock round a dungeon can be walked on, but nobody belongs there.
        indoors = scene.base == "rock" and start in floors
        return [cell for cell in _room_round(mat, start) if cell in floors or not indoors]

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
    in_rock = draft.scene.base == "rock" and bool(floors)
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


def _room_round(mat: Mat, cell: Cell) -> list[Cell]:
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
            room = _room_round(mat, cell)
            seen.update(room)
            yield sorted(room, key=lambda cell: cell not in floors)
