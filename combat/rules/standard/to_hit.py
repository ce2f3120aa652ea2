"""One roll to hit, under any preset: its odds, and the roll itself."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from combat.rules.standard.pool import pool_chances, roll_pool
from combat.rules.standard.sheet import Attack
from combat.sdk import Refusal
from combat.sdk.dice import Roll, chances, chances_by_natural, parse, roll

_POOL_DICE = range(1, 11)


@dataclass(frozen=True)
class Throw:
    kept: Roll
    other: Roll | None  # the roll set aside by luck
    total: int  # before the defender's minimum successes, which may be secret
    hit: bool
    critical: bool


@dataclass(frozen=True)
class ToHit:
    method: str  # the table's `attack_roll`
    attack: Attack
    trait: int
    luck: int = 0  # 1 keeps the better of two rolls, and -1 the worse
    footing: int = 0
    minimum: int = 0  # the defender's minimum successes

    @property
    def pool(self) -> int:
        dice = self.attack.attribute + self.attack.skill - self.trait - self.footing
        return min(max(dice, _POOL_DICE[0]), _POOL_DICE[-1])

    @property
    def penalty(self) -> int:
        """Taken from the result for poor footing, which takes a pool's dice instead."""
        return 0 if self.method == "pool" else self.footing

    def chance(self) -> Fraction | None:
        """None if the dice are too many to work out."""
        try:
            pool = (self.pool, self.attack.attribute) if self.method == "pool" else None
            outcomes = _outcomes(self.attack.attack, self.method == "d20", pool)
        except Refusal:
            return None
        once = sum((p for outcome, p in outcomes.items() if self._hits(*outcome)), Fraction(0))
        return {-1: once**2, 0: once, 1: 1 - (1 - once) ** 2}[self.luck]

    def throw(self, die: Callable[[int], int]) -> Throw:
        rolls = sorted((self._roll(die) for _ in range(1 + abs(self.luck))), key=self._worth)
        kept = rolls.pop(-1 if self.luck > 0 else 0)
        hit, critical, _ = self._worth(kept)
        return Throw(kept, rolls[0] if rolls else None, kept.total - self.penalty, hit, critical)

    def _roll(self, die: Callable[[int], int]) -> Roll:
        if self.method == "pool":
            return roll_pool(self.pool, self.attack.attribute, die)
        return roll(parse(self.attack.attack), die)

    def _worth(self, rolled: Roll) -> tuple[bool, bool, int]:
        natural = rolled.natural(20) if self.method == "d20" else None
        return self._hits(natural, rolled.total), natural == 20, rolled.total

    def _hits(self, natural: int | None, total: int) -> bool:
        if natural in (1, 20):
            return natural == 20
        return total - self.penalty - self.minimum >= (1 if self.method == "pool" else self.trait)


# A defender's card asks once for each skill and ability.
@lru_cache(32)
def _outcomes(
    dice: str, naturals: bool, pool: tuple[int, int] | None
) -> dict[tuple[int | None, int], Fraction]:
    if naturals:
        return chances_by_natural(parse(dice), 20)
    totals = pool_chances(*pool) if pool else chances(parse(dice))
    return {(None, total): chance for total, chance in totals.items()}
