"""What the GM's Creatures tab asks."""

from typing import Literal

from combat.rules.fifth.blocks.terms import ABILITIES, CREATURE_TYPES, SKILLS, title_of
from combat.rules.fifth.content.heroes import CLASSES, MAX_LEVEL
from combat.rules.fifth.creatures.stored import INSPIRATION
from combat.sdk import Json, Known, Query

_CHALLENGES = "0", "1/8", "1/4", "1/2", *map(str, range(1, 31))


class GameTerms(Query):
    """The fixed lists that the GM picks from."""

    type: Literal["game_terms"] = "game_terms"

    def answer(self, known: Known) -> Json:
        rolls = [
            *((title_of(it), "of", it) for it in SKILLS),
            *((f"{title} save", "save", it) for it, title in ABILITIES.items()),
            *((f"{title} check", "of", it) for it, title in ABILITIES.items()),
        ]
        return {
            "types": list(CREATURE_TYPES),
            "challenges": list(_CHALLENGES),
            "classes": list(CLASSES),
            "max_level": MAX_LEVEL,
            "inspiration": INSPIRATION,
            "rolls": [{"label": label, "fields": {field: it}} for label, field, it in rolls],
        }


QUERIES: tuple[type[Query], ...] = (GameTerms,)
