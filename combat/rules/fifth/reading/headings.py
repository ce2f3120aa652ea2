"""Telling where a section or an entry begins, in text whose lines may wrap anywhere."""

import re
from typing import NamedTuple

from combat.rules.fifth.blocks.terms import ABILITIES, DAMAGE_TYPES
from combat.rules.fifth.reading.entries import Section, heading_of
from combat.rules.fifth.reading.markup import Line

_SECTIONS: dict[str, Section] = {
    r"(?:special )?(?:traits|abilities)|features": "trait",
    r"actions?|attacks": "action",
    r"bonus actions?": "bonus",
    r"reactions?": "reaction",
    r"(?:legendary|mythic) actions?": "legendary",
    r"(?:lair|villain) actions?|regional effects|description|notes|lore|tactics": "other",
}
_RUN_IN_SECTION = re.compile(
    r"(?:^|(?<=[.)] ))((?:Bonus |Legendary )?Actions|Reactions|Traits"
    r"|(?:BONUS |LEGENDARY )?ACTIONS|REACTIONS|TRAITS):? (?=[A-Z])"
)
_BRACKETS = r"(?:\.? ?[(\[][^()\[\]]{1,80}[)\]]){0,2}"
_WORD = r"[A-Z][\w'’-]{1,20}"
_RUN_IN_ENTRY = re.compile(
    r"(?:(?<=; )|(?<=\), )|(?<=, )(?=[A-Z]))"
    r"(?=[A-Za-z]{3,20}(?: [a-z]{3,20})? \+\d{1,2}(?: to hit)?,? \(?"
    r"(?:\d{2,3}/\d{2,4}, )?\d{1,2}d\d)|"
    r"(?:(?<=[a-z)]\. )(?<!ft\. )|(?<=XP\) )|(?<=PB \+\d\) ))"
    rf"(?={_WORD}(?: (?:of |the ){{0,2}}{_WORD}){{0,3}}{_BRACKETS}\. [A-Z+])"
)
_MAGIC = r"(?: \+[1-3](?=[.:] (?:\+\d|Melee|Ranged)))"  # as in "Sword +1"
_HEAD = re.compile(
    rf"(?P<name>(?:Variant: |\+[1-3] (?=[A-Z]))?[^\W\d][\w'’/&,! -]{{0,60}}?{_MAGIC}?)"
    rf"(?P<brackets>{_BRACKETS})"
    r"(?P<mark> ?[.:](?! ?\()(?: |$|(?=[A-Z+]))| [-–—] |$| (?=\+\d|(?:Melee|Ranged) [AWSo])"
    r"|(?<=\)) (?=[A-Z\d]))"
)
_ROLL = re.compile(
    r"(?:Melee|Ranged)[A-Za-z ]{0,20} Attack|[A-Z][a-z]{5,11} Saving Throw:|\+\d{1,2} to hit"
)
_TERSE_ROLL = re.compile(r"(?i)\+\d{1,2}\b|(?:melee|ranged)\b|dc ?\d|\d{1,3}[ -]?(?:ft|foot|')")
# These begin a line within an entry.
_NO_NAME = re.compile(
    r"(?i)hit|(?:hit )?(?:or )?miss|damage|(?:first |second |subsequent )?failures?\b.*"
    r"|(?:or )?success|.*\bat will|(?:by 5 )?(?:or )?more|trigger|response\b.*|(?:at"
    r" )?will|each|cantrips"
    r"|constant|reach|range|ft|feet|dc(?: \d+)?|save|effect|to hit|target|.*saving throw|throw|roll"
    r"|(?:melee|ranged|or ranged|weapon|spell)\b.{0,20}attack(?: roll)?|attack roll|(?:.* )?uses"
)
_SENTENCE = re.compile(r"(?i)(?:the|it|its|if|an?|each|on|this|when|while|in|at|any|and|or) ")
_OF_A_SAVE = {"escape", *ABILITIES, *map(str.lower, ABILITIES.values())}
_SMALL = r"of|the|and|or|to|with|in|an?|from|on|for|by|at"
_SPELL_LIST = re.compile(
    r"(?i)(?:at will|cantrips|\d ?/ ?day|\d[a-z]{2}[ -]?level)[^:()]{0,20}(?:\([^:()]{0,30}\) ?)?:"
)
_DICE = re.compile(r"\d ?d ?\d")
# A line of notes, whose figures follow its name with no stop between.
_NOTED = re.compile(
    r"(?i)(?:(?P<first>[2-9]) ?[x×]? )?(?P<name>[^\W\d][\w'’ -]{0,40}?"
    rf"{_MAGIC}?+)"
    r"(?: ?[x×] ?(?P<times>[2-9]))?"
    r"(?P<brackets> ?\((?![-+])[^()]{1,40}\))?(?:[:,]| [-–—])? "
    r"(?=\(?\+\d{1,2}\b(?!\.)|[-−]\d(?:,| to hit)|dc ?\d"
    r"|\d{1,3}(?:x\d{1,2})?[ -]?(?:ft\.?|foot|') ?(?:cone|line|cube|radius))"
)
_GOES_ON = re.compile(
    rf"(?:,|\b(?:{_SMALL}|plus|casts?|uses|its|has|is|Melee|Ranged|Weapon|Spell)|-foot|-radius)$"
)


class Before(NamedTuple):
    """What stands before a line."""

    text: str = ""  # the last line that was not blank
    gap: bool = True
    listing: bool = False  # the entry under way has a list of spells, which ends in no full stop

    @property
    def goes_on(self) -> bool:
        return bool(_GOES_ON.search(self.text[-12:]))

    @property
    def apart(self) -> bool:
        return self.gap and not self.goes_on

    @property
    def closed(self) -> bool:
        ended = self.text.endswith((".", "!", "?", ":", "”", '"'))
        return self.apart or ended or (self.listing and not self.goes_on)


def run_in_entries(text: str) -> list[str]:
    """A line, cut wherever another entry plainly begins."""
    parts = _RUN_IN_ENTRY.split(text)
    return [each.strip().rstrip(";,") if len(parts) > 1 else each.strip() for each in parts]


def unrun(line: Line) -> list[Line]:
    """Some pages are copied with no line breaks."""
    parts = _RUN_IN_SECTION.split(line.text)
    pieces = [piece for part in parts for piece in run_in_entries(part) if piece]
    return [line] if len(pieces) < 2 else [line._replace(text=pieces[0]), *map(Line, pieces[1:])]


def section_of(line: Line, before: Before) -> Section | None:
    text = line.text
    words = re.sub(r" ?\([^()]{1,40}\)$", "", text[:80].lower().strip(" :"))
    # Small capitals come out of a PDF as "A CTIONS".
    words = re.sub(r"\b([abrlt]) (?=[a-z]{4})", r"\1", words)
    found = (it for pattern, it in _SECTIONS.items() if re.fullmatch(pattern, words))
    meant = text[:1].isupper() or text.endswith(":") or before.closed
    cut_off = not line.titled and before.goes_on and not before.gap
    return next(found, None) if meant and not cut_off else None


def is_titled(name: str) -> bool:
    words = (it for it in name.split() if not re.fullmatch(_SMALL, it))
    return name.lstrip("+123 ")[:1].isupper() and not any(it[0].islower() for it in words)


def lists_spells(text: str) -> bool:
    return bool(_SPELL_LIST.search(text))


def _noted_head(text: str, before: Before) -> tuple[str, str] | None:
    if count := re.fullmatch(
        r"(?i)(?:[2-9]|two|three|four) attacks(?: (?:a|per) (?:turn|round))?", text
    ):
        return ("Multiattack", count[0]) if not before.goes_on or before.gap else None
    found = _NOTED.match(text)
    if found is None or not _DICE.search(text) or (before.goes_on and not before.gap):
        return None
    name, rest, times = found["name"], text[found.end() :], found["first"] or found["times"]
    in_a_sentence = _SENTENCE.match(name) or _GOES_ON.search(name) or len(name.split()) > 3
    # A line of a book may wrap just before a DC.
    plain = bool({*"+-−"} & {*rest[:2]}) or (name[0].isupper() and name.lower() not in _OF_A_SAVE)
    if in_a_sentence or not plain or _NO_NAME.fullmatch(name) or name.lower() in DAMAGE_TYPES:
        return None
    rest = re.sub(r"^\(([^()]{1,40})\):?", r"\1,", rest)
    asides = [found["brackets"] or "", f" (x{times})" * bool(times)]
    if limit := re.search(r"(?i),? \(?(recharge [1-6](?:[-–]6)?|\d/day)\)?$", rest):
        rest, asides = rest[: limit.start()], [*asides, f" ({limit[1]})"]
    return name + "".join(asides), rest


def head_of(line: Line, before: Before) -> tuple[str, str] | None:
    """Its heading and the rest, if it begins an entry."""
    if noted := _noted_head(line.text, before):
        return noted
    found = _HEAD.match(line.text)
    if found is None or _NO_NAME.fullmatch(found["name"]) or lists_spells(line.text[: found.end()]):
        return None
    name, mark, rest = found["name"], found["mark"].strip(), line.text[found.end() :]
    heading, words = name + found["brackets"].lstrip("."), len(name.split())
    titled = is_titled(name) and words <= 7 and name.count(",") < 2
    short = words <= 4 and not _SENTENCE.match(name) and "," not in name
    limited = bool(found["brackets"] and heading_of(heading).limit)
    if line.bold.startswith(name) or line.titled:
        begins = words <= 9 and not (line.bold == name and not mark and rest)
    elif before.goes_on and not before.gap:
        begins = False
    elif not rest:
        closed = before.closed and (before.apart or not before.listing)
        begins = titled and "," not in name and (limited or closed)
    else:
        rolls = _ROLL.match(rest) or (_TERSE_ROLL.match(rest) and (mark != "." or before.closed))
        plain = (mark == ":" and not before.listing) or limited or "ultiattack" in name
        # The last sentence before it may lack its full stop.
        closed = before.closed or before.text.endswith((" attacks", " damage", ")", *DAMAGE_TYPES))
        closed &= bool(mark) or not before.listing
        terse = mark not in ("", ".") or before.closed or "to hit" in rest[:50]
        begins = bool(
            (titled and (closed or plain or (rolls and not _SENTENCE.match(name))))
            or (short and (limited or (rolls and terse)))
            or (short and mark == ":" and (before.closed or name.lower() == "multiattack"))
            or (short and mark == "." and before.apart and name[0].isupper())
        )
    return (heading, rest) if begins else None
