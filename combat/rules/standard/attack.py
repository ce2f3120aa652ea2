"""Declaring an attack, and what is shown before committing to it."""

from dataclasses import replace
from typing import Literal

from pydantic import Field

from combat.dice.notation import doubled, parse
from combat.dice.rolling import roll
from combat.mat.board.ruler import feet_between as feet_between
from combat.mat.targeting.cover import Cover, cover_from
from combat.model import Flag, Id, Json, Model, Name, tidy
from combat.refusal import Refusal, refusal_of
from combat.rules.standard.actions import check_action, spend
from combat.rules.standard.exchange import open_exchange
from combat.rules.standard.settings import footing_penalty, settings_of
from combat.rules.standard.sheet import named, sheet_of
from combat.rules.standard.swing import Edge, Swing
from combat.rules.standard.to_hit import percent
from combat.table.engine import prompts
from combat.table.engine.draft import Draft
from combat.table.engine.requests import Command, Query
from combat.table.engine.vantage import Vantage
from combat.table.play.rolls import Private, Rehearsal, Rolled, roller_and_gm
from combat.table.state.log import EVERYONE, hears, readers


class Declared(Model):
    token: Id
    target: Id
    name: Name | None = Field(None, description="One of the sheet's further attacks.")
    edge: Edge | None = None
    cover: Cover | None = Field(None, description="The GM's ruling, in place of the mat's.")
    private: Private = False

    def swing(self, vantage: Vantage) -> Swing:
        token, target = vantage.own_token(self.token), vantage.token(self.target)
        sheet = sheet_of(token)
        attack = named(sheet.attacks, self.name) if self.name else sheet.basic_attack
        if attack is None:
            raise Refusal("invalid", f"{token.name} has no attack called “{self.name}”.")
        if self.cover and not vantage.seat.is_gm:
            raise Refusal("forbidden", "Only the GM can overrule cover.")
        mat = vantage.open_mat(token, target)
        cover, reason = Cover.NONE, None
        if self.cover:
            cover, reason = self.cover, "GM’s ruling"
        elif token != target and not attack.ignores_cover:
            shelter = cover_from(mat, token.creature, target.creature)
            cover, reason = shelter.cover, shelter.reason
        return Swing(
            attack=attack,
            method=settings_of(vantage).attack_roll,
            target=target.id,
            trait=settings_of(vantage).trait_against(attack),
            feet=feet_between(mat, mat.cells_of(token.creature), mat.cells_of(target.creature)),
            cover=cover,
            reason=reason,
            edge=self.edge,
            footing=footing_penalty(vantage, token),
        )

    def check(self, vantage: Vantage, swing: Swing) -> None:
        token, target = vantage.token(self.token), vantage.token(self.target)
        check_action(vantage, token)
        prompts.check_free(vantage, target)
        if token == target and not swing.attack.heals:
            raise Refusal("invalid", "Choose another token to attack.")
        if swing.feet > swing.attack.reach_ft and not token.waived:
            away = f"{target.name} is {swing.feet:.0f} ft away"
            raise Refusal("too_far", f"{away}, and that reaches {swing.attack.reach_ft} ft.")
        if swing.cover is Cover.FULL and not token.waived:
            raise Refusal("in_cover", f"{target.name} has full cover ({swing.reason}).")


class MakeAttack(Declared, Command):
    """Attack, or heal. It waits if the target may make an Active Defence."""

    label = "an attack"
    for_players = True
    type: Literal["attack"] = "attack"
    rolled: Rolled = ()
    hit: Flag | None = Field(None, description="The GM's ruling, in place of the roll's.")

    def perform(self, draft: Draft) -> Json:
        # A refusal costs nothing, so it goes by what the seat knows.
        self.check(draft, self.swing(draft.of(draft.seat)))
        dice_to = roller_and_gm(draft) if self.private else EVERYONE
        swing = self.swing(draft).but(rolled=self.rolled, ruled=self.hit, dice_to=dice_to)
        if self.hit is not None and not draft.seat.is_gm:
            raise Refusal("forbidden", "Only the GM can overrule a roll.")
        self._rehearse(draft, swing)
        attacker = spend(draft, draft.token(self.token), "action")
        if swing.cover is Cover.FULL and not attacker.waived:
            draft.leave_undo_to_gm()
            draft.tell(attacker, "’s attack is stopped by something unseen")
            return {"hit": False, "critical": False, "total": 0, "damage": 0}
        return open_exchange(draft, attacker, swing)

    def _rehearse(self, draft: Draft, swing: Swing) -> None:
        """Anything wrong with the dice is refused now, while nothing waits on them."""
        die, damage = Rehearsal(draft, self.rolled).die, parse(swing.attack.damage)
        twice = doubled(damage) if swing.method == "d20" else damage
        if swing.attack.heals:
            roll(damage, die)
            return
        # A refusal costs nothing, so it must not depend on a Trait that the seat does not know.
        known, to_hit = hears(draft.seat, readers(draft.token(self.target))), swing.to_hit(draft)
        throw = (to_hit if known else replace(to_hit, trait=0)).throw(die)
        if throw.hit or self.hit or not known:
            roll(twice if throw.critical else damage, die)


class AttackOdds(Declared, Query):
    """Range, cover and the chance to hit. The chance is null if it needs an unknown number."""

    type: Literal["attack_odds"] = "attack_odds"

    def answer(self, vantage: Vantage) -> Json:
        swing, target = self.swing(vantage), vantage.token(self.target)
        known = hears(vantage.seat, readers(target)) and not swing.attack.heals
        chance = swing.to_hit(vantage).chance() if known else None
        odds = f"{percent(chance)} to hit" if chance is not None else "odds unknown"
        damage = parse(swing.attack.damage).text
        headline = f"heals {damage}" if swing.attack.heals else odds
        cover = "no cover" if swing.cover is Cover.NONE else f"{swing.cover} cover · {swing.reason}"
        rows = [["Range", f"{swing.feet:.0f} of {swing.attack.reach_ft} ft"], ["Cover", cover]]
        if not swing.attack.heals:
            to_hit = swing.to_hit(vantage)
            pool = f"{to_hit.pool}d12" if known else "A pool"
            dice = pool if swing.method == "pool" else parse(swing.attack.attack).text
            trait = f" {to_hit.trait}" if known else ""
            rows += [["Roll", f"{dice} against {swing.trait.capitalize()}{trait}"]]
            rows += [["Damage", damage]]
        return {
            "chance": None if chance is None else float(chance),
            "feet": tidy(swing.feet),
            "cover": swing.cover,
            "reason": swing.reason,
            "refusal": refusal_of(self.check, vantage, swing),
            "headline": headline,
            "note": "" if swing.cover is Cover.NONE else cover,
            "rows": rows,
            "inputs": [each.as_json() for each in (*_inputs(vantage, swing), prompts.PRIVATE)],
        }


def _inputs(vantage: Vantage, swing: Swing) -> list[prompts.Input]:
    if swing.attack.heals:
        return []
    edges = (("", "as usual"), ("advantage", "advantage"), ("disadvantage", "disadvantage"))
    covers = (("", "as on the mat"), *((cover.value, cover.value) for cover in Cover))
    inputs = [prompts.Input(name="edge", label="Roll with", options=edges)]
    if vantage.seat.is_gm:
        inputs.append(prompts.Input(name="cover", label="Overrule cover", options=covers))
    return inputs
