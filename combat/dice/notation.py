"""Dice expressions from text."""

from dataclasses import replace
from functools import lru_cache
from typing import Annotated

from pydantic import AfterValidator

from combat.dice import grammar, limits, typed
from combat.dice.terms import Brackets, Constant, Dice, Expression, Operation, Term
from combat.refusal import Refusal

__all__ = ["DiceText", "Expression", "doubled", "parse"]


# Stored rolls are checked again each time the model that holds them is rebuilt.
@lru_cache(maxsize=512)
def parse(text: str) -> Expression:
    limits.check_text(text)
    words = typed.split(text)
    expression = Expression(grammar.read(words), words.label)
    limits.check(expression.term)
    # The clean text can be the longer one ("d6" is "1d6"), and it must parse too.
    limits.check_text(expression.text)
    return expression


def doubled(expression: Expression) -> Expression:
    """Twice the dice and the same modifiers, for a critical hit. The limits still apply."""
    return replace(parse(str(_doubled(expression.term))), label=expression.label)


def _doubled(term: Term) -> Term:
    if isinstance(term, Constant):
        return term
    if isinstance(term, Dice):
        # Keeping from one pool of twice the size would give more than twice as much.
        if term.keep:
            return Brackets(Operation("+", term, term))
        return replace(term, count=2 * term.count)
    if isinstance(term, Operation):
        return replace(term, left=_doubled(term.left), right=_doubled(term.right))
    return replace(term, inner=_doubled(term.inner))


def _parses(text: str) -> str:
    try:
        parse(text)
    except Refusal as refusal:
        raise ValueError(refusal.message) from None
    return text


DiceText = Annotated[str, AfterValidator(_parses)]
