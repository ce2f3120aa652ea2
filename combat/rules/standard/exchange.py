"""An attack once declared: the target's Active Defence, before the roll."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Literal

from combat.model import Json, Model
from combat.refusal import Refusal
from combat.rules.standard.actions import spend
from combat.rules.standard.defence import (
    Defence,
    Guard,
    as_used,
    guard_of,
    is_usual,
    usual_defences,
)
from combat.rules.standard.sheet import named, sheet_of
from combat.rules.standard.strike import heal, strike
from combat.rules.standard.swing import Swing
from combat.rules.standard.to_hit import percent
from combat.table.engine import prompts
from combat.table.engine.declared import keep
from combat.table.engine.draft import Draft
from combat.table.engine.prompts import Choice, Input, Offer, Procedure, Scenery
from combat.table.engine.vantage import Vantage
from combat.table.state.entities import Pending, Prompt, Token
from combat.table.state.log import hears, readers


class Ruling(Model):
    choice: Literal["accept", "decline"]


def open_exchange(draft: Draft, attacker: Token, swing: Swing) -> Json:
    target = draft.state.tokens[swing.target]
    sheet, attack = sheet_of(target), swing.attack
    able = sheet.essence > 0 and not (target.helpless or attack.no_defence or attack.heals)
    if able and sheet.active_defence == "always":
        strongest = usual_defences(sheet, swing.trait)[0]
        # Not by the odds, or whether it defends would tell each side of the other's numbers.
        if _helps(draft, swing, guard_of(sheet, swing.trait, strongest), knows_odds=False):
            swing = _defended(draft, swing, strongest)
    asks = able and sheet.active_defence == "ask"
    swing = swing.but(declared=keep([target] if asks else []))
    pending = prompts.begin(draft, "attack", attacker, [target], swing)
    if asks:
        prompts.ask(draft, pending, "active_defence", target.id)
    return prompts.proceed(draft, pending)


def _chance(vantage: Vantage, swing: Swing, guard: Guard | None) -> Fraction | None:
    return swing.but(guard=guard).to_hit(vantage).chance()


def _helps(vantage: Vantage, swing: Swing, guard: Guard, knows_odds: bool) -> bool:
    """Whether it is worth any Essence."""
    before, after = (_chance(vantage, swing, g) if knows_odds else None for g in (None, guard))
    if before is None or after is None:
        return guard.bonus + guard.minimum > 0
    return after < before


def _essence(vantage: Vantage, swing: Swing) -> int:
    """What it had when it was attacked, if it still has that."""
    then, now = swing.defender(vantage), vantage.state.tokens[swing.target]
    return min(sheet_of(then).essence, sheet_of(now).essence)


def _affordable(vantage: Vantage, swing: Swing, defence: Defence) -> Guard:
    target, essence = swing.defender(vantage), _essence(vantage, swing)
    guard = guard_of(sheet_of(target), swing.trait, defence)
    if target.helpless:
        raise Refusal("forbidden", f"{target.name} is helpless.")
    if guard.cost > essence:
        raise Refusal("spent", f"That costs {guard.cost} Essence and {target.name} has {essence}.")
    return guard


def _defended(draft: Draft, swing: Swing, defence: Defence) -> Swing:
    target = draft.state.tokens[swing.target]
    guard = _affordable(draft, swing, defence)
    essence = sheet_of(target).essence - guard.cost
    spend(draft, target.but(sheet=target.sheet | {"essence": essence}), "instant")
    return swing.but(guard=guard, proposal=None)


def _sides(vantage: Vantage, pending: Pending) -> tuple[Token, Token]:
    tokens = vantage.state.tokens
    return tokens[pending.actor or ""], tokens[Swing.read(pending.details).target]


class Exchange(Procedure):
    def known_to(self, vantage: Vantage, pending: Pending) -> bool:
        attacker, target = _sides(vantage, pending)
        seat = vantage.seat
        if not vantage.knows(target):
            return vantage.knows(attacker) and attacker.obeys(seat)
        # A player must be asked even about what they cannot see, and the table waits for them.
        return vantage.knows(attacker) or target.owner is not None

    def scenery(self, vantage: Vantage, pending: Pending) -> Scenery:
        sides = _sides(vantage, pending)
        names = [token.name if vantage.knows(token) else "Something" for token in sides]
        return Scenery(title=" attacks ".join(names))

    def offers(self, vantage: Vantage, pending: Pending, prompts: Sequence[Prompt]) -> list[Offer]:
        swing = Swing.read(pending.details)
        knows_odds = hears(vantage.seat, readers(vantage.state.tokens[pending.actor or ""]))
        if swing.proposal is None:
            return [_defence_offer(vantage, swing, knows_odds)]
        sheet, skill = sheet_of(swing.defender(vantage)), swing.proposal.skill
        guard = guard_of(sheet, swing.trait, swing.proposal)
        detail = _outlook(vantage, swing, guard, knows_odds)
        accept = Choice(label="Accept", reply={"choice": "accept"}, detail=detail)
        decline = Choice(label="Turn it down", reply={"choice": "decline"}, best=True)
        lacking = "" if named(sheet.skills, skill) else ", which is not on the sheet"
        text = f"Proposes to defend with {skill}{lacking}: “{swing.proposal.reason}”"
        return [Offer(text=text, choices=(accept, decline))]

    def accept(self, draft: Draft, pending: Pending, prompt: Prompt, reply: Json) -> Pending:
        swing = Swing.read(pending.details)
        target = swing.defender(draft)
        if swing.proposal and Ruling.read(reply).choice == "accept":
            swing = _defended(draft, swing, swing.proposal)
        elif swing.proposal:
            turned_down = f"The GM turns down {swing.proposal.skill} for "
            draft.tell(turned_down, target, kind="notice", to=readers(target))
            prompts.ask(draft, pending, "active_defence", target.id)
            swing = swing.but(proposal=None)
        elif (defence := Defence.read(reply)).choice == "defend":
            defence = as_used(sheet_of(target), swing.trait, defence)
            _affordable(draft, swing, defence)
            if draft.seat.is_gm or is_usual(sheet_of(target), swing.trait, defence.skill):
                swing = _defended(draft, swing, defence)
            elif defence.reason:
                prompts.ask(draft, pending, "skill_ruling", target.id, for_gm=True)
                swing = swing.but(proposal=defence)
            else:
                raise Refusal("invalid", f"Say how {defence.skill} helps, for the GM to accept.")
        return pending.but(details=swing.as_json())

    def resolve(self, draft: Draft, pending: Pending) -> Json:
        swing = Swing.read(pending.details)
        if swing.target not in pending.tokens:
            return {}
        return (heal if swing.attack.heals else strike)(draft, *_sides(draft, pending), swing)


def _outlook(vantage: Vantage, swing: Swing, guard: Guard | None, knows_odds: bool) -> str:
    to_hit = swing.but(guard=guard).to_hit(vantage)
    chance = to_hit.chance() if knows_odds else None
    notes = [
        f"{swing.trait.capitalize()} {to_hit.trait}",
        f"roll −{to_hit.minimum}" if to_hit.minimum else "",
        f"{percent(chance)} to be hit" if chance is not None else "",
        f"{guard.cost} Essence" if guard else "",
    ]
    return " · ".join(filter(None, notes))


def _defence_offer(vantage: Vantage, swing: Swing, knows_odds: bool) -> Offer:
    target, essence = swing.defender(vantage), _essence(vantage, swing)
    sheet, able = sheet_of(target), essence > 0 and not target.helpless
    abilities = [ability for ability in sheet.abilities if able and ability.cost < essence]

    def offered(defence: Defence) -> Choice:
        def outlook(ability: str | None) -> str:
            guard = guard_of(sheet, swing.trait, defence.but(ability=ability))
            return _outlook(vantage, swing, guard, knows_odds)

        return Choice(
            label=defence.skill or "Unskilled",
            reply=defence.model_dump(exclude_none=True),
            detail=outlook(None),
            details={"ability": {ability.name: outlook(ability.name) for ability in abilities}},
        )

    usual = usual_defences(sheet, swing.trait) if able else []
    helps = able and _helps(vantage, swing, guard_of(sheet, swing.trait, usual[0]), knows_odds)
    reason = () if vantage.seat.is_gm else (Input(name="reason", label="How it helps"),)
    choices = [
        *(offered(each).but(best=helps and each is usual[0]) for each in usual),
        Choice(
            label="No defence",
            reply={"choice": "decline"},
            detail=_outlook(vantage, swing, None, knows_odds),
            best=not helps,
        ),
        *(
            offered(Defence(choice="defend", skill=skill.name)).but(inputs=reason)
            for skill in sheet.skills
            if able and not is_usual(sheet, swing.trait, skill.name)
        ),
    ]
    options = [
        (each.name, f"{each.name}: {each.bonus:+}{', in place of a skill' * each.replaces}")
        for each in abilities
    ]
    with_ability = Input(name="ability", label="Add an ability", options=(("", "none"), *options))
    return Offer(
        text=f"A {swing.attack.nature} attack. {essence} Essence left to defend with.",
        choices=tuple(choices),
        inputs=(with_ability,) if abilities else (),
    )
