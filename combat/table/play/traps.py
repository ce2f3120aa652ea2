"""Traps, which stop a move and leave the rest to the GM."""

from collections.abc import Iterable

from combat.mat.geometry.grid import Cell
from combat.mat.movement.routes import Pathfinder, Route
from combat.table.engine.draft import Draft
from combat.table.state.entities import Token, Trap
from combat.table.state.log import GM, quiet, strong


def first_trap(draft: Draft, finder: Pathfinder, route: Route) -> tuple[Route, Trap | None]:
    """The route as far as the first armed trap that it enters. Monsters know their own traps."""
    walker = finder.mover.creature
    if walker.gait == "fly" or (
        walker.side == "monsters" and not draft.state.tokens[walker.id].owner
    ):
        return route, None
    traps = draft.state.traps.derive(_armed, draft.scene.id)
    if not traps:
        return route, None
    under = set(finder.mat.cells_of(walker))
    for index, at in enumerate(route.cells):
        cells = finder.mat.cells_of(walker, at)
        if trap := next((traps[c] for c in cells if c in traps and c not in under), None):
            # An ally may stand on the trap, and then it stops short.
            return finder.follow(Route(route.stops[: index + 1])), trap
        under = set(cells)
    return route, None


def _armed(traps: Iterable[Trap], scene: str) -> dict[Cell, Trap]:
    here = (trap for trap in traps if trap.scene == scene and trap.armed)
    return {cell: trap for trap in here for cell in trap.cells}


def spring(draft: Draft, trap: Trap, token: Token) -> None:
    draft.leave_undo_to_gm()
    draft.put(trap.but(armed=False))
    draft.tell(token, " stops short", quiet(" · the GM will say why"))
    draft.tell(token, " springs a trap\n", strong(trap.text), to=GM)
    draft.cue({"kind": "trap", "token": token.id, "text": trap.text}, GM)
