"""Everything that is true of a table, and the one way that it changes."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from combat.table.state.collection import Collection
from combat.table.state.entities import (
    KINDS,
    Blow,
    Chunk,
    Entity,
    Fight,
    Light,
    Mark,
    Note,
    Pending,
    Prompt,
    Reference,
    Saved,
    Scene,
    Seat,
    Table,
    Token,
    Wall,
)
from combat.table.state.entry import Change, Entry, Key
from combat.table.state.log import Log, LogLine
from combat.table.state.memories import (
    Explored,
    Handover,
    KnownChunk,
    KnownWalls,
    Memory,
    chart_holding,
    scene_of_chart,
)
from combat.table.state.pages import Page
from combat.table.state.passages import Passage
from combat.table.state.pictures import Picture
from combat.table.state.props import Prop
from combat.table.state.saved_rolls import SavedRoll
from combat.table.state.undo_stack import History, remembered
from combat.table.state.zones import Zone

T = TypeVar("T")
Placed = TypeVar(
    "Placed", bound=Seat | Chunk | Wall | Token | Mark | Note | Light | Prop | Zone | Passage
)


@dataclass(frozen=True)
class State:
    seq: int = 0
    rules_version: int = 1  # of the rule set's own data
    tables: Collection[Table] = field(default_factory=Collection)
    seats: Collection[Seat] = field(default_factory=Collection)
    scenes: Collection[Scene] = field(default_factory=Collection)
    terrain: Collection[Chunk] = field(default_factory=Collection)
    walls: Collection[Wall] = field(default_factory=Collection)
    tokens: Collection[Token] = field(default_factory=Collection)
    fights: Collection[Fight] = field(default_factory=Collection)
    pending: Collection[Pending] = field(default_factory=Collection)
    prompts: Collection[Prompt] = field(default_factory=Collection)
    blows: Collection[Blow] = field(default_factory=Collection)
    marks: Collection[Mark] = field(default_factory=Collection)
    notes: Collection[Note] = field(default_factory=Collection)
    lights: Collection[Light] = field(default_factory=Collection)
    props: Collection[Prop] = field(default_factory=Collection)
    zones: Collection[Zone] = field(default_factory=Collection)
    passages: Collection[Passage] = field(default_factory=Collection)
    library: Collection[Saved] = field(default_factory=Collection)
    references: Collection[Reference] = field(default_factory=Collection)
    pages: Collection[Page] = field(default_factory=Collection)
    pictures: Collection[Picture] = field(default_factory=Collection)
    saved_rolls: Collection[SavedRoll] = field(default_factory=Collection)
    explored: Collection[Explored] = field(default_factory=Collection)
    known_walls: Collection[KnownWalls] = field(default_factory=Collection)
    known_terrain: Collection[KnownChunk] = field(default_factory=Collection)
    handovers: Collection[Handover] = field(default_factory=Collection)
    log: tuple[LogLine, ...] = ()
    history: History = ()
    _derived: dict[object, Any] = field(default_factory=dict, init=False, repr=False, compare=False)

    @property
    def table(self) -> Table:
        return self.tables["table"]

    @property
    def stage(self) -> str:
        """The scene where newcomers arrive."""
        return self.table.stage or next(iter(self.scenes))

    def find(self, key: Key) -> Entity | None:
        collection: Collection[Entity] = getattr(self, key[0])
        return collection.get(key[1])

    def fight_on(self, scene: str) -> Fight | None:
        return self.fights.get(scene) or self.fights.derive(_by_scene_reached).get(scene)

    def turn_of(self, seat: str) -> str | None:
        """A mark that differs from one turn to the next in the scene that a seat looks at."""
        fight = self.fight_on(self.seats[seat].scene)
        return f"{fight.round}:{fight.current}" if fight else None

    def derive(self, key: tuple[object, ...], build: Callable[[], T]) -> T:
        """Worked out once. The result must not hold the state, which would then linger."""
        derived = self._derived
        if key not in derived:
            derived[key] = build()
        result: T = derived[key]
        return result

    def apply(self, changes: Iterable[Change]) -> "State":
        updates: dict[str, dict[str, Entity | None]] = defaultdict(dict)
        for (collection, entity_id), _, after in changes:
            updates[collection][entity_id] = after
        changed: dict[str, Any] = {
            name: getattr(self, name).changed(entities) for name, entities in updates.items()
        }
        return replace(self, **changed) if changed else self

    def after(self, entry: Entry) -> "State":
        """Runs no rule, so an old entry means the same under any later version."""
        state = self.apply(entry.changes)
        return replace(
            state,
            seq=entry.seq,
            rules_version=entry.rules_version,
            log=log_after(self.log, entry),
            history=remembered(self.history, entry, state.turn_of(entry.seat)),
        )


def _by_scene_reached(fights: Iterable[Fight]) -> dict[str, Fight]:
    return {scene: fight for fight in fights for scene in fight.spread}


def log_after(lines: tuple[LogLine, ...], entry: Entry) -> Log:
    log = Log.of(lines).extended(entry.story)
    return log.amended(entry.retraction.amend) if entry.retraction else log


def scene_of(entity: Entity | None) -> str | None:
    """None for what belongs to the whole table."""
    if isinstance(entity, Scene | Fight):
        return entity.id
    if isinstance(entity, Memory):
        return scene_of_chart(chart_holding(entity))
    scene: str | None = vars(entity).get("scene") if entity else None
    return scene


def scenes_of(entity: Entity | None) -> tuple[str, ...]:
    """Only a fight can be on several."""
    if isinstance(entity, Fight):
        return entity.scenes
    return (scene,) if (scene := scene_of(entity)) else ()


def entities_of(state: State) -> Iterator[Entity]:
    return (entity for name in KINDS for entity in getattr(state, name).values())


def things_on(state: State, scene: str) -> list[Entity]:
    """The scene itself and all that would go with it, which seats do not."""
    entities = entities_of(state)
    things = [each for each in entities if scene_of(each) == scene and not isinstance(each, Seat)]
    ids = {thing.id for thing in things}
    return [*things, *(prompt for prompt in state.prompts.values() if prompt.pending in ids)]


def on_scene(things: Collection[Placed], scene: str) -> list[Placed]:
    return [thing for thing in things.values() if thing.scene == scene]


def are_on(state: State, scenes: Container[str], tokens: Iterable[str]) -> bool:
    return all(each in state.tokens and state.tokens[each].scene in scenes for each in tokens)


def players_on(state: State, scene: str) -> list[Seat]:
    return [seat for seat in on_scene(state.seats, scene) if seat.is_player]
