"""How a trait is declared, and the words that many of them share."""

from collections.abc import Callable

from combat.rules.fifth.reading.outcomes import Found
from combat.rules.fifth.reading.wording import (
    DAMAGE_TYPE,
    DICE,
    SELF,
)
from combat.sdk import Json

# Tags of the traits that change the token, or the creature's other features.
INVISIBLE, GLOWS, MAGIC_WEAPONS = "always invisible", "glows", "magic weapons"

Trait = Callable[[Found, str], Json | None]  # given its words and its name
ME = rf"(?:it|he|she|{SELF})"
HURT = rf"{DICE} {DAMAGE_TYPE} damage"
ABLE = {"i_lack": ["Incapacitated"]}
ON = r"[^.]{0,200}"


class Traits:
    """Those of one subject, in the order in which they are declared."""

    def __init__(self) -> None:
        self.all: list[tuple[str, Trait]] = []

    def __call__(self, pattern: str) -> Callable[[Trait], Trait]:
        """It must begin the text. Sentences past its end are left to the table."""

        def declare(read: Trait) -> Trait:
            self.all.append((pattern, read))
            return read

        return declare

    def always(self, pattern: str, **fields: object) -> None:
        self(pattern)(lambda found, name: {"cost": "passive"} | fields)


def edge(to: str, change: str = "advantage", *of: str, **when: object) -> Json:
    return {"to": to, "change": change, "of": of, "when": when or None}
