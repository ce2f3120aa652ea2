"""The bestiary, and stat blocks that are pasted."""

from typing import Literal

from combat import sdk
from combat.rules.fifth.blocks.terms import key_of
from combat.rules.fifth.content import bestiary
from combat.rules.fifth.content.package import entries
from combat.rules.fifth.creatures.compendium import keep_references
from combat.rules.fifth.creatures.tokens import follow_sheet
from combat.sdk import Command, Draft, Json, Query, Refusal, Token
from combat.sdk.sheets import Initiative, Placing


class PlaceCreature(Placing):
    """Add a creature from the bestiary, or a numbered group around a cell."""

    label = "placing a creature"
    type: Literal["place_creature"] = "place_creature"
    name: sdk.Name
    initiative: Initiative | None = None
    side: sdk.Name | None = None

    def perform(self, draft: Draft) -> Json:
        entry = entries("creatures").get(key_of(self.name))
        if entry is None:
            raise Refusal("invalid", f"name: the bestiary has no “{self.name}”.")
        model = Token(
            id="",
            scene="",
            at=(0, 0),
            name=entry["name"],
            size=bestiary.size_of(entry),
            side=self.side or (sdk.HEROES if self.is_played else sdk.MONSTERS),
            hp=entry["hp"],
            max_hp=entry["hp"],
            move_points=6,
            initiative=self.initiative,
            sheet={"creature": entry["name"]},
        )
        keep_references(draft, model)
        return self.place(draft, follow_sheet(draft, model))


COMMANDS: tuple[type[Command], ...] = (PlaceCreature,)
QUERIES: tuple[type[Query], ...] = ()
