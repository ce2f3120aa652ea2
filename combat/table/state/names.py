"""Telling names apart: Goblin 1 from Goblin 2, and Ana from a name that only looks like hers."""

import re
import unicodedata
from collections.abc import Collection
from itertools import count, islice

# Letters of other alphabets, and digits, that pass for Latin letters. Capital I passes for l.
_TWINS = (
    "a\u0430\u03b1\u0251 b\u0432\u03b2 c\u0441\u03c2 d\u0501 e\u0435\u03b5 "
    "g\u0261\u050d\u0262\u13c0 h\u043d\u04bb\u03b7 j\u0458 k\u043a\u03ba "
    "li1|\u0456\u03b9\u0131\u04cf m\u043c\u03bc\u1d0d\u13b7 n\u03bd o0\u043e\u03bf "
    "p\u0440\u03c1 s\u0455 t\u0442\u03c4 x\u0445\u03c7 y\u0443\u03c5 z\u03b6"
)
_AS_LATIN = {ord(twin): group[0] for group in _TWINS.split() for twin in group[1:]}
# Letters and symbols by category, but blank on the screen.
_BLANKS = frozenset("\u115f\u1160\u3164\uffa0\u2800")
_JOINERS = frozenset("\u200c\u200d")  # needed inside emoji, and by some scripts
_TYPED = str.maketrans("’\u2018“”−–—×", "''\"\"---x")
_ACCENTS = re.compile("[\u0300-\u036f]")


def visible(name: str) -> str:
    """Without what cannot be seen, or would turn the text after it round."""
    kept = (c for c in name if c in _JOINERS or not _is_unseen(c))
    return " ".join("".join(kept).split()).strip("".join(_JOINERS) + " ")


def _is_unseen(character: str) -> bool:
    return character in _BLANKS or unicodedata.category(character) == "Cf"


def look_of(name: str) -> str:
    """The same for names that a reader would take for one another."""
    letters = unicodedata.normalize("NFKD", name).casefold()
    bare = "".join(c for c in letters if not _is_unseen(c) and unicodedata.category(c) != "Mn")
    return " ".join(bare.translate(_AS_LATIN).split())


def searchable(text: str) -> str:
    """Without case or accents, and with what the table writes as a keyboard types it."""
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text)).casefold().translate(_TYPED)


def numbered(name: str, how_many: int, taken: Collection[str], first: int = 1) -> list[str]:
    names = (f"{name} {number}" for number in count(first))
    return list(islice((name for name in names if name not in taken), how_many))


def unnumbered(name: str) -> str:
    return re.sub(r" \d+$", "", name)
