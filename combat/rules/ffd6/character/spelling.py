"""Reading a sheet as people write it."""

from typing import Any

from pydantic import BeforeValidator

_SAME = {"armor": "armour", "m.arm": "marm", "unusual_defence": "unusual_defense"}


def as_key(value: Any) -> Any:
    """ "Unusual Defense" is `unusual_defense`."""
    if not isinstance(value, str):
        return value
    key = "_".join(value.lower().replace("-", " ").split())
    return _SAME.get(key, key)


Loosely = BeforeValidator(as_key)
