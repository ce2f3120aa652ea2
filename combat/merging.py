"""Joining two people's changes to one text, so that neither loses a word."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

_WORD = re.compile(r"\w+|.", re.DOTALL)
# Comparing gives up after so many steps, and takes all that differs as one change.
_MOST_STEPS = 400_000
# Changes with fewer words and spaces than this between them are one, or two rewrites would mingle.
_APART = 4
_BULLET = re.compile(r" *(?:[-*+]|\d+\.) ")
_LONGEST_BULLET = 20  # words and spaces


_Run = tuple[int, int, int]  # that two lists share: where it starts in each, and its length
_Runs = tuple[_Run, "_Runs"] | None


class _Budget:
    steps = _MOST_STEPS


class _Change(NamedTuple):
    start: int  # of the words that it replaces
    end: int
    text: str


class Merged(NamedTuple):
    text: str
    clashed: bool  # both changed the same words


def merge(base: str, mine: str, theirs: str, mine_wins: bool = False) -> Merged:
    """Where both changed the same words of `base`, both versions stay, unless mine wins."""
    if base in (mine, theirs) or mine == theirs:
        return Merged(theirs if base == mine else mine, False)
    words = _WORD.findall(base)
    changes = sorted(
        (change.start, change.end, _goes_later(change), side, change)
        for side, text in enumerate((theirs, mine))
        for change in _changes(base, text)
    )
    pieces, done, clashed = [], 0, False
    for start, end, sides in _groups([(side, change) for *_, side, change in changes]):
        versions = [_applied(words, start, end, own) for own in sides.values()]
        if mine_wins and len(sides) == 2:
            versions = [_applied(words, start, end, sides[1])]
        versions = list(dict.fromkeys(versions))
        clashed |= len(versions) == 2 and start < end
        pieces += ["".join(words[done:start]), _joined(versions, _new_line_at(words, start, end))]
        done = end
    return Merged("".join([*pieces, *words[done:]]), clashed)


def _goes_later(change: _Change) -> int:
    """Of two things typed at one place, the one that goes on with the line comes first."""
    return 2 if change.text.startswith("\n") else 0 if change.text.endswith("\n") else 1


def _groups(
    changes: list[tuple[int, _Change]],
) -> Iterator[tuple[int, int, dict[int, list[_Change]]]]:
    """Each stretch that changes overlap in, with them by side."""
    start = end = 0
    sides: dict[int, list[_Change]] = {}
    for side, change in changes:
        overlaps = change.start < end or start == end == change.end
        if sides and not overlaps:
            yield start, end, sides
            sides = {}
        start, end = start if sides else change.start, max(end, change.end)
        sides.setdefault(side, []).append(change)
    if sides:
        yield start, end, sides


def _applied(words: Sequence[str], start: int, end: int, changes: list[_Change]) -> str:
    pieces: list[str] = []
    for change in changes:
        pieces += [*words[start : change.start], change.text]
        start = change.end
    return "".join([*pieces, *words[start:end]])


def _new_line_at(words: list[str], start: int, end: int) -> str | None:
    """If they end a line, what starts another like it. So two who type there get a line each."""
    if words[end : end + 1] not in ([], ["\n"]):
        return None
    before = "".join(words[max(0, start - _LONGEST_BULLET) : start]).rpartition("\n")[2]
    return "\n" + (before if _BULLET.fullmatch(before) else "")


def _joined(versions: list[str], new_line: str | None) -> str:
    first, second = (*versions, "")[:2]
    meeting = first[-1:] + second[:1]
    if len(meeting) < 2 or "\n" in meeting:
        return first + second
    return first + (new_line or ("" if " " in meeting else " ")) + second


def length_removed(old: str, new: str) -> int:
    words = _WORD.findall(old)
    return sum(len(word) for start, end, _ in _changes(old, new) for word in words[start:end])


def _changes(old: str, new: str) -> Iterator[_Change]:
    """Whole lines are paired first, so that a line is never taken for the start of another."""
    a, b = old.split("\n"), new.split("\n")
    in_a, in_b = ([0, *accumulate(len(line) + 1 for line in lines)] for lines in (a, b))
    budget = _Budget()
    words = x = y = 0  # how far it has come: in the old words, and in each text
    for line_a, line_b, lines in _matches(a, b, budget):
        gap = _WORD.findall(old[x : in_a[line_a]])
        yield from _word_changes(words, gap, _WORD.findall(new[y : in_b[line_b]]), budget)
        x, y = in_a[line_a + lines] - 1, in_b[line_b + lines] - 1
        words += len(gap) + len(_WORD.findall(old[in_a[line_a] : x]))
    yield from _word_changes(words, _WORD.findall(old[x:]), _WORD.findall(new[y:]), budget)


def _word_changes(at: int, a: list[str], b: list[str], budget: _Budget) -> Iterator[_Change]:
    x = y = 0
    for to_x, to_y, length in (*_matches(a, b, budget), (len(a), len(b), 0)):
        at_an_end = to_x == to_y == 0 or (to_x + length, to_y + length) == (len(a), len(b))
        if at_an_end or length >= _APART or "\n" in a[to_x : to_x + length]:
            if (x, y) != (to_x, to_y):
                yield _Change(at + x, at + to_x, "".join(b[y:to_y]))
            x, y = to_x + length, to_y + length


def _matches(a: list[str], b: list[str], budget: _Budget) -> list[_Run]:
    head = _in_common(a, b)
    tail = _in_common(a[head:][::-1], b[head:][::-1])
    middle = _fewest_edits(a[head : len(a) - tail], b[head : len(b) - tail], budget)
    runs = [(0, 0, head), *((head + x, head + y, length) for x, y, length in middle)]
    return [run for run in (*runs, (len(a) - tail, len(b) - tail, tail)) if run[2]]


def _in_common(a: list[str], b: list[str]) -> int:
    differing = (at for at, (x, y) in enumerate(zip(a, b, strict=False)) if x != y)
    return next(differing, min(len(a), len(b)))


def _fewest_edits(a: list[str], b: list[str], budget: _Budget) -> list[_Run]:
    """The runs that they leave alone, by Myers's method, since difflib can take cubic time."""
    # By diagonal, how far along `a` it has got, and by which runs, the last first.
    furthest: dict[int, tuple[int, _Runs]] = {1: (0, None)}
    for edits in range(len(a) + len(b) + 1 if a and b else 0):
        for diagonal in range(-edits, edits + 1, 2):
            below, above = (furthest.get(diagonal + by, (-2, None)) for by in (-1, 1))
            x, runs = above if above[0] > below[0] else (below[0] + 1, below[1])
            start = x
            while x < len(a) and x - diagonal < len(b) and a[x] == b[x - diagonal]:
                x += 1
            budget.steps -= 4 + x - start
            runs = ((start, start - diagonal, x - start), runs) if x > start else runs
            if x >= len(a) and x - diagonal >= len(b):
                return _unrolled(runs)
            if budget.steps < 0:
                return []
            furthest[diagonal] = x, runs
    return []


def _unrolled(runs: _Runs) -> list[_Run]:
    found = []
    while runs:
        run, runs = runs
        found.append(run)
    return found[::-1]
