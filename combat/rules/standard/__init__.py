"""The default rule set: any game that rolls against a number."""

from collections.abc import Sequence

from combat.rules.standard import demo, initiative
from combat.rules.standard.settings import Settings
from combat.rules.standard.sheet import Sheet
from combat.table.draft import Draft
from combat.table.entities import Slot, Token
from combat.table.ruleset import RuleSet


class Standard(RuleSet):
    name = "standard"
    title = "Standard"
    sheet = Sheet
    settings = Settings

    def slots(self, draft: Draft, tokens: Sequence[Token]) -> list[Slot]:
        return initiative.roll(draft, tokens)

    def set_demo(self, draft: Draft) -> None:
        demo.set_up(draft)
