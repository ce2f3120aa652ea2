"""Reading a sheet as people write it."""

from collections.abc import Iterable
from typing import Any, TypeVar

from pydantic import AfterValidator, BeforeValidator

from combat.model import Model

M = TypeVar("M", bound=Model)

_SAME = {"armor": "armour", "m.arm": "marm", "unusual_defence": "unusual_defense"}
_STEM = 76  # of a name, which leaves room for a number


def as_lower(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


def as_key(value: Any) -> Any:
    """ "Unusual Defense" is `unusual_defense`."""
    if not isinstance(value, str):
        return value
    key = "_".join(value.lower().replace("-", " ").split())
    return _SAME.get(key, key)


def no_repeats(names: tuple[str, ...]) -> tuple[str, ...]:
    firsts: dict[str, str] = {}
    for name in names:
        firsts.setdefault(name.casefold(), name)
    return tuple(firsts.values())


def numbered(entries: tuple[M, ...], others: Iterable[str] = ()) -> tuple[M, ...]:
    """Commands go by name, so a second Fire is Fire 2."""
    names: list[str] = [vars(entry)["name"] for entry in entries]
    seen = set(map(str.casefold, others))
    taken = seen | set(map(str.casefold, names))
    apart = []
    for entry, name in zip(entries, names, strict=True):
        free, number = name, 1
        while name.casefold() in seen and free.casefold() in taken:
            number += 1
            free = f"{name[:_STEM]} {number}"
        seen.add(name.casefold())
        taken.add(free.casefold())
        apart.append(entry if free == name else entry.but(name=free))
    return tuple(apart)


Loosely = BeforeValidator(as_key)
NoRepeats = AfterValidator(no_repeats)
Numbered = AfterValidator(lambda entries: numbered(entries))
