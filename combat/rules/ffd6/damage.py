"""The steps from the damage rolled to the damage taken."""

from dataclasses import dataclass
from fractions import Fraction
from math import floor
from typing import NamedTuple

from combat.model import tidy
from combat.rules.ffd6.fighter import Fighter
from combat.rules.ffd6.gear import ARMOURS, Armour
from combat.table import harm
from combat.table.draft import Draft, Part
from combat.table.entities import Token
from combat.table.story import Span, quiet, readers, strong

CRITICAL = 200
MULTIPLIERS = {"weakness": 200, "vulnerable": 150}
CAP = 500
WARDS = {"arm": "Protect", "marm": "Shell"}


@dataclass(frozen=True)
class Damage:
    rolled: int
    against: Armour = "arm"
    element: str | None = None
    critical: bool = False
    multipliers: tuple[tuple[str, int], ...] = ()  # further ones, by name
    single: bool = False  # a swarm halves it
    half_cover: bool = False  # of an area
    attack: bool = False  # it finds a distracted target off its guard


class Stage(NamedTuple):
    sum: str
    amount: Fraction
    secret: str = ""  # a number of the target's, which follows the sum


class Outcome(NamedTuple):
    stages: list[Stage]
    taken: int  # negative if it heals
    unaffected: bool = False


def work_out(damage: Damage, target: Fighter) -> Outcome:
    affinity = target.sheet.affinities.get(damage.element or "")
    if affinity == "immunity":
        return Outcome([Stage(f"immune to {damage.element}", Fraction(0))], 0, unaffected=True)
    if affinity == "absorb":
        healed = damage.rolled // 2
        return Outcome(
            [Stage(f"absorbs half as {damage.element}", Fraction(healed))], -healed, True
        )
    amount, stages = Fraction(damage.rolled), []

    multipliers = [("critical", CRITICAL)] if damage.critical else []
    if affinity in MULTIPLIERS:
        multipliers += [(f"{damage.element} {affinity}", MULTIPLIERS[affinity])]
    if multipliers := [*multipliers, *damage.multipliers]:
        percent = sum(each for _, each in multipliers)
        amount *= Fraction(min(percent, CAP), 100)
        causes = ", ".join([*(name for name, _ in multipliers), *["the cap"] * (percent > CAP)])
        stages.append(Stage(f"× {min(percent, CAP)}% ({causes})", amount))

    def halve(**causes: bool) -> None:
        nonlocal amount
        for cause in filter(causes.get, causes):
            amount /= 2
            stages.append(Stage(f"÷ 2 ({cause})", amount))

    halve(
        **{
            f"{damage.element} resistance": affinity == "resistance",
            "Unusual Defense": target.is_("unusual_defense"),
            "swarm": damage.single and target.is_("swarm"),
            "half cover": damage.half_cover,
        }
    )
    if armour := target.armour(damage.against):
        broken = target.has("Armor Break") or (damage.attack and target.has("Distracted"))
        stopped = Fraction(armour, 2 if broken else 1)
        amount = max(Fraction(0), amount - stopped)
        what = f"− {'half ' if broken else ''}{ARMOURS[damage.against]}"
        stages.append(Stage(what, amount, f" {_shown(stopped)}"))
    ward = WARDS.get(damage.against)
    halve(**{ward or "": bool(ward and target.has(ward)), "defending": target.has("Defending")})
    return Outcome(stages, floor(amount))


def _shown(amount: Fraction) -> float:
    return tidy(round(float(amount), 2))


def deal(draft: Draft, target: Fighter, damage: Damage, *told: Part) -> Outcome:
    """Apply it, and tell it step by step after what has been told so far."""
    outcome, token = work_out(damage, target), target.token
    steps: list[Part] = []
    for stage in outcome.stages:
        steps += [quiet(f"\n{stage.sum}"), quiet(stage.secret, readers(token))]
        steps += [] if outcome.unaffected else [quiet(f" = {_shown(stage.amount)}")]
    if outcome.taken < 0:
        heal(draft, token, -outcome.taken, *told, *steps)
        return outcome
    named = [part for part in told if isinstance(part, Token)]
    if outcome.taken and draft.witnesses(named) != draft.witnesses([token]):
        unseen = strong(f"{outcome.taken} damage"), " from something unseen"
        draft.tell(token, " takes ", *unseen, to=_all_but(draft, token, named))
    result = "\n", strong(f"{outcome.taken} damage")
    harm.strike(draft, token, outcome.taken, outcome.taken, "0", *told, *steps, *result)
    return outcome


def _all_but(draft: Draft, token: Token, named: list[Token]) -> tuple[str, ...]:
    """Those who see the token, but not all that the full line names."""
    return draft.audience(lambda seat: seat.knows(token) and not all(map(seat.knows, named)))


def heal(draft: Draft, token: Token, amount: int, *told: Part) -> None:
    before = draft.state.tokens[token.id]
    after = harm.change_hp(draft, before, amount)
    draft.tell(*told, "\n", Span(text=f"{amount} healed", style="good"), harm.left(after))
    harm.tell_fall(draft, before, after)
