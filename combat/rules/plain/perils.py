"""Saves and falls, by the table's own dice."""

from collections.abc import Mapping

from combat.rules.plain.settings import settings_of
from combat.rules.plain.sheet import sheet_of
from combat.sdk import Table, Token, World
from combat.sdk.areas import Perils
from combat.sdk.sheets import named

_USUAL = "save"


class OwnDice(Perils):
    def checks(self, table: Table) -> Mapping[str, str]:
        return {_USUAL: "Save"} | {each.name: each.name for each in settings_of(table).rolls}

    def dice(self, world: World, token: Token, check: str) -> str:
        """A token's saved roll of that name comes before the table's."""
        settings = settings_of(world.table)
        saved = named(sheet_of(token).rolls, check) or named(settings.rolls, check)
        return saved.dice if saved else settings.save

    def fall_dice(self, table: Table) -> str | None:
        return settings_of(table).fall
