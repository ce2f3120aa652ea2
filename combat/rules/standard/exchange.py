"""An attack once declared: the target's Active Defence, before the roll."""

from collections.abc import Sequence
from typing import Literal

from combat.model import Json, Model
from combat.refusal import Refusal
from combat.rules.standard.actions import spend
from combat.rules.standard.defence import (
    WITH_A_REASON,
    Defence,
    Guard,
    guard_of,
    is_usual,
    usual_defences,
)
from combat.rules.standard.sheet import sheet_of
from combat.rules.standard.strike import heal, strike
from combat.rules.standard.swing import Swing
from combat.rules.standard.to_hit import percent
from combat.table import prompts
from combat.table.draft import Draft
from combat.table.entities import Pending, Prompt, Token
from combat.table.prompts import Choice, Input, Offer, Procedure, Scenery
from combat.table.story import hears, readers
from combat.table.vantage import Vantage


class Ruling(Model):
    choice: Literal["accept", "decline"]


def open_exchange(draft: Draft, attacker: Token, swing: Swing) -> Json:
    target = draft.state.tokens[swing.target]
    sheet, attack = sheet_of(target), swing.attack
    able = sheet.essence > 0 and not (target.helpless or attack.no_defence or attack.heals)
    if able and sheet.active_defence == "always":
        swing = _defended(draft, swing, usual_defences(sheet, swing.trait)[0])
    pending = prompts.begin(draft, "attack", attacker, [target], swing)
    if able and sheet.active_defence == "ask":
        prompts.ask(draft, pending, "active_defence", target.id)
    return prompts.proceed(draft, pending)


def _affordable(target: Token, swing: Swing, defence: Defence) -> Guard:
    sheet = sheet_of(target)
    guard = guard_of(sheet, swing.trait, defence)
    if target.helpless:
        raise Refusal("forbidden", f"{target.name} is helpless.")
    if guard.cost > sheet.essence:
        raise Refusal(
            "spent", f"That costs {guard.cost} Essence and {target.name} has {sheet.essence}."
        )
    return guard


def _defended(draft: Draft, swing: Swing, defence: Defence) -> Swing:
    target = draft.state.tokens[swing.target]
    guard = _affordable(target, swing, defence)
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
        if swing.proposal is None:
            return [_defence_offer(vantage, vantage.state.tokens[pending.actor or ""], swing)]
        accept = Choice(label="Accept", reply={"choice": "accept"})
        decline = Choice(label="Turn it down", reply={"choice": "decline"}, best=True)
        text = f"Proposes to defend with {swing.proposal.skill}: “{swing.proposal.reason}”"
        return [Offer(text=text, choices=(accept, decline))]

    def accept(self, draft: Draft, pending: Pending, prompt: Prompt, reply: Json) -> Pending:
        swing = Swing.read(pending.details)
        target = draft.state.tokens[swing.target]
        if swing.proposal and Ruling.read(reply).choice == "accept":
            swing = _defended(draft, swing, swing.proposal)
        elif swing.proposal:
            turned_down = f"The GM turns down {swing.proposal.skill} for "
            draft.tell(turned_down, target, kind="notice", to=readers(target))
            prompts.ask(draft, pending, "active_defence", target.id)
            swing = swing.but(proposal=None)
        elif (defence := Defence.read(reply)).choice == "defend":
            _affordable(target, swing, defence)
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


def _defence_offer(vantage: Vantage, attacker: Token, swing: Swing) -> Offer:
    target = vantage.state.tokens[swing.target]
    sheet = sheet_of(target)

    def outlook(guard: Guard | None) -> str:
        to_hit = swing.but(guard=guard).to_hit(vantage)
        chance = to_hit.chance() if hears(vantage.seat, readers(attacker)) else None
        notes = [
            f"{swing.trait.capitalize()} {to_hit.trait}",
            f"roll −{to_hit.minimum}" if to_hit.minimum else "",
            f"{percent(chance)} to be hit" if chance is not None else "",
        ]
        return " · ".join(filter(None, notes))

    able = sheet.essence > 0 and not target.helpless
    choices = [
        Choice(
            label=defence.skill or "Unskilled",
            reply=defence.model_dump(exclude_none=True),
            detail=outlook(guard_of(sheet, swing.trait, defence)),
            best=index == 0,
        )
        for index, defence in enumerate(usual_defences(sheet, swing.trait) if able else ())
    ]
    decline = Choice(
        label="No defence", reply={"choice": "decline"}, detail=outlook(None), best=not able
    )
    abilities = [
        (a.name, f"{a.name}: {a.bonus:+}, {a.cost + 1} Essence in all") for a in sheet.abilities
    ]
    others = [s.name for s in sheet.skills if not is_usual(sheet, swing.trait, s.name)]
    propose = Choice(
        label="Propose another skill",
        reply={"choice": "defend"},
        inputs=(
            Input(
                name="skill",
                label="Skill",
                hints=tuple(dict.fromkeys([*others, *WITH_A_REASON[swing.trait]])),
            ),
            Input(name="reason", label="How it helps"),
        ),
    )
    with_ability = Input(name="ability", label="Add an ability", options=(("", "none"), *abilities))
    return Offer(
        text=f"A {swing.attack.nature} attack. Defending costs 1 of {sheet.essence} Essence.",
        choices=(*choices, decline, *([propose] if able else [])),
        inputs=(with_ability,) if abilities else (),
    )
