"""The dice of the Pool preset."""

from fractions import Fraction

from combat.sdk import Refusal
from combat.sdk.dice import Dice, Die, Expression, Keep, Roll, Target, chances, roll_dice

MAX_POOL = 30


def roll_pool(count: int, keep: int, die: Die) -> Roll:
    return roll_dice(_dice(count, keep), die)


def pool_chances(count: int, keep: int) -> dict[int, Fraction]:
    """The chance of each number of successes."""
    return chances(Expression(_dice(count, keep)))


def _dice(count: int, keep: int) -> Dice:
    """Twelve meets both targets, and so is two successes."""
    if count < 1 or keep < 0:
        raise Refusal("invalid", "A pool needs at least one die, and cannot keep fewer than none.")
    if count > MAX_POOL:
        raise Refusal("too_large", f"A pool can have at most {MAX_POOL} dice.")
    return Dice(count, 12, keep=Keep("kh", keep), successes=(Target(">=", 9), Target(">=", 12)))
