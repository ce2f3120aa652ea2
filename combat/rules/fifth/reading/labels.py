"""Telling the lines of a stat block's statistics: "AC 14", a row of scores, "Large beast"."""

import re
from typing import NamedTuple

from combat.rules.fifth.blocks.terms import ABILITIES
from combat.rules.fifth.reading.wording import CREATURE_TYPE, SIZE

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
    "name": r"(?:name|title)(?=:)",
    "kind": r"(?:size|type|alignment)(?=:)",
    "other": r"habitat|treasure|environment|source",
}
NUMERIC = ("ac", "hp", "speed", "initiative", "challenge", "proficiency", "xp")
_LABEL = re.compile(
    rf"\b(?:{'|'.join(f'(?P<{name}>{words})' for name, words in _LABELS.items())})"
    r"(?![a-z]) ?(?:[:=]|[-–—](?= )|\.(?= \d))? ?",
    re.IGNORECASE,
)
_ABILITY = "|".join([*ABILITIES.values(), *(" ?".join(it) for it in ABILITIES)])
_SCORE_WORD = rf"(?:{_ABILITY}|mod(?:ifier)?|save|scores?|ability|abilities|stats)(?![a-z])"
SCORES = re.compile(rf"(?:{_SCORE_WORD}|[-+−–—\d ()\[\],;:/.=•])++", re.IGNORECASE)
_FIRST_SCORE = re.compile(r"\b(?:mod save |str(?:ength)?\b(?= dex|:? \d))", re.IGNORECASE)
_KIND = re.compile(
    rf"(?:an? )?(?:{SIZE}(?:$|,| or {SIZE}| swarm| (?:[a-z]+ )?{CREATURE_TYPE}| [a-z]+(?:,| \())"
    rf"|{CREATURE_TYPE}(?:,| \(|$))",
    re.IGNORECASE,
)
_NUMBER_FIRST = r"(\d[\d,]{0,6}(?: ?ft\.?)?) ?(ac|hp|xp|speed)\b"
_MOST_OF_A_KIND = 120  # characters


class Statistic(NamedTuple):
    kind: str
    label: str
    value: str


def label_at(text: str, at: int = 0) -> re.Match[str] | None:
    found = _LABEL.match(text, at)
    if found is None:
        return None
    value = text[found.end() : found.end() + 60]
    if found.lastgroup in NUMERIC:
        fits = re.match(r"$|[-+−–—(]? ?\d|[—–-]|(?i:walk|fly|swim|climb|burrow|none)", value)
        return found if fits else None
    # "Immune to Fear. It..." is a trait.
    return None if re.match(r"[A-Za-z ]{0,30}(?<!ft)\. [A-Z]", value) else found


def label_first(text: str) -> str:
    """Notes may have "12 AC, 42 HP" for "AC 12, HP 42"."""
    whole = re.fullmatch(rf"(?i)(?:{_NUMBER_FIRST}[,;/ ]{{0,3}}){{1,4}}", text)
    return re.sub(rf"(?i){_NUMBER_FIRST}", r"\2 \1", text) if whole else text


def is_kind(text: str) -> bool:
    """The line of its size, type and alignment."""
    return len(text) < _MOST_OF_A_KIND and bool(_KIND.match(text)) and ". " not in text


def begins_scores(text: str) -> bool:
    return bool(SCORES.fullmatch(text) and re.search(r"(?i)\bs ?tr|\bmod\b", text))


def statistics_in(text: str) -> list[Statistic]:
    """Of a line that begins with a label. Any scores in it are of the kind "scores"."""
    labels, depth, at = [], 0, 0
    for found in _LABEL.finditer(text):
        depth += text.count("(", at, found.start()) - text.count(")", at, found.start())
        at = found.start()
        if not at or (depth <= 0 and _begins_another(text, found)):
            labels.append(found)
    made = []
    for label, end in zip(labels, [*(it.start() for it in labels[1:]), len(text)], strict=False):
        value = text[label.end() : end].strip(" ,;•" if end < len(text) else " ")
        first = _FIRST_SCORE.search(value)
        cut = first.start() if first and SCORES.fullmatch(value, first.start()) else len(value)
        made.append(Statistic(label.lastgroup or "", label[0].strip(), value[:cut].strip()))
        made += [Statistic("scores", "", value[cut:])] * (cut < len(value))
    return made


def _begins_another(text: str, label: re.Match[str]) -> bool:
    """Within a line, a label counts only if it cannot be part of the value before it."""
    kind, before = label.lastgroup, text[max(0, label.start() - 9) : label.start()].lower()
    if kind in ("xp", "kind") or re.search(r"(?:walk|fly|swim|climb|burrow)[a-z]* $", before):
        return False
    marked = kind in NUMERIC or label[0][0].isupper() or ":" in label[0]
    return marked and label.end() < len(text) and bool(label_at(text, label.start()))


def after_name(text: str) -> tuple[str, list[Statistic]]:
    """A name, which notes may follow with statistics on the same line."""
    starts = (it.start() for it in _LABEL.finditer(text) if it.lastgroup in NUMERIC)
    first = next((at for at in starts if at and label_at(text, at)), len(text))
    rest = statistics_in(text[first:])
    if not {"ac", "hp", "challenge"} & {each.kind for each in rest if each.value}:
        first, rest = len(text), []
    head = text[:first].rstrip(" ).,;:(-–—") if rest else text
    sizes = (it.start() for it in re.finditer(rf"(?i)(?<=[ (]){SIZE}\b", head[:200]))
    cut = next((at for at in sizes if head[-1] != "." and is_kind(head[at:])), len(head))
    kind = [Statistic("kind", "", head[cut:])] * (cut < len(head))
    return head[:cut].rstrip(" ,;(-–—") or head, kind + rest
