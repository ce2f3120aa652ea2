"""Laying down a map that was read from a file, or generated."""

from typing import NamedTuple

from combat.importers.plan import Plan
from combat.model import Json
from combat.table.commands.map.props import new_prop
from combat.table.engine.draft import Draft
from combat.table.engine.zones import new_trap
from combat.table.play.placement import lay, set_props
from combat.table.state.entities import Entity, Light, Note, Wall


def scene_fields(plan: Plan) -> Json:
    names = "name", "width", "height", "grid", "base", "theme", "lighting", "entrance"
    fog = plan.fog or ("sight" if plan.walls else "off")
    return {name: getattr(plan, name) for name in names} | {"fog": fog}


def lay_plan(draft: Draft, plan: Plan) -> None:
    """On the draft's scene, which is empty."""
    scene = draft.scene

    def new(kind: type[Entity], planned: NamedTuple, **more: object) -> Entity:
        return kind.read({"id": draft.new_id(), "scene": scene.id, **planned._asdict(), **more})

    pictured = scene.backdrop is not None
    draft.put(
        *(new(Wall, wall, pictured=pictured and wall.kind == "wall") for wall in plan.walls),
        *(new(Light, light) for light in plan.lights),
        *(new(Note, note) for note in plan.notes),
        *(new_trap(draft.new_id(), scene.id, each.cells, each.text) for each in plan.traps),
    )
    lay(draft, plan.ground)
    given = ({k: v for k, v in it._asdict().items() if v is not None} for it in plan.props)
    set_props(draft, [new_prop(draft, **fields) for fields in given])
