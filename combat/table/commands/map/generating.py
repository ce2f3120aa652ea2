"""A playable map from a seed, and rolling it again."""

import json
from random import Random
from typing import Annotated, Literal

from pydantic import Field

from combat.generators.generating import MapKind, MapSize, generate
from combat.importers.plan import Plan
from combat.mat.geometry.grid import GridKind
from combat.mat.geometry.polygons import name_of
from combat.model import Json, Whole
from combat.refusal import Refusal
from combat.table.commands.map.plans import lay_plan, scene_fields
from combat.table.commands.map.scenes import open_map
from combat.table.engine.draft import Draft
from combat.table.engine.requests import Command
from combat.table.indexes.floors import floors_of
from combat.table.state.entities import Entity, Generated, Scene
from combat.table.state.memories import Memory
from combat.table.state.names import numbered
from combat.table.state.state import on_scene, players_on, things_on

MAX_SEED = 999_999_999

Seed = Annotated[Whole, Field(ge=0, le=MAX_SEED)]
_SEED = "The same seed, size and grid give the same map. By default, any."


class GenerateMap(Command):
    """Make a map in a new private scene, and look at it. Answers with its `id` and `seed`.

    On an untouched table with no players, it is where they will arrive.
    """

    label = "making a map"
    type: Literal["generate_map"] = "generate_map"
    kind: MapKind
    seed: Seed | None = Field(None, description=_SEED)
    size: MapSize = "medium"
    grid: GridKind | None = Field(None, description="By default, that of the scene you look at.")

    def perform(self, draft: Draft) -> Json:
        seed = _seed(draft, self.seed)
        plan = generate(self.kind, seed, self.size, self.grid or draft.scene.grid)
        fields = {"id": draft.new_id(), "name": _name(draft, plan), "name_from_file": False}
        scene = Scene.read(scene_fields(plan) | fields)
        open_map(draft, scene)
        with draft.on(scene.id):
            return _lay(draft, plan, kind=self.kind, seed=seed, size=self.size, name=scene.name)


class RerollMap(Command):
    """Make another map of the same kind in place of the generated one that you look at.

    It keeps its theme, fog and lighting, and a name that you gave it. It is refused while players
    or tokens are there. If the map has been edited it needs `anyway`, and the edits go.
    """

    label = "rolling a map again"
    type: Literal["reroll_map"] = "reroll_map"
    seed: Seed | None = Field(None, description=_SEED)
    size: MapSize | None = Field(None, description="By default, the size that it was made in.")

    def perform(self, draft: Draft) -> Json:
        scene, made = draft.scene, draft.scene.generated
        if made is None:
            raise Refusal("invalid", "Only a generated map can be rolled again.")
        _check_unused(draft)
        if made.digest != _digest(draft):
            message = "You have changed this map, and rolling it again would discard your changes."
            draft.breach("conflict", message, gm_only=True)
        again = GenerateMap.read({"kind": made.kind, "size": self.size or made.size})
        seed = _seed(draft, self.seed)
        plan = generate(again.kind, seed, again.size, scene.grid)
        draft.drop(*things_on(draft.state, scene.id))
        name = _name(draft, plan)
        fields = {each: getattr(plan, each) for each in ("width", "height", "entrance", "base")}
        shown = name if scene.name == made.name else scene.name
        draft.put(scene.but(name=shown, backdrop=None, departures=(), **fields))
        return _lay(draft, plan, kind=again.kind, seed=seed, size=again.size, name=name)


def _seed(draft: Draft, given: int | None) -> int:
    return Random(draft.new_id()).randint(0, MAX_SEED) if given is None else given


def _name(draft: Draft, plan: Plan) -> str:
    taken = {scene.name for scene in draft.state.scenes.values()}
    return numbered(plan.name, 1, taken, first=2)[0] if plan.name in taken else plan.name


def _lay(draft: Draft, plan: Plan, **made: object) -> Json:
    lay_plan(draft, plan)
    generated = Generated.read(made | {"digest": _digest(draft)})
    draft.put(draft.scene.but(generated=generated))
    return {"id": draft.scene.id, "seed": generated.seed}


def _check_unused(draft: Draft) -> None:
    state, scene = draft.state, draft.scene.id
    names = [seat.name for seat in players_on(state, scene)]
    if names := names or [token.name for token in on_scene(state.tokens, scene)]:
        name = names[0]
        raise Refusal("conflict", f"{name} is on this map. Move them off, or make a new map.")
    if len(floors_of(state, scene)) > 1 or on_scene(state.passages, scene):
        raise Refusal("conflict", "Stairs or another floor depend on this map. Make a new map.")


def _digest(draft: Draft) -> str:
    """Of all that rolling again would discard."""

    def substance(thing: Entity) -> str:
        kept = {"width", "height", "entrance", "backdrop"} if isinstance(thing, Scene) else None
        # Less its defaults, so that a field which a later version adds is no edit.
        fields = thing.model_dump(mode="json", include=kept, exclude_defaults=True)
        return json.dumps(fields | {"id": None, "scene": None}, sort_keys=True)

    things = things_on(draft.state, draft.scene.id)
    return name_of(sorted(substance(it) for it in things if not isinstance(it, Memory)))
