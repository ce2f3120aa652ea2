"""What odds would cost, estimated from the terms alone so that a refusal is immediate.

Work is in rough microseconds. Each estimate follows the loops of the function that it prices.
"""

from dataclasses import dataclass
from math import log2

from combat.dice.bounds import bounds, faces_of, longest_run
from combat.dice.terms import Brackets, Constant, Dice, Group, Operation, Term
from combat.refusal import Refusal

MAX_WORK = 130_000


@dataclass(frozen=True)
class Cost:
    work: float
    outcomes: float
    bits: float  # of the weights
    whole: bool = True
    naturals: int = 1


def afford(work: float) -> None:
    if work > MAX_WORK:
        raise Refusal("too_large", "That roll is too large to work out the odds.")


def of_chances(term: Term, watched: Dice | None) -> float:
    cost = _distribution(term, watched, 0)
    return cost.work + cost.outcomes * _fraction(cost.bits)


def of_mean(term: Term, modulus: int = 0) -> float:
    """With a modulus, exploding dice are replaced by their stand-ins."""
    cost = _distribution(term, None, modulus)
    # Fractions with many denominators add up to one with a very long denominator.
    each = _product(cost.bits, 30) if cost.whole else _fraction(cost.bits) + cost.outcomes / 50
    return cost.work + cost.outcomes * each + _fraction(cost.bits)


def of_kept_mean(dice: Dice) -> float:
    faces = faces_of(dice)
    bits = dice.count * log2(faces.total)
    powers = max(faces.exploding) * (0.2 + _product(bits, bits) / 2)
    return dice.count * (powers + _fraction(bits) + _product(bits, bits * dice.count) * 3)


def _product(bits: float, other: float) -> float:
    """One multiplication, added into a table."""
    return 0.2 + (bits + other) / 6000 + bits * other / 600_000


def _fraction(bits: float) -> float:
    return 4 + bits / 120 + bits * bits / 300_000


def _distribution(term: Term, watched: Dice | None, modulus: int) -> Cost:
    if isinstance(term, Constant):
        return Cost(2, 1, 0)
    if isinstance(term, Dice):
        return _stand_in(term, modulus) if modulus and term.explode else _dice(term, watched)
    if isinstance(term, Group):
        return _group(term)
    if isinstance(term, Operation):
        left, right = (_distribution(side, watched, modulus) for side in (term.left, term.right))
        whole = left.whole and right.whole and not (term.exact and term.sign == "/")
        outcomes = left.outcomes * right.outcomes
        each = _product(left.bits, right.bits) + (0.2 if whole else 9)
        work = left.work + right.work + outcomes * each
        bits, naturals = left.bits + right.bits, left.naturals * right.naturals
    else:
        inner = _distribution(term.inner, watched, modulus)
        whole = inner.whole or (isinstance(term, Brackets) and bool(term.rounding))
        work = inner.work + inner.outcomes * (1.5 if inner.whole else 9)
        outcomes, bits, naturals = inner.outcomes, inner.bits, inner.naturals
    # A stand-in can lie outside the bounds of the dice that it replaces.
    if whole and not modulus:
        low, high = bounds(term, cut=True)
        outcomes = min(outcomes, float(high - low + 1) * naturals)
    return Cost(work + outcomes * 0.5, outcomes, bits, whole, naturals)


def _group(group: Group) -> Cost:
    members = [_distribution(member, None, 0) for member in group.members]
    whole = all(member.whole for member in members)
    work, leading, values, bits = 0.0, 1.0, 0.0, 0.0
    for member in members:
        each = _product(bits, member.bits) + (1 if whole else 9) * group.kept
        work += member.work + leading * member.outcomes * each
        values, bits = values + member.outcomes, bits + member.bits
        # Far beyond what can be afforded, and short of what a float can hold.
        leading = min(leading * member.outcomes, min(values, 1e6) ** group.kept, 1e12)
    return Cost(work + leading, leading, bits, whole)


def _dice(dice: Dice, watched: Dice | None) -> Cost:
    faces, length = faces_of(dice), longest_run(dice)
    each = length * log2(faces.total)
    bits = each * dice.count
    span = max(faces.stopping) - min(faces.stopping)
    scores, work = len(faces.stopping), 4.0 * dice.sides
    if dice.explode:
        top = max(faces.exploding)
        running = (top - min(faces.exploding)) * length / 2 + 1
        exploded = min(running * length, top * length + 1)
        span += top * (length - 1)
        scores = int(min(scores * (exploded + 1), span + 1))
        steps = length * running * (len(faces.exploding) + 2) + exploded * len(faces.stopping)
        work += steps * _product(each, 30) + 3 * scores
    outcomes = dice.kept * span + 1 if dice.kept > 1 else scores
    power = _product(bits, bits) / 2
    if dice == watched:
        outcomes += dice.sides
        return Cost(work + outcomes * (1 + 2 * power), outcomes, bits, naturals=dice.sides + 1)
    if dice.kept < dice.count:
        # A score comes round twice when the successes are in the middle of the die.
        turns = scores + bool(dice.successes)
        pours = dice.kept * (dice.kept + 1) / 2
        poured = span * (dice.kept**3 - dice.kept) / 12
        work += turns * pours * (1.5 + 2 * power)
        work += turns * poured * _product(each * dice.kept / 2, bits / 3)
    elif dice.count > 1:
        work += outcomes * (scores * _product(bits, each + 30) + 1.5)
    return Cost(work + outcomes * 0.6, outcomes, bits)


def _stand_in(dice: Dice, modulus: int) -> Cost:
    # Long before this size, the estimate is already a refusal.
    modulus = min(modulus, 1000)
    each = modulus * log2(faces_of(dice).total)
    bits = each * dice.count
    solving = (modulus + 1) ** 3 * 2 * _fraction(each / 2)
    summing = dice.count * modulus * (1 + modulus * _product(bits / 2, each))
    work = 4 * dice.sides + solving + summing + 4 * _fraction(bits)
    return Cost(work + 2 * modulus * _product(bits, bits), 2 * modulus, 2 * bits)
