"""Exact means for exploding dice, whose distributions have no end."""

from collections import defaultdict
from fractions import Fraction
from math import comb, floor, lcm, prod

from combat.dice.bounds import bounds
from combat.dice.faces import faces_of
from combat.dice.spread import Outcome, Spread
from combat.dice.terms import Dice, Group, Operation, Term, can_explode, terms_in
from combat.refusal import Refusal


def check_kept_mean(dice: Dice) -> None:
    """The closed form holds only for dice that explode on their top face alone."""
    faces = faces_of(dice)
    if len(faces.exploding) > 1 or max(faces.stopping) > max(faces.exploding):
        raise Refusal("too_large", f"The average of “{dice}” is too hard to work out.")


def kept_mean(dice: Dice) -> Fraction:
    """Sum, over every level, the mean number of kept dice that are above it.

    A die is above `level + step` only if it explodes and is then above `level`. So each power of
    that chance makes a geometric series, and only the levels below `step` need visiting.
    """
    faces = faces_of(dice)
    step = max(faces.exploding)
    if not step:  # `max0`, so every throw scores nothing
        return Fraction(0)
    above = [faces.total]
    for level in range(1, step):
        above.append(above[-1] - faces.stopping.get(level, 0))
    highest = dice.keep is not None and dice.keep.highest
    top = dice.kept if highest else dice.count - dice.kept
    # By inclusion and exclusion, this is the mean of all the dice but the `top` highest.
    lowest = Fraction(0)
    for power in range(top + 1, dice.count + 1):
        factor = (-1) ** (power - top - 1) * comb(power - 2, top - 1) * comb(dice.count, power)
        levels = sum(weight**power for weight in above)
        lowest += Fraction(factor * levels, faces.total**power - faces.exploding[step] ** power)
    return dice.count * faces.mean - lowest if highest else lowest


def period(term: Term) -> int:
    """Adding this to any dice in the term changes no remainder, and so no rounding."""
    divisors = []
    for part in terms_in(term):
        keeps = isinstance(part, Group) or (isinstance(part, Dice) and part.kept < part.count)
        if keeps and can_explode(part):
            raise Refusal("too_large", f"A share of “{part}” is too hard to work out.")
        if isinstance(part, Operation) and part.sign == "/":
            low, high = bounds(part.right)
            if low != high:
                raise Refusal(
                    "too_large", "Exploding dice divided by dice are too hard to work out."
                )
            divisors.append(abs(Fraction(low).numerator))
    return prod(divisors)


def stand_in(dice: Dice, modulus: int) -> Spread:
    """A finite spread with the same mean as the dice and the same remainders.

    Once the remainder is fixed, the total is linear in the dice, so its mean is the same too.
    """
    one, each = _remainders(dice, modulus)
    remainders = [1] + [0] * (modulus - 1)
    for _ in range(dice.count):
        remainders = [
            sum(weight * one[at - before] for before, weight in enumerate(remainders))
            for at in range(modulus)
        ]
    total = each**dice.count
    mean_remainder = Fraction(sum(at * weight for at, weight in enumerate(remainders)), total)
    laps = (dice.count * faces_of(dice).mean - mean_remainder) / modulus
    over = laps - floor(laps)
    weights: dict[Outcome, int] = defaultdict(int)
    for at, weight in enumerate(remainders):
        value = at + modulus * floor(laps)
        weights[None, value] += weight * (over.denominator - over.numerator)
        weights[None, value + modulus] += weight * over.numerator
    return Spread(weights, total * over.denominator)


def _remainders(dice: Dice, modulus: int) -> tuple[list[int], int]:
    """Solve for one die: it stops on a remainder, or explodes and gets there from another."""
    faces = faces_of(dice)
    stopping, exploding = [0] * modulus, [0] * modulus
    for scores, folded in (faces.stopping, stopping), (faces.exploding, exploding):
        for score, weight in scores.items():
            folded[score % modulus] += weight
    rows = [
        [Fraction(faces.total * (at == to) - exploding[to - at]) for at in range(modulus)]
        + [Fraction(stopping[to])]
        for to in range(modulus)
    ]
    # The diagonal outweighs the rest of its row, so no pivot is zero.
    for at in range(modulus):
        pivot = [cell / rows[at][at] for cell in rows[at]]
        rows = [[a - row[at] * b for a, b in zip(row, pivot, strict=True)] for row in rows]
        rows[at] = pivot
    total = lcm(*(row[-1].denominator for row in rows))
    return [int(row[-1] * total) for row in rows], total
