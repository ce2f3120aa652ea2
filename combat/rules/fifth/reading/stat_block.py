"""A whole stat block, from pasted text."""

import re
from collections import Counter
from typing import NamedTuple

from combat.rules.fifth.blocks.features import MAX_TEXT
from combat.rules.fifth.blocks.sheet import MAX_FEATURES, Sheet
from combat.rules.fifth.blocks.terms import ABILITIES
from combat.rules.fifth.reading.entries import Compendium, Entry, heading_of
from combat.rules.fifth.reading.features import Features, Part
from combat.rules.fifth.reading.headings import is_titled
from combat.rules.fifth.reading.layout import Layout, layout_of
from combat.rules.fifth.reading.markup import lines_of
from combat.rules.fifth.reading.scores import scores_in
from combat.rules.fifth.reading.shorthand import is_shorthand
from combat.rules.fifth.reading.statistics import Statistics
from combat.rules.fifth.reading.wording import COUNTS, count_of, plain, sentences, wrong_averages
from combat.sdk import Refusal

MAX_LENGTH = 20_000  # characters
MAX_HP = 100_000
USUAL_LEGENDARY = 3
_LONGEST_NAME = 80
_OF_THE_PAGE = re.compile(r"(?i)legacy|learn more|.*\b(?:page |pg?\.? ?)\d+|.*System Reference.*")
_ACTS = re.compile(
    r"^multi-? ?attack|recharge|\d to hit(?! with)|attack roll:|[.:] \+\d|\d ft (?:cone|line)"
)
_NEEDED = {"ac": "Armor Class", "hp": "Hit Points"}


class StatBlock(NamedTuple):
    name: str
    size: str
    max_hp: int
    sheet: Sheet
    parts: tuple[Part, ...] = ()
    statistics: tuple[str, ...] = ()  # as written
    loose: tuple[str, ...] = ()  # lines that are in no entry, and were not understood
    notes: tuple[str, ...] = ()  # what was missing, or at odds with the rest

    @property
    def unread(self) -> list[str]:
        return [*self.loose, *(line for part in self.parts for line in part.unread)]


def sheet_with(statistics: Statistics, features: Features, legendary: int) -> Sheet:
    fields = statistics.sheet | {
        "features": [*statistics.features, *features.features],
        "casting": features.casting,
        "spells": features.spells,
        "pools": features.pools,
        "legendary": legendary,
    }
    return Sheet.read({name: value for name, value in fields.items() if value or name == "ac"})


def legendary_uses(introduction: str) -> int | None:
    count = rf"\d{{1,2}}|{'|'.join(word for word in COUNTS if word not in ('a', 'an'))}"
    said = rf"uses:? ({count})\b|\b({count})(?: legendary action| ?/ ?round| per round)"
    found = re.search(said, plain(introduction))
    return count_of(found[1] or found[2]) if found else None


def stat_block_in(text: str, book: Compendium) -> StatBlock:
    layout, statistics = _layout(text), Statistics()
    for each in layout.statistics:
        if each.kind != "scores":
            statistics.read(*each)
    if not 0 < statistics.max_hp <= MAX_HP:
        raise _refusal(f"the Hit Points must be from 1 to {MAX_HP:,}.")
    name, above = _name(layout, statistics)
    notes = _take_scores(layout, statistics)
    entries = _sectioned(layout.entries)
    if multiattack := _multiattack_of(entries):
        entries = [multiattack, *entries]
        notes.append(f"Its Multiattack is taken to be {multiattack.text}, and no more.")
    features, legendary = Features(entries, book), legendary_uses(layout.legendary)
    if legendary is None and any(it.section == "legendary" for it in layout.entries):
        legendary = USUAL_LEGENDARY
        notes.append(f"No number of legendary actions is given, so it has the usual {legendary}.")
    notes += ["No size is given, so it is Medium."] * (not statistics.size)
    notes += ["No speed was read, so it moves 30 ft."] * (not statistics.sheet.get("speeds"))
    notes += [
        f"{entry.heading}: “{wrong}” is not the average of its dice. The dice are used."
        for entry in layout.entries
        for wrong in wrong_averages(entry.text)
    ]
    try:
        sheet = sheet_with(statistics, features, legendary or 0)
    except Refusal as refusal:
        raise _refusal(refusal.message) from None
    return StatBlock(
        name=name,
        size=statistics.size or "medium",
        max_hp=statistics.max_hp,
        sheet=sheet,
        parts=tuple(features.parts),
        statistics=tuple(f"{it.label} {it.value}".strip() for it in layout.statistics),
        loose=(*above, *statistics.unread, *layout.unread),
        notes=tuple(notes),
    )


def _refusal(why: str) -> Refusal:
    return Refusal("invalid", f"text: {why}")


def _layout(text: str) -> Layout:
    if len(text) > MAX_LENGTH:
        raise _refusal(f"a stat block has at most {MAX_LENGTH:,} characters, not {len(text):,}.")
    if re.match(r'\W{0,9}\{\s{0,99}"', text):
        raise _refusal("this is JSON. Paste the stat block as the page shows it.")
    layout = layout_of(lines_of(text))
    given = Counter(each.kind for each in layout.statistics if re.search(r"\d", each.value))
    if missing := " or ".join(title for kind, title in _NEEDED.items() if not given[kind]):
        raise _refusal(f"this is no stat block: it gives no {missing}, as in “AC 14, HP 59”.")
    if twice := [title for kind, title in _NEEDED.items() if given[kind] > 1]:
        raise _refusal(f"{twice[0]} is given twice. Paste one stat block at a time.")
    if len(layout.entries) > MAX_FEATURES:
        raise _refusal(f"it can have at most {MAX_FEATURES} traits and actions.")
    if long := next((it for it in layout.entries if len(it.text) > MAX_TEXT), None):
        raise _refusal(f"{long.heading} has more than {MAX_TEXT:,} characters.")
    return layout


def _name(layout: Layout, statistics: Statistics) -> tuple[str, list[str]]:
    """The last heading above the statistics or, with none, the last line most like a name."""
    fit = [
        line
        for line in layout.names[::-1]
        if len(line.text) <= _LONGEST_NAME
        and re.search(r"[^\W\d_]", line.text)
        and not _OF_THE_PAGE.fullmatch(line.text)
    ]
    best = max(
        fit, key=lambda it: (it.titled, is_titled(it.text), it.text[-1] != "."), default=None
    )
    name = (statistics.name or (best.text if best else "")).strip(" :")[:_LONGEST_NAME]
    if not name:
        raise _refusal("it has no name. Put that on the first line.")
    if name.isupper() or name.islower():
        name = re.sub(r"(?<![\w'’])\w", lambda it: it[0].upper(), name.lower())[:_LONGEST_NAME]
        name = re.sub(r" (?:Of|The|And)(?= )", lambda it: it[0].lower(), name)
    return name.strip(), [it.text for it in layout.names if it is not best or statistics.name]


def _take_scores(layout: Layout, statistics: Statistics) -> list[str]:
    """Gives its doubts."""
    lines = [each.value for each in layout.statistics if each.kind == "scores"]
    read = scores_in(lines)
    saves = {**read.modifiers, **read.saves, **statistics.sheet.get("saves", {})}
    statistics.sheet |= {"abilities": read.scores, "saves": saves}
    statistics.add("skills", {str(name): bonus for name, bonus in read.modifiers.items()})
    given = read.scores | read.modifiers
    layout.unread += [] if given else lines
    lacking = ", ".join(title for name, title in ABILITIES.items() if name not in given)
    return read.doubts + [f"No score is given for {lacking}, so 10 is used."] * bool(lacking)


def _acts(entry: Entry) -> bool:
    words = plain(f"{entry.heading}. {entry.text}")
    noted = re.search(r"\bdc|\dd\d", words) and is_shorthand(sentences(entry.text))
    return bool(noted or _ACTS.search(words))


def _sectioned(entries: list[Entry]) -> list[Entry]:
    """Notes may have no headings. What then has a roll to make is an action."""
    if any(it.section == "action" for it in entries):
        return entries
    return [
        it._replace(section="action") if it.section == "trait" and _acts(it) else it
        for it in entries
    ]


def _multiattack_of(entries: list[Entry]) -> Entry | None:
    """Notes may have "Claws x2" in place of one."""
    headings = [heading_of(it.heading) for it in entries if it.section == "action"]
    several = [f"{it.times} {it.name}" for it in headings if it.times > 1]
    if not several or any(re.match(r"(?i)multi.?attack", it.name) for it in headings):
        return None
    return Entry("action", "Multiattack", " or ".join(several))
