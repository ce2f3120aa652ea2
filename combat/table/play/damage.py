"""Damage to the things that give cover."""

from combat.mat.board.terrain import LOOKS
from combat.mat.targeting.cover import durability_lost
from combat.mat.targeting.screens import Source
from combat.table.engine.draft import Draft
from combat.table.indexes.mats import mat_of
from combat.table.play.placement import lay
from combat.table.state.log import GM, Audience, quiet


def wear_cover(draft: Draft, source: Source, damage: int, to: Audience) -> None:
    """Take durability from a wall or object that gave cover against a blast."""
    lost = durability_lost(damage)
    if source.kind == "wall":
        wall = draft.state.walls[str(source.key)]
        if wall.durability is None:
            return
        rest = wall.durability - lost
        if rest > 0:
            draft.put(wall.but(durability=rest))
        else:
            draft.drop(wall)
    elif isinstance(source.key, tuple):
        ground = mat_of(draft.state, draft.scene.id).terrain[source.key]
        if ground.durability is None:
            return
        rest = ground.durability - lost
        lay(draft, {source.key: ground.but(durability=rest) if rest > 0 else ground.without(LOOKS)})
    else:
        return
    fate = quiet(f" · {rest} left", GM) if rest > 0 else " and breaks"
    # With no fog, all on the scene see it go.
    told = draft.witnesses() if rest <= 0 and draft.scene.fog == "off" else to
    draft.tell(f"The {source.name} loses {lost} durability", fate, to=told)
