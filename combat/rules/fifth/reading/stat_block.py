"""A whole stat block, from pasted text."""

import re
from collections import Counter
from typing import NamedTuple

from combat.rules.fifth.blocks.features import MAX_TEXT
from combat.rules.fifth.blocks.sheet import MAX_FEATURES, Sheet
from combat.rules.fifth.blocks.terms import ABILITIES
from combat.rules.fifth.reading.entries import Entry
from combat.rules.fifth.reading.features import Features, Part
from combat.rules.fifth.reading.layout import Layout, layout_of
from combat.rules.fifth.reading.markup import lines_of
from combat.rules.fifth.reading.scores import scores_in
from combat.rules.fifth.reading.statistics import Statistics
from combat.rules.fifth.reading.wording import COUNTS, count_of, plain, wrong_averages
from combat.sdk import Json, Refusal

MAX_LENGTH = 20_000  # characters
MAX_HP = 100_000
USUAL_LEGENDARY = 3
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
    found = re.search(rf"uses:? ({count})\b|\b({count})(?: legendary actions| ?/ ?round| per round)", plain(introduction))
    return count_of(found[1] or found[2]) if found else None


def read_stat_block(text: str) -> StatBlock:
    layout = _layout(text)
    statistics, notes = Statistics(), list[str]()
    for kind, label, value in layout.statistics:
        statistics.read(kind, label, value)
    if missing := [title for it, title in _NEEDED.items() if statistics.sheet.get(it, statistics.max_hp if it == "hp" else None) is None]:
        raise Refusal("invalid", f"text: it gives no number for {' or '.join(missing)}.")
    if not statistics.max_hp or statistics.max_hp > MAX_HP:
        raise Refusal("invalid", f"text: the Hit Points must be from 1 to {MAX_HP:,}.")
    name, above = _name(layout, statistics)
    _take_scores(layout, statistics, notes)
    features = Features(_sectioned(layout.entries))
    legendary = legendary_uses(layout.legendary)
    if legendary is None and any(it.section == "legendary" for it in layout.entries):
        legendary = USUAL_LEGENDARY
        notes.append(f"No number of legendary actions is given, so it has the usual {legendary}.")
    notes += ["No size is given, so it is Medium."] * (not statistics.size)
    notes += ["No speed was read, so it moves 30 ft."] * (not statistics.sheet.get("speeds"))
    for entry in layout.entries:
        wrong = wrong_averages(entry.text)
        notes += [f"{entry.heading}: in “{it}” the average is not that of the dice. The dice are used." for it in wrong]
    try:
        sheet = sheet_with(statistics, features, legendary or 0)
    except Refusal as refusal:
        raise Refusal("invalid", f"text: {refusal.message}") from None
    written = (*(f"{label} {value}" for _, label, value in layout.statistics), *layout.scores)
    loose = (*above, *statistics.unread, *layout.unread)
    size = statistics.size or "medium"
    return StatBlock(name, size, statistics.max_hp, sheet, tuple(features.parts), written, loose, tuple(notes))


def _layout(text: str) -> Layout:
    if len(text) > MAX_LENGTH:
        raise Refusal("invalid", f"text: a stat block can have at most {MAX_LENGTH:,} characters, and this has {len(text):,}.")
    if re.match(r'\W{0,9}\{\s{0,99}"', text):
        raise Refusal("invalid", "text: this is JSON. Paste the stat block as the page shows it.")
    layout = layout_of(lines_of(text))
    given = Counter(kind for kind, _, value in layout.statistics if value)
    if missing := [title for kind, title in _NEEDED.items() if not given[kind]]:
        raise Refusal("invalid", f"text: this is not a stat block: it has no line for {' or '.join(missing)}, as in “AC 14” and “HP 59”.")
    if twice := [title for kind, title in _NEEDED.items() if given[kind] > 1]:
        raise Refusal("invalid", f"text: {twice[0]} is given twice. Paste one stat block at a time.")
    if len(layout.entries) > MAX_FEATURES:
        raise Refusal("invalid", f"text: it can have at most {MAX_FEATURES} traits and actions.")
    if long := next((it for it in layout.entries if len(it.text) > MAX_TEXT), None):
        raise Refusal("invalid", f"text: {long.heading} has more than {MAX_TEXT:,} characters.")
    return layout


def _name(layout: Layout, statistics: Statistics) -> tuple[str, list[str]]:
    """The last heading above the statistics or, with none, the last line that could be a name."""
    fit = [it for it in layout.names if len(it.text) <= 80 and re.search(r"[^\W\d_]", it.text)]
    fit = [it for it in fit if not re.fullmatch(r"(?i)legacy|learn more|.*\bp(?:age |g?\. ?)?\d+", it.text)]
    best = max(fit[::-1], key=lambda it: (it.titled, not it.text.endswith(".")), default=None)
    name = statistics.name or (best and best.text)
    if not name:
        raise Refusal("invalid", "text: it has no name. Put that on the first line.")
    name = re.sub(r" \(?(?:CR|cr) ?[\d/]{1,4}\)?$", "", name[:80]).strip(' :"') or name[:80]
    if name.isupper() or name.islower():
        name = " ".join(re.sub(r"(?<![\w'’])\w", lambda it: it[0].upper(), name.lower()).split())[:80]
        name = re.sub(r" (?:Of|The|And)(?= )", lambda it: it[0].lower(), name)
    return name, [it.text for it in layout.names if it is not best or statistics.name]


def _take_scores(layout: Layout, statistics: Statistics, notes: list[str]) -> None:
    read = scores_in(layout.scores)
    saves: Json = {**read.modifiers, **read.saves, **statistics.sheet.get("saves", {})}
    statistics.sheet |= {"abilities": read.scores, "saves": saves}
    statistics.add("skills", {str(name): bonus for name, bonus in read.modifiers.items()})
    notes += read.doubts
    if lacking := [title for it, title in ABILITIES.items() if it not in read.scores | read.modifiers]:
        notes.append(f"No score is given for {', '.join(lacking)}, so each is 10.")
    if not (read.scores or read.modifiers):
        layout.unread += layout.scores


def _sectioned(entries: list[Entry]) -> list[Entry]:
    """Notes may have no headings. What then has a roll to make is an action."""
    if any(it.section == "action" for it in entries):
        return entries
    acts = r"^multi-? ?attack|recharge|to hit|attack roll:|[.:] \+\d|\d ft (?:cone|line)"
    return [
        it._replace(section="action")
        if it.section == "trait" and re.search(acts, plain(f"{it.heading}. {it.text}")) and "spellcasting" not in it.heading.lower()
        else it
        for it in entries
    ]
