"""The list of spells."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, StringConstraints

from combat import sdk
from combat.rules.fifth.blocks.features import SpellLevel
from combat.rules.fifth.blocks.sheet import HeroClass
from combat.rules.fifth.content import spells
from combat.sdk.sheets import as_lower


class ListSpells(sdk.Query):
    """The compendium's spells, by level and name. A search puts the best match first."""

    type: Literal["spells"] = "spells"
    search: Annotated[str, StringConstraints(max_length=80)] = ""
    hero_class: Annotated[HeroClass, BeforeValidator(as_lower)] | None = Field(None, alias="class")
    level: SpellLevel | None = None

    def answer(self, known: sdk.Known) -> sdk.Json:
        return {"spells": spells.listed(self.search, self.hero_class, self.level)}


QUERIES: tuple[type[sdk.Query], ...] = (ListSpells,)
