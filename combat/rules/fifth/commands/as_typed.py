"""A sheet's values as people type them: "35 ft", "16 (+3)", "1d8+4 slashing + 2d6 fire".

What is not understood is left as it is, for the sheet's own checks to refuse.
"""

import re
from collections.abc import Iterator
from typing import Any

from combat.rules.fifth.blocks.formulas import MAX_LENGTH, expression_of
from combat.rules.fifth.blocks.terms import DAMAGE_TYPES
from combat.sdk import Json, Refusal, dice

Path = tuple[str, ...]

_DEEPEST = 60  # past any feature that could be accepted
_FEET = r"ft\.?|feet|foot|['’]"
# What may be written beside a number, by its field.
_UNITS = {
    **dict.fromkeys(("speeds", "senses", "feet"), _FEET),
    **dict.fromkeys(("bonus", "attack"), "to hit"),
    **dict.fromkeys(("dc", "escape"), "dc"),
    **{name: name for name in ("xp", "ac", "pp", "gp", "ep", "sp", "cp")},
    "rounds": "rounds?",
}
_WHOLE = re.compile(r"[-+]?(?:[0-9]{1,10}|[0-9]{1,3}(?:,[0-9]{3}){1,3})")
_SCORE = re.compile(r"([0-9]{1,2}) ?\( ?([-+]?[0-9]{1,2}) ?\)")
_TYPED = re.compile(rf"[\[(]?(?<![a-z])({'|'.join(DAMAGE_TYPES)})\b(?: damage)?[\])]?\.?", re.I)
_JOINT = re.compile(r"^(?:,? ?(?:plus|and)\b|[,;&])", re.I)
_DIE = re.compile(r"d ?[0-9]", re.I)


def _number(text: str, path: Path) -> str | int:
    plain = " ".join(text.replace("−", "-").split())
    if path[0] == "abilities" and (found := _SCORE.fullmatch(plain)):
        score, modifier = int(found[1]), int(found[1]) // 2 - 5
        if int(found[2]) != modifier:
            raise Refusal("invalid", f"{'.'.join(path)}: a score of {score} gives {modifier:+}.")
        return score
    name = path[0] if path[0] in ("speeds", "senses") else path[-1]
    if not (unit := _FEET if name.endswith("_ft") else _UNITS.get(name)):
        return text
    bare = re.sub(rf"^(?:{unit}) ?| ?(?<![a-z])(?:{unit})$", "", plain, count=1, flags=re.I)
    if bare == plain:
        return text
    return int(bare.replace(",", "")) if _WHOLE.fullmatch(bare) else bare.removeprefix("+")


def _terms(text: str) -> Iterator[str]:
    """What is added up, each with its sign."""
    depth = start = 0
    for place, sign in enumerate(text):
        depth += (sign in "({") - (sign in ")}")
        if sign in "+-" and not depth and text[start:place].strip():
            yield text[start:place].strip()
            start = place
    yield from filter(None, [text[start:].strip()])


def _parts(text: str, chosen: Any) -> list[tuple[str, Any]]:
    """Dice and their type. Those with no word after them have the type that was chosen."""
    pieces = _TYPED.split(text.replace("−", "-"))
    kinds = [*(word.lower() for word in pieces[1::2]), chosen]
    parts: list[tuple[list[str], Any]] = []
    for place, (piece, kind) in enumerate(zip(pieces[::2], kinds, strict=True)):
        said = _JOINT.sub("+", piece.strip()).removeprefix("+").strip()
        # As printed, with its average first.
        terms = list(_terms(dice.meant(said, "amount") if "(" in said else said))
        rolled = [index for index, term in enumerate(terms) if _DIE.search(term)]
        named = place < len(kinds) - 1
        if parts and terms and (rolled or not named):
            # A number goes with the dice before it.
            own = rolled[0] if rolled else len(terms)
            parts[-1][0].extend(terms[:own])
            terms = terms[own:]
        elif len(kinds) == 2 and len(rolled) > 1 and chosen not in (None, kind):
            # In "1d8+4 + 2d6 fire", only the last dice are fire.
            parts.append((terms[: rolled[-1]], chosen))
            terms = terms[rolled[-1] :]
        if terms or named:
            parts.append((terms, kind))
    signed = (([it if it[0] in "+-" else f"+{it}" for it in terms], kind) for terms, kind in parts)
    tight = ((("".join(it[0] + it[1:].strip() for it in terms)), kind) for terms, kind in signed)
    return [(dice_text.removeprefix("+"), kind) for dice_text, kind in tight]


def _damage(effect: Json, path: Path) -> list[Json]:
    """One effect for each type that its dice name."""
    text, where = effect.get("dice"), ".".join((*path, "damage", "dice"))
    if not isinstance(text, str) or len(text) > 2 * MAX_LENGTH or not _TYPED.search(text):
        return [effect]
    try:
        parts = _parts(text, effect.get("type"))
        for part, kind in parts:
            if not part or part.startswith("-"):
                raise ValueError(f"give the dice and then their type, as in 2d6 {kind or 'fire'}")
            expression_of(part)
    except (ValueError, Refusal) as fault:
        raise Refusal("invalid", f"{where}: {str(fault).rstrip('.')}.") from None
    further = {name: value for name, value in effect.items() if name != "instead"}
    return [
        (further if place else effect) | {"dice": part, "type": kind}
        for place, (part, kind) in enumerate(parts)
    ]


def _read(value: Any, path: Path) -> Any:
    if len(path) > _DEEPEST:
        return value
    if isinstance(value, str):
        return _number(value, path) if len(value) <= MAX_LENGTH else value
    if isinstance(value, dict):
        own = (*path, value["do"]) if isinstance(value.get("do"), str) else path
        return {name: _read(each, (*own, str(name))) for name, each in value.items()}
    if not isinstance(value, list):
        return value
    read: list[Any] = []
    for place, each in enumerate(value):
        own = (*path, str(place))
        is_damage = isinstance(each, dict) and each.get("do") == "damage"
        # A refusal names its place within the entry, as the sheet's own checks do.
        read += _damage(_read(each, own), own[1:]) if is_damage else [_read(each, own)]
    return read


def as_meant(field: str, entry: str | None, value: Any) -> Any:
    is_named = isinstance(value, dict | list)
    return _read(value, (field, entry) if entry and not is_named else (field,))
