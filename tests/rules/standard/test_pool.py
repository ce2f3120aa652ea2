from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from combat.dice.rolling import Face
from combat.refusal import Refusal
from combat.rules.standard.strike import pool_chances, roll_pool


def rolled(keep, *faces):
    thrown = iter(faces)
    return roll_pool(len(faces), keep, lambda sides: next(thrown))


def test_a_pool_counts_successes_among_the_dice_kept():
    faces = 7, 12, 1, 9, 7, 4, 3
    result = rolled(4, *faces)
    assert result.total == 3
    assert list(result.parts[::2]) == [Face(12, face, counted=face >= 7) for face in faces]
    assert result.parts[1::2] == (", ",) * 6
    assert rolled(5, 12, 12).total == 4


def test_the_chances_of_a_pool():
    one = {0: Fraction(2, 3), 1: Fraction(1, 4), 2: Fraction(1, 12)}
    assert pool_chances(1, 1) == pool_chances(1, 4) == one
    assert pool_chances(10, 4)[0] == Fraction(2, 3) ** 10
    assert pool_chances(3, 0) == {0: 1}


def test_pool_odds_equal_the_count_of_every_roll():
    totals = Counter(rolled(2, *faces).total for faces in product(range(1, 13), repeat=3))
    assert pool_chances(3, 2) == {total: Fraction(n, 12**3) for total, n in totals.items()}


def test_a_pool_has_at_most_30_dice():
    with pytest.raises(Refusal) as refused:
        rolled(3, *[1] * 31)
    assert refused.value.code == "too_large"
    assert sum(pool_chances(30, 29).values()) == 1
