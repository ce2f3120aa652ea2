"""For the rows of a preview."""

import re
from collections.abc import Sequence

_NUMBERED = re.compile(r"(.+) (\d+)")


def _plural(name: str) -> str:
    """Left as it is where that would be a guess."""
    if name.lower().endswith(("wolf", "elf")):
        return f"{name[:-1]}ves"
    return name if re.search(r"([sxzfyh]|man|\W)$| of ", name) else f"{name}s"


def listed(names: Sequence[str]) -> str:
    """Such as "Goblins 1, 2, 4, Ogre"."""
    numbers: dict[str, list[int]] = {}
    for name in names:
        found = _NUMBERED.fullmatch(name)
        numbers.setdefault(found[1] if found else name, []).extend([int(found[2])] if found else [])
    parts = [name for name in names if not _NUMBERED.fullmatch(name)]
    for stem, own in numbers.items():
        called = _plural(stem) if len(own) > 1 else stem
        parts += [f"{called} {', '.join(map(str, sorted(own)))}"] if own else []
    return ", ".join(parts)
