"""Distributions, as whole weights because fractions are slow."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby
from math import comb

from combat.dice.arithmetic import Value, combiner, wrapped
from combat.dice.faces import TAIL, faces_of, longest_run
from combat.dice.terms import Constant, Dice, Group, Operation, Term

Weights = dict[int, int]
Outcome = tuple[int | None, Value]  # the natural, and the value


@dataclass(frozen=True)
class Spread:
    weights: dict[Outcome, int]
    total: int

    @property
    def mean(self) -> Fraction:
        weighted = sum(value * weight for (_, value), weight in self.weights.items())
        return Fraction(weighted, self.total)


def spread(
    term: Term, watched: Dice | None = None, given: dict[Dice, Spread] | None = None
) -> Spread:
    """The natural is that of `watched`, which keeps one die. `given` replaces some dice."""
    if isinstance(term, Constant):
        return Spread({(None, term.value): 1}, 1)
    if isinstance(term, Dice):
        return given[term] if given and term in given else _dice(term, term == watched)
    if isinstance(term, Group):
        return _group(term)
    weights: dict[Outcome, int] = defaultdict(int)
    if isinstance(term, Operation):
        left, right = spread(term.left, watched, given), spread(term.right, watched, given)
        combine = combiner(term)
        for (natural, first), weight in left.weights.items():
            for (other, second), times in right.weights.items():
                weights[other if natural is None else natural, combine(first, second)] += (
                    weight * times
                )
        return Spread(weights, left.total * right.total)
    inner = spread(term.inner, watched, given)
    for (natural, value), weight in inner.weights.items():
        weights[natural, wrapped(term, value)] += weight
    return Spread(weights, inner.total)


def _group(group: Group) -> Spread:
    """Add one member at a time, remembering only the values that are kept so far."""
    leading: dict[tuple[Value, ...], int] = {(): 1}
    total, highest, kept = 1, group.keep.highest, group.kept
    for member in map(spread, group.members):
        before, leading = leading, defaultdict(int)
        for values, weight in before.items():
            for (_, value), times in member.weights.items():
                leading[tuple(sorted((*values, value), reverse=highest)[:kept])] += weight * times
        total *= member.total
    weights: dict[Outcome, int] = defaultdict(int)
    for values, weight in leading.items():
        weights[None, sum(values)] += weight
    return Spread(weights, total)


@dataclass(frozen=True)
class _Run:
    """One way for a die and its explosions to end."""

    score: int
    natural: int | None
    weight: int


def _dice(dice: Dice, watched: bool) -> Spread:
    runs, each = _runs(dice)
    total = each**dice.count
    if dice.keep and dice.keep.highest:
        runs.reverse()
    if watched:
        return Spread(_first(runs, dice.count), total)
    if dice.kept < dice.count:
        sums = _kept(runs, dice.count, dice.kept)
    else:
        one: Weights = defaultdict(int)
        for run in runs:
            one[run.score] += run.weight
        sums = _summed(one, dice.count)
    if dice.explode:
        _cut_tail(sums, int(total * TAIL))
    return Spread({(None, value): weight for value, weight in sums.items()}, total)


def _runs(dice: Dice) -> tuple[list[_Run], int]:
    """From the lowest to the highest, and what their weights are out of."""
    faces = faces_of(dice)
    runs: list[_Run] = []
    length = longest_run(dice)
    scale = faces.total ** (length - 1)
    for face, weight in faces.by_face.items():
        if not dice.explodes(face):
            runs.append(_Run(dice.score(face), face, weight * scale))
    if dice.explode:
        going = {0: scale}
        exploded: Weights = defaultdict(int)
        for _ in range(length - 1):
            going = _added({at: w // faces.total for at, w in going.items()}, faces.exploding)
            for score, weight in going.items():
                exploded[score] += weight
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
                _pour(dealt[placed], dealt[placed + more], more * score, ways)
            _pour(dealt[placed], done, wanted * score, enough)
    return done


def _pour(source: Weights, target: Weights, gain: int, ways: int) -> None:
    for value, weight in source.items():
        target[value + gain] += weight * ways


def _cut_tail(sums: Weights, allowance: int) -> None:
    for value in sorted(sums, reverse=True):
        allowance -= sums[value]
        if allowance < 0:
            return
        del sums[value]
