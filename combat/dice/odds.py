"""Exact odds. Each function prices its work first, and refuses if that is too much."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from math import prod

from combat.dice import cost
from combat.dice.bounds import bounds, faces_of
from combat.dice.distributions import distribution, kept_mean, stand_in
from combat.dice.terms import (
    Brackets,
    Constant,
    Dice,
    Expression,
    Group,
    Operation,
    Term,
    Wrapper,
    can_explode,
    combiner,
    dice_in,
    terms_in,
    wrapped,
)
from combat.refusal import Refusal

ByNatural = dict[tuple[int | None, int], Fraction]


@dataclass(frozen=True)
class Summary:
    min: int | None  # None when there is no bound
    max: int | None
    mean: Fraction


def summary(expression: Expression) -> Summary:
    work, mean = _plan_mean(expression.term)
    cost.afford(work)
    low, high = (None if isinstance(end, float) else int(end) for end in bounds(expression.term))
    return Summary(low, high, mean())


def chances(expression: Expression) -> dict[int, Fraction]:
    """By rising total. With exploding dice they add up to less than 1, by under 1e-9."""
    return {total: chance for (_, total), chance in _chances(expression.term, None).items()}


def chances_by_natural(expression: Expression, sides: int) -> ByNatural:
    """The chance of each pair of `Roll.natural(sides)` and total."""
    alike = [dice for dice in dice_in(expression.term) if dice.sides == sides]
    groups = [part for part in terms_in(expression.term) if isinstance(part, Group)]
    if any(dice.sides == sides for group in groups for dice in dice_in(group)):
        raise Refusal("too_large", "The odds of a natural in a group are too hard to work out.")
    watched = alike[0] if sum(dice.kept for dice in alike) == 1 else None
    return _chances(expression.term, watched)


def _chances(term: Term, watched: Dice | None) -> ByNatural:
    cost.afford(cost.of_chances(term, watched))
    found = distribution(term, watched)
    return {
        (natural, int(total)): Fraction(found.weights[natural, total], found.total)
        for natural, total in sorted(found.weights, key=lambda outcome: outcome[1])
    }


def _plan_mean(term: Term) -> tuple[float, Callable[[], Fraction]]:
    """The cost of a mean and the way to it. Only keeping and rounding need a distribution."""
    if isinstance(term, Constant):
        return 0, lambda: Fraction(term.value)
    if isinstance(term, Dice) and term.kept == term.count:
        return term.sides, lambda: term.count * faces_of(term).mean
    if isinstance(term, Dice) and term.explode:
        faces = faces_of(term)
        if len(faces.exploding) > 1 or max(faces.stopping) > max(faces.exploding):
            raise Refusal("too_large", f"The average of “{term}” is too hard to work out.")
        return cost.of_kept_mean(term), lambda: kept_mean(term)
    if isinstance(term, Operation) and term.sign != "/":
        # The sides are independent, so this holds for products too.
        (first, left), (second, right) = _plan_mean(term.left), _plan_mean(term.right)
        return first + second, lambda: Fraction(combiner(term)(left(), right()))
    if isinstance(term, Wrapper) and not (isinstance(term, Brackets) and term.rounding):
        work, inner = _plan_mean(term.inner)
        return work, lambda: Fraction(wrapped(term, inner()))
    # A group that explodes leaves out the same tail as its distribution.
    if isinstance(term, Group) or not can_explode(term):
        return cost.of_mean(term), lambda: distribution(term).mean
    modulus = _period(term)
    return cost.of_mean(term, modulus), lambda: _rounded_mean(term, modulus)


def _period(term: Term) -> int:
    """Adding this to any dice in the term changes no remainder, and so no rounding."""
    divisors = []
    for part in terms_in(term):
        keeps = isinstance(part, Group) or (isinstance(part, Dice) and part.kept < part.count)
        if keeps and can_explode(part):
            raise Refusal("too_large", f"A share of “{part}” is too hard to work out.")
        if isinstance(part, Operation) and part.sign == "/":
            low, high = bounds(part.right)
            if low != high:
                said = "Exploding dice divided by dice are too hard to work out."
                raise Refusal("too_large", said)
            divisors.append(abs(Fraction(low).numerator))
    return prod(divisors)


def _rounded_mean(term: Term, modulus: int) -> Fraction:
    given = {dice: stand_in(dice, modulus) for dice in dice_in(term) if dice.explode}
    return distribution(term, given=given).mean


def percent(chance: Fraction) -> str:
    """Never 0% or 100% for what is neither impossible nor certain."""
    return f"{min(max(round(chance * 100), 1), 99) if 0 < chance < 1 else round(chance * 100)}%"
