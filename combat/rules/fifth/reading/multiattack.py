"""Multiattack, as the routines that one action can be spent on."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from combat.rules.fifth.reading.entries import Reading
from combat.rules.fifth.reading.wording import COUNTS, Sentence, count_of, plain

MOST_ROUTINES = 8
_COUNT = rf"(?:{'|'.join(COUNTS)}|\d{{1,2}})"
_WORD = re.compile(r"#\d+|\d{0,3}d\d{1,3}|x ?\d\b|\d{1,3}|[a-z']+|[:(]| - ")
_FILLER = {
    *("the", "it", "its", "he", "his", "she", "her", "with", "to", "can", "make", "makes", "then"),
    *("using", "in", "any", "combination", "either", "other", "weapon", "of", "use", "cast"),
}
_TIMES = {"once": "one", "twice": "two", "thrice": "three"}
_SO_OFTEN = re.compile(rf"(?:\battacks |(?<=and )|(?<=: ))({'|'.join(_TIMES)}|({_COUNT}) times)\b")
_REPLACES = (
    re.compile(r"replace (?P<old>.{1,60}?) with (?P<new>.{1,200})"),
    re.compile(r"(?:use|make) (?P<new>.{1,60}?) (?:in place|instead) of (?P<old>.{1,60})"),
)


@dataclass
class _Pick:
    count: int
    names: list[str] = field(default_factory=list)
    kind: str | None = None  # "attacks", "melee" or "ranged", if it names none


_Routine = list[_Pick]


def stem(name: str) -> str:
    """So that "claws" finds Claw, and "its tusk" finds Tusks."""
    return plain(name).removesuffix("s")


class Names:
    """What the words of one stat block can refer to."""

    def __init__(
        self, meanings: Mapping[str, Sequence[str]], kinds: Mapping[str, list[str]]
    ) -> None:
        self.kinds = kinds
        by_stem = {stem(word): names for word, names in meanings.items() if stem(word) and names}
        self._stems = sorted(by_stem, key=len, reverse=True)
        self._names = [by_stem[each] for each in self._stems]
        either = "|".join(map(re.escape, self._stems)) or "(?!)"
        self._pattern = re.compile(rf"\b({either})(?:e?s)?\b")

    def marked(self, words: str) -> str:
        """With "#" and a number in place of each name."""
        words = re.sub(r"#|\([ab]\)|\(level \d version\)|\bspellcasting to cast\b", "", words)
        return self._pattern.sub(lambda it: f"#{self._stems.index(it[1])}", words)

    def within(self, marked: str) -> list[str]:
        found = (name for it in re.findall(r"#(\d+)", marked) for name in self._names[int(it)])
        return list(dict.fromkeys(found))


def multiattack_in(text: Sequence[Sentence], names: Names) -> Reading | None:
    routines: list[_Routine] = []
    left = []
    for sentence in text:
        words = re.sub(r",? if (?:available|it can),?", "", names.marked(sentence.plain))
        bare = re.sub(r"^(?:if|when|while|in) [^,]{1,80}, | if .*| \([a-z ]+\)", "", words)
        shortened = len(bare) < len(words) - 1
        bare = _SO_OFTEN.sub(lambda it: f"makes {_TIMES.get(it[1], it[2])} attacks", bare)
        bare = bare.replace(" and #", " or #") if "in any combination" in bare else bare
        main, _, aside = re.sub(r", (each|only one) of which", r"|\1", bare).partition("|")
        if swap := next(filter(None, (it.search(main) for it in _REPLACES)), None):
            read = _replaced(routines, swap["old"], names.within(swap["new"]), names)
        else:
            read = _routines(main, names)
            apart = re.match(r"(?:or|alternatively|in [a-z ]+ form)\b", words)
            if read and routines:
                read = routines + read if apart else [[*a, *b] for a in routines for b in read]
        if read and aside:
            special = names.within(aside)
            read = (
                _only_one(read, special)
                if "only" in aside
                else _replaced(read, "any", special, names)
            )
        routines = (read or routines)[:MOST_ROUTINES]
        if not read or (shortened and "available" not in words):
            left.append(sentence._replace(plain=""))
    fields = [
        [{"names": it.names[:20], "count": it.count} for it in each if it.count]
        for each in routines
    ]
    by_hand = ("which attacks it may make, and when",) * bool(left)
    return Reading({"routines": fields}, tuple(left), by_hand) if routines else None


def _routines(words: str, names: Names) -> list[_Routine] | None:
    routines: list[_Routine] = [[]]
    pick, before = None, ""
    for word in _WORD.findall(words):
        begins = word in COUNTS or word.isdecimal() or word in ("uses", "use")
        if begins or (word[0] == "#" and (pick is None or before == "and")):
            routines += [[]] * (before == "or" and bool(routines[-1]))
            pick = _Pick(count_of(word) if begins and "use" not in word else 1)
            routines[-1].append(pick)
        if pick is None and word in _TIMES:
            return None
        if pick is None or begins:
            before = "" if begins else before
            continue
        if word[0] == "#":
            pick.names += names.within(word)
        elif word == "twice" or re.fullmatch(r"x ?\d", word):
            pick.count = 2 if word == "twice" else int(word[-1])
        elif word in ("melee", "ranged", "attack", "attacks"):
            pick.kind = pick.kind or word.replace("attacks", "attack")
        elif word in (":", " - ", "(") and not pick.names:
            # The total, which the words after it divide up.
            routines[-1].pop()
            pick = None
        elif word not in (*_FILLER, "and", "or") and not (pick.names or pick.kind):
            return None
        before = before if word in _FILLER else word
    for each in (it for routine in routines for it in routine):
        each.names = each.names or names.kinds.get(each.kind or "", [])
    understood = all(routine and all(it.names for it in routine) for routine in routines)
    return routines if understood and not re.search(r"\dd\d|as many|\bboth\b", words) else None


def _replaced(
    routines: list[_Routine], old: str, new: list[str], names: Names
) -> list[_Routine] | None:
    if not (routines and new):
        return None
    only = set(names.within(old) or names.kinds["attack"])
    if re.match(r"any\b|each\b", old):
        return [
            [_Pick(it.count, it.names + new * bool(only & {*it.names})) for it in routine]
            for routine in routines
        ]
    counted = re.search(rf"\b{_COUNT}\b", re.sub(r"#\d+", "", old))
    count = count_of(counted[0]) if counted else 1
    return routines + [
        [*(_Pick(it.count - count * (it is pick), it.names) for it in routine), _Pick(1, new)]
        for routine in routines
        for pick in routine
        if only & {*pick.names} and pick.count >= count
    ]


def _only_one(routines: list[_Routine], special: list[str]) -> list[_Routine] | None:
    [pick, *_] = routines[0]
    others = [name for name in pick.names if name not in special]
    return [[_Pick(1, pick.names), _Pick(pick.count - 1, others)]] if others and special else None
