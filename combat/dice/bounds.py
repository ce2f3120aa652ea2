"""The lowest and highest value of a term."""

import math

from combat.dice.arithmetic import Value, combiner, wrapped
from combat.dice.faces import faces_of, longest_run
from combat.dice.terms import Constant, Dice, Group, Operation, Term

# The only floats are the two infinities.
Bound = Value | float


def bounds(term: Term, *, cut: bool = False) -> tuple[Bound, Bound]:
    """Exact, since no die appears twice. With `cut`, explosions end where the odds end them."""
    if isinstance(term, Constant):
        return term.value, term.value
    if isinstance(term, Dice):
        faces = faces_of(term)
        extra: Bound = max(faces.exploding, default=0)
        if extra:
            extra *= longest_run(term) - 1 if cut else math.inf
        return term.kept * min(faces.stopping), term.kept * (max(faces.stopping) + extra)
    if isinstance(term, Group):
        sides = zip(*(bounds(member, cut=cut) for member in term.members), strict=True)
        low, high = (sum(sorted(side, reverse=term.keep.highest)[: term.kept]) for side in sides)
        return low, high
    if isinstance(term, Operation):
        lefts, rights = bounds(term.left, cut=cut), bounds(term.right, cut=cut)
        if term.sign in "+-":
            pairs = list(zip(lefts, rights if term.sign == "+" else rights[::-1], strict=True))
        else:
            pairs = [(left, right) for left in lefts for right in rights]
        ends = [_combined(term, left, right) for left, right in pairs]
    else:
        ends = [
            end * wrapped(term, 1) if isinstance(end, float) else wrapped(term, end)
            for end in bounds(term.inner, cut=cut)
        ]
    return min(ends), max(ends)


def _combined(term: Operation, left: Bound, right: Bound) -> Bound:
    if not isinstance(left, float) and not isinstance(right, float):
        return combiner(term)(left, right)
    if term.sign in "+-":
        return left + right if term.sign == "+" else left - right
    if left == 0 or right == 0:
        return 0
    # A divisor is never endless, so dividing gives the same infinity as multiplying.
    return math.inf if (left > 0) == (right > 0) else -math.inf
