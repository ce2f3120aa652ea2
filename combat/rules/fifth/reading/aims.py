"""Whom an action is aimed at, from the words before its effects."""

import re

from combat.rules.fifth.reading.wording import (
    CONDITION,
    CREATURE_TYPE,
    NUMBER,
    SIZE,
    conditions_in,
    count_of,
    size_named,
)
from combat.sdk import Json
from combat.sdk.mat import CELL_FT

ANY_NUMBER = "20"  # of targets, where the text sets no limit
_FT = rf"({NUMBER}) ft"
_POINT = re.compile(rf"\b(?:point|spot)\b[^.]{{0,60}}? within {_FT}|\brange:? {_FT}")
_SEVERAL = re.compile(r"\b(?:each|every|all|any|creatures|enemies)\b")
_CHOSEN = re.compile(r"\b(?:enemy|enemies|hostile)\b|\bof (?:its|the [a-z' -]{2,30}) choice")
_SHAPES = (
    ("cone", rf"{_FT} cone"),
    ("line", rf"{_FT} (?:long,? (?:and )?\d+ ft wide |long |by \d+ ft )?line"),
    ("line", rf"\bline\b[^.]{{0,40}}? {_FT} long"),
    ("cube", rf"{_FT} cube"),
    ("cylinder", rf"{_FT} radius,? \d+ ft (?:high|tall),? cylinder"),
    ("emanation", rf"{_FT} (?:emanation|aura)"),
    ("sphere", rf"{_FT} (?:radius|sphere)"),
)


def aim_in(text: str) -> tuple[Json, bool]:
    """The fields of a feature, and whether the text said where it reaches."""
    when = fit_targets(text)
    fields: Json = {"when": when} if when else {}
    if area := _area(text):
        return fields | area, True
    feet = re.search(rf"\b(?:within|range:?|reach) {_FT}", text)
    beside = re.search(r"'s (?:destination )?space|\b(?:touches|kisses)\b", text)
    several = re.search(r"\b(?:(?<!have )up to|creates) (two|three|four|five|six)\b", text)
    most = str(count_of(several[1])) if several else ANY_NUMBER if _is_several(text) else "1"
    fields |= {"aim": "creature", "targets": most}
    if feet and not re.search(r"\bspace\b[^.]{0,20} within", text):
        fields["range_ft"] = int(feet[1])
    elif beside and "destination" not in text and "moves up to" not in text:
        fields["reach_ft"] = CELL_FT
    unread_shape = re.search(r"\b(?:cone|line|cube|sphere|radius|area|wall)\b", text)
    return fields, bool(feet or beside or "has_mine" in when) and not unread_shape


def _is_several(text: str) -> bool:
    return bool(_SEVERAL.search(text)) and not re.search(r"\bone (?!or more|of)", text)


def _area(text: str) -> Json | None:
    point = _POINT.search(text)
    found = ((shape, it) for shape, pattern in _SHAPES if (it := re.search(pattern, text)))
    shape, size = next(found, ("sphere", None))
    if size is None and _is_several(text):
        size = re.search(
            rf"\b(?:each|every|all|any|creatures|enemies)\b(?! of)[^.]{{0,90}}? within {_FT}", text
        )
    if size is None or (shape == "cube" and "object" in text):
        return None
    shape = "emanation" if shape == "sphere" and not point else shape
    area: Json = {"shape": shape, "feet": size[1]}
    if shape == "line" and (wide := re.search(rf"{_FT} wide|by {_FT} line", text)):
        area["width_ft"] = int(wide[1] or wide[2])
    if shape == "cylinder" and (high := re.search(rf"{_FT} (?:high|tall)", text)):
        area["height_ft"] = int(high[1])
    if _CHOSEN.search(text):
        area["who"] = "foes"
    far = {"range_ft": int(point[1] or point[2])} if point and shape != "emanation" else {}
    return {"aim": "area", "area": area} | far


def fit_targets(text: str) -> Json:
    """The fields of a `When`."""
    when: Json = {}
    if size := re.search(rf"\b({SIZE}) or small(?:er)?\b", text):
        when["max_size"] = size_named(size[1])
    if spared := re.findall(rf"(?:\bnon-?|isn't an? )({CREATURE_TYPE})", text):
        when["not_types"] = spared[:14]
    kinds = rf"\b(?:one|each|every|any) ({CREATURE_TYPE}(?: (?:or|and) {CREATURE_TYPE})?)\b"
    if only := re.search(kinds, text):
        when["types"] = re.findall(CREATURE_TYPE, only[1])
    if re.search(r"\bhas 0 hp", text):
        when["health"] = "down"
    held = re.search(rf"(?<!not )\b({CONDITION}(?: or {CONDITION})?) by ", text)
    state = re.search(rf"\bone ({CONDITION}) |that is ({CONDITION})$", text)
    if "willing" in text:
        return when
    if held or re.search(r"\bit is grappling", text):
        when["has_mine"] = conditions_in(held[1]) if held else ["Grappled"]
    elif state:
        when["has"] = conditions_in(state[0])
    return when
