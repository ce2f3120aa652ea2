"""What the GM's Creatures tab asks."""

from collections.abc import Iterator
from typing import Literal

from combat import sdk
from combat.rules.fifth.blocks.terms import ABILITIES, CREATURE_TYPES, SKILLS, key_of, title_of
from combat.rules.fifth.commands.monsters import (
    Pasted,
    SearchBestiary,
    named_token,
    pasted_token,
)
from combat.rules.fifth.content.heroes import CLASSES, MAX_LEVEL
from combat.rules.fifth.creatures.compendium import sheet_of
from combat.rules.fifth.creatures.stored import INSPIRATION
from combat.rules.fifth.screens.sheet import stat_block_of
from combat.sdk import Json, Known, Query, Refusal
from combat.sdk.mat import SPAN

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


class FindCreatures(SearchBestiary):
    """As `bestiary`, with the library's first. Those have `saved`, and each has its `span`."""

    type: Literal["creatures"] = "creatures"  # type: ignore[assignment]

    def answer(self, known: Known) -> Json:
        found = super().answer(known)
        own = sorted(self._saved(known), key=lambda it: key_of(it["name"]))
        rows = [each | {"span": SPAN[each["size"]]} for each in (*own, *found["creatures"])]
        return found | {"creatures": rows}

    def _saved(self, known: Known) -> Iterator[Json]:
        words = [word.removesuffix("s") for word in key_of(self.search).split()]
        for saved, token in known.library().items():
            sheet = sheet_of(known, token)
            named = all(word in f"{key_of(token.name)} {sheet.type}" for word in words)
            if (
                named
                and self.kind in (None, sheet.type)
                and self.challenge in (None, sheet.challenge)
            ):
                yield (
                    {"saved": saved}
                    | token.model_dump(include={"name", "size", "icon", "max_hp"})
                    | sheet.model_dump(include={"type", "challenge", "xp", "ac"})
                )


class CreatureBlock(Query):
    """For the GM: as `stat_block`, of one in the bestiary, in the library or in pasted text."""

    type: Literal["creature_block"] = "creature_block"
    name: sdk.Name | None = None
    saved: sdk.Id | None = None
    text: Pasted | None = None

    def answer(self, known: Known) -> Json:
        if not known.seat.is_gm:
            raise Refusal("forbidden", "Only the GM can look up monsters.")
        if [self.name, self.saved, self.text].count(None) != 2:
            raise Refusal("invalid", "Give one of name, saved and text.")
        if self.name:
            token = named_token(known, self.name)
        elif self.text is not None:
            token = pasted_token(known, self.text)
        elif self.saved and self.saved in known.library():
            token = known.library()[self.saved]
        else:
            raise Refusal("not_found", "There is no such creature in the library.")
        return stat_block_of(known, token).shown()


QUERIES: tuple[type[Query], ...] = (GameTerms, FindCreatures, CreatureBlock)
