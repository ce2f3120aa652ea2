"""How much a map file may hold. What a table could never take is refused before any work."""

from combat.limits import MAX_SIDE
from combat.refusal import Refusal

MAX_VALUES = 1_000_000  # of JSON, each of which takes far more memory than its text
MAX_DOORS = 5_000
MAX_ROOMS = 5_000
MAX_NAME_LENGTH = 80


def check_count(what: str, count: int, limit: int) -> None:
    if count > limit:
        raise Refusal("too_large", f"This map has {count:,} {what}, and the limit is {limit:,}.")


def check_size(width: int, height: int) -> None:
    if max(width, height) > MAX_SIDE:
        said = f"This map is {width:,} by {height:,} cells, and a side can be at most {MAX_SIDE}."
        raise Refusal("too_large", said)
