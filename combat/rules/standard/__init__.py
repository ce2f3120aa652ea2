"""The default rule set: any game that rolls against a number."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from combat.rules.standard import buttons, demo, initiative
from combat.rules.standard.actions import Act, Run
from combat.rules.standard.attack import AttackOdds, MakeAttack
from combat.rules.standard.blast import BlastOdds, CastBlast
from combat.rules.standard.exchange import Exchange
from combat.rules.standard.explosion import Explosion
from combat.rules.standard.settings import PRESETS, Settings, settings_of
from combat.rules.standard.sheet import Sheet, sheet_of
from combat.sdk.spelling import check_spelling
from combat.table.engine import conditions
from combat.table.engine.draft import Draft
from combat.table.engine.prompts import Procedure
from combat.table.engine.ruleset import Button, RuleSet
from combat.table.engine.vantage import Vantage
from combat.table.state.entities import Slot, Token


class Standard(RuleSet):
    name = "standard"
    title = "Standard"
    sheet = Sheet
    settings = Settings
    presets = PRESETS
    one_at_a_time = True
    commands = (MakeAttack, CastBlast, Run, Act)
    queries = (AttackOdds, BlastOdds)
    procedures: ClassVar[Mapping[str, Procedure]] = {"attack": Exchange(), "blast": Explosion()}
    free_area = buttons.ANY_BLAST

    def slots(self, draft: Draft, tokens: Sequence[Token]) -> list[Slot]:
        return initiative.slots(draft, tokens)

    def buttons(self, token: Token) -> list[Button]:
        return buttons.for_token(token)

    def check_condition(self, vantage: Vantage, name: str) -> None:
        """Any name will do, but a slip for one of these would leave its bearer free to act."""
        check_spelling("condition", name, conditions.HELPLESS)

    def check_sheet(self, vantage: Vantage, before: Token, after: Token) -> None:
        had = {attack.condition for attack in sheet_of(before).attacks}
        for attack in sheet_of(after).attacks:
            if attack.condition and attack.condition not in had:
                self.check_condition(vantage, conditions.condition(attack.condition, None).name)

    def offers_ways_out(self, vantage: Vantage) -> bool:
        return settings_of(vantage).blast == "way_out"

    def set_demo(self, draft: Draft) -> None:
        demo.set_up(draft)
