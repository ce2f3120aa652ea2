"""Dice expressions from text."""

from dataclasses import replace
from functools import lru_cache
from typing import Annotated

from pydantic import AfterValidator

from combat.dice import free_text, grammar, limits
from combat.dice.terms import Brackets, Dice, Expression, Operation, Term, with_dice
from combat.refusal import Refusal


def parse(text: str) -> Expression:
    expression, times = parse_repeated(text)
    if times != 1:
        said = f"“{times}x” makes {times} separate rolls, and this takes one. To multiply, use *."
        raise Refusal("invalid", said)
    return expression


# Stored rolls are checked again each time the model that holds them is rebuilt.
@lru_cache(maxsize=512)
def parse_repeated(text: str) -> tuple[Expression, int]:
    """With how many times to roll it, which is six for "6x4d6k3"."""
    limits.check_text(text)
    words = free_text.split(text)
    expression = Expression(free_text.apply_words(grammar.read(words), words.phrases), words.label)
    limits.check(expression.term, words.times)
    # The clean text can be the longer one ("d6" is "1d6"), and it must parse too.
    limits.check_text(expression.text)
    return expression, words.times


def doubled(expression: Expression) -> Expression:
    """Twice the dice and the same modifiers, for a critical hit. The limits still apply."""
    return replace(parse(str(with_dice(expression.term, _doubled))), label=expression.label)


def _doubled(dice: Dice) -> Term:
    # Keeping from one pool of twice the size would give more than twice as much.
    if dice.keep:
        return Brackets(Operation("+", dice, dice))
    return replace(dice, count=2 * dice.count)


def _parses(text: str) -> str:
    try:
        parse(text)
    except Refusal as refusal:
        raise ValueError(refusal.message) from None
    return text


DiceText = Annotated[str, AfterValidator(_parses)]
