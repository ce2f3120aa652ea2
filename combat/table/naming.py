"""Numbered names: Goblin 1, Goblin 2."""

import re
from collections.abc import Collection
from itertools import count, islice


def numbered(name: str, how_many: int, taken: Collection[str], first: int = 1) -> list[str]:
    names = (f"{name} {number}" for number in count(first))
    return list(islice((name for name in names if name not in taken), how_many))


def unnumbered(name: str) -> str:
    return re.sub(r" \d+$", "", name)
