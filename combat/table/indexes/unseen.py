"""The GM's tokens that the party has not come upon, which may sit a fight out."""

from combat.table.indexes.floors import floors_of
from combat.table.indexes.mats import grid_of
from combat.table.indexes.occupancy import owned_on, unowned_on
from combat.table.indexes.seating import founder_of
from combat.table.indexes.sight import gaze_of
from combat.table.state.state import State


def unseen_on(state: State, *scenes: str) -> frozenset[str]:
    """Those that stand where no player sees: under fog, or on a floor that the party is not on."""
    return frozenset().union(*(_unseen(state, scene) for scene in scenes))


def _unseen(state: State, name: str) -> frozenset[str]:
    scene = state.scenes[name]
    peopled = [floor for floor in floors_of(state, name) if any(owned_on(state.tokens, floor))]
    deserted = bool(peopled) and name not in peopled
    if scene.fog == "off" and not deserted:
        return frozenset()
    unowned = unowned_on(state.tokens, name, grid_of(scene))
    if deserted:
        return unowned.ids
    return unowned.ids - unowned.seen_by(gaze_of(state, founder_of(state).but(scene=name)))
