"""How one die of a term behaves once its rerolls are over."""

import math
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from combat.dice.terms import Dice

# A term's odds lose this much at most twice, so 40 terms together lose less than 1e-9.
TAIL = Fraction(1, 10**11)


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
        return Fraction(sum(score * weight for score, weight in scores), self.total) / (
            1 - self.explosion
        )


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
