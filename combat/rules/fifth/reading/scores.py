"""The table of ability scores, in rows or in columns, with or without modifiers and saves."""

import re
from typing import NamedTuple

from combat.rules.fifth.blocks.terms import ABILITIES, Ability
from combat.sdk import Refusal

_NAMES = {" ?".join(short): short for short in ABILITIES}
_PIECE = re.compile(rf"(?<![a-z])({'|'.join(_NAMES)})|([-+] ?)?(\d{{1,3}})")


class _Number(NamedTuple):
    value: int
    signed: bool


class Scores(NamedTuple):
    scores: dict[Ability, int]
    modifiers: dict[Ability, int]  # of those for which no score is given
    saves: dict[Ability, int]
    doubts: list[str]


def scores_in(lines: list[str]) -> Scores:
    read = Scores({}, {}, {}, [])
    for names, numbers in _groups(re.sub("[−–—]", "-", " ".join(lines).lower())):
        for name, own in zip(names, _shared_out(names, numbers), strict=True):
            if name in read.scores or name in read.modifiers:
                raise Refusal(
                    "invalid",
                    f"text: {ABILITIES[name]} is given twice. Paste one stat block at a time.",
                )
            _take(read, name, own)
    return read


def _groups(text: str) -> list[tuple[list[Ability], list[_Number]]]:
    """Each run of names, with the run of numbers after it."""
    groups: list[tuple[list[Ability], list[_Number]]] = []
    for name, sign, digits in _PIECE.findall(text):
        if not groups or (name and groups[-1][1]):
            groups.append(([], []))
        if name:
            groups[-1][0].append(_NAMES[" ?".join(name.replace(" ", ""))])
        else:
            groups[-1][1].append(_Number(int(sign.strip() + digits), bool(sign)))
    if len(groups) == 1 and not groups[0][0] and len(groups[0][1]) in (6, 12):
        return [(list(ABILITIES), groups[0][1])]
    if len(groups) > 1 and not groups[0][0] and not groups[-1][1]:
        # "18 Str, 12 Dex": each number stands before its name.
        return [(names, numbers) for (_, numbers), (names, _) in zip(groups, groups[1:])]  # noqa: B905, RUF007
    return [each for each in groups if each[0]]


def _shared_out(names: list[Ability], numbers: list[_Number]) -> list[list[_Number]]:
    count = len(names)
    each, odd = divmod(len(numbers), count)
    if odd or not 1 <= each <= 3:
        listed = ", ".join(name.upper() for name in names[:6])
        raise Refusal(
            "invalid",
            f"text: {len(numbers)} numbers follow {listed}, so the ability scores cannot be told "
            "apart. Write them as “STR 18 DEX 12” and so on.",
        )
    in_rows = all(it.value > 0 and not it.signed for it in numbers[:count])
    if in_rows:
        return [numbers[index::count] for index in range(count)]
    return [numbers[index * each : (index + 1) * each] for index in range(count)]


def _take(read: Scores, name: Ability, numbers: list[_Number]) -> None:
    title = ABILITIES[name]
    if len(numbers) > 1 and numbers[0].signed and not numbers[1].signed and numbers[1].value:
        numbers = [numbers[1], numbers[0], *numbers[2:]]
    first, *rest = numbers
    if first.signed or not first.value:
        read.modifiers[name] = first.value
        read.doubts.append(f"{title} has a modifier and no score. Its checks and saves use that.")
        return
    read.scores[name] = first.value
    modifier = first.value // 2 - 5
    # A PDF may lose a minus sign.
    if rest and rest[0].value != (modifier if rest[0].signed else abs(modifier)):
        read.doubts.append(
            f"{title} {first.value} gives {modifier:+}, not {rest[0].value:+}. The score is used."
        )
    if len(rest) > 1 and not rest[1].signed and rest[1].value not in (0, abs(modifier)):
        read.doubts.append(f"The {title} save, {rest[1].value}, has no sign, so it is left out.")
    elif len(rest) > 1 and rest[1].signed and rest[1].value != modifier:
        read.saves[name] = rest[1].value
