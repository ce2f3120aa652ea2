"""A hero of each class and level: the package's text, with the figures in `classes`."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from importlib import import_module
from typing import get_args

from combat.rules.fifth.blocks.features import Feature
from combat.rules.fifth.blocks.modifiers import Modifier
from combat.rules.fifth.blocks.sheet import Casting, HeroClass, Item, Pool, Prepared, Sheet
from combat.rules.fifth.blocks.terms import ABILITIES, Ability, key_of, proficiency_at
from combat.rules.fifth.content.classes.parts import Gained, Gains, Numbers, Outline, by_level
from combat.rules.fifth.content.package import entries
from combat.rules.fifth.content.weapons import weapon
from combat.sdk import Json

CLASSES: tuple[HeroClass, ...] = get_args(HeroClass)
MAX_LEVEL = 20

_SHORT = {name: short for short, name in ABILITIES.items()}
# A full caster's slots, from 1st, by its level.
_SLOTS = (
    *("2", "3", "42", "43", "432", "433", "4331", "4332", "43331", "43332", "433321", "433321"),
    *("4333211", "4333211", "43332111", "43332111", "433321111", "433331111", "433332111"),
    "433332211",
)
_SAVINGS = {1: 0, 5: 500, 11: 5000, 17: 20_000}  # in gold, by level
_HEADING = r"(?:[A-Z][\w’-]*(?: (?:of|the))* ?){1,4}\. "
_IN_THE_NUMBERS = re.compile(r"Ability Score Improvement|Spellcasting|Pact Magic|Weapon Mastery")


def outline_of(hero_class: str) -> Outline:
    outline: Outline = import_module(f"{__package__}.classes.{hero_class}").OUTLINE
    return outline


def _gains(hero_class: str, level: int) -> list[Gained]:
    gains: Gains = import_module(f"{__package__}.classes.{hero_class}").gains(level)
    return [each for gained_at in sorted(gains) if gained_at <= level for each in gains[gained_at]]


def _abilities(outline: Outline, level: int) -> dict[Ability, int]:
    scores = dict(zip(outline.best, (17, 14, 14, 12, 10, 8), strict=True))
    for _ in range(2 * sum(level >= each for each in outline.increases)):
        scores[next(it for it in outline.best if scores[it] < 20)] += 1
    for ability in outline.perfected if level == MAX_LEVEL else ():
        scores[ability] += 4
    return {ability: scores[ability] for ability in ABILITIES}


def _casting(entry: Json, level: int) -> Casting:
    casting = entry.get("spellcasting") or {}
    if not casting.get("ability"):
        return Casting()
    ability, kind = _SHORT[casting["ability"]], casting["type"]
    if kind.startswith("pact"):
        count = by_level(level, {1: 1, 2: 2, 11: 3, 17: 4})
        return Casting(ability=ability, slots=(*[0] * min((level - 1) // 2, 4), count), pact=True)
    as_full = (level + 1) // 2 if kind.startswith("half") else level
    return Casting(ability=ability, slots=tuple(map(int, _SLOTS[as_full - 1])))


def _armour_class(armour: Json | None, outline: Outline, sheet: Sheet) -> int:
    dex, shield = sheet.modifier("dex"), 2 * outline.shield
    if armour is None:
        natural = outline.natural_armour if sheet.level >= outline.natural_from else None
        return 10 + dex + (sheet.modifier(natural) if natural else 0) + shield
    cap = armour["dex_cap"] if isinstance(armour["dex_cap"], int) else dex
    return int(armour["base_ac"]) + min(dex, cap) * bool(armour["adds_dex"]) + shield


def _noisy(armour: Json) -> Feature:
    return Feature(
        name=armour["name"],
        text="Disadvantage on Stealth checks.",
        cost="passive",
        tags=("armour",),
        modifiers=(Modifier(to="check", change="disadvantage", of=("stealth",)),),
    )


def _texts(entry: Json, level: int) -> dict[str, str]:
    texts: dict[str, str] = {}
    listed = sorted((*entry["features"], *entry["subclass_features"]), key=lambda it: it["level"])
    for each in listed:
        if each["level"] <= level and not each["name"].endswith("Subclass"):
            earlier = texts.get(name := each["name"])
            if earlier != each["description"]:
                texts[name] = "\n\n".join(filter(None, [earlier, each["description"]]))
    return texts


def _text_of(feature: Feature, texts: dict[str, str]) -> str:
    """Its own entry, or its paragraph in another's. "Cunning Action: Dash" has the first part's."""
    name = feature.name.partition(":")[0]
    paragraph = re.compile(rf"(?<=[.:] ){re.escape(name)}\. (.*?\.)(?= {_HEADING}|$)", re.DOTALL)
    found = (it[1] for it in map(paragraph.search, texts.values()) if it)
    return feature.text or texts.get(name) or next(found, "")


def _with_texts(own: list[Feature], texts: dict[str, str]) -> Iterator[Feature]:
    """And after them, as text alone, whatever else the class has."""
    yield from (each.but(text=_text_of(each, texts)) for each in own)
    covered = {each.name.partition(":")[0] for each in own}
    for name in (each for each in texts if each not in covered):
        included = bool(_IN_THE_NUMBERS.fullmatch(name)) or name.endswith("Spells")
        yield Feature(name=name, text=texts[name], cost="passive", included=included)


def _features(outline: Outline, sheet: Sheet, gains: Sequence[Gained]) -> list[Feature]:
    """Its weapons first. One that is given again takes the place of the earlier."""
    mastered = by_level(sheet.level, outline.masteries)
    ways = (weapon(name, sheet, index < mastered) for index, name in enumerate(outline.weapons))
    wielded = (outline.wielding(way, sheet.level) for each in ways for way in each)
    gained = (each.feature if isinstance(each, Numbers) else each for each in gains)
    return list({it.name: it for it in (*wielded, *gained) if isinstance(it, Feature)}.values())


def _spells(outline: Outline, level: int, gains: Sequence[Gained]) -> list[Prepared]:
    listed = (names for gained_at, names in outline.spells.items() if gained_at <= level)
    spells = [Prepared(name=name) for names in listed for name in names.split(", ")]
    return spells + [each for each in gains if isinstance(each, Prepared)]


@lru_cache(64)
def hero(hero_class: str, level: int) -> Sheet | None:
    if hero_class not in CLASSES or not 1 <= level <= MAX_LEVEL:
        return None
    entry, outline = entries("classes")[hero_class], outline_of(hero_class)
    gains = _gains(hero_class, level)
    worn = [by_level(level, outline.armour)] if outline.armour else []
    armour = entries("armor")[key_of(worn[0])] if worn else None
    carried = {
        **dict.fromkeys([*worn, *["Shield"] * outline.shield], 1),
        **outline.weapons,
        **outline.gear,
    }
    sheet = Sheet(
        hero_class=hero_class,
        level=level,
        about=entry["subclass"] * (level >= entry["subclass_level"]),
        hit_die=int(entry["hit_die"][1:]),
        speeds={"walk": 30},
        languages="Common",
        abilities=_abilities(outline, level),
        proficiency=proficiency_at(level),
        proficient=(*(_SHORT[each] for each in entry["saving_throws"]), *outline.skills),
        casting=_casting(entry, level),
        spells=_spells(outline, level, gains),
        pools=[each for each in gains if isinstance(each, Pool)],
        inventory=[Item(name=name, count=count) for name, count in carried.items()],
        coins={"gp": outline.gp + by_level(level, _SAVINGS)},
    )
    sheet = sheet.but(ac=_armour_class(armour, outline, sheet))
    for each in gains:
        sheet = each.applied_to(sheet) if isinstance(each, Numbers) else sheet
    own = _features(outline, sheet, gains)
    own += [_noisy(armour)] if armour and armour["stealth_disadvantage"] else []
    return sheet.but(features=tuple(_with_texts(own, _texts(entry, level))))
