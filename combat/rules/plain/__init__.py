"""For any game: the table keeps the numbers and rolls the dice, and the group keeps the rules."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from combat import sdk
from combat.rules.plain import actions, demo, initiative, sheet_facts
from combat.rules.plain.gauges import SetGauge, gauge_of
from combat.rules.plain.perils import OwnDice
from combat.rules.plain.settings import Settings, settings_of
from combat.rules.plain.sheet import Sheet
from combat.rules.plain.stat_block import stat_block_of
from combat.sdk import Draft, Table, Token
from combat.sdk.facts import Fact, Meaning
from combat.sdk.stat_block import StatBlock


class Plain(sdk.RuleSet):
    name = "plain"
    title = "Plain"
    game = "Something else"
    about = "Any game: tokens, dice, your own bars and an initiative list. You keep the rules"
    rank = 1000
    referee = "advise"
    has_move_points = False
    options: ClassVar[sdk.Json] = {"passing": "anyone"}
    sheet = Sheet
    has_sheet_form = True
    spent_in_play = ("values",)
    meanings: ClassVar[Mapping[str, Meaning]] = {"initiative": "initiative"}
    settings = Settings
    order = initiative.Reminder()
    perils = OwnDice()
    commands = (actions.Target, SetGauge, initiative.RollInitiative, initiative.TypeInitiative)

    def slots(self, draft: Draft, tokens: Sequence[Token]) -> list[sdk.Slot]:
        return initiative.slots_of(draft, tokens)

    def bar(self, known: sdk.Known, token: Token) -> sdk.Bar:
        return actions.bar_of(known, token)

    def stat_block(self, known: sdk.Known, token: Token) -> StatBlock:
        return stat_block_of(known, token)

    def gauges(self, table: Table, token: Token) -> list[sdk.Gauge]:
        return [] if token.thing else [gauge_of(each, token) for each in settings_of(table).gauges]

    def conditions(self, table: Table) -> Sequence[str]:
        return settings_of(table).conditions

    def take_in(self, draft: Draft, token: Token, references: Mapping[str, sdk.Json]) -> Token:
        """Its bars come back as facts, under this table's keys."""
        return self.with_sheet(token, values={}, maxima={})

    def with_fact(self, world: sdk.World, token: Token, fact: Fact) -> Token | None:
        if fact.means == "attack":
            return self.with_sheet(token, **sheet_facts.rolls_from(token, fact))
        if fact.means in ("gauge", "mana"):
            fields = sheet_facts.gauge_from(world, token, fact)
            return self.with_sheet(token, **fields) if fields else None
        return super().with_fact(world, token, fact)

    def set_demo(self, draft: Draft) -> None:
        demo.set_up(draft)
