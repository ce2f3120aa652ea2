"""What views and rules take for granted: bounds, counts, and links that they follow unchecked.

An import is held to these, and so is each command, by the same functions. So no table can be built
that an import would refuse.
"""

from collections.abc import Iterator
from itertools import chain

from combat.mat.geometry.size import squeezed
from combat.refusal import Refusal, objection
from combat.table.checks.bounds import check_bounds
from combat.table.checks.totals import check_counts
from combat.table.engine.ruleset import RuleSet
from combat.table.engine.steps import restored
from combat.table.engine.zones import CORE_KINDS
from combat.table.indexes.floors import storeys_of
from combat.table.indexes.mats import grid_of
from combat.table.indexes.occupancy import mounts_of, riders_by_mount, riders_of
from combat.table.play.riding import MAX_RIDERS, knows_alike
from combat.table.state.entities import (
    KINDS,
    Chunk,
    Entity,
    Fight,
    Pending,
    Prompt,
    Saved,
    Scene,
    Seat,
    Table,
    Token,
)
from combat.table.state.entry import Entry
from combat.table.state.memories import Memory
from combat.table.state.passages import Passage
from combat.table.state.state import State, are_on, entities_of, scene_of, scenes_of
from combat.table.state.zones import AREA, Zone


class IntegrityFault(Refusal):
    """A command's own checks have let through what an import would not take."""


def check_command(start: State, state: State, rules: RuleSet) -> None:
    """A table that already has a fault plays on, as long as it gains no other."""
    changes = [
        change
        for name in KINDS
        if getattr(state, name) is not getattr(start, name)
        for change in getattr(state, name).since(getattr(start, name)).values()
    ]
    faults = [objection(check_counts, state, start)]
    faults += [objection(_check_succession, old, new) for old, new in changes]
    for entity in chain((new for _, new in changes if new), _dependants(state, changes)):
        old = start.find((entity.collection, entity.id))
        fault = objection(_check_whole, state, entity, rules)
        if fault and not (old and objection(_check_whole, start, old, rules)):
            faults.append(fault)
    if fault := next(filter(None, faults), None):
        raise IntegrityFault("invalid", f"The table cannot hold what that would make. {fault}")


def check_entry(state: State, entry: Entry) -> None:
    """Undo can bring back any entity that was ever there, so each is checked as it comes."""
    _require(entry.seq == state.seq + 1, f"Entry {state.seq + 1} is missing or out of order.")
    _require(0 <= entry.lasting <= len(entry.changes), "It keeps changes that it does not have.")
    _require(len({key for key, _, _ in entry.changes}) == len(entry.changes), "A change repeats.")
    for key, before, after in entry.changes:
        _require(state.find(key) == before, f"A change to {key[0]} does not follow the last one.")
        _require(bool(before or after), "A change is from nothing to nothing.")
        if after is not None:
            _require(after.id == key[1], f"One of the {key[0]} is filed under another’s id.")
            _check_alone(after)
        _check_succession(before, after)
    seated = entry.seat in state.seats or ("seats", entry.seat) in (c.key for c in entry.changes)
    _require(seated, "It was made by no seat.")


def check_state(state: State, rules: RuleSet) -> None:
    _require(any(seat.is_gm for seat in state.seats.values()), "It needs a GM.")
    for entity in entities_of(state):
        _check_in_place(state, entity, rules)


def _dependants(
    state: State, changes: list[tuple[Entity | None, Entity | None]]
) -> Iterator[Entity]:
    """All that these changes can have left hanging."""
    ridden = riders_by_mount(state.tokens)
    for old, _ in changes if ridden else ():
        yield from riders_of(state.tokens, old) if isinstance(old, Token) else ()
    moved = [old for old, new in changes if old and _anchor(old) != (new and _anchor(new))]
    if scenes := {each.id for each in moved if isinstance(each, Scene)}:
        yield from state.tables.values()
        yield from (each for each in entities_of(state) if scenes.intersection(scenes_of(each)))
        yield from (each for each in state.scenes.values() if each.below in scenes)
    if ends := {each.id for each in moved if isinstance(each, Passage)}:
        yield from (end for end in state.passages.values() if end.other in ends)
    if left := {each.id: each.scene for each in moved if isinstance(each, Token | Pending)}:
        scenes = set(left.values())
        yield from (zone for zone in state.zones.values() if zone.token in left)
        fights_and_waits = chain(state.fights.values(), state.pending.values())
        yield from (each for each in fights_and_waits if scenes.intersection(scenes_of(each)))
        yield from state.prompts.values()


def _anchor(entity: Entity) -> object:
    return grid_of(entity) if isinstance(entity, Scene) else (scene_of(entity),)


def _check_succession(before: Entity | None, after: Entity | None) -> None:
    if isinstance(before, Table):
        _require(isinstance(after, Table) and after.rules == before.rules, "The rules change.")
    if isinstance(before, Seat) and isinstance(after, Seat):
        _require(before.is_spectator == after.is_spectator, "A spectator changes its role.")


def _check_whole(state: State, entity: Entity, rules: RuleSet) -> None:
    _check_alone(entity)
    _check_in_place(state, entity, rules)


def _check_alone(entity: Entity) -> None:
    check_bounds(entity)
    if isinstance(entity, Token):
        _require(entity.id.isalnum() and entity.id.isascii(), "A token has an impossible id.")
    if isinstance(entity, Chunk):
        side = Chunk.SIDE
        blocks = {(x // side, y // side) for _, cells in entity.patches for x, y in cells}
        homes = {Chunk.id_at(entity.scene, (x * side, y * side)) for x, y in blocks}
        _require(homes <= {entity.id}, "Some terrain lies outside its block.")


def _check_in_place(state: State, entity: Entity, rules: RuleSet) -> None:
    links = _links(state, entity, rules)
    _require(all(links), f"One of its {entity.collection} belongs to nothing.")
    match entity:
        case Table():
            _require(bool(state.scenes) and state.stage in state.scenes, "It has no first scene.")
            rules.settings.recall(entity.settings)
        case Token():
            grid = grid_of(state.scenes[entity.scene])
            cells = grid.footprint(entity.at, entity.fills)
            _require(all(map(grid.holds, cells)), "A token is off the map.")
            _check_space(state, entity)
            rules.sheet.recall(entity.sheet)
        case Pending():
            list(map(restored, entity.steps))
        case Zone():
            (CORE_KINDS.get(entity.kind) or rules.zones[entity.kind]).recall(entity.details)
        case Saved():
            rules.sheet.recall(entity.token.sheet)
        case Fight():
            _require(are_on(state, entity.scenes, entity.fighters), "A fight lacks a token.")
            spans = [scene for fight in state.fights.values() for scene in fight.scenes]
            _require(len(set(spans)) == len(spans), "A scene has two fights.")
        case Passage():
            far = state.passages[entity.other]
            _require(
                grid_of(state.scenes[entity.scene]).holds(entity.at), "A passage is off the map."
            )
            _require(far.other == entity.id != far.id, "A passage has no other end.")
        case Scene(below=str()):
            over = [scene for scene in state.scenes.values() if scene.below == entity.below]
            _require(len(over) == 1, "A floor has two above it.")
            _require(storeys_of(state, entity.id)[-1].below is None, "A floor lies over itself.")


def _check_space(state: State, token: Token) -> None:
    if token.riding is None:
        _require(
            token.space in (None, squeezed(token.size)), "A token fills a space of another size."
        )
        return
    mounts = mounts_of(state.tokens, token)
    _require(bool(mounts) and mounts[-1].riding is None, "A rider has no mount under it.")
    mount = mounts[0]
    together = (token.scene, token.at, token.space) == (mount.scene, mount.at, mount.fills)
    _require(together and not (token.away or mount.away), "A rider is not where its mount is.")
    secret = mount.hidden and not (token.hidden and knows_alike(mount, token))
    _require(not secret, "A rider gives away a hidden mount.")
    _require(len(riders_of(state.tokens, mounts[-1])) <= MAX_RIDERS, "A mount carries too many.")


def _links(state: State, entity: Entity, rules: RuleSet) -> Iterator[bool]:
    scene = scene_of(entity)
    yield scene is None or scene in state.scenes or isinstance(entity, Memory)
    match entity:
        case Zone():
            yield entity.kind in CORE_KINDS or entity.kind in rules.zones
            yield entity.token is None or entity.token in state.tokens
            yield entity.outline is not None or entity.kind != AREA
        case Pending():
            owners = {str(step.get("step")).partition(".")[0] for step in entity.steps}
            yield bool(owners) and owners <= {"core", rules.name}
            yield are_on(state, [entity.scene], entity.tokens)
        case Fight():
            yield all(scene in state.scenes for scene in entity.spread)
        case Passage():
            yield entity.other in state.passages
        case Scene():
            yield entity.below is None or entity.below in state.scenes
        case Prompt():
            yield entity.pending in state.pending and entity.token in state.tokens


def _require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise Refusal("invalid", otherwise)
