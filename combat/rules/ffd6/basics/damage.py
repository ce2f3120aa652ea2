"""The steps from the damage rolled to the damage taken."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import floor
from typing import NamedTuple

from combat.rules.ffd6.character.fighter import Fighter
from combat.rules.ffd6.character.gear import ARMOURS, Armour
from combat.sdk import ONLOOKERS, Condition, Draft, Part, Span, Token, deal_damage, strong, tidy

CRITICAL = 200
MULTIPLIERS = {"weakness": 200, "vulnerable": 150}
CAP = 500
WARDS = {"arm": "Protect", "marm": "Shell"}


@dataclass(frozen=True)
class Damage:
    rolled: int | Fraction
    against: Armour = "arm"
    element: str | None = None
    critical: bool = False
    multipliers: tuple[tuple[str, int], ...] = ()  # further ones, by name
    single: bool = False  # a swarm halves it
    half_cover: bool = False  # of an area
    attack: bool = False  # it finds a distracted target off its guard


class Stage(NamedTuple):
    sum: str
    amount: Fraction | None = None  # what is left after it


class Outcome(NamedTuple):
    stages: list[Stage]
    taken: int  # negative if it heals
    unaffected: bool = False


def work_out(damage: Damage, target: Fighter) -> Outcome:
    affinity = target.sheet.affinities.get(damage.element or "")
    if affinity == "immunity":
        return Outcome([Stage(f"Immune to {damage.element}")], 0, unaffected=True)
    if affinity == "absorb":
        return Outcome([Stage(f"Absorbs half as {damage.element}")], -(damage.rolled // 2))
    amount, stages = Fraction(damage.rolled), []

    if multipliers := _multipliers(damage, affinity):
        total = sum(percent for _, percent in multipliers)
        causes = ", ".join(name for name, _ in multipliers)
        capped = f"; the cap on {total}%" if total > CAP else ""
        amount *= Fraction(min(total, CAP), 100)
        stages.append(Stage(f"× {min(total, CAP)}% ({causes}{capped})", amount))

    for cause in _halvings_before_armour(damage, affinity, target):
        amount /= 2
        stages.append(Stage(f"÷ 2 ({cause})", amount))

    if armour := target.armour(damage.against):
        broken = target.has("Armor Break") or (damage.attack and target.has("Distracted"))
        stopped = Fraction(armour, 2 if broken else 1)
        amount = max(Fraction(0), amount - stopped)
        what = f"{'half ' if broken else ''}{ARMOURS[damage.against]}"
        stages.append(Stage(f"− {what} {shown(stopped)}", amount))

    for status in (WARDS.get(damage.against), "Defending"):
        if status and target.has(status):
            amount /= 2
            stages.append(Stage(f"÷ 2 ({status})", amount))
    return Outcome(stages, floor(amount))


def _multipliers(damage: Damage, affinity: str | None) -> list[tuple[str, int]]:
    multipliers = [("critical", CRITICAL)] if damage.critical else []
    if affinity in MULTIPLIERS:
        multipliers.append((f"{damage.element} {affinity}", MULTIPLIERS[affinity]))
    return [*multipliers, *damage.multipliers]


def _halvings_before_armour(damage: Damage, affinity: str | None, target: Fighter) -> list[str]:
    causes = {
        f"{damage.element} resistance": affinity == "resistance",
        "Unusual Defense": target.is_("unusual_defense"),
        "swarm": damage.single and target.is_("swarm"),
        "half cover": damage.half_cover,
    }
    return [cause for cause, applies in causes.items() if applies]


def shown(amount: int | Fraction) -> float:
    return tidy(round(float(amount), 2))


def deal(
    draft: Draft, target: Fighter, damage: Damage, *told: Part, gives: Sequence[Condition] = ()
) -> tuple[Outcome, str]:
    """Apply it, and tell it step by step after what has been told so far. With its blow."""
    outcome, token = work_out(damage, target), target.token
    steps = [
        target.secret(f"\n{sums}" if left is None else f"\n{sums} = {shown(left)}", "quiet")
        for sums, left in outcome.stages
    ]
    if outcome.taken < 0:
        result = Span(text=f"{-outcome.taken} healed", style="good")
    else:
        result = strong("No effect" if outcome.unaffected else f"{outcome.taken} damage")
    if outcome.taken > 0 and (unaware := _seeing_only(draft, token, told)):
        draft.tell(token, " takes ", result, " from something unseen", to=(ONLOOKERS, *unaware))
    # Where an affinity turned it all aside, the GM's "full" is what was rolled.
    full = floor(damage.rolled) if outcome.unaffected or outcome.taken < 0 else outcome.taken
    missed = outcome.unaffected
    parts = (*told, *steps, "\n", result)
    withheld = gives if missed else ()
    blow = deal_damage(
        draft, token, outcome.taken, *parts, full=full, missed=missed, would_give=withheld
    )
    return outcome, blow


def _seeing_only(draft: Draft, token: Token, told: Sequence[Part]) -> list[str]:
    """The seats that know the token, but not all that the full line names."""
    named = [part for part in told if isinstance(part, Token)]
    viewers = map(draft.known, draft.seats.values())
    return [v.seat.id for v in viewers if v.knows(token) and not all(map(v.knows, named))]
