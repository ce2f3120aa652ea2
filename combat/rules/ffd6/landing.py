"""A strike lands on one target: the roll, the damage and its effects."""

from collections.abc import Iterator
from dataclasses import dataclass

from combat.mat.cover import Cover
from combat.model import Json
from combat.rules.ffd6.damage import Damage, deal, heal
from combat.rules.ffd6.escape import flee
from combat.rules.ffd6.fighter import Fighter, cure, inflict, interrupt, rewrite
from combat.rules.ffd6.knockback import Knockback, bearing
from combat.rules.ffd6.rolls import Throw, added, roll_check, verdict
from combat.rules.ffd6.steps import Step
from combat.rules.ffd6.strike import Odds, Strike, base_of, element_of
from combat.table import harm
from combat.table.cup import Cup
from combat.table.draft import Draft, Part
from combat.table.story import quiet, readers, strong

_VERBS = {"spell": " casts ", "ability": " uses ", "item": " uses ", "limit": " unleashes "}


@dataclass
class Rolled:
    """A strike whose dice have fallen."""

    strike: Strike
    throw: Throw
    told: list[Part]  # of real dice, and of a throw's Finesse check
    fumbled: bool = False
    hit: bool = False  # someone, once it has landed
    critical: bool = False


def roll_for(draft: Draft, strike: Strike, odds: Odds | None) -> Rolled:
    attacker, cup, power = Fighter(draft, strike.token), Cup(draft, strike.rolled), strike.power
    if not (power.to_hit or power.dice):
        return Rolled(strike, Throw(()), [])
    throw = Throw.of(cup.die, strike.enhanced or power.enhanced, bool(odds and odds.unlucky))
    throw.show(draft, attacker)
    if strike.heft is None:
        return Rolled(strike, throw, [*cup.mark()])
    check = roll_check(draft, attacker, "finesse", cup)
    told: list[Part] = ["\n", *check.against(strike.heft), *cup.mark()]
    return Rolled(strike, throw, told, check.total < strike.heft)


def pay(draft: Draft, strike: Strike) -> bool:
    """MP goes only when the spell does."""
    attacker, cost = Fighter(draft, strike.token), strike.power.mp
    if attacker.sheet.mp < cost and not attacker.token.waived:
        draft.tell(attacker.token, f"’s {strike.power.name} fizzles for want of MP")
        return False
    if cost:
        rewrite(draft, attacker.id, mp=max(0, attacker.sheet.mp - cost))
    return True


def announced(attacker: Fighter, strike: Strike, target: Fighter | None) -> list[Part]:
    name, cost = strike.power.name, quiet(f" · {strike.power.mp} MP" if strike.power.mp else "")
    if strike.source == "weapon":
        verb = (
            " counterattacks "
            if strike.counter
            else " attacks "
            if strike.heft is None
            else " throws at "
        )
        return [attacker.token, verb, target.token if target else "the ground", quiet(f" · {name}")]
    at: list[Part] = [" on ", target.token] if target and target.id != attacker.id else []
    return [attacker.token, _VERBS[strike.source], strong(name), *at, cost]


def told_to_hit(odds: Odds, rolled: Rolled, target: Fighter) -> list[Part]:
    if odds.avd is None:
        return [*rolled.told]
    throw = rolled.throw
    hit = odds.hits(throw) and not rolled.fumbled
    told: list[Part] = (
        [quiet(f"\nUnlucky: half cover ({odds.shelter.reason})")] if odds.unlucky else []
    )
    told += ["\n", *throw.told, f"{added(odds.modifiers)} = {odds.total(throw)}"]
    told += [quiet(f" against AVD {odds.avd}", readers(target.token)), *rolled.told, " · "]
    return [*told, verdict(hit, "critical hit" if odds.critical(throw) else "hit", "miss")]


def land_on(
    draft: Draft, rolled: Rolled, target: Fighter, told: list[Part], teamwork: bool = False
) -> Iterator[Step | Json]:
    strike, throw, power = rolled.strike, rolled.throw, rolled.strike.power
    attacker = Fighter(draft, strike.token)
    odds = Odds.of(attacker, strike, target)
    hit = odds.hits(throw) and not rolled.fumbled
    critical, taken, affected = hit and odds.critical(throw), 0, hit
    rolled.hit, rolled.critical = rolled.hit or hit, rolled.critical or critical
    base, sums = base_of(attacker, power)
    amount = base + throw.total * power.dice
    told = [*told, *told_to_hit(odds, rolled, target)]
    summed: list[Part] = [
        f"\n{sums}",
        *([" + ", *throw.told, f" = {amount}"] if power.dice else []),
    ]
    if power.hostile and attacker.id != target.id:
        shot: Json = {"kind": "attack", "token": attacker.id, "target": target.id, "hit": hit}
        draft.cue(shot, draft.witnesses([attacker.token, target.token]))
    if hit and power.effect == "damage":
        damage = Damage(
            amount,
            power.against,
            element_of(attacker, strike),
            critical,
            tuple((each.name, each.percent) for each in attacker.statuses if each.percent),
            single=strike.single and not teamwork,
            half_cover=not strike.single and odds.shelter.cover is Cover.HALF,
            attack=True,
        )
        outcome = deal(draft, target, damage, *told, *summed)
        taken, affected = max(0, outcome.taken), not outcome.unaffected
    elif hit and power.effect == "healing":
        heal(draft, target.token, amount, *told, *summed)
    elif power.effect == "damage":
        harm.strike(draft, target.token, 0, amount, "0", *told)
    else:
        affected = hit and target.sheet.affinities.get(power.element or "") != "immunity"
        draft.tell(*told, quiet(" · immune" if hit and not affected else ""))
    if power.effect == "damage":
        cure(draft, target.id, "Distracted")
    if attacker.id != target.id and draft.knows(attacker.token) and draft.knows(target.token):
        total = odds.total(throw) if odds.avd is not None else throw.total
        yield {"hit": hit, "critical": critical, "total": total, "damage": taken}
    if affected:
        yield from _effects(draft, attacker, strike, target, critical)


def _effects(
    draft: Draft, attacker: Fighter, strike: Strike, target: Fighter, critical: bool
) -> Iterator[Step]:
    power = strike.power
    if critical:
        interrupt(draft, target.id, "a critical hit")
    if power.status:
        inflict(draft, target.id, power.status, power.rounds)
    if power.effect == "escape":
        flee(draft, target.id)
    if power.knockback and attacker.id != target.id:
        yield Knockback(token=target.id, toward=bearing(attacker, target), band=power.knockback)
