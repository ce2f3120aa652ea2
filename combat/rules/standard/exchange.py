"""An attack once declared: the target's Active Defence, then the roll."""

from collections.abc import Sequence
from typing import Literal

from combat.dice.notation import doubled, parse
from combat.dice.rolling import Roll, roll
from combat.mat.cover import Cover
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
from combat.rules.standard.settings import settings_of
from combat.rules.standard.sheet import Attack, Trait, sheet_of
from combat.rules.standard.to_hit import Throw, ToHit, percent
from combat.table import conditions, harm, prompts
from combat.table.cup import Cup, arithmetic, show_faces
from combat.table.draft import Draft, Part
from combat.table.entities import Pending, Prompt, Token
from combat.table.prompts import Choice, Input, Offer, Procedure, Scenery
from combat.table.story import Span, hears, quiet, readers, strong, witnesses
from combat.table.vantage import Vantage

Edge = Literal["advantage", "disadvantage"]


class Swing(Model):
    attack: Attack
    target: str
    trait: Trait
    feet: float
    cover: Cover
    reason: str | None
    edge: Edge | None
    footing: int
    rolled: tuple[int, ...] = ()
    ruled: bool | None = None
    proposal: Defence | None = None  # waiting for the GM's ruling
    guard: Guard | None = None

    def to_hit(self, vantage: Vantage) -> ToHit:
        settings, covered = settings_of(vantage), self.cover is Cover.HALF
        trait = getattr(sheet_of(vantage.state.tokens[self.target]), self.trait)
        trait += settings.cover_bonus if covered and settings.half_cover == "bonus" else 0
        unlucky = self.edge == "disadvantage" or (covered and settings.half_cover == "unlucky")
        return ToHit(
            settings.attack_roll,
            self.attack,
            trait + (self.guard.bonus if self.guard else 0),
            luck=(self.edge == "advantage") - unlucky,
            footing=self.footing,
            minimum=self.guard.minimum if self.guard else 0,
        )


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


class Exchange(Procedure):
    def scenery(self, vantage: Vantage, pending: Pending) -> Scenery:
        attacker = vantage.state.tokens[pending.actor or ""]
        target = vantage.state.tokens[Swing.read(pending.details).target]
        names = [t.name if t.known_to(vantage.seat) else "Something" for t in (attacker, target)]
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
        attacker, target = (
            draft.state.tokens[each or ""] for each in (pending.actor, swing.target)
        )
        return (_heal if swing.attack.heals else _strike)(draft, attacker, target, swing)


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
    abilities = [(a.name, f"{a.name} · {a.cost + 1} Essence") for a in sheet.abilities]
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
    with_ability = Input(name="ability", label="Ability", options=(("", "none"), *abilities))
    return Offer(
        text=f"A {swing.attack.nature} attack. Defending costs 1 of {sheet.essence} Essence.",
        choices=(*choices, decline, *([propose] if able else [])),
        inputs=(with_ability,) if abilities else (),
    )


def _heal(draft: Draft, healer: Token, target: Token, swing: Swing) -> Json:
    cup = Cup(draft, swing.rolled)
    rolled = roll(parse(swing.attack.damage), cup.die)
    healing = max(0, rolled.total)
    after = harm.change_hp(draft, target, healing)
    sums = (*_sum(rolled), Span(text=f"{healing} healed", style="good"), harm.left(after))
    draft.tell(
        healer, " heals ", target, quiet(f" · {swing.attack.name}"), "\n", *sums, *cup.mark()
    )
    show_faces(draft, rolled, healer.id, witnesses([healer, target]))
    harm.tell_fall(draft, target, after)
    return {"healed": healing}


def _strike(draft: Draft, attacker: Token, target: Token, swing: Swing) -> Json:
    attack, cup, to_hit = swing.attack, Cup(draft, swing.rolled), swing.to_hit(draft)
    throw = to_hit.throw(cup.die)
    hit = throw.hit if swing.ruled is None else swing.ruled
    told: list[Part] = [attacker, " attacks ", target]
    told += [quiet(f" · {attack.name}")] if attack.name != Attack().name else []
    told += [*_notes(draft, target, swing), "\n", *_roll_told(to_hit, throw, target)]
    verdict = ("critical hit" if throw.critical else "hit") if hit else "miss"
    told += [" · ", Span(text=verdict, style="good" if hit else "strong")]
    told += [quiet(" · the GM’s ruling")] if swing.ruled is not None else []
    damage = 0
    if hit:
        dice = parse(attack.damage)
        rolled = roll(doubled(dice) if throw.critical else dice, cup.die)
        damage = max(0, rolled.total)
        told += ["\n", *_sum(rolled), strong(f"{damage} damage")]
    audience = witnesses([attacker, target])
    show_faces(draft, throw.kept, attacker.id, audience)
    draft.cue({"kind": "attack", "token": attacker.id, "target": target.id, "hit": hit}, audience)
    if hit and attacker.hidden and not target.hidden:
        draft.tell(target, " takes ", strong(f"{damage} damage"), " from something unseen")
    harm.strike(draft, target, damage, damage if hit else None, attack.damage, *told, *cup.mark())
    if hit and attack.condition:
        gained = conditions.condition(attack.condition, attack.rounds)
        conditions.inflict(draft, draft.state.tokens[target.id], gained)
    return {"hit": hit, "critical": hit and throw.critical, "total": throw.total, "damage": damage}


def _sum(rolled: Roll) -> list[Part]:
    return [] if rolled.parts == (str(rolled.total),) else [*arithmetic(rolled), " = "]


def _roll_told(to_hit: ToHit, throw: Throw, target: Token) -> list[Part]:
    told: list[Part] = [*arithmetic(throw.other, kept=False), quiet(" or ")] if throw.other else []
    told += [*arithmetic(throw.kept), f" − {to_hit.penalty}" if to_hit.penalty else ""]
    if to_hit.method == "pool":
        return [*told, f" = {throw.total} success{'' if throw.total == 1 else 'es'}"]
    return [*told, f" = {throw.total}", quiet(f" against {to_hit.trait}", readers(target))]


def _notes(draft: Draft, target: Token, swing: Swing) -> list[Part]:
    settings = settings_of(draft)
    effect = "Unlucky" if settings.half_cover == "unlucky" else f"+{settings.cover_bonus}"
    notes = [
        quiet(f"\n{effect}: half cover ({swing.reason})") if swing.cover is Cover.HALF else None,
        quiet(f"\nWith {swing.edge}") if swing.edge else None,
        quiet(f"\nPoor footing −{swing.footing}") if swing.footing else None,
    ]
    if guard := swing.guard:
        worth = f" · {guard.bonus:+} for {guard.cost} Essence"
        notes += [quiet(f"\nActive Defence with {guard.means}"), quiet(worth, readers(target))]
    return [note for note in notes if note]
