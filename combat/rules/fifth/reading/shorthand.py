"""Notes such as "+4, 1d8+2 piercing, 150/600", put in the order and the wording of a book.

Their figures come in any order, so each is known by its form. With no grammar to go by, any that
is left over may change what the others mean, and the whole entry then stays as text.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from combat.rules.fifth.reading.entries import Reading
from combat.rules.fifth.reading.wording import (
    CONDITION,
    DAMAGE_TYPE,
    ROLL,
    SAVE,
    Sentence,
    compiled,
)
from combat.sdk.mat import CELL_FT

LONGEST_REACH_FT = 20  # a bare distance beyond it is a range
_N = r"\d{1,4}"
_STOPS = (
    r"(?=$|[,;:.]| (?:or |for |and )?(?:\+?\d|d\d|dc|reach|range|cone|half|[a-z]{3} (?:dc|save)))"
)
_FIGURES = {
    "bonus": r"(?:to hit:? |atk:? )?[-+]\d{1,2}(?: to hit| atk| attack| vs\.? ac)?" + _STOPS,
    "kind": r"(?:melee or ranged|melee|ranged|spell|weapon|attack)(?: weapon| spell)?"
    r"(?: attack)?(?: roll)?(?=$|[,;:.]| [-+]\d)",
    "area": rf"(?:in )?(?:an? )?(?:{_N} ft (?:long |by {_N} ft )?(?:cone|line|cube|sphere|radius"
    rf"(?: sphere)?|aura|emanation)(?: around (?:it|him|her)(?:self)?)?|(?:cone|line|cube|radius) "
    rf"{_N} ft|(?:all|everyone|each creature) within {_N} ft){_STOPS}",
    "reach": rf"(?:reach:? {_N}(?: ft)?|{_N} ft reach){_STOPS}",
    "range": rf"(?:(?:ranged?:?|thrown|within) {_N}(?: ft)?(?: ?/ ?{_N}(?: ft)?)?|{_N} ft range"
    rf"|\d{{0,3}}[05](?: ft)? ?/ ?{_N}(?: ft)?(?: range)?){_STOPS}",
    "feet": rf"{_N} ft{_STOPS}",
    "target": r"(?:one|1|single) (?:target|creature)" + _STOPS,
    "half": r"(?:(?:save|success):? )?(?:for )?(?:half|halves|halved|1/2)(?: as much)?(?: damage)?"
    r"(?: (?:on|with|if) (?:a )?(?:saved?|success|successful save|pass))?(?=$|[,;.])",
    "save": SAVE,
    "condition": rf"{CONDITION}(?=$|[,;.])",
    "damage": rf"(?:{ROLL}(?: {DAMAGE_TYPE})?|\d{{1,3}} {DAMAGE_TYPE})(?: damage)?",
}
_BETWEEN = r"[,;:.]{0,2} ?(?:(?:or|and|plus|\+) )?"
_OTHER = r"(?:[^,;.(]|\([^()]{0,90}\)|\(){1,400}|."
_OF_A_BOOK = r"\b(?:hit|fail(?:ure)?|damage):(?! ?[-+]\d)|\bmust\b|\bon (?:a )?(?:hit|fail)"
_OF_A_SENTENCE = r"\b(?:the|makes?|succeeds?|takes?|pass(?:es)?|rolls?|can|has|fails|is)\b"
_TYPES = {
    "bludg(?:eon)?|blunt": "bludgeoning",
    "pierce?": "piercing",
    "slash": "slashing",
    "necro": "necrotic",
}
_SPELLINGS = (
    (r" - ", ", "),
    (r" & ", " and "),
    (r"(?<=to hit) for (?=\d)", ", "),
    (r"^(?:it )?(?:breathes|exhales|spits|sprays) [a-z ]{3,20}? (?=in an? \d)", ""),
    (r"\bgrappled? \(?dc (\d{1,2})\)?(?=$|[,;])", r"grappled (escape dc \1)"),
    (rf"\b({CONDITION}) (?=\d{{1,2}} (?:round|minute|hour))", r"\1 for "),
    (r"(d\d{1,3}[-+]\d{1,3})\+(?=\d{0,3}d\d{1,3} [a-z])", r"\1 + "),
    (r"/(?=half)", ", "),
    (r" ?\((?!escape)([^()]{1,90})\)", r", \1"),
    (r"\b(cone|line|cube|radius) (\d{1,4} ft)", r"\2 \1"),
    *((rf"(?<=\d )(?:{short})\b", whole) for short, whole in _TYPES.items()),
)
_SHOOTS = re.compile(r"(?i)(?:bow|\bsling|\bdart|bolt|\bray|gun|pistol|musket|rifle|\bspit)s?\b")
_ALSO_MELEE = re.compile(r"(?i)dagger|knife|axe|javelin|spear|trident|hammer")
_WEIGHS = re.compile(
    r"\d|\b(?:hal[fv]|negat|only|unless|if\b|when|instead|twice|double|each|per\b|max)"
)


class _Piece(NamedTuple):
    kind: str | None  # of figure
    words: str
    before: str  # what joined it to the last


class Shorthand(NamedTuple):
    text: list[Sentence]
    by_hand: tuple[str, ...] = ()
    anywhere: bool = False  # its radius has no centre

    def checked(self, reading: Reading | None) -> Reading | None:
        """None, unless every figure was read."""
        own = self.text[0].written
        if reading is None or any(
            it.written == own and _WEIGHS.search(it.plain) for it in reading.left
        ):
            return None
        if any(it.startswith("what a ") for it in reading.by_hand):
            return None
        fields = reading.fields
        if self.anywhere and "area" in fields:
            fields = fields | {"area": fields["area"] | {"shape": "sphere", "who": "others"}}
        return reading._replace(fields=fields, by_hand=(*reading.by_hand, *self.by_hand))


def _respelt(words: str) -> str:
    for pattern, spelling in _SPELLINGS:
        words = compiled(pattern).sub(spelling, words)
    return words.lstrip(", ")


def _pieces(words: str) -> Iterator[_Piece]:
    at, before = 0, ""
    while at < len(words):
        fits = ((kind, compiled(it).match(words, at)) for kind, it in _FIGURES.items())
        kind, found = next((it for it in fits if it[1]), (None, compiled(_OTHER).match(words, at)))
        assert found
        yield _Piece(kind, found[0], before)
        between = compiled(_BETWEEN).match(words, found.end())
        assert between
        at, before = between.end(), between[0]


def _begins_with_a_figure(sentence: Sentence) -> bool:
    first = next(_pieces(_respelt(sentence.plain)), None)
    return bool(first and first.kind)


def is_shorthand(text: Sequence[Sentence]) -> bool:
    of_a_book = any(compiled(_OF_A_BOOK).search(it.plain) for it in text)
    if not text or of_a_book:
        return False
    words = text[0].plain
    no_verb = compiled(SAVE).search(words) and not compiled(_OF_A_SENTENCE).search(words)
    return bool(no_verb) or _begins_with_a_figure(text[0])


def in_full(name: str, text: Sequence[Sentence]) -> Shorthand | None:
    """None if its figures make neither one attack nor one saving throw."""
    prose = (at for at, it in enumerate(text) if at and not _begins_with_a_figure(it))
    count = next(prose, len(text))
    pieces = list(_pieces(_respelt(", ".join(it.plain for it in text[:count]))))
    # After other words, "+2" or "10 ft" may be about those.
    last = next((at for at, it in enumerate(pieces) if it.kind is None), len(pieces))
    figures: dict[str, str] = {}
    rest: list[_Piece] = []
    for at, piece in enumerate(pieces):
        loose = piece.kind in ("bonus", "feet") and at > last
        if piece.kind in (None, "save", "damage", "condition") or piece.kind in figures or loose:
            rest.append(piece)
        elif piece.kind:
            figures[piece.kind] = piece.words
    full = _attack(name, figures, rest) if "bonus" in figures else _save(figures, rest)
    if full is None:
        return None
    words = full.text[0].plain + ". success: half damage" * ("half" in figures)
    written = " ".join(it.written for it in text[:count])
    return full._replace(text=[*(Sentence(written, it) for it in words.split(". ")), *text[count:]])


def _joined(pieces: Sequence[_Piece]) -> str:
    """A save is marked as one, and what follows it after a bare space is its failure."""
    words = ""
    for last, piece in zip([None, *pieces], pieces, strict=False):
        apart = last and piece.before == " " and "save" in (last.kind, piece.kind)
        words += "" if last is None else ", " if apart and piece.kind else piece.before
        words += piece.words + " save" * (piece.kind == "save" and "save" not in piece.words)
    return words


def _attack(name: str, figures: dict[str, str], rest: list[_Piece]) -> Shorthand | None:
    kind, reach, far = (figures.get(it, "") for it in ("kind", "reach", "range"))
    shoots = "melee" not in kind and bool("ranged" in kind or _SHOOTS.search(name))
    if feet := figures.get("feet"):
        distant = shoots or ("melee" not in kind and int(feet.split()[0]) > LONGEST_REACH_FT)
        if far if distant else reach:
            return None
        reach, far = (reach, feet) if distant else (feet, far)
    if "area" in figures:
        return None
    if far and not reach and not shoots and ("melee" in kind or _ALSO_MELEE.search(name)):
        reach = str(CELL_FT)
    ranged = bool(far or shoots) and not reach
    bonus = re.sub(r"[^-+\d]", "", figures["bonus"])
    head = [f"{'ranged' if ranged else 'melee'}{' spell' * ('spell' in kind)} attack: {bonus}"]
    for label, words in (("reach", reach), ("range", far)):
        head += [f"{label} {'/'.join(re.findall(_N, words))} ft"] * bool(words)
    return Shorthand([Sentence("", f"{', '.join(head)}. hit: {_joined(rest)}")])


def _save(figures: dict[str, str], rest: list[_Piece]) -> Shorthand | None:
    at = next((at for at, it in enumerate(rest) if it.kind == "save"), None)
    far = [figures[it] for it in ("range", "reach", "feet") if it in figures]
    if at is None or len(far) > 1 or "/" in "".join(far) or "attack" in figures.get("kind", ""):
        return None
    save, first, after = rest[at], rest[:at], rest[at + 1 :]
    # In "2d6 fire, DC 12 Con or poisoned", the damage does not hang on the save.
    if first and (after or "half" not in figures or any(it.kind != "damage" for it in first)):
        return None
    area, feet = figures.get("area", ""), re.findall(_N, "".join(far))
    round_ = bool(re.search("radius|sphere", area)) and "around" not in area
    if area and feet and not (round_ or "cube" in area):
        return None
    whom = f"each creature {area}" if area else "one creature"
    whom += f"{' at a point' * bool(area)} within {feet[0]} ft" if feet else ""
    fails = [it._replace(before=", ") for it in first[:1]] + first[1:] + after
    anywhere = round_ and not feet
    words = f"{whom} must make a {_joined([save])}. failure: {_joined(fails)}"
    return Shorthand([Sentence("", words)], ("where its centre may be",) * anywhere, anywhere)
