"""Making things as they would be if a blow had done otherwise."""

from math import inf

from combat.mat.geometry.grid import Cell
from combat.refusal import objection
from combat.table.engine.conditions import end_condition, find_condition, inflict
from combat.table.engine.draft import Draft
from combat.table.play.damage import blows_to, effects_of, within_hp
from combat.table.play.movement import place
from combat.table.state.entities import Blow, Condition
from combat.table.state.log import GM


def change_damage(draft: Draft, blow: Blow, dealt: int) -> None:
    """What came later is dealt again, since 0 or the maximum may have cut it short."""
    token, later = draft[blow.token], _after(draft, blow)
    hp = within_hp(token, token.hp + sum(each.hp_lost for each in (blow, *later)))
    for each in (blow.but(dealt=dealt), *later):
        before, hp = hp, within_hp(token, hp - each.dealt)
        draft.put(each.but(hp_lost=before - hp))
    draft.put(token.but(hp=hp))


def take_back_effects(draft: Draft, blow: Blow) -> None:
    restored = {each.name.lower(): each for each in blow.ended}
    lifted = []
    for given in blow.gave:
        name = given.name.lower()
        replaced = restored.pop(name, None)
        held = find_condition(draft[blow.token].conditions, name)
        heirs = (b for b in _after(draft, blow) if not b.void and find_condition(b.gave, name))
        if heir := next(heirs, None):
            # A later hit gave it too, and now has what was there before either to bring back.
            others = [each for each in heir.ended if each.name.lower() != name]
            draft.put(heir.but(ended=[*others, *filter(None, [replaced])]))
        elif held and _is_left_of(held, given):
            lifted.append(held)
            if replaced:
                restored[name] = replaced
            else:
                end_condition(draft, draft[blow.token], held.name)
    for each in restored.values():
        inflict(draft, draft[blow.token], each)
    pushed = blow.pushed if blow.pushed and _move(draft, blow, *blow.pushed[::-1]) else None
    draft.put(blow.but(void=True, gave=lifted, ended=restored.values(), pushed=pushed))


def give_effects(draft: Draft, blow: Blow) -> None:
    draft.put(blow.but(void=False, gave=(), ended=(), pushed=None))
    with effects_of(draft, blow.id):
        for each in blow.ended:
            token = draft[blow.token]
            replaced = find_condition(blow.gave, each.name)
            if find_condition(token.conditions, each.name) and not replaced:
                end_condition(draft, token, each.name)
        for each in blow.gave:
            inflict(draft, draft[blow.token], each)
        if blow.pushed:
            _move(draft, blow, *blow.pushed)


def _after(draft: Draft, blow: Blow) -> list[Blow]:
    blows = blows_to(draft, blow.token)
    return blows[[each.id for each in blows].index(blow.id) + 1 :]


def _is_left_of(held: Condition, given: Condition) -> bool:
    """One that lasts longer was given by something else since."""
    return (held.rounds or inf) <= (given.rounds or inf)


def _move(draft: Draft, blow: Blow, start: Cell, end: Cell) -> bool:
    token, mat = draft[blow.token], draft.mat()
    moved = token.but(at=end, climb_from=None)
    free = all(map(mat.grid.holds, mat.cells_of(moved.creature))) and not (
        mat.in_the_way(token.creature, end)
        or objection(draft.check_free, token)
        or objection(draft.check_unclaimed, moved)
    )
    if token.at == start and free:
        place(draft, token, end)
        return True
    why = "having moved since" if token.at != start else "since it cannot be moved there now"
    draft.tell(token, f" stays where it is, {why}", kind="notice", to=GM)
    return False
