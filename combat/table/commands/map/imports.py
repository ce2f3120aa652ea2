"""Making a scene of a map file."""

from typing import Literal

from pydantic import InstanceOf

from combat.importers.plan import Plan
from combat.model import Json
from combat.table.commands.map.scenes import open_scene
from combat.table.engine.draft import Draft
from combat.table.engine.requests import Command
from combat.table.engine.zones import new_trap
from combat.table.play.terrain import lay
from combat.table.state.entities import Backdrop, Light, Note, Scene, Wall
from combat.table.state.scenes import things_on
from combat.table.state.state import State


class ImportMap(Command):
    """Sent by the server for a file that it has read, so no client may send it."""

    label = "importing a map"
    type: Literal["import_map"] = "import_map"
    plan: InstanceOf[Plan]
    backdrop: Backdrop | None = None

    def perform(self, draft: Draft) -> Json:
        plan = self.plan
        scene = Scene(
            id=draft.new_id(),
            name=plan.name,
            width=plan.width,
            height=plan.height,
            grid="square",
            fog="sight" if plan.walls else "off",
            base=plan.base,
            backdrop=self.backdrop,
            entrance=plan.entrance,
            name_from_file=True,
        )
        fresh = _is_unused(draft.state)
        open_scene(draft, scene)
        if fresh:
            draft.put(draft.table.but(stage=scene.id))
        walls = (
            Wall(
                id=draft.new_id(),
                scene=scene.id,
                pictured=self.backdrop is not None and wall.kind == "wall",
                **wall._asdict(),
            )
            for wall in plan.walls
        )
        draft.put(
            *walls,
            *(Light(id=draft.new_id(), scene=scene.id, **each._asdict()) for each in plan.lights),
            *(Note(id=draft.new_id(), scene=scene.id, **each._asdict()) for each in plan.notes),
            *(new_trap(draft.new_id(), scene.id, each.cells, each.text) for each in plan.traps),
        )
        with draft.on(scene.id):
            lay(draft, plan.ground)
        return {"scene": scene.id, "warnings": list(plan.warnings)}


def _is_unused(state: State) -> bool:
    """On a new table, the first map is the one that players are invited to."""
    alone = not any(seat.is_player for seat in state.seats.values())
    return alone and len(state.scenes) == len(things_on(state, state.stage)) == 1
