"""The compendium's spells: the package's header and text, with a row of ours for the effects."""

import re
from functools import cache
from importlib import import_module

from combat.rules.fifth.blocks.features import Feature
from combat.rules.fifth.blocks.terms import key_of
from combat.rules.fifth.content.package import entries
from combat.rules.fifth.content.spells.headers import header_of
from combat.sdk import Json

_WIZARD = re.compile(r"^\w+'?s (?=\w)")


@cache
def rows_of(level: int) -> dict[str, Json]:
    """Plain dicts, so that only the spells that are used are checked and built."""
    rows = import_module(f"{__name__}.level_{level}").ROWS
    return {key_of(name): row for name, row in rows.items()}


def spell(name: str) -> Feature | None:
    key = key_of(name)
    return _built(key) if key in entries("spells") else None


@cache
def _built(key: str) -> Feature:
    entry = entries("spells")[key]
    header, row = header_of(entry), rows_of(entry["level"]).get(key, {})
    # With effects, a spell with a range is aimed at creatures unless its row says otherwise.
    if row.get("effects") and header["aim"] == "place":
        header["aim"] = "creature"
    return Feature.read(header | row | {"tags": (*header["tags"], *row.get("tags", ()))})


def listed(search: str = "", hero_class: str | None = None, level: int | None = None) -> list[Json]:
    """By level and name, after those that begin with what is sought."""
    among = {
        key: entry["level"]
        for key, entry in entries("spells").items()
        if level in (None, entry["level"]) and hero_class in (None, *map(key_of, entry["classes"]))
    }
    sought = key_of(search)
    # The SRD drops the wizard from a name such as Tasha's Hideous Laughter.
    for words in (sought.split(), _WIZARD.sub("", sought).split()):
        letters = [_letters(word) for word in words]
        found = sorted(
            (not _letters(key).startswith("".join(letters)), rank, key)
            for key, rank in among.items()
            if all(word in _letters(key) for word in letters)
        )
        if found:
            break
    return [_listing(key) for _, _, key in found]


def _letters(name: str) -> str:
    """So that "firebolt" and "hunters mark" are found."""
    return re.sub(r"[ '/-]", "", name)


def _listing(key: str) -> Json:
    entry = entries("spells")[key]
    return {
        "name": entry["name"],
        "level": entry["level"],
        "school": entry["school"],
        "classes": list(map(key_of, entry["classes"])),
        "automated": bool(rows_of(entry["level"]).get(key, {}).get("effects")),
    }
