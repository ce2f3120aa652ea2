"""The labelled lines at the top of a stat block, as the fields of a sheet."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from combat.rules.fifth.blocks.terms import SKILLS, proficiency_at
from combat.rules.fifth.reading.entries import UNLISTED
from combat.rules.fifth.reading.wording import (
    ABILITY,
    CONDITION,
    CREATURE_TYPE,
    DAMAGE_TYPE,
    NUMBER,
    ROLL,
    SIZE,
    average_of,
    conditions_in,
    plain,
    size_named,
)
from combat.sdk import Json, Refusal

_XP = (
    *(10, 200, 450, 700, 1100, 1800, 2300, 2900, 3900, 5000, 5900, 7200, 8400, 10_000, 11_500),
    *(13_000, 15_000, 18_000, 20_000, 22_000, 25_000, 33_000, 41_000, 50_000, 62_000, 75_000),
    *(90_000, 105_000, 120_000, 135_000, 155_000),
)
XP = {"1/8": 25, "1/4": 50, "1/2": 100} | {str(rating): xp for rating, xp in enumerate(_XP)}
_DECIMALS = {".125": "1/8", ".25": "1/4", ".5": "1/2"}
_GAITS = "walk|fly|swim|climb|burrow"
_SENSES = "darkvision|blindsight|tremorsense|truesight"
_SKILLS = "|".join(name.replace("_", " ") for name in SKILLS)
_CHANGES = {
    "resistances": "resistance",
    "immunities": "immunity",
    "vulnerabilities": "vulnerability",
}
_NONMAGICAL = re.compile(
    r"(?:from |that is )?\(?non-? ?magic(?:al)?(?: (?:attacks|weapons))?\)?"
    r"(?: (?:that aren't|not made with|that are not) (silvered|adamantine)(?: weapons)?)?"
)
_ONE_DEFENCE = re.compile(rf"{DAMAGE_TYPE}|{CONDITION}|none|damage|and")
_PHYSICAL = r"(?:bludgeoning|piercing|slashing)"


@dataclass
class Statistics:
    sheet: Json = field(default_factory=dict)
    name: str | None = None
    size: str | None = None
    max_hp: int = 0
    features: list[Json] = field(default_factory=list)  # for what no field of a sheet can say
    unread: list[str] = field(default_factory=list)

    def read(self, kind: str, label: str, value: str) -> None:
        words = plain(value)
        if kind in _CHANGES:
            understood = self.read_defences(kind, value)
        else:
            understood = words in ("", "-", ",", "none") or _READERS[kind](self, words, value)
        # A sentence has run into it.
        understood &= not re.search(r"(?<!ft)\. [A-Z]", value)
        if not understood:
            self.unread.append(f"{label} {value}".strip())

    def add(self, name: str, more: Json) -> None:
        self.sheet[name] = self.sheet.get(name, {}) | more

    def read_defences(self, kind: str, value: str) -> bool:
        """Each list between semicolons may end in words that limit it."""
        understood = True
        for words in map(plain, value.split(";")):
            words = re.sub(r"\bb/p/s\b|\bbps\b", "bludgeoning, piercing, slashing", words)
            if mundane := _NONMAGICAL.search(words):
                physical = re.findall(_PHYSICAL, words)
                self._against_mundane(kind, physical, mundane[1])
                understood &= bool(physical)
                words = re.sub(_PHYSICAL, "", _NONMAGICAL.sub("", words))
            items = re.split(r", (?:and )?", words)
            kept = [it for it in items if not it.isalpha() or _ONE_DEFENCE.fullmatch(it)]
            words, understood = ", ".join(kept), understood and kept == items
            listed = re.match(
                rf"(?:{DAMAGE_TYPE}\b|{CONDITION}\b|[, -]|and\b|damage\b|none\b)*+", words
            )
            assert listed
            known, rest = listed[0], words[listed.end() :]
            if rest and not known.rstrip().endswith(","):
                # What follows limits the last of them, or all of the physical types.
                last = rf"(?:{_PHYSICAL}(?:,| and|, and) ){{0,2}}[a-z]+(?: damage)? ?$"
                known = known if conditions_in(known) else re.sub(last, "", known)
            if rest.startswith("(") and conditions_in(known):
                known += rest.partition(")")[2]
            self._extend(kind, re.findall(rf"{DAMAGE_TYPE}\b", known))
            if kind == "immunities":
                self._extend("immune_to", conditions_in(known))
            understood &= not rest and (kind == "immunities" or not conditions_in(known))
        return understood

    def _extend(self, name: str, more: list[str]) -> None:
        self.sheet[name] = list(dict.fromkeys([*self.sheet.get(name, ()), *more]))

    def _against_mundane(self, kind: str, types: list[str], unless: str | None) -> None:
        change, types = _CHANGES[kind], list(dict.fromkeys(types))
        when = {"no_tag": ["magic", *filter(None, [unless])]}
        text = f"To {', '.join(types)} damage that is not magical{f' or {unless}' * bool(unless)}."
        modifiers = [{"to": "damage_taken", "change": change, "of": types, "when": when}]
        named = {"name": f"Nonmagical {change}", "text": text, "tags": ["trait", UNLISTED]}
        self.features += [named | {"cost": "passive", "modifiers": modifiers}] * bool(types)


def _first_number(words: str, what: str, written: str) -> int:
    found = re.match(
        r"(\d{1,3}(?:,\d{3})+|\d{1,6})(?![\dd/]|[.,]\d| ?[-+] ?\d| \d| (?:\+|or|to) )", words
    )
    if found is None:
        raise Refusal("invalid", f"text: the {what}, “{written[:40]}”, is not one whole number.")
    return int(found[1].replace(",", ""))


def _ac(it: Statistics, words: str, written: str) -> bool:
    it.sheet["ac"] = _first_number(words, "Armor Class", written)
    return len(re.findall(r"\d+", words)) == 1


def _hp(it: Statistics, words: str, written: str) -> bool:
    dice = re.search(ROLL, plain(written.replace("(", ", ")))
    only_dice = dice and re.fullmatch(ROLL, written.replace(" ", ""))
    bare = written.partition("(")[0].strip().lower()
    it.max_hp = (
        average_of(dice[0]) if dice and only_dice else _first_number(bare, "Hit Points", written)
    )
    it.sheet["hit_dice"] = dice[0] if dice else ""
    return True


def _speed(it: Statistics, words: str, written: str) -> bool:
    it.sheet["hovers"] = "hover" in words
    usual = re.sub(r"\([^()]{0,200}\)", "", words)
    speeds: Json = {}
    gait = rf"({_GAITS})(?:m?ing)?"
    pattern = rf"(?:{gait}(?: speed)?:? )?({NUMBER})(?: ft)?(?: {gait}(?=$|[,;]))?"
    for before, feet, after in re.findall(pattern, usual):
        speeds.setdefault(before or after or "walk", int(feet))
    metric = re.search(r"\d ?(?:m|meters?|metres?|squares?)\b", words)
    it.add("speeds", {} if metric else speeds)
    return not metric and len(speeds) == len(re.findall(r"\d+", words))


def _bonuses(field: str, names: str) -> Callable[[Statistics, str, str], bool]:
    def read(it: Statistics, words: str, written: str) -> bool:
        found = re.findall(rf"\b({names})[:,]? ?([-+] ?\d{{1,2}}|0)\b(?! ?[-+d])", words)
        it.add(
            field, {name.replace(" ", "_"): int(bonus.replace(" ", "")) for name, bonus in found}
        )
        return len(found) == len(re.findall(r"\d+", words)) and bool(found)

    return read


def _initiative(it: Statistics, words: str, written: str) -> bool:
    found = re.match(r"[-+] ?\d{1,2}\b|0\b", words)
    it.add("skills", {"initiative": int(found[0].replace(" ", ""))} if found else {})
    return bool(found)


def _senses(it: Statistics, words: str, written: str) -> bool:
    found = re.findall(
        rf"({_SENSES}):? ({NUMBER})(?! ?m\b)", words.replace("dark vision", "darkvision")
    )
    it.add("senses", {name: int(feet) for name, feet in found})
    return len(found) + ("passive" in words) == len(re.findall(r"\d+", words))


def _challenge(it: Statistics, words: str, written: str) -> bool:
    found = re.match(r"1 ?/ ?[248]\b|0?(\.\d{1,3})|\d{1,2}(?![\d/]|\.\d)", words)
    rating = found and _DECIMALS.get(found[1], found[0].replace(" ", ""))
    if rating not in XP:
        return False
    it.sheet |= {"challenge": rating, "xp": XP[rating]}
    it.sheet.setdefault("proficiency", proficiency_at(0 if "/" in rating else int(rating)))
    if bonus := re.search(r"\b(?:pb|proficiency bonus) \+(\d{1,2})", words):
        it.sheet["proficiency"] = int(bonus[1])
    amount = r"\d{1,3}(?:[,. ]\d{3})+|\d{1,6}"
    if xp := re.search(rf"\(({amount}) ?xp|xp:? ({amount})", words):
        it.sheet["xp"] = int(re.sub(r"\D", "", xp[1] or xp[2]))
    return True


def _whole(name: str) -> Callable[[Statistics, str, str], bool]:
    def read(it: Statistics, words: str, written: str) -> bool:
        found = re.fullmatch(r"\+?(\d{1,6})", words.replace(",", ""))
        it.sheet |= {name: int(found[1])} if found else {}
        return bool(found)

    return read


def _kind(it: Statistics, words: str, written: str) -> bool:
    size, kind = (
        re.search(rf"\b{SIZE}\b", words),
        re.search(rf"\b{CREATURE_TYPE}", words.replace("monstrosities", "monstrosity")),
    )
    it.size = it.size or (size_named(size[0]) if size else None)
    it.sheet |= {"type": kind[0]} if kind else {}
    about = [
        *re.findall(r"\(([^()]{1,80})\)", written),
        written.rpartition(")")[2].partition(",")[2],
    ]
    it.sheet["about"] = ", ".join(filter(None, (each.strip(" ,") for each in about)))[:200]
    return bool(size or kind)


def _languages(it: Statistics, words: str, written: str) -> bool:
    it.sheet["languages"] = written[:1000]
    return True


def _gear(it: Statistics, words: str, written: str) -> bool:
    it.sheet["inventory"] = [item_of(each) for each in written.split(",")[:200] if each.strip()]
    return True


def item_of(written: str) -> Json:
    counted = re.fullmatch(r"(\S.{0,70}) \((\d{1,4})\)", written.strip())
    return (
        {"name": counted[1], "count": int(counted[2])}
        if counted
        else {"name": written.strip()[:80]}
    )


def _name(it: Statistics, words: str, written: str) -> bool:
    it.name = written
    return True


_READERS: dict[str, Callable[[Statistics, str, str], bool]] = {
    "ac": _ac,
    "hp": _hp,
    "speed": _speed,
    "initiative": _initiative,
    "saves": _bonuses("saves", ABILITY),
    "skills": _bonuses("skills", _SKILLS),
    "senses": _senses,
    "languages": _languages,
    "challenge": _challenge,
    "proficiency": _whole("proficiency"),
    "xp": _whole("xp"),
    "gear": _gear,
    "name": _name,
    "kind": _kind,
}
