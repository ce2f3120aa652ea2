"""Conditions set by hand, and the GM's last word on a blow."""

from math import inf
from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from combat.dice.notation import parse
from combat.dice.rolling import roll
from combat.mat.board.ruler import feet_between
from combat.mat.geometry.grid import CELL_FT, Cell
from combat.model import Flag, Id, Name, count_of
from combat.refusal import Refusal, objection
from combat.table.commands.tokens.editing import check_sheets_open
from combat.table.engine.blows import (
    announce_damage,
    blows_to,
    effects_of,
    hp_left,
    tell_fall,
    with_hp_changed,
    within_hp,
)
from combat.table.engine.conditions import condition, end_condition, find_condition, inflict
from combat.table.engine.draft import Draft
from combat.table.engine.events import Edited, Overruled
from combat.table.engine.requests import Command, OnToken
from combat.table.engine.rolls import arithmetic
from combat.table.play.movement import place
from combat.table.play.riding import seated
from combat.table.state.area_effects import Rounds
from combat.table.state.entities import MAX_HP, Blow, Condition, HitPoints, Token
from combat.table.state.log import GM, Span, quiet, strong


class AddCondition(OnToken):
    """Give a token a condition, for so many of its turns or until it is removed."""

    label = "a condition"
    for_players = True
    type: Literal["add_condition"] = "add_condition"
    name: Name
    rounds: Rounds | None = None
    badge: Annotated[Name, StringConstraints(max_length=3)] | None = None
    helpless: Flag | None = Field(None, description="Left out, the name decides.")

    def perform(self, draft: Draft) -> None:
        token = draft.own_token(self.token)
        check_sheets_open(draft)
        gained = condition(self.name, self.rounds, self.badge, self.helpless)
        if self.rounds not in (None, gained.rounds):
            raise Refusal("invalid", f"“{self.name}” and the rounds beside it disagree.")
        lasting = f", for {count_of(gained.rounds, 'round')}" if gained.rounds else ""
        gained = draft.rules.condition(draft.known(), gained)
        inflict(draft, token, gained, *_by_hand(draft, lasting))
        draft.announce(Edited(draft[token], token))


class RemoveCondition(OnToken):
    """End a condition."""

    label = "ending a condition"
    for_players = True
    type: Literal["remove_condition"] = "remove_condition"
    name: Name

    def is_moot(self, draft: Draft) -> bool:
        return not find_condition(draft.own_token(self.token).conditions, self.name)

    def perform(self, draft: Draft) -> None:
        token = draft.own_token(self.token)
        check_sheets_open(draft)
        if self.is_moot(draft):
            raise Refusal("not_found", f"{token.name} has no such condition.")
        end_condition(draft, token, self.name, *_by_hand(draft))
        draft.announce(Edited(draft[token], token))


def _by_hand(draft: Draft, more: str = "") -> list[Span]:
    """In a fight, the GM can tell a player's own change from what the rules did."""
    noted = draft.fight and not draft.seat.is_gm
    return [quiet(f" · set by {draft.seat.name}{more}", GM)] if noted else []


class Overrule(Command):
    """Change the damage of a recent attack or blast. The log line gives its `blow`.

    With no damage, its conditions, knockback and any fall are taken back too.
    """

    label = "an overruling"
    type: Literal["overrule"] = "overrule"
    blow: Id
    damage: Literal["none", "half", "full"] | HitPoints

    def perform(self, draft: Draft) -> None:
        blow = draft.state.blows.get(self.blow)
        if blow is None:
            raise Refusal("not_found", "That is too long ago. Change the HP on the sheet.")
        before = draft.token(blow.token)
        full, sums = blow.full, list[Span]()
        if self.damage in ("half", "full") and full is None:
            rolled = roll(parse(blow.dice), draft.die)
            full, sums = max(0, rolled.total), [Span(text="\nDamage roll: "), *arithmetic(rolled)]
            sums = [span.but(audience=blow.audience) for span in sums]
        shares = {"none": 0, "half": (full or 0) // 2, "full": full or 0}
        dealt = shares[self.damage] if isinstance(self.damage, str) else self.damage
        change_damage(draft, blow.but(full=full), dealt)
        void = self.damage in ("none", 0)
        fallen = _settle_falls(draft, blow, void) if void != blow.void else []
        after = draft[before]
        ruling = (" takes ", strong(f"{dealt} damage"), f", not {blow.dealt}", hp_left(after))
        unhurt = [" is spared" if void else " is affected"] * (dealt == blow.dealt == 0)
        draft.tell("The GM rules that ", after, *(unhurt or ruling), *sums)
        for was, amount in fallen:
            now = draft[was]
            draft.tell(now, " takes ", strong(f"{amount} damage"), " from the fall", hp_left(now))
        for was in {it.id: it for it in (*(was for was, _ in fallen), before)}.values():
            tell_fall(draft, was, draft[was])
        if void != blow.void:
            (take_back_effects if void else give_effects)(draft, draft.state.blows[blow.id])
        if before.down and not after.down:
            _seat_again(draft, blow)
        announce_damage(draft, before, blow.id)
        draft.announce(Overruled(draft[after], blow.id, void, max(0, dealt - blow.dealt)))


def _settle_falls(draft: Draft, blow: Blow, void: bool) -> list[tuple[Token, int]]:
    """A fall that a blow led to counts only while that blow does.

    Gives each who fell, as they were, with what the fall now deals.
    """
    changed = []
    for name in [each.id for each in draft.state.blows.values() if each.cause == blow.id]:
        fall = draft.state.blows[name]
        dealt, before = 0 if void else fall.full or 0, draft.state.tokens.get(fall.token)
        if before and dealt != fall.dealt:
            change_damage(draft, fall.but(void=void), dealt)
            changed.append((before, dealt))
    return changed


def _seat_again(draft: Draft, blow: Blow) -> None:
    """The riders that it lost to the blow, if they are still beside it."""
    mount, mat = draft[blow.token], draft.bare_mat()
    for rider in filter(None, map(draft.find, blow.unseated)):
        under, own = mat.cells_of(mount.creature), mat.cells_of(rider.creature)
        near = feet_between(mat, under, own) <= CELL_FT
        free = not (rider.riding or mount.riding == rider.id or objection(draft.check_free, rider))
        if near and free:
            draft.put(seated(rider.but(riding=mount.id), mount))


def change_damage(draft: Draft, blow: Blow, dealt: int) -> None:
    """What came later is dealt again, since 0 or the maximum may have cut it short."""
    token, later = draft[blow.token], _after(draft, blow)
    hp = within_hp(token, token.hp + sum(each.hp_lost for each in (blow, *later)))
    temporary = token.temp_hp + sum(each.temp_lost for each in (blow, *later))
    token = token.but(hp=hp, temp_hp=min(temporary, MAX_HP))
    for each in (blow.but(dealt=dealt), *later):
        before, token = token, with_hp_changed(token, -each.dealt)
        draft.put(each.but(hp_lost=before.hp - token.hp, temp_lost=before.temp_hp - token.temp_hp))
    draft.put(token)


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
    altitude = blow.dropped[0] if blow.dropped else None
    back = blow.pushed and _move(draft, blow, *blow.pushed[::-1], altitude)
    pushed = blow.pushed if back else None
    draft.put(blow.but(void=True, gave=lifted, ended=restored.values(), pushed=pushed))


def give_effects(draft: Draft, blow: Blow) -> None:
    draft.put(blow.but(void=False, gave=(), ended=(), pushed=None, dropped=None))
    with effects_of(draft, blow.id):
        for each in blow.ended:
            token = draft[blow.token]
            replaced = find_condition(blow.gave, each.name)
            if find_condition(token.conditions, each.name) and not replaced:
                end_condition(draft, token, each.name)
        for each in blow.gave:
            inflict(draft, draft[blow.token], each)
        if blow.pushed:
            _move(draft, blow, *blow.pushed, blow.dropped[1] if blow.dropped else None)


def _after(draft: Draft, blow: Blow) -> list[Blow]:
    blows = blows_to(draft, blow.token)
    return blows[[each.id for each in blows].index(blow.id) + 1 :]


def _is_left_of(held: Condition, given: Condition) -> bool:
    """One that lasts longer was given by something else since."""
    return (held.rounds or inf) <= (given.rounds or inf)


def _move(draft: Draft, blow: Blow, start: Cell, end: Cell, altitude_ft: int | None) -> bool:
    token, mat = draft[blow.token], draft.mat()
    feet = token.altitude_ft if altitude_ft is None else altitude_ft
    moved = token.but(at=end, altitude_ft=feet, climb_from=None)
    free = all(map(mat.grid.holds, mat.cells_of(moved.creature))) and not (
        mat.in_the_way(moved.creature, end)
        or objection(draft.check_free, token)
        or objection(draft.check_unclaimed, moved)
    )
    if token.at == start and free:
        place(draft, token, end, altitude_ft=altitude_ft)
        return True
    why = "having moved since" if token.at != start else "since it cannot be moved there now"
    draft.tell(token, f" stays where it is, {why}", kind="notice", to=GM)
    return False
