"""The bestiary's creatures, each read at its first use."""

import re
from collections.abc import Iterator
from functools import cache

from combat.rules.fifth.blocks.sheet import Sheet
from combat.rules.fifth.blocks.terms import key_of
from combat.rules.fifth.content.common_actions import COMMON_ACTIONS
from combat.rules.fifth.content.package import entries
from combat.rules.fifth.reading.entries import Compendium, Entry, Section
from combat.rules.fifth.reading.features import Features
from combat.rules.fifth.reading.headings import run_in_entries
from combat.rules.fifth.reading.markup import tidied
from combat.rules.fifth.reading.stat_block import (
    StatBlock,
    legendary_uses,
    sheet_with,
    stat_block_in,
)
from combat.rules.fifth.reading.statistics import Statistics, item_of
from combat.rules.fifth.reading.wording import plain
from combat.sdk import Json

ATTRIBUTION = (
    "This work includes material from the System Reference Document 5.2.1 (“SRD 5.2.1”) by Wizards "
    "of the Coast LLC, available at https://www.dndbeyond.com/srd. The SRD 5.2.1 is licensed under "
    "the Creative Commons Attribution 4.0 International License, available at "
    "https://creativecommons.org/licenses/by/4.0/legalcode."
)
_SECTIONS: dict[str, Section] = {
    "traits": "trait",
    "actions": "action",
    "bonus_actions": "bonus",
    "reactions": "reaction",
    "legendary_actions": "legendary",
}
_DEFENCES = {
    "damage_resistances": "resistances",
    "damage_immunities": "immunities",
    "condition_immunities": "immunities",
    "damage_vulnerabilities": "vulnerabilities",
}

# What follows mends the package's data.

# It has "Medium or Small" as Small, and a swarm as one of its members. A hit die tells the size.
_SIZES = {"4": "tiny", "6": "small", "8": "medium", "10": "large", "12": "huge", "20": "gigantic"}
# The next page's heading, at the end of a creature's last action.
_STRAY_HEADING = re.compile(r"(?<=[.)])(?: [A-Z][a-z]+){1,2}$| (?:Guards|Red Dragons)$")
# "Hit:" has come before the bonus.
_EARLY_HIT = re.compile(r"Roll: Hit: (.{1,60}?ft\.) (?=\d)")
# It has lost each count that is greater in a lair. The others are 3.
_FOUR_RESISTANCES = ("ancient ", "kraken", "lich")
# A shape-shifter has the walking speed of its beast, and of "climb or fly" only the first is kept.
_SPEEDS = {key: {"walk": 30} for key in ("werebear", "wereboar", "weretiger", "werewolf")}
_SPEEDS["swarm of insects"] = {"fly": 20}
_LOST_LIMITS = {("cloaker", "Phantasms"): "1/Short Rest"}


def _spell_named(name: str) -> str | None:
    return entries("spells").get(key_of(name), {}).get("name")


_BOOK = Compendium(_spell_named, COMMON_ACTIONS)


def read_stat_block(text: str) -> StatBlock:
    """One that is pasted."""
    return stat_block_in(text, _BOOK)


def entry_of(name: str) -> Json | None:
    return entries("creatures").get(key_of(name))


def size_of(entry: Json) -> str:
    return _SIZES[entry["hp_formula"].split("d")[1].split()[0]]


def creature(name: str) -> Sheet | None:
    return stat_block(key_of(name)).sheet if entry_of(name) else None


@cache
def stat_block(key: str) -> StatBlock:
    entry = entries("creatures")[key]
    statistics, features = _statistics(key, entry), Features(list(_entries(key, entry)), _BOOK)
    legendary = legendary_uses(entry.get("legendary_actions_intro", "")) or 0
    sheet = sheet_with(statistics, features, legendary)
    return StatBlock(entry["name"], size_of(entry), entry["hp"], sheet)


def _statistics(key: str, entry: Json) -> Statistics:
    speeds = entry["speed"] | _SPEEDS.get(key, {})
    about = entry.get("creature_subtype"), "swarm" * entry.get("swarm", False), entry["alignment"]
    skills = {name.replace(" ", "_"): bonus for name, bonus in entry.get("skills", {}).items()}
    sheet = {
        "type": entry["creature_type"],
        "about": ", ".join(filter(None, about)),
        "challenge": entry["cr"],
        "xp": entry["xp"],
        "ac": entry["ac"],
        "hit_dice": plain(entry["hp_formula"]),
        "speeds": {gait: feet for gait, feet in speeds.items() if gait != "hover"},
        "hovers": bool(speeds.get("hover")),
        "senses": {it: feet for it, feet in entry["senses"].items() if it != "passive_perception"},
        "languages": tidied(", ".join(entry["languages"])),
        "abilities": entry["abilities"],
        "proficiency": entry["proficiency_bonus"],
        "saves": entry.get("saving_throws", {}),
        "skills": skills | {"initiative": entry["initiative"]},
        "inventory": list(map(item_of, entry.get("gear", ()))),
    }
    statistics = Statistics(sheet)
    for listed, kind in _DEFENCES.items():
        for words in entry.get(listed, ()):
            if not statistics.read_defences(kind, words):
                named = {"name": kind.capitalize(), "cost": "passive", "tags": ["trait"]}
                statistics.features.append(named | {"text": words})
    return statistics


def _entries(key: str, creature: Json) -> Iterator[Entry]:
    for listed, section in _SECTIONS.items():
        made: list[Entry] = []
        for each in creature.get(listed, ()):
            text = _EARLY_HIT.sub(r"Roll: \1 Hit: ", _STRAY_HEADING.sub("", tidied(each["text"])))
            first, *run_in = run_in_entries(text)
            if each["name"][0].isdigit():  # a row of the table in the entry before it
                made[-1] = made[-1]._replace(text=f"{made[-1].text}\n{each['name']}: {text}")
            else:
                made.append(Entry(section, _heading(key, each), first))
            for heading, _, rest in (it.partition(". ") for it in run_in):
                made.append(Entry(section, heading, rest))
        yield from made


def _heading(key: str, action: Json) -> str:
    name: str = action["name"]
    limit = action.get("uses") or _LOST_LIMITS.get((key, name))
    if name == "Legendary Resistance" and not limit:
        limit = f"{4 if key.startswith(_FOUR_RESISTANCES) else 3}/Day"
    limit = f"Recharge {action['recharge']}" if "recharge" in action else limit
    return f"{name} ({limit})" if limit else name
