"""Lists of spells, with slots or with daily uses, and actions that cast one."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from combat.rules.fifth.reading.entries import Compendium
from combat.rules.fifth.reading.wording import ABILITY, plain
from combat.sdk import Json

_LEVEL = r"[1-9](?:st|nd|rd|th)"
_LIST = re.compile(
    rf"(?:cantrips(?: \(at will\))?|at[ -]will|constant|(?P<uses>\d) ?/ ?day(?P<each> each)?"
    rf"|(?:{_LEVEL}[ -]{{1,3}})?(?P<level>{_LEVEL})[ -]?level(?: \((?:(?P<slots>\d)"
    rf" )?[^()]{{0,30}}\))?):"
)
_CASTS = re.compile(
    r"\b(?:casts|(?:can|to) (?:innately )?cast) (?!one of|the following|a spell)([^.]{3,200})"
)
_ITEM = re.compile(r"(?:[^,()]|\([^()]{0,300}\))+")
_UPCAST = re.compile(r"\((?:level (\d) version|(?:cast )?(?:as an? |at )?(\d)[a-z]{2}[ -]?level)")
_RENAMED = {"feeblemind": "befuddlement", "branding smite": "shining smite"}


class Spells(NamedTuple):
    casting: Json
    spells: list[Json]  # each a `Prepared`
    unknown: list[str]
    listed: bool = False
    more: str = ""  # the words that were not read


def spells_in(text: str, book: Compendium) -> Spells | None:
    words = plain(text)
    labels = list(_LIST.finditer(words))
    if labels and re.search(r"spell|cantrip", words):
        return _lists(words, labels, book)
    found = _CASTS.search(words)
    if found is None or re.search(r"\b(?:if|until|when|whenever|while)\b", words[: found.start()]):
        return None
    named = re.split(
        r",? (?:requiring|using|in response|on (?:itself|that)|twice|and it)\b", found[1]
    )[0]
    known = [_spell(each, book) for each in _items(named, book)]
    if not any(known):
        return None
    spells = [each | {"free": True} for each in known if each]
    rest = re.sub(
        r"[^.]{0,80} can't take this action again[^.]{0,80}|its innate [^.]{0,80}",
        "",
        words[found.end() :],
    )
    also = re.search(r"(?:\btwice| and (?:it|the)\b).*", found[1])
    more = f"{also[0] if also else ''}{rest}".strip(". ") or ("" if all(known) else named)
    return Spells(_casting(words), spells, [], more=more)


def _casting(words: str) -> Json:
    patterns = {
        "ability": rf"using ({ABILITY}) as|ability(?: is|:) ({ABILITY})\b",
        "dc": r"(?:save )?dc:? (\d{1,2})\b()",
        "attack": r"([-+]\d{1,2}) to hit|spell attacks?(?: bonus)?:? ([-+]\d{1,2})",
        "level": r"\b(\d{1,2})(?:st|nd|rd|th)[ -]?level spellcaster()",
    }
    found = {
        name: it[1] or it[2] for name, each in patterns.items() if (it := re.search(each, words))
    }
    return {name: value if name == "ability" else int(value) for name, value in found.items()}


def _lists(words: str, labels: list[re.Match[str]], book: Compendium) -> Spells:
    casting, spells, unknown, more = _casting(words[: labels[0].start()]), [], [], ""
    slots = [0] * 9
    for label, end in zip(labels, [*(it.start() for it in labels[1:]), len(words)], strict=True):
        listed, _, after = words[label.end() : end].partition(". ")
        more = more or after.strip()
        how: Json = {} if label["level"] else {"free": True}
        how |= {"limit": {"most": label["uses"]}} if label["uses"] else {}
        if label["slots"]:
            slots[int(label["level"][0]) - 1] = int(label["slots"])
        for item in _items(listed, book):
            if spell := _spell(item, book):
                spells.append(spell | how)
            else:
                unknown.append(item)
    if any(slots):
        casting |= {"slots": slots, "pact": "short or long rest" in words}
    return Spells(casting, spells, unknown, True, more)


def _items(listed: str, book: Compendium) -> Iterator[str]:
    for written in _ITEM.findall(listed):
        item = re.sub(r"^(?:or|and) ", "", written.strip(" .*•-"))
        # "Create or Destroy Water" is one spell, and "Counterspell or Shield" two.
        between = r"(?<=\)) or " if "(" in item else " or "
        whole = "(" not in item and _spell(item, book)
        yield from filter(None, [item] if whole else re.split(between, item))


def _spell(item: str, book: Compendium) -> Json | None:
    name = re.sub(r"^the | spell$", "", re.split(r" ?[(*]", item)[0].strip())
    # Other books name some spells after their makers.
    spellings = (name, _RENAMED.get(name, ""), re.sub(r"^[a-z]+'s ", "", name))
    known, level = next(filter(None, map(book.spell_named, spellings)), None), _UPCAST.search(item)
    if known is None:
        return None
    return {"name": known} | ({"level": int(level[1] or level[2])} if level else {})
