"""Declaring an attack, and what is shown before committing to it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from pydantic import Field

from combat import sdk
from combat.rules.standard.actions import check_action, spend
from combat.rules.standard.defence import Defend
from combat.rules.standard.settings import footing_penalty, settings_of
from combat.rules.standard.sheet import Attack, sheet_of
from combat.rules.standard.strike import Edge, Strike
from combat.sdk import Draft, Known, Refusal, Result, Step
from combat.sdk.dice import Private, Rehearsal, Rolled, doubled, parse, percent, roll, seen_by
from combat.sdk.mat import Cover, Shelter, check_cover, cover_from, stops
from combat.sdk.sheets import named


class Odds(sdk.Preview):
    chance: float | None
    feet: int | float
    cover: Cover
    reason: str | None


class _Aimed(sdk.Model):
    token: sdk.Id
    target: sdk.Id
    name: sdk.Name | None = Field(None, description="One of the sheet's further attacks.")
    edge: Edge | None = None
    cover: Cover | None = Field(None, description="The GM's ruling, in place of the mat's.")
    private: Private = False


class MakeAttack(_Aimed, sdk.Action):
    """Attack, or heal. It waits if the target may make an Active Defence."""

    label = "an attack"
    type: Literal["attack"] = "attack"
    rolled: Rolled = ()
    hit: sdk.Flag | None = Field(None, description="The GM's ruling, in place of the roll's.")

    def _strike(self, world: sdk.World) -> Strike:
        token, target = world.own_token(self.token), world.token(self.target)
        sheet = sheet_of(token)
        attack = named(sheet.attacks, self.name) if self.name else sheet.basic_attack
        if attack is None:
            raise Refusal("invalid", f"{token.name} has no attack called “{self.name}”.")
        if self.cover and not world.seat.is_gm:
            raise Refusal("forbidden", "Only the GM can overrule cover.")
        shelter = self._shelter(world, attack)
        return Strike(
            token=token.id,
            attack=attack,
            method=settings_of(world).attack_roll,
            target=target.id,
            trait=settings_of(world).trait_against(attack),
            feet=world.feet_between(token, target),
            cover=shelter.cover,
            reason="GM’s ruling" if self.cover else shelter.reason,
            edge=self.edge,
            footing=footing_penalty(world, token),
        )

    def _shelter(self, world: sdk.World, attack: Attack) -> Shelter:
        token, target = world[self.token], world[self.target]
        if self.cover or token == target or attack.ignores_cover:
            return Shelter(self.cover or Cover.NONE)
        return cover_from(world.open_mat(token, target), token.creature, target.creature)

    def check(self, known: Known) -> None:
        strike = self._strike(known)
        token, target = known.token(self.token), known.token(self.target)
        check_action(known, token)
        known.check_free(target)
        if token == target and not strike.attack.heals:
            raise Refusal("invalid", "Choose another token to attack.")
        if strike.feet > strike.attack.reach_ft and not token.waived:
            away, reach = map(known.distance, (strike.feet, strike.attack.reach_ft))
            known.breach("too_far", f"{target.name} is {away} away, and that reaches {reach}.")
        if strike.cover is Cover.FULL and not token.waived:
            covered = f"{target.name} has full cover ({strike.reason})."
            check_cover(known, self._shelter(known, strike.attack), covered)
        if self.hit is not None and not known.seat.is_gm:
            raise Refusal("forbidden", "Only the GM can overrule a roll.")

    def steps(self, draft: Draft) -> Iterator[Step | Result]:
        dice_to = seen_by(draft, self.private)
        strike = self._strike(draft).but(rolled=self.rolled, ruled=self.hit, dice_to=dice_to)
        self._rehearse(draft.known(), strike)
        draft.leave_undo_to_gm()
        attacker = spend(draft, draft[self.token], "action")
        covered = strike.cover is Cover.FULL and not attacker.waived
        if covered and stops(self._shelter(draft, strike.attack), draft.bent_by):
            draft.tell(attacker, "’s attack is stopped by something unseen")
            yield Result({"hit": False, "critical": False, "total": 0, "damage": 0}, sdk.EVERYONE)
        else:
            yield Defend(strike=strike, essence=sheet_of(draft[self.target]).essence)

    def _rehearse(self, known: Known, strike: Strike) -> None:
        """Anything wrong with the dice is refused now, while nothing waits on them."""
        die, damage = Rehearsal(known, self.rolled).die, parse(strike.attack.damage)
        if strike.attack.heals:
            roll(damage, die)
            return
        reads, to_hit = known.reads(known[self.target]), strike.to_hit(known)
        throw = (to_hit if reads else replace(to_hit, trait=0)).throw(die)
        if throw.hit or self.hit or not reads:
            roll(doubled(damage) if throw.critical else damage, die)

    def preview(self, known: Known) -> Odds:
        strike = self._strike(known)
        reads = known.reads(known[self.target]) and not strike.attack.heals
        chance = strike.to_hit(known).chance() if reads else None
        odds = f"{percent(chance)} to hit" if chance is not None else "odds unknown"
        damage = parse(strike.attack.damage).text
        headline = f"heals {damage}" if strike.attack.heals else odds
        cover = f"{strike.cover} cover · {strike.reason}" if strike.cover is not Cover.NONE else ""
        away, most = map(known.distance, (strike.feet, strike.attack.reach_ft))
        reach = f"{away.split()[0]} of {most}"
        rows = [("Range", reach), ("Cover", cover or "no cover")]
        if not strike.attack.heals:
            to_hit = strike.to_hit(known)
            pool = f"{to_hit.pool}d12" if reads else "A pool"
            dice = pool if strike.method == "pool" else parse(strike.attack.attack).text
            trait = f" {to_hit.trait}" if reads else ""
            rows += [("Roll", f"{dice} against {strike.trait.capitalize()}{trait}")]
            rows += [("Damage", damage)]
        return Odds(
            chance=None if chance is None else float(chance),
            feet=sdk.tidy(strike.feet),
            cover=strike.cover,
            reason=strike.reason,
            headline=headline,
            note=cover,
            covers={self.target: strike.cover} if cover else {},
            rows=tuple(rows),
            inputs=(*_inputs(known, strike), sdk.PRIVATE),
        )


class AttackOdds(_Aimed, sdk.Query):
    """Range, cover and the chance to hit. The chance is null if it needs an unknown number."""

    type: Literal["attack_odds"] = "attack_odds"

    def answer(self, known: Known) -> sdk.Json:
        return MakeAttack(**self.given()).previewed(known).as_json()


def _inputs(known: Known, strike: Strike) -> list[sdk.Input]:
    if strike.attack.heals:
        return []
    edges = (("", "as usual"), ("advantage", "advantage"), ("disadvantage", "disadvantage"))
    covers = (("", "as on the mat"), *((cover.value, cover.value) for cover in Cover))
    inputs = [sdk.Input(name="edge", label="Roll with", options=edges)]
    if known.seat.is_gm:
        inputs.append(sdk.Input(name="cover", label="Overrule cover", options=covers))
    return inputs
