"""Making things as they would be if a blow had done otherwise."""

from math import inf

from combat.mat.geometry.grid import Cell
from combat.refusal import objection
from combat.table.engine import conditions, prompts
from combat.table.engine.draft import Draft
from combat.table.play.damage import blows_to, effects_of, within_hp
from combat.table.state.entities import Blow, Condition
from combat.table.state.log import GM


def change_damage(draft: Draft, blow: Blow, dealt: int) -> None:
    """What came later is dealt again, since 0 or the maximum may have cut it short."""
    token, later = draft.state.tokens[blow.token], _after(draft, blow)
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
        held = conditions.find(draft.state.tokens[blow.token].conditions, name)
        heirs = (b for b in _after(draft, blow) if not b.void and conditions.find(b.gave, name))
        if heir := next(heirs, None):
            # A later hit gave it too, and now has what was there before either to bring back.
            others = [each for each in heir.ended if each.name.lower() != name]
            draft.put(heir.but(ended=[*others, *filter(None, [replaced])]))
        elif held and _is_left_of(held, given):
            lifted.append(held)
            if replaced:
                restored[name] = replaced
            else:
                conditions.end(draft, draft.state.tokens[blow.token], held.name)
    for each in restored.values():
        conditions.inflict(draft, draft.state.tokens[blow.token], each)
    pushed = blow.pushed if blow.pushed and _move(draft, blow, *blow.pushed[::-1]) else None
    draft.put(blow.but(void=True, gave=lifted, ended=restored.values(), pushed=pushed))


def give_effects(draft: Draft, blow: Blow) -> None:
    draft.put(blow.but(void=False, gave=(), ended=(), pushed=None))
    with effects_of(draft, blow.id):
        for each in blow.ended:
            token = draft.state.tokens[blow.token]
            replaced = conditions.find(blow.gave, each.name)
            if conditions.find(token.conditions, each.name) and not replaced:
                conditions.end(draft, token, each.name)
        for each in blow.gave:
            conditions.inflict(draft, draft.state.tokens[blow.token], each)
        if blow.pushed:
            _move(draft, blow, *blow.pushed)


def _after(draft: Draft, blow: Blow) -> list[Blow]:
    blows = blows_to(draft, blow.token)
    return blows[[each.id for each in blows].index(blow.id) + 1 :]


def _is_left_of(held: Condition, given: Condition) -> bool:
    """One that lasts longer was given by something else since."""
    return (held.rounds or inf) <= (given.rounds or inf)


def _move(draft: Draft, blow: Blow, start: Cell, end: Cell) -> bool:
    token, mat = draft.state.tokens[blow.token], draft.true_mat()
    moved = token.but(at=end, climb_from=None)
    free = all(map(mat.grid.holds, mat.cells_of(moved.creature))) and not (
        mat.in_the_way(token.creature, end)
        or objection(prompts.check_free, draft, token)
        or objection(prompts.check_unclaimed, draft, moved)
    )
    if token.at == start and free:
        draft.put(moved)
        return True
    why = "having moved since" if token.at != start else "since it cannot be moved there now"
    draft.tell(token, f" stays where it is, {why}", kind="notice", to=GM)
    return False
