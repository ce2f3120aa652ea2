"""The dice of the Pool preset."""

from combat.dice.terms import Dice, Keep, Target
from combat.refusal import Refusal

MAX_POOL = 30


def pool_dice(count: int, keep: int) -> Dice:
    """Twelve meets both targets, and so is two successes."""
    if count < 1 or keep < 0:
        raise Refusal("invalid", "A pool needs at least one die, and cannot keep fewer than none.")
    if count > MAX_POOL:
        raise Refusal("too_large", f"A pool can have at most {MAX_POOL} dice.")
    return Dice(count, 12, keep=Keep("kh", keep), successes=(Target(">=", 9), Target(">=", 12)))
