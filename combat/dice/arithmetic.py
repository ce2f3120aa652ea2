"""What the signs and brackets do, shared so that rolls and odds cannot disagree."""

import math
import operator
from collections.abc import Callable
from fractions import Fraction

from combat.dice.terms import Brackets, Negative, Operation, Wrapper

Value = int | Fraction

_SIGNS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.floordiv}
_ROUNDINGS: dict[str, Callable[[Value], int]] = {
    "floor": math.floor,
    "ceil": math.ceil,
    # Python's own round() sends halves to the even side, which no player expects.
    "round": lambda value: (2 * value + 1) // 2,
}


def combiner(term: Operation) -> Callable[[Value, Value], Value]:
    return Fraction if term.sign == "/" and term.exact else _SIGNS[term.sign]


def wrapped(term: Wrapper, value: Value) -> Value:
    if isinstance(term, Negative):
        return -value
    if isinstance(term, Brackets) and term.rounding:
        return _ROUNDINGS[term.rounding](value)
    return value
