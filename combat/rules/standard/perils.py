"""A save is the sheet's reaction roll. A fall is the usual 1d6 for each 10 ft."""

from collections.abc import Mapping

from combat.rules.standard.sheet import sheet_of
from combat.sdk import Table, Token, World
from combat.sdk.areas import Perils


class Reactions(Perils):
    def checks(self, table: Table) -> Mapping[str, str]:
        return {"reaction": "Reaction"}

    def dice(self, world: World, token: Token, check: str) -> str:
        return sheet_of(token).reaction
