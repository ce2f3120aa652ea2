"""What a term can roll: the chances of one die's faces, and the lowest and highest totals."""

import math
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from combat.dice.terms import Constant, Dice, Group, Operation, Term, Value, combiner, wrapped

# A term's odds lose this much at most twice, so 40 terms together lose less than 1e-9.
TAIL = Fraction(1, 10**11)

# The only floats are the two infinities.
Bound = Value | float


@dataclass(frozen=True)
class Faces:
    """Chances as whole weights out of `total`."""

    by_face: dict[int, int]
    stopping: dict[int, int]  # by score
    exploding: dict[int, int]  # by score
    total: int

    @property
    def explosion(self) -> Fraction:
        return Fraction(sum(self.exploding.values()), self.total)

    @property
    def mean(self) -> Fraction:
        """One throw's mean, times the mean length of a run of explosions."""
        scores = [*self.stopping.items(), *self.exploding.items()]
        throw = Fraction(sum(score * weight for score, weight in scores), self.total)
        return throw / (1 - self.explosion)


@lru_cache(maxsize=64)
def faces_of(dice: Dice) -> Faces:
    standing = [face for face in dice.faces if not dice.rerolls(face)]
    rerolled = dice.sides - len(standing)
    if dice.reroll_again or not rerolled:
        by_face = dict.fromkeys(standing, 1)
    else:
        by_face = dict.fromkeys(dice.faces, rerolled)
        by_face.update(dict.fromkeys(standing, rerolled + dice.sides))
    stopping: Counter[int] = Counter()
    exploding: Counter[int] = Counter()
    for face, weight in by_face.items():
        (exploding if dice.explodes(face) else stopping)[dice.score(face)] += weight
    return Faces(by_face, dict(stopping), dict(exploding), sum(by_face.values()))


def longest_run(dice: Dice) -> int:
    """How many throws of one die to follow before the rest is too unlikely to matter."""
    explosion = faces_of(dice).explosion
    return int(math.log(TAIL / dice.count) / math.log(explosion)) + 1 if explosion else 1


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
