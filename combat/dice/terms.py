"""The pieces of a dice expression: how each is written, and what the signs and brackets do."""

import math
import operator
from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal

Sign = Literal["+", "-", "*", "/"]
Value = int | Fraction

_COMPARISONS = {
    "=": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_SIGNS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.floordiv}
_ROUNDINGS: dict[str, Callable[[Value], int]] = {
    "floor": math.floor,
    "ceil": math.ceil,
    # Python's own round() sends halves to the even side, which no player expects.
    "round": lambda value: (2 * value + 1) // 2,
}


@dataclass(frozen=True)
class Target:
    """The faces that a modifier applies to."""

    comparison: str
    number: int

    def met_by(self, face: int) -> bool:
        return bool(_COMPARISONS[self.comparison](face, self.number))

    def __str__(self) -> str:
        return f"{self.comparison.lstrip('=')}{self.number}"


@dataclass(frozen=True)
class Keep:
    word: str  # kh, kl, dh or dl
    number: int

    @property
    def highest(self) -> bool:
        return self.word in ("kh", "dl")

    def out_of(self, count: int) -> int:
        named = min(self.number, count)
        return named if self.word[0] == "k" else count - named

    def __str__(self) -> str:
        return f"{self.word}{self.number}"


@dataclass(frozen=True)
class Dice:
    """Dice of one size. Modifiers apply in the order of these fields, however they were typed."""

    count: int
    sides: int
    fate: bool = False
    reroll: Target | None = None
    reroll_again: bool = False
    explode: Target | None = None
    least: int | None = None
    most: int | None = None
    keep: Keep | None = None
    # A die scores one success for each target that it meets.
    successes: tuple[Target, ...] = ()

    @property
    def faces(self) -> range:
        return range(-1, 2) if self.fate else range(1, self.sides + 1)

    @property
    def kept(self) -> int:
        return self.keep.out_of(self.count) if self.keep else self.count

    def rerolls(self, face: int) -> bool:
        return self.reroll is not None and self.reroll.met_by(face)

    def explodes(self, face: int) -> bool:
        return self.explode is not None and self.explode.met_by(face)

    def worth(self, face: int) -> int:
        raised = face if self.least is None else max(face, self.least)
        return raised if self.most is None else min(raised, self.most)

    def score(self, face: int) -> int:
        """What a face adds to the total."""
        worth = self.worth(face)
        return sum(target.met_by(worth) for target in self.successes) if self.successes else worth

    def __str__(self) -> str:
        text = f"{self.count}d{'F' if self.fate else self.sides}"
        if self.reroll:
            text += f"{'rr' if self.reroll_again else 'ro'}{self.reroll}"
        if self.explode:
            text += "!" if self.explode == Target("=", self.sides) else f"!{self.explode}"
        if self.least is not None:
            text += f"min{self.least}"
        if self.most is not None:
            text += f"max{self.most}"
        if self.keep:
            text += str(self.keep)
        for target in self.successes:
            # Straight after "!", a bare comparison would say when to explode.
            text += f"{'cs' if self.explode else ''}{target.comparison}{target.number}"
        return text


@dataclass(frozen=True)
class Constant:
    value: int

    def __str__(self) -> str:
        return str(self.value)


@dataclass(frozen=True)
class Operation:
    sign: Sign
    left: "Term"
    right: "Term"
    # Inside floor, ceil or round, a division keeps its fraction.
    exact: bool = False

    def __str__(self) -> str:
        return f"{self.left}{self.sign}{self.right}"


@dataclass(frozen=True)
class Negative:
    inner: "Term"

    def __str__(self) -> str:
        return f"-{self.inner}"


@dataclass(frozen=True)
class Brackets:
    inner: "Term"
    rounding: str = ""  # floor, ceil or round

    def __str__(self) -> str:
        return f"{self.rounding}({self.inner})"


@dataclass(frozen=True)
class Noted:
    """A term with a note, as in 2d6[fire]."""

    inner: "Term"
    note: str

    def __str__(self) -> str:
        return f"{self.inner}[{self.note}]"


@dataclass(frozen=True)
class Group:
    """Whole rolls, of which the best or worst are kept, as in {1d8,1d6}kh1."""

    members: tuple["Term", ...]
    keep: Keep

    @property
    def kept(self) -> int:
        return self.keep.out_of(len(self.members))

    def __str__(self) -> str:
        return f"{{{','.join(map(str, self.members))}}}{self.keep}"


Wrapper = Negative | Brackets | Noted
Term = Dice | Constant | Operation | Wrapper | Group


@dataclass(frozen=True)
class Expression:
    term: Term
    label: str = ""

    @property
    def text(self) -> str:
        return str(self.term)


def terms_in(term: Term) -> list[Term]:
    """Every term inside this one, innermost first, and then itself."""
    if isinstance(term, Operation):
        return [*terms_in(term.left), *terms_in(term.right), term]
    if isinstance(term, Wrapper):
        return [*terms_in(term.inner), term]
    if isinstance(term, Group):
        return [*(part for member in term.members for part in terms_in(member)), term]
    return [term]


def with_dice(term: Term, change: Callable[[Dice], Term]) -> Term:
    """The term, with each of its dice changed."""
    if isinstance(term, Dice):
        return change(term)
    if isinstance(term, Operation):
        return replace(term, left=with_dice(term.left, change), right=with_dice(term.right, change))
    if isinstance(term, Group):
        return replace(term, members=tuple(with_dice(each, change) for each in term.members))
    if isinstance(term, Wrapper):
        return replace(term, inner=with_dice(term.inner, change))
    return term


def dice_in(term: Term) -> list[Dice]:
    return [part for part in terms_in(term) if isinstance(part, Dice)]


def can_explode(term: Term) -> bool:
    return any(dice.explode for dice in dice_in(term))


def combiner(term: Operation) -> Callable[[Value, Value], Value]:
    return Fraction if term.sign == "/" and term.exact else _SIGNS[term.sign]


def wrapped(term: Wrapper, value: Value) -> Value:
    if isinstance(term, Negative):
        return -value
    if isinstance(term, Brackets) and term.rounding:
        return _ROUNDINGS[term.rounding](value)
    return value
