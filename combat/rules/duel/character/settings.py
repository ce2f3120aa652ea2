"""What a table can change."""

from typing import Annotated, Literal

from combat.rules.duel.character.powers import Special
from combat.rules.duel.character.sheet import Sheet
from combat.sdk import Flag, Model, Table
from combat.sdk.sheets import Numbered, shown


class Settings(Model):
    rearrange: Flag = shown(False, "The GM rearranges the beats before they play")
    broken_weapon: Literal["full", "half", "none"] = shown(
        "full",
        "A broken weapon cannot block, and deals",
        labels={"full": "full damage", "half": "half damage", "none": "no damage"},
    )
    specials: Annotated[tuple[Special, ...], Numbered] = shown(
        (), "Special actions of this fight", most=20, opens=True
    )

    def halves_dealt(self, sheet: Sheet) -> int:
        """Of the weapon's own roll, which may be less once it is broken."""
        return {"full": 2, "half": 1, "none": 0}[self.broken_weapon] if sheet.weapon_broken else 2


def settings_of(table: Table) -> Settings:
    return Settings.recall(table.settings)
