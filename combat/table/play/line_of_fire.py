"""Full cover as a rule: the GM can bend it for anything, and a player only for a creature."""

from combat.mat.targeting.cover import Cover, Shelter
from combat.table.engine.world import BentBy, World


def check_cover(world: World, shelter: Shelter, message: str) -> None:
    if shelter.cover is Cover.FULL:
        world.breach("in_cover", message, gm_only=not _is_a_creature(shelter))


def stops(shelter: Shelter, bent_by: BentBy) -> bool:
    """For an attack that has been let through on what its seat knew."""
    passes = bent_by == "gm" or (bent_by and _is_a_creature(shelter))
    return shelter.cover is Cover.FULL and not passes


def _is_a_creature(shelter: Shelter) -> bool:
    return shelter.source is not None and shelter.source.kind == "creature"
