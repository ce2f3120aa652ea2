"""Which scenes are floors of one place, and which of them each player can look at."""

from collections import defaultdict, deque
from collections.abc import Iterable, Mapping
from itertools import pairwise, takewhile

from combat.mat.geometry.grid import Cell
from combat.table.indexes.mats import terrain_on
from combat.table.indexes.occupancy import owned_on
from combat.table.state.entities import Fight, Scene, Seat, Token
from combat.table.state.passages import Passage
from combat.table.state.state import State

_Links = frozenset[tuple[str, str]]


def floors_of(state: State, scene: str) -> tuple[str, ...]:
    """Itself, and all that are joined to it: by passages, as storeys, or by a fight."""
    return _places(state).get(scene) or (scene,)


def has_floors(state: State) -> bool:
    return bool(_places(state))


def _places(state: State) -> Mapping[str, tuple[str, ...]]:
    links = state.passages.derive(_passed), state.fights.derive(_reached)
    return state.scenes.derive(_joined, *links)


def _passed(ends: Iterable[Passage]) -> _Links:
    by_id = {end.id: end for end in ends}
    pairs = ((end.scene, by_id.get(end.other, end).scene) for end in by_id.values())
    return frozenset((one, other) for one, other in pairs if one != other)


def _reached(fights: Iterable[Fight]) -> _Links:
    return frozenset((fight.id, scene) for fight in fights for scene in fight.spread)


def _joined(scenes: Iterable[Scene], passed: _Links, reached: _Links) -> dict[str, tuple[str, ...]]:
    """For each scene that is joined to any. They are in the order that they were made."""
    below = {scene.id: scene.below for scene in scenes}
    neighbours = defaultdict(set)
    for one, other in (*passed, *reached, *below.items()):
        if one in below and other in below:
            neighbours[one].add(other)
            neighbours[other].add(one)
    places: dict[str, tuple[str, ...]] = {}
    for first in neighbours:
        if first not in places:
            found, edge = {first}, [first]
            for scene in edge:
                edge += neighbours[scene] - found
                found |= neighbours[scene]
            places |= dict.fromkeys(found, tuple(scene for scene in below if scene in found))
    return places


def floor_above(state: State, scene: str) -> Scene | None:
    return state.scenes.derive(_by_floor_below).get(scene)


def _by_floor_below(scenes: Iterable[Scene]) -> dict[str, Scene]:
    return {scene.below: scene for scene in scenes if scene.below}


def storeys_of(state: State, scene: str) -> list[Scene]:
    """It and the floors that lie over and under it, from the top down."""
    storeys, found = deque([state.scenes[scene]]), {scene}
    # An import could hold a ring of them.
    while (over := floor_above(state, storeys[0].id)) and over.id not in found:
        storeys.appendleft(over)
        found.add(over.id)
    while (under := state.scenes.get(storeys[-1].below or "")) and under.id not in found:
        storeys.append(under)
        found.add(under.id)
    return list(storeys)


def is_open_air(state: State, scene: str, cell: Cell) -> bool:
    """Unpainted, on an upper floor that has no picture. Stairs have a landing."""
    if not is_aloft(state.scenes[scene]):
        return False
    bare = cell not in terrain_on(state.terrain, scene)
    return bare and all(end.at != cell for end in passages_on(state, scene))


def is_aloft(floor: Scene) -> bool:
    """Whether what is not painted on it is open air."""
    return floor.base == "air" and bool(floor.below) and not floor.backdrop


def floors_aloft(scenes: Iterable[Scene]) -> list[Scene]:
    """From the lowest up."""
    return sorted(filter(is_aloft, scenes), key=lambda floor: floor.level_ft)


def floors_beneath(state: State, scene: str) -> list[Scene]:
    """Those that its open air looks down on, as far as the first that has none."""
    storeys = storeys_of(state, scene)
    downward = storeys[storeys.index(state.scenes[scene]) :]
    return [under for _, under in takewhile(lambda pair: is_aloft(pair[0]), pairwise(downward))]


def own_elsewhere(state: State, seat: Seat) -> list[Token]:
    """A player's tokens on other floors, which are those that they can switch to."""
    others = (scene for scene in floors_of(state, seat.scene) if scene != seat.scene)
    owned = (token for scene in others for token in owned_on(state.tokens, scene))
    return state.tokens.in_order(token.id for token in owned if seat.id in token.players)


def has_eyes_on(state: State, seat: Seat, scene: str) -> bool:
    """Whether a seat looks at a scene, or is a player who could switch to it."""
    if seat.scene == scene:
        return True
    near = seat.is_player and scene in floors_of(state, seat.scene)
    return near and any(seat.id in token.players for token in owned_on(state.tokens, scene))


def passages_on(state: State, scene: str) -> list[Passage]:
    return state.passages.derive(_on, scene)


def _on(ends: Iterable[Passage], scene: str) -> list[Passage]:
    """By place and looks, since the order in which they were made could tell which are joined."""
    here = (end for end in ends if end.scene == scene)
    return sorted(here, key=lambda end: (end.at, end.way or "", end.kind))
