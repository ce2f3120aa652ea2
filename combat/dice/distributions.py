"""Distributions, as whole weights because fractions are slow, and exact means of exploding dice."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby
from math import comb, floor, lcm

from combat.dice.bounds import TAIL, faces_of, longest_run
from combat.dice.terms import (
    Constant,
    Dice,
    Group,
    Operation,
    Term,
    Value,
    combiner,
    wrapped,
)

Weights = dict[int, int]
Outcome = tuple[int | None, Value]  # the natural, and the value


@dataclass(frozen=True)
class Distribution:
    weights: dict[Outcome, int]
    total: int

    @property
    def mean(self) -> Fraction:
        weighted = sum(value * weight for (_, value), weight in self.weights.items())
        return Fraction(weighted, self.total)


def distribution(
    term: Term, watched: Dice | None = None, given: dict[Dice, Distribution] | None = None
) -> Distribution:
    """The natural is that of `watched`, which keeps one die. `given` replaces some dice."""
    if isinstance(term, Constant):
        return Distribution({(None, term.value): 1}, 1)
    if isinstance(term, Dice):
        return given[term] if given and term in given else _dice(term, term == watched)
    if isinstance(term, Group):
        return _group(term)
    weights: dict[Outcome, int] = defaultdict(int)
    if isinstance(term, Operation):
        left, right = (distribution(side, watched, given) for side in (term.left, term.right))
        combine = combiner(term)
        for (natural, first), weight in left.weights.items():
            for (other, second), times in right.weights.items():
                outcome = other if natural is None else natural, combine(first, second)
                weights[outcome] += weight * times
        return Distribution(weights, left.total * right.total)
    inner = distribution(term.inner, watched, given)
    for (natural, value), weight in inner.weights.items():
        weights[natural, wrapped(term, value)] += weight
    return Distribution(weights, inner.total)


def _group(group: Group) -> Distribution:
    """Add one member at a time, remembering only the values that are kept so far."""
    leading: dict[tuple[Value, ...], int] = {(): 1}
    total, highest, kept = 1, group.keep.highest, group.kept
    for member in map(distribution, group.members):
        before, leading = leading, defaultdict(int)
        for values, weight in before.items():
            for (_, value), times in member.weights.items():
                leading[tuple(sorted((*values, value), reverse=highest)[:kept])] += weight * times
        total *= member.total
    weights: dict[Outcome, int] = defaultdict(int)
    for values, weight in leading.items():
        weights[None, sum(values)] += weight
    return Distribution(weights, total)


@dataclass(frozen=True)
class _Run:
    """One way for a die and its explosions to end."""

    score: int
    natural: int | None
    weight: int


def _dice(dice: Dice, watched: bool) -> Distribution:
    runs, each = _runs(dice)
    total = each**dice.count
    if dice.keep and dice.keep.highest:
        runs.reverse()
    if watched:
        return Distribution(_first(runs, dice.count), total)
    if dice.kept < dice.count:
        sums = _kept(runs, dice.count, dice.kept)
    else:
        one: Weights = defaultdict(int)
        for run in runs:
            one[run.score] += run.weight
        sums = _summed(one, dice.count)
    if dice.explode:
        _cut_tail(sums, int(total * TAIL))
    return Distribution({(None, value): weight for value, weight in sums.items()}, total)


def _runs(dice: Dice) -> tuple[list[_Run], int]:
    """From the lowest to the highest, and what their weights are out of."""
    faces = faces_of(dice)
    length = longest_run(dice)
    scale = faces.total ** (length - 1)
    stopping = (face for face in faces.by_face if not dice.explodes(face))
    runs = [_Run(dice.score(face), face, faces.by_face[face] * scale) for face in stopping]
    if dice.explode:
        running = {0: scale}
        exploded: Weights = defaultdict(int)
        for _ in range(length - 1):
            running = _added({at: w // faces.total for at, w in running.items()}, faces.exploding)
            _add_into(running, exploded, 0, 1)
        runs += [_Run(score, None, w) for score, w in _added(exploded, faces.stopping).items()]
        runs.sort(key=lambda run: (run.score, run.natural or 0))
    return runs, scale * faces.total


def _added(left: Weights, right: Weights) -> Weights:
    sums: Weights = defaultdict(int)
    for first, weight in left.items():
        for second, times in right.items():
            sums[first + second] += weight * times
    return sums


def _first(runs: list[_Run], count: int) -> dict[Outcome, int]:
    """The die that comes earliest in `runs`, out of `count` dice."""
    weights: dict[Outcome, int] = defaultdict(int)
    rest = sum(run.weight for run in runs)
    for run in runs:
        weights[run.natural, run.score] += rest**count - (rest - run.weight) ** count
        rest -= run.weight
    return weights


def _summed(one: Weights, count: int) -> Weights:
    """A polynomial's power by Miller's recurrence: one pass, however many dice there are."""
    if count == 1:
        return one
    low = min(one)
    steps = [(score - low, weight) for score, weight in one.items() if score != low]
    sums = [one[low] ** count]
    for at in range(1, (max(one) - low) * count + 1):
        scaled = sum(
            ((count + 1) * step - at) * weight * sums[at - step]
            for step, weight in steps
            if step <= at
        )
        sums.append(scaled // (at * one[low]))
    return {low * count + at: weight for at, weight in enumerate(sums) if weight}


def _kept(runs: list[_Run], count: int, keep: int) -> Weights:
    """Deal the dice to the scores in turn; once `keep` are dealt, the others cannot matter."""
    if not keep:
        return {0: sum(run.weight for run in runs) ** count}
    done: Weights = defaultdict(int)
    dealt: list[Weights] = [defaultdict(int) for _ in range(keep)]
    dealt[0][0] = 1
    rest = sum(run.weight for run in runs)
    for score, alike in groupby(runs, key=lambda run: run.score):
        weight = sum(run.weight for run in alike)
        rest -= weight
        # Downwards, so that no dice are dealt to this score twice.
        for placed in reversed(range(keep)):
            free, wanted = count - placed, keep - placed
            enough = (weight + rest) ** free - rest**free
            for more in range(1, wanted):
                ways = comb(free, more) * weight**more
                enough -= ways * rest ** (free - more)
                _add_into(dealt[placed], dealt[placed + more], more * score, ways)
            _add_into(dealt[placed], done, wanted * score, enough)
    return done


def _add_into(source: Weights, target: Weights, gain: int, ways: int) -> None:
    for value, weight in source.items():
        target[value + gain] += weight * ways


def _cut_tail(sums: Weights, allowance: int) -> None:
    for value in sorted(sums, reverse=True):
        allowance -= sums[value]
        if allowance < 0:
            return
        del sums[value]


def kept_mean(dice: Dice) -> Fraction:
    """Sum, over every level, the mean number of kept dice that are above it.

    A die is above `level + step` only if it explodes and is then above `level`. So each power of
    that chance makes a geometric series, and only the levels below `step` need visiting.
    This holds only for dice that explode on their top face alone.
    """
    faces = faces_of(dice)
    step = max(faces.exploding)
    if not step:  # `max0`, so every throw scores nothing
        return Fraction(0)
    above = [faces.total]
    for level in range(1, step):
        above.append(above[-1] - faces.stopping.get(level, 0))
    highest = dice.keep is not None and dice.keep.highest
    top = dice.kept if highest else dice.count - dice.kept
    # By inclusion and exclusion, this is the mean of all the dice but the `top` highest.
    lowest = Fraction(0)
    for power in range(top + 1, dice.count + 1):
        factor = (-1) ** (power - top - 1) * comb(power - 2, top - 1) * comb(dice.count, power)
        levels = sum(weight**power for weight in above)
        lowest += Fraction(factor * levels, faces.total**power - faces.exploding[step] ** power)
    return dice.count * faces.mean - lowest if highest else lowest


def stand_in(dice: Dice, modulus: int) -> Distribution:
    """A finite distribution with the same mean as the dice and the same remainders.

    Once the remainder is fixed, the total is linear in the dice, so its mean is the same too.
    """
    one, each = _remainders(dice, modulus)
    remainders = [1] + [0] * (modulus - 1)
    for _ in range(dice.count):
        remainders = [
            sum(weight * one[at - before] for before, weight in enumerate(remainders))
            for at in range(modulus)
        ]
    total = each**dice.count
    mean_remainder = Fraction(sum(at * weight for at, weight in enumerate(remainders)), total)
    laps = (dice.count * faces_of(dice).mean - mean_remainder) / modulus
    over = laps - floor(laps)
    weights: dict[Outcome, int] = defaultdict(int)
    for at, weight in enumerate(remainders):
        value = at + modulus * floor(laps)
        weights[None, value] += weight * (over.denominator - over.numerator)
        weights[None, value + modulus] += weight * over.numerator
    return Distribution(weights, total * over.denominator)


def _remainders(dice: Dice, modulus: int) -> tuple[list[int], int]:
    """Solve for one die: it stops on a remainder, or explodes and gets there from another."""
    faces = faces_of(dice)
    stopping, exploding = [0] * modulus, [0] * modulus
    for scores, folded in (faces.stopping, stopping), (faces.exploding, exploding):
        for score, weight in scores.items():
            folded[score % modulus] += weight
    rows = [
        [Fraction(faces.total * (at == to) - exploding[to - at]) for at in range(modulus)]
        + [Fraction(stopping[to])]
        for to in range(modulus)
    ]
    # The diagonal outweighs the rest of its row, so no pivot is zero.
    for at in range(modulus):
        pivot = [cell / rows[at][at] for cell in rows[at]]
        rows = [[a - row[at] * b for a, b in zip(row, pivot, strict=True)] for row in rows]
        rows[at] = pivot
    total = lcm(*(row[-1].denominator for row in rows))
    return [int(row[-1] * total) for row in rows], total
