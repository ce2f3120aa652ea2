"""What a table can change."""

from typing import Annotated, Literal

from pydantic import Field

from combat.rules.duel.character.powers import Special
from combat.sdk import Flag, Model, Table
from combat.sdk.sheets import Numbered, shown


class Settings(Model):
    rearrange: Flag = shown(False, "The GM rearranges the beats before they play")
    broken_weapon: Literal["full", "half", "none"] = shown(
        "full",
        "A broken weapon cannot block, and deals",
        labels={"full": "full damage", "half": "half damage", "none": "no damage"},
    )
    specials: Annotated[tuple[Special, ...], Numbered] = Field(
        (), title="Special actions of this fight", max_length=20, json_schema_extra={"opens": True}
    )


def settings_of(table: Table) -> Settings:
    return Settings.recall(table.settings)
