"""What may be rolled, decided before any die is thrown."""

from fractions import Fraction

from combat.dice.bounds import bounds, faces_of
from combat.dice.terms import Constant, Dice, Group, Operation, Term, can_explode, dice_in, terms_in
from combat.refusal import Refusal

MAX_LENGTH = 500
MAX_NESTING = 10
MAX_TERMS = 40
MAX_DICE = 500
MAX_REPEATS = 20
MAX_SIDES = 1000
MAX_NUMBER = 1_000_000
MAX_TOTAL = 1_000_000_000
MAX_REPEAT_CHANCE = Fraction(95, 100)
MAX_MEAN_THROWS = 1500
# Out of reach of fair dice; it stops a source that shows the same face for ever.
MAX_THROWS = 20_000


def check_text(notation: str) -> None:
    if len(notation) > MAX_LENGTH:
        raise Refusal("too_large", f"A roll can be at most {MAX_LENGTH} characters long.")


def check(term: Term, times: int = 1) -> None:
    if not 1 <= times <= MAX_REPEATS:
        raise Refusal("too_large", f"A roll can be made from 1 to {MAX_REPEATS} times at once.")
    terms, all_dice = terms_in(term), dice_in(term)
    if sum(isinstance(part, Dice | Constant) for part in terms) > MAX_TERMS:
        raise Refusal("too_large", f"A roll can have at most {MAX_TERMS} terms.")
    if times * sum(dice.count for dice in all_dice) > MAX_DICE:
        raise Refusal("too_large", f"A roll can have at most {MAX_DICE} dice.")
    for dice in all_dice:
        _check_dice(dice)
    if times * sum(_mean_throws(dice) for dice in all_dice) > MAX_MEAN_THROWS:
        raise Refusal("too_large", "That would reroll or explode too many dice.")
    # Innermost first, so that no bound is worked out across a division by zero.
    for part in terms:
        if isinstance(part, Operation) and part.sign == "/":
            _check_divisor(part.right)
        if isinstance(part, Group) and part.kept < 1:
            raise Refusal("invalid", f"“{part}” keeps none of its rolls.")
        low, high = bounds(part, cut=True)
        if low < -MAX_TOTAL or high > MAX_TOTAL:
            raise Refusal("too_large", f"A roll cannot go beyond {MAX_TOTAL:,}.")


def _check_dice(dice: Dice) -> None:
    if dice.count < 1:
        raise Refusal("invalid", f"“{dice}” has no dice to roll.")
    if dice.sides < 1:
        raise Refusal("invalid", "A die needs at least one side.")
    if dice.sides > MAX_SIDES:
        raise Refusal("too_large", f"A die can have at most {MAX_SIDES} sides.")
    if dice.kept < 1:
        raise Refusal("invalid", f"“{dice}” keeps none of its dice.")
    if dice.least is not None and dice.most is not None and dice.least > dice.most:
        raise Refusal("invalid", f"The min of “{dice}” is above its max.")
    if dice.explode and dice.fate:
        raise Refusal("invalid", "Fate dice cannot explode.")
    if dice.explode and dice.keep and dice.successes:
        raise Refusal("invalid", "Exploding dice can be kept or counted, but not both.")
    faces = faces_of(dice)
    if not faces.stopping:
        raise Refusal("invalid", f"“{dice}” would never stop rolling.")
    if dice.explode and not faces.exploding:
        raise Refusal("invalid", f"“{dice}” can never explode.")
    if max(faces.explosion, _reroll_chance(dice) if dice.reroll_again else 0) > MAX_REPEAT_CHANCE:
        raise Refusal("too_large", f"“{dice}” would go on rolling for too long.")


def _reroll_chance(dice: Dice) -> Fraction:
    return Fraction(sum(map(dice.rerolls, dice.faces)), dice.sides)


def _mean_throws(dice: Dice) -> Fraction:
    chance = _reroll_chance(dice)
    each = 1 / (1 - chance) if dice.reroll_again else 1 + chance
    return dice.count * each / (1 - faces_of(dice).explosion)


def _check_divisor(divisor: Term) -> None:
    if can_explode(divisor):
        raise Refusal("invalid", "A roll cannot be divided by exploding dice.")
    low, high = bounds(divisor)
    if low <= 0 <= high:
        raise Refusal("invalid", "That roll could divide by zero.")
