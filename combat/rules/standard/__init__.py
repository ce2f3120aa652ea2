"""The default rule set: any game that rolls against a number."""

from collections.abc import Iterable, Sequence

from combat.rules.standard import demo, sheet_facts
from combat.rules.standard.actions import ANY_BLAST, Act, Run, bar_of
from combat.rules.standard.attack import AttackOdds, MakeAttack
from combat.rules.standard.blast import BlastOdds, CastBlast
from combat.rules.standard.perils import Reactions
from combat.rules.standard.settings import PRESETS, Settings, settings_of
from combat.rules.standard.sheet import Sheet, sheet_of
from combat.rules.standard.stat_block import stat_block_of
from combat.rules.standard.upgrades import ToSteps
from combat.sdk import (
    HELPLESS,
    Bar,
    Condition,
    Draft,
    Known,
    RuleSet,
    Slot,
    Table,
    Token,
    World,
    condition,
)
from combat.sdk.dice import parse, roll
from combat.sdk.facts import Fact
from combat.sdk.spelling import check_spelling
from combat.sdk.stat_block import StatBlock
from combat.sdk.turns import unnumbered


class Standard(RuleSet):
    name = "standard"
    title = "Standard"
    about = "A d20 or a dice pool against a number, with cover, blasts and dives"
    rank = 1
    spent_in_play = ("essence", "shield_durability")
    meanings = sheet_facts.MEANINGS
    upgrades = (ToSteps(),)
    sheet = Sheet
    has_sheet_form = True
    settings = Settings
    presets = PRESETS
    perils = Reactions()
    commands = (MakeAttack, CastBlast, Run, Act)
    queries = (AttackOdds, BlastOdds)
    free_area = ANY_BLAST

    def slots(self, draft: Draft, tokens: Sequence[Token]) -> list[Slot]:
        """Initiative is typed, or else rolled from the sheet."""
        sharing = settings_of(draft).shared_initiative
        rolls: dict[tuple[str, str], int] = {}

        def initiative(token: Token) -> float:
            if token.initiative is not None:
                return token.initiative
            dice = sheet_of(token).initiative
            group = unnumbered(token.name) if sharing and not token.owner else token.id, dice
            if group not in rolls:
                rolls[group] = roll(parse(dice), draft.die).total
            return rolls[group]

        return [Slot(id=draft.new_id(), token=t.id, initiative=initiative(t)) for t in tokens]

    def bar(self, known: Known, token: Token) -> Bar:
        return bar_of(known, token)

    def stat_block(self, known: Known, token: Token) -> StatBlock:
        return stat_block_of(known, token)

    def condition(self, known: Known, typed: Condition) -> Condition:
        """Any name will do, but a slip for one of these would leave its bearer free to act."""
        check_spelling("condition", typed.name, HELPLESS)
        return typed

    def check_sheet(self, known: Known, before: Token, after: Token) -> None:
        had = {attack.condition for attack in sheet_of(before).attacks}
        for attack in sheet_of(after).attacks:
            if attack.condition and attack.condition not in had:
                self.condition(known, condition(attack.condition))

    def facts(self, world: World, token: Token) -> Iterable[Fact]:
        return sheet_facts.facts_of(world, token)

    def with_fact(self, world: World, token: Token, fact: Fact) -> Token | None:
        if fact.means in ("attack", "defence") and sheet_facts.counts_successes(world):
            return None
        if fact.means == "attack" and isinstance(fact.value, int):
            return self.with_sheet(token, **sheet_facts.attack_from(token, fact))
        return super().with_fact(world, token, fact)

    def shows_ways_out(self, table: Table) -> bool:
        return Settings.recall(table.settings).blast == "way_out"

    def set_demo(self, draft: Draft) -> None:
        demo.set_up(draft)
