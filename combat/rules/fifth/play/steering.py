"""Moving a lasting area on a later turn, and acting from it."""

from math import dist

from combat.rules.fifth.blocks.features import Steer
from combat.rules.fifth.creatures.combatant import Combatant
from combat.rules.fifth.play.effects import Apply, Doing, Steps, named, start
from combat.rules.fifth.play.laying import area_behind, beside, end_with_its_spell
from combat.rules.fifth.play.targets import are_foes, is_beyond_harm
from combat.sdk import Cell, Draft, Step, Token, Zone
from combat.sdk.areas import inside, move_area, volume_known
from combat.sdk.mat import CELL_FT


@start.register
def _steer(effect: Steer, doing: Doing) -> Steps:
    draft, use, user = doing.draft, doing.use, doing.draft.find(doing.use.token)
    area = area_behind(draft, use)
    if area is None or area.outline is None or user is None:
        return ()
    aimed_at = [each for each in doing.targets if each.id != user.id]
    here, steps = area.outline.template.named_cell, list[Step]()
    goal = use.to or (beside(draft, aimed_at[0], here) if aimed_at else None)
    if effect.away:
        goal = _beyond(draft, user.at, here, effect.feet // CELL_FT)
    if goal and (there := _toward(draft, here, goal, effect.feet // CELL_FT)) != here:
        steps += move_area(draft, area, there)
        area, here = draft.state.zones[area.id], there
        draft.tell(user, f" moves {area.name}", to=use.named_to)
    caught = _caught(draft, effect, area, user, aimed_at, here)
    for missed in (each for each in aimed_at if effect.effects and each not in caught):
        draft.tell(missed, " is out of its reach", named(use))
    if effect.ends:
        end_with_its_spell(draft, area)
    draft.leave_undo_to_gm()
    if caught:
        ids = [each.id for each in caught]
        steps.append(
            Apply(use=use.but(origin=here, corner=None), effects=effect.effects, targets=ids)
        )
    return steps


def _caught(
    draft: Draft, effect: Steer, area: Zone, user: Token, aimed_at: list[Token], here: Cell
) -> list[Token]:
    grid = draft.grid
    if effect.upon == "target" and aimed_at:
        cells = volume_known(draft, area)
        return [
            each
            for each in aimed_at
            if any(
                grid.steps(a, b) <= 1 for a in grid.footprint(each.at, each.fills) for b in cells
            )
        ]
    alive = [it for it in inside(draft, area) if not is_beyond_harm(Combatant.of(draft, it))]
    if effect.upon == "one_foe":
        return [each for each in alive if are_foes(user, each) and not each.down][:1]
    if effect.upon == "target":
        return [each for each in alive if here in grid.footprint(each.at, each.fills)]
    return alive


def _toward(draft: Draft, here: Cell, goal: Cell, most: int) -> Cell:
    """As near as it gets in so many steps."""
    grid = draft.grid
    if grid.steps(here, goal) <= most:
        return goal
    reached = (cell for cell in grid.around(here, 1.5 * most + 1) if grid.steps(here, cell) <= most)
    return min(reached, key=lambda cell: dist(grid.centre(cell), grid.centre(goal)))


def _beyond(draft: Draft, user: Cell, here: Cell, cells: int) -> Cell:
    """Straight on from the user, as far as the map goes."""
    dx, dy = here[0] - user[0], here[1] - user[1]
    scale, scene = cells / (max(abs(dx), abs(dy)) or 1), draft.scene
    x, y = here[0] + round(dx * scale), here[1] + round(dy * scale)
    return min(max(x, 0), scene.width - 1), min(max(y, 0), scene.height - 1)
