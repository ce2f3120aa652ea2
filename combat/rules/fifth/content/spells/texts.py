"""A spell's text. The package was read from two columns, and some passages went astray."""

import re
from typing import NamedTuple

from combat.rules.fifth.blocks.terms import key_of
from combat.rules.fifth.content.package import entries
from combat.sdk import Json


class Stray(NamedTuple):
    """From these words to the end of one spell's text is the end of another's."""

    found_in: str
    begins: str
    belongs_to: str


# Where one spell gets two, they are in their order.
_STRAYS = (
    Stray("Fireball", "Otherworldly Steed Large", "Find Steed"),
    Stray("Find Steed", "face a choice", "Find the Path"),
    Stray("Animate Objects", "or make attacks", "Antilife Shell"),
    Stray("Antilife Shell", "Wisdom saving throw to end", "Antipathy/Sympathy"),
    Stray("Antipathy/Sympathy", "Animated Object Huge", "Animate Objects"),
)
_PARAGRAPH = re.compile(r" (?=Using a Higher-Level Spell Slot\.|Cantrip Upgrade\.|• )")
_LOST_HYPHEN = re.compile(r"(?<=\d)(?=foot)|(?<=foot)(?=high|by)|(?<=-by)(?=\d)")


def text_of(entry: Json) -> str:
    name, text = entry["name"], entry["description"]
    for stray in (each for each in _STRAYS if each.found_in == name):
        text = text.partition(f" {stray.begins}")[0]
    for stray in (each for each in _STRAYS if each.belongs_to == name):
        _, begins, rest = entries("spells")[key_of(stray.found_in)]["description"].partition(
            stray.begins
        )
        text += ("\n" if text.endswith(".") else " ") + begins + rest
    return _PARAGRAPH.sub("\n", _LOST_HYPHEN.sub("-", text.replace("\xad ", ""))).strip()
