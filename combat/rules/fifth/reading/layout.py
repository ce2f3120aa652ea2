"""Which lines of a stat block are its name, its statistics and its entries."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from combat.rules.fifth.blocks.terms import ABILITIES
from combat.rules.fifth.reading.entries import Entry, Section, heading_of
from combat.rules.fifth.reading.markup import Line
from combat.rules.fifth.reading.wording import CREATURE_TYPE, SIZE
from combat.sdk import Refusal

_LABELS = {
    "ac": r"armou?r ?class|ac",
    "hp": r"hit ?points|hp|health",
    "speed": r"speeds?|spd|movement",
    "initiative": r"initiative|init",
    "saves": r"saving ?throws|saves",
    "skills": r"skills",
    "vulnerabilities": r"(?:damage )?vulnerabilit(?:y|ies)|vulnerable(?: to)?",
    "resistances": r"(?:damage )?resistances?|resistant(?: to)?|resists?",
    "immunities": r"(?:damage |condition )?immunit(?:y|ies)|immune(?: to)?",
    "senses": r"senses",
    "languages": r"languages?",
    "challenge": r"challenge(?: rating)?|cr",
    "proficiency": r"proficiency(?: bonus)?(?: \(pb\))?|pb",
    "xp": r"xp",
    "gear": r"gear|equipment",
    "name": r"name(?=:)",
    "kind": r"(?:size|type|alignment)(?=:)",
    "other": r"habitat|treasure|environment|source",
}
_NUMERIC = ("ac", "hp", "speed", "initiative", "challenge", "proficiency", "xp")
_LABEL = re.compile(
    rf"\b(?:{'|'.join(f'(?P<{name}>{words})' for name, words in _LABELS.items())})"
    r"(?![a-z]) ?(?:[:=]|[-–—](?= )|\.(?= \d))? ?",
    re.IGNORECASE,
)
_ABILITY = "|".join([*ABILITIES.values(), *(" ?".join(it) for it in ABILITIES)])
_SCORE_WORD = rf"(?:{_ABILITY}|mod(?:ifier)?|save|scores?|ability|abilities|stats)(?![a-z])"
_SCORES = re.compile(rf"(?:{_SCORE_WORD}|[-+−–—\d ()\[\],;:/.=])++", re.IGNORECASE)
_FIRST_SCORE = re.compile(r"\b(?:STR|Str)\b(?= DEX| Dex|:? \d)")
_KIND = re.compile(
    rf"(?:an? )?(?:{SIZE}(?:$|,| or {SIZE}| swarm| (?:[a-z]+ )?{CREATURE_TYPE}| [a-z]+(?:,| \())"
    rf"|{CREATURE_TYPE}(?:,| \())",
    re.IGNORECASE,
)
_SECTIONS: dict[str, Section] = {
    r"(?:special )?(?:traits|abilities)|features": "trait",
    r"actions?|attacks": "action",
    r"bonus actions?": "bonus",
    r"reactions?": "reaction",
    r"(?:legendary|mythic) actions?": "legendary",
    r"lair actions?|villain actions|regional effects|description|notes|lore|tactics": "other",
}
_RUN_IN_SECTION = re.compile(
    r"(?:^|(?<=[.)] ))((?:Bonus |Legendary )?Actions|Reactions|Traits|(?:BONUS |LEGENDARY )?ACTIONS)"
    r":? (?=[A-Z])"
)
_BRACKETS = r"(?: ?[(\[][^()\[\]]{1,80}[)\]]){0,2}"
_HEAD = re.compile(
    rf"(?P<name>(?:Variant: )?[^\W\d][\w'’/&,! -]{{0,60}}?)(?P<brackets>{_BRACKETS})"
    r"(?P<mark> ?[.:](?: |$|(?=[A-Z+]))| [-–—] |$| (?=\+\d)|(?<=\)) (?=[A-Z\d]))"
)
_ROLL_OPENS = (
    r"(?:(?:Melee|Ranged)[A-Za-z ]{0,20} Attack|[A-Z][a-z]{5,11} Saving Throw:|\+\d{1,2} to hit)"
)
_OPENS = re.compile(
    rf"{_ROLL_OPENS}|\+\d{{1,2}}\b|(?:melee|ranged)\b|dc ?\d|\d{{1,3}}[ -]?(?:ft|foot|')", re.IGNORECASE
)
_RUN_IN_ENTRY = re.compile(
    r"(?<=[a-z)]\. )(?<!ft\. )(?=[A-Z][\w'’-]{1,20}(?: [A-Z][\w'’-]{1,20}){0,3}"
    rf"(?:{_BRACKETS}\. {_ROLL_OPENS}| \((?:Recharge|\d/Day|Costs)[^()]{{0,60}}\)\. )|Multiattack\. )"
)
# These begin a line within an entry.
_NO_NAME = re.compile(
    r"(?:hit|miss|hit or miss|damage|(?:first |second |subsequent )?failures?\b.*|success|trigger"
    r"|response\b.*|at will|cantrips|constant|reach|range|ft|feet|dc|save|effect|to hit|target"
    r"|(?:melee|ranged)\b.* attack(?: roll)?|attack roll|weapon attack|.*saving throw|throw|roll"
    r"|legendary action uses|uses)",
    re.IGNORECASE,
)
_SENTENCE = re.compile(r"(?:the|it|its|if|an?|each|on|this|when|while|in|at|any|and|or) ", re.IGNORECASE)
_SMALL_WORDS = {"of", "the", "and", "or", "to", "with", "in", "a", "an", "from", "on", "for", "by", "at"}
_SPELL_LIST = re.compile(r"(?:at will|cantrips|\d ?/ ?day|\d[a-z]{2}[ -]level)[^:]{0,20}:", re.IGNORECASE)


@dataclass
class Layout:
    names: list[Line] = field(default_factory=list)  # all that stands above the statistics
    statistics: list[tuple[str, str, str]] = field(default_factory=list)  # kind, label and value
    scores: list[str] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)
    legendary: str = ""  # what is said before the legendary actions
    unread: list[str] = field(default_factory=list)


def run_in_entries(text: str) -> list[str]:
    """A line, cut wherever another entry plainly begins."""
    return [each.strip() for each in _RUN_IN_ENTRY.split(text)]


def layout_of(lines: list[Line]) -> Layout:
    reader = _Reader()
    for line in _apart(lines):
        reader.take(line)
    reader.close_entry()
    return reader.layout


def _apart(lines: list[Line]) -> Iterator[Line]:
    for line in lines:
        pieces = [it for part in _RUN_IN_SECTION.split(line.text) for it in run_in_entries(part)]
        pieces = [*filter(None, pieces)]
        yield from [line] if len(pieces) < 2 else map(Line, pieces)


def _section_of(text: str) -> Section | None:
    words = re.sub(r" ?\([^()]{1,40}\)$", "", text[:80].lower().strip(" :."))
    # Small capitals come out of a PDF as "A CTIONS".
    words = re.sub(r"\b([abrlt]) (?=[a-z]{4})", r"\1", words)
    return next((it for pattern, it in _SECTIONS.items() if re.fullmatch(pattern, words)), None)


def _is_titled(name: str) -> bool:
    words = name.split()
    return name[0].isupper() and all(it[0].isupper() or it in _SMALL_WORDS for it in words)


class _Reader:
    def __init__(self) -> None:
        self.layout = Layout()
        self.section: Section | None = None  # until the statistics end
        self.heading: str | None = None
        self.body: list[str] = []
        self.before = ""  # the last line
        self.open = False  # the last statistic may run on

    def take(self, line: Line) -> None:
        section = _section_of(line.text) if self.layout.statistics else None
        if section and "abilities" in line.text.lower() and not self.layout.scores:
            pass
        elif section and (line.text[0].isupper() or line.text[-1] == ":" or self._closed()):
            self.close_entry()
            self.section, self.open, line = section, False, Line("")
            self.layout.legendary += "" if section != "legendary" else " "
        elif line.text and not self._statistic(line):
            self._prose(line)
        self.before = line.text

    def _closed(self) -> bool:
        before = self.before
        return not before or before[-1] in '.!?:”"' or bool(_SPELL_LIST.match(before) and before[-1] != ",")

    def _waiting(self) -> bool:
        """A label has been given, with its value still to come."""
        return self.open and not self.layout.statistics[-1][2]

    def _run_on(self, text: str) -> None:
        kind, label, value = self.layout.statistics[-1]
        self.layout.statistics[-1] = kind, label, f"{value} {text}".strip()

    def _statistic(self, line: Line) -> bool:
        text, layout = line.text, self.layout
        if self.section is not None:
            return self._late_statistic(text)
        if (label := _label_at(text, 0)) is None and self._waiting() and not self._head(line, sure=True):
            self._run_on(text)
        elif label:
            self._labelled(text)
        elif _SCORES.fullmatch(text) and (layout.statistics or _FIRST_SCORE.match(text) or layout.scores):
            last = layout.statistics[-1] if self.open else ("", "", "")
            wrapped = last[0] in ("saves", "skills", "senses") and not re.search(r"(?<![-+−–\d])\d\d? ?\(|STR", text)
            if wrapped and self.before:
                self._run_on(text)
            else:
                layout.scores.append(text)
                self.open = False
        elif _KIND.match(text) and layout.names and not any(it[0] == "kind" for it in layout.statistics):
            self._labelled(f"Type: {text}")
        elif not layout.statistics or (len(layout.statistics) < 2 and not layout.names and line.titled):
            self._above(line)
        elif self.open and self.before and not self._head(line, sure=True) and self._is_unfinished(text):
            self._run_on(text)
        else:
            return False
        return True

    def _is_unfinished(self, text: str) -> bool:
        kind, _, value = self.layout.statistics[-1]
        if value.endswith((",", ";", " and", " or", " from", "assive", "erception")) or text[0] in "(+":
            return True
        return kind not in ("challenge", "proficiency", "hp") and len(text) < 70 and (not text.endswith(".") or text.endswith("ft."))

    def _above(self, line: Line) -> None:
        """A name, which notes may follow with statistics on the same line."""
        starts = (it.start() for it in _LABEL.finditer(line.text) if it.lastgroup in ("ac", "hp", "challenge"))
        first = next((at for at in starts if _label_at(line.text, at) and at), len(line.text))
        head, rest = line.text[:first], line.text[first:]
        if not (rest[-1:].strip() and re.search(r"\d", rest) and re.search(r"(?i)\b(?:ac|hp|armou?r class)\b", rest)):
            head, rest = line.text, ""
        sizes = (it.start() for it in re.finditer(rf"(?i)(?<=[ (]){SIZE}\b", head))
        cut = next((at for at in sizes if _KIND.match(head[at:].rstrip(" ).,"))), len(head))
        self.layout.names.append(line._replace(text=head[:cut].strip(" ,;:(-–—") or head))
        if head[cut:]:
            self._labelled(f"Type: {head[cut:].rstrip(' ,;')}")
        if rest:
            self._labelled(rest)

    def _labelled(self, text: str) -> None:
        labels, depth, at = [], 0, 0
        for found in _LABEL.finditer(text):
            depth += text.count("(", at, found.start()) - text.count(")", at, found.start())
            at = found.start()
            # Within a line, only what cannot be part of the value before it.
            plain = found.lastgroup in _NUMERIC or found[0][0].isupper() or ":" in found[0]
            own = found.lastgroup in ("xp", "kind") or (found.lastgroup == "speed" and not found[0].istitle() and text[at - 2 : at - 1].isalpha())
            if not at or (depth <= 0 and plain and not own and _label_at(text, at) and found.end() < len(text)):
                labels.append(found)
        for label, end in zip(labels, [*(it.start() for it in labels[1:]), len(text)], strict=True):
            value = text[label.end() : end].strip(" ,;•")
            scores = _FIRST_SCORE.search(value) if label.lastgroup != "saves" else None
            if scores and _SCORES.fullmatch(value[scores.start() :]):
                self.layout.scores.append(value[scores.start() :])
                value = value[: scores.start()].strip(" ,;")
            self.layout.statistics.append((label.lastgroup or "", label[0].strip(), value))
        self.open = True

    def _late_statistic(self, text: str) -> bool:
        """Notes may give one after the actions. A second creature is refused."""
        label, earlier = _label_at(text, 0), _label_at(self.before, 0)
        given = {kind for kind, _, _ in self.layout.statistics}
        if label and earlier and (earlier.lastgroup, label.lastgroup) == ("ac", "hp") and "hp" in given:
            raise Refusal("invalid", "text: this holds more than one stat block. Paste one at a time.")
        late = label and label.lastgroup in _NUMERIC and label.lastgroup not in given
        if late and len(text) < 40 and (self._closed() or ":" in text or text[:2].isupper()):
            self.close_entry()
            self._labelled(text)
            return True
        return False

    def _head(self, line: Line, sure: bool = False) -> tuple[str, str] | None:
        """Its heading and the rest, if it begins an entry. With `sure`, whatever came before it."""
        found = _HEAD.match(line.text)
        if found is None or _NO_NAME.fullmatch(found["name"]) or _SPELL_LIST.match(line.text):
            return None
        name, mark, rest = found["name"], found["mark"].strip(), line.text[found.end() :]
        heading, words = name + found["brackets"], len(name.split())
        titled = _is_titled(name) and words <= 7
        short = words <= 4 and not _SENTENCE.match(name) and "," not in name
        limited = bool(found["brackets"] and heading_of(heading).limit)
        if sure:
            begins = rest and (titled or short) and mark and not name.endswith(" ft")
        elif line.bold.startswith(name) or line.titled:
            begins = words <= 9
        elif not rest:
            begins = titled and (self._closed() or limited) and (self.heading is None or bool(self.body))
            begins = begins and (mark != "." or not self.before or limited)
        else:
            closed = self._closed() or self.section is None
            opens = _OPENS.match(rest) and (mark != "." or closed or re.match(_ROLL_OPENS, rest))
            begins = (
                (titled and (closed or mark == ":" or limited or "ultiattack" in name))
                or (short and mark and (opens or limited or not self.before or (closed and mark == ":")))
                or ((titled or short) and opens and (closed or rest[0] == "+"))
            )
        return (heading, rest) if begins else None

    def _prose(self, line: Line) -> None:
        self.open = False
        if head := self._head(line):
            self.close_entry()
            self.heading, self.body = head[0], [*filter(None, head[1:])]
            self.section = self.section or "trait"
        elif self.heading is not None:
            self.body.append(line.text if self.before else f"\n{line.text}")
        elif self.section == "legendary":
            self.layout.legendary += f"{line.text} "
        else:
            self.layout.unread.append(line.text)

    def close_entry(self) -> None:
        if self.heading is not None:
            text = " ".join(self.body).replace(" \n", "\n").strip()
            self.layout.entries.append(Entry(self.section or "trait", self.heading, text))
        self.heading, self.body = None, []


def _label_at(text: str, at: int) -> re.Match[str] | None:
    found = _LABEL.match(text, at)
    if found is None:
        return None
    value = text[found.end() : found.end() + 60]
    if found.lastgroup in _NUMERIC:
        fits = re.match(r"$|[-+−–—(]? ?\d|[—–-]|(?i:walk|fly|swim|climb|burrow|none)", value)
        return found if fits else None
    # "Immune to Fear. It..." is a trait.
    return None if re.match(r"[A-Za-z ]{0,30}(?<!ft)\. [A-Z]", value) else found
