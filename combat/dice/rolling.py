"""Rolling an expression with the dice handed in."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from combat.dice.limits import MAX_THROWS
from combat.dice.terms import (
    Brackets,
    Constant,
    Dice,
    Expression,
    Group,
    Negative,
    Operation,
    Term,
    Value,
    combiner,
    wrapped,
)
from combat.refusal import Refusal

Die = Callable[[int], int]

_SHOWN = {"-": "−", "*": "×", "/": "÷", "<=": "≤", ">=": "≥"}


@dataclass(frozen=True)
class Face:
    sides: int
    value: int
    counted: bool = True


Part = Face | str


@dataclass(frozen=True)
class Roll:
    total: int
    parts: tuple[Part, ...]

    def natural(self, sides: int) -> int | None:
        """The face, when exactly one die of this size counted."""
        faces = [part for part in self.parts if isinstance(part, Face)]
        values = [face.value for face in faces if face.counted and face.sides == sides]
        return values[0] if len(values) == 1 else None


def roll(expression: Expression, die: Die) -> Roll:
    return _finished(*_Roller(die).roll(expression.term, tight=False))


def roll_dice(dice: Dice, die: Die) -> Roll:
    """Shown as the faces alone, without brackets or targets."""
    return _finished(*_Roller(die).roll_dice(dice))


def _finished(total: Value, parts: list[Part]) -> Roll:
    joined: list[Part] = []
    for part in parts:
        if isinstance(part, str) and joined and isinstance(joined[-1], str):
            joined[-1] += part
        else:
            joined.append(part)
    return Roll(int(total), tuple(joined))


class _Roller:
    def __init__(self, die: Die) -> None:
        self._die = die
        self._throws = 0

    def roll(self, term: Term, tight: bool) -> tuple[Value, list[Part]]:
        """`tight` says that a sum shown in this place needs brackets."""
        if isinstance(term, Constant):
            return term.value, [str(term)]
        if isinstance(term, Dice):
            score, parts = self.roll_dice(term)
            for target in term.successes:
                comparison = _SHOWN.get(target.comparison, target.comparison)
                return score, ["(", *parts, f" {comparison} {target.number})"]
            return score, ["(", *parts, ")"] if tight and len(parts) > 1 else parts
        if isinstance(term, Operation):
            left, before = self.roll(term.left, term.sign in "*/")
            right, after = self.roll(term.right, term.sign != "+")
            sign = _SHOWN.get(term.sign, term.sign)
            return combiner(term)(left, right), [*before, f" {sign} ", *after]
        if isinstance(term, Group):
            values, shown = zip(*(self.roll(member, False) for member in term.members), strict=True)
            kept, parts = _keep(term, values, shown, ", ")
            return sum(values[at] for at in kept), ["{", *parts, "}"]
        value, parts = self.roll(term.inner, not isinstance(term, Brackets))
        if isinstance(term, Brackets):
            parts = [f"{term.rounding}(", *parts, ")"]
        elif isinstance(term, Negative):
            parts = ["−", *parts]
        else:
            parts = [*parts, f" [{term.note}]"]
        return wrapped(term, value), parts

    def roll_dice(self, dice: Dice) -> tuple[int, list[Part]]:
        between = ", " if dice.successes else " + "
        runs, shown = zip(*(self._run(dice, between) for _ in range(dice.count)), strict=True)
        # Ties are settled as in the odds, so that both find the same natural.
        ranks = [(sum(map(dice.worth, run)), run[0] if len(run) == 1 else 0) for run in runs]
        kept, parts = _keep(dice, ranks, shown, between)
        return sum(dice.score(face) for at in kept for face in runs[at]), parts

    def _run(self, dice: Dice, between: str) -> tuple[list[int], list[Part]]:
        """One die with the dice that it explodes into, which are kept or dropped together."""
        faces: list[int] = []
        parts: list[Part] = []
        while not faces or dice.explodes(faces[-1]):
            parts.append(between)
            face = self._throw(dice)
            while dice.rerolls(face):
                parts += [Face(dice.sides, face, counted=False), " → "]
                face = self._throw(dice)
                if not dice.reroll_again:
                    break
            faces.append(face)
            parts.append(Face(dice.sides, face))
            if dice.worth(face) != face:
                parts.append(f" as {dice.worth(face)}")
        return faces, parts[1:]

    def _throw(self, dice: Dice) -> int:
        self._throws += 1
        if self._throws > MAX_THROWS:
            raise Refusal("too_large", "That roll went on for too long.")
        shown = self._die(dice.sides)
        # The faces may have been typed in from real dice.
        if not 1 <= shown <= dice.sides:
            raise Refusal("invalid", f"A d{dice.sides} cannot show {shown}.")
        return dice.faces[shown - 1]


def _keep(
    term: Dice | Group, ranks: Sequence[Any], shown: Sequence[list[Part]], between: str
) -> tuple[set[int], list[Part]]:
    """Which of the rolls count, and all of them shown in a row."""
    highest = term.keep is None or term.keep.highest
    kept = set(sorted(range(len(ranks)), key=ranks.__getitem__, reverse=highest)[: term.kept])
    parts: list[Part] = []
    for at, own in enumerate(shown):
        parts += [between, *(own if at in kept else map(_dropped, own))]
    return kept, parts[1:]


def _dropped(part: Part) -> Part:
    return replace(part, counted=False) if isinstance(part, Face) else part
