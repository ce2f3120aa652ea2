"""Joining two people's changes to one text, so that neither loses a word."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

_WORD = re.compile(r"\w+|.", re.DOTALL)
# Comparing gives up after so many steps, and takes all that differs as one change.
_MOST_STEPS = 400_000
# Changes with fewer words and spaces than this between them are one, or two rewrites would mingle.
_APART = 4


_Runs = tuple[tuple[int, int, int], "_Runs"] | None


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
        for change in _changes(words, _WORD.findall(text))
    )
    pieces, done, clashed = [], 0, False
    for start, end, sides in _groups([(side, change) for *_, side, change in changes]):
        versions = [_applied(words, start, end, own) for own in sides.values()]
        if mine_wins and len(sides) == 2:
            versions = [_applied(words, start, end, sides[1])]
        versions = list(dict.fromkeys(versions))
        clashed |= len(versions) == 2 and start < end
        whole_lines = start == 0 or words[start - 1] == "\n"
        pieces += ["".join(words[done:start]), _joined(versions, whole_lines)]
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


def _joined(versions: list[str], whole_lines: bool) -> str:
    first, second = (*versions, "")[:2]
    touching = first[-1:].strip() and second[:1].strip()
    return first + (("\n" if whole_lines else " ") if touching else "") + second


def _changes(old: list[str], new: list[str]) -> list[_Change]:
    head = _in_common(old, new)
    tail = _in_common(old[head:][::-1], new[head:][::-1])
    a, b = old[head : len(old) - tail], new[head : len(new) - tail]
    changes, x, y = [], 0, 0
    for to_x, to_y, length in _matches(a, b):
        if length >= _APART or "\n" in a[to_x : to_x + length]:
            changes.append(_Change(head + x, head + to_x, "".join(b[y:to_y])))
            x, y = to_x + length, to_y + length
    return [*changes, _Change(head + x, head + len(a), "".join(b[y:]))]


def _in_common(a: list[str], b: list[str]) -> int:
    differing = (at for at, (x, y) in enumerate(zip(a, b, strict=False)) if x != y)
    return next(differing, min(len(a), len(b)))


def _matches(a: list[str], b: list[str]) -> list[tuple[int, int, int]]:
    """Runs that both have: where in each, and how long. By Myers's method, as difflib's is cubic."""
    # By diagonal, how far along `a` it has got, and by which runs, the last first.
    furthest: dict[int, tuple[int, _Runs]] = {1: (0, None)}
    steps = 0
    for edits in range(len(a) + len(b) + 1 if a and b else 0):
        for diagonal in range(-edits, edits + 1, 2):
            below, above = (furthest.get(diagonal + by, (-2, None)) for by in (-1, 1))
            x, runs = above if above[0] > below[0] else (below[0] + 1, below[1])
            start = x
            while x < len(a) and x - diagonal < len(b) and a[x] == b[x - diagonal]:
                x += 1
            steps += 4 + x - start
            runs = ((start, start - diagonal, x - start), runs) if x > start else runs
            if x >= len(a) and x - diagonal >= len(b):
                return _unrolled(runs)
            if steps > _MOST_STEPS:
                return []
            furthest[diagonal] = x, runs
    return []


def _unrolled(runs: _Runs) -> list[tuple[int, int, int]]:
    found = []
    while runs:
        run, runs = runs
        found.append(run)
    return found[::-1]
