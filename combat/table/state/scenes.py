"""Which scene a thing belongs to."""

from collections.abc import Iterator

from combat.refusal import Refusal
from combat.table.state.entities import KINDS, Entity, Fight, Scene, Seat
from combat.table.state.memories import Explored, KnownChunk, KnownWalls, scene_of_chart
from combat.table.state.state import State

Memory = Explored | KnownWalls | KnownChunk


def scene_by_id(state: State, scene: str) -> Scene:
    if scene not in state.scenes:
        raise Refusal("not_found", "There is no such scene.")
    return state.scenes[scene]


def scene_of(entity: Entity | None) -> str | None:
    """None for what belongs to the whole table."""
    if isinstance(entity, Scene | Fight):
        return entity.id
    if isinstance(entity, Memory):
        return scene_of_chart(chart_holding(entity))
    scene: str | None = vars(entity).get("scene") if entity else None
    return scene


def chart_holding(memory: Memory) -> str:
    return memory.scene if isinstance(memory, KnownChunk) else memory.chart


def entities_of(state: State) -> Iterator[Entity]:
    return (entity for name in KINDS for entity in getattr(state, name).values())


def things_on(state: State, scene: str) -> list[Entity]:
    """The scene itself and all that would go with it, which seats do not."""
    entities = entities_of(state)
    things = [each for each in entities if scene_of(each) == scene and not isinstance(each, Seat)]
    ids = {thing.id for thing in things}
    return [*things, *(prompt for prompt in state.prompts.values() if prompt.pending in ids)]


def players_on(state: State, scene: str) -> list[Seat]:
    return [seat for seat in state.seats.values() if seat.scene == scene and seat.is_player]
