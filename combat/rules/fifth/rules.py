"""The combat rules of the System Reference Document 5.2.1."""

from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar

from combat import sdk
from combat.rules.fifth import Fifth, demo
from combat.rules.fifth.blocks.sheet import Sheet
from combat.rules.fifth.blocks.terms import CONDITION_NAMES
from combat.rules.fifth.commands import heroes, monsters, sheets, spells
from combat.rules.fifth.commands.features import CastSpell, MakeAttack, UseFeature
from combat.rules.fifth.commands.tokens import ChangeGait, DealDamage, RollDeathSave, StandUp
from combat.rules.fifth.creatures.combatant import Combatant
from combat.rules.fifth.creatures.compendium import (
    is_unknown,
    references_of,
    sheet_of,
    spell_of,
    take_references,
)
from combat.rules.fifth.creatures.conditions import SPELLINGS, condition_named
from combat.rules.fifth.creatures.looks import death_saves
from combat.rules.fifth.creatures.stored import CONCENTRATING, DEAD, INSPIRATION, STABLE, SURPRISED
from combat.rules.fifth.play import lasting, on_events, simple_effects, upkeep  # noqa: F401 - it registers its effects
from combat.rules.fifth.play.areas import Hazards
from combat.rules.fifth.play.dragging import check_can_drag
from combat.rules.fifth.play.dying import is_dying
from combat.rules.fifth.play.fear import check_keeps_away
from combat.rules.fifth.play.initiative import Rounds, slots_for
from combat.rules.fifth.play.marks import with_its_rules
from combat.rules.fifth.play.movement import crawls, points_left, points_of
from combat.rules.fifth.play.opportunity import threats_to
from combat.rules.fifth.play.targets import cover_in
from combat.rules.fifth.screens import sheet_facts
from combat.rules.fifth.screens.bar import bar_of
from combat.rules.fifth.screens.sheet import stat_block_of
from combat.sdk import Condition, Draft, Json, Known, Refusal, Table, Token, Truth, events
from combat.sdk.facts import Fact
from combat.sdk.mat import Template, Threat
from combat.sdk.spelling import check_spelling
from combat.sdk.stat_block import StatBlock

_OTHERS = CONCENTRATING, STABLE, DEAD, INSPIRATION, SURPRISED


class Rules(Fifth, sdk.RuleSet):
    sheet = Sheet
    meanings = sheet_facts.MEANINGS
    referee = "advise"
    speed_is_distance = True
    panel_title = "Creatures"
    # No creature is large enough to give total cover.
    options: ClassVar[Json] = {"hindrance": "flat", "area_origin": "corner", "towering": 7}
    perils = Hazards()
    order = Rounds()
    commands = (
        *(MakeAttack, CastSpell, UseFeature, DealDamage, StandUp, ChangeGait, RollDeathSave),
        *monsters.COMMANDS,
        *heroes.COMMANDS,
        *sheets.COMMANDS,
    )
    queries = (*spells.QUERIES, *monsters.QUERIES, *heroes.QUERIES, *sheets.QUERIES)

    def set_demo(self, draft: Draft) -> None:
        demo.set_up(draft)

    def on(self, truth: Truth, event: events.Event) -> Iterable[sdk.Step]:
        return [step for it in (on_events, upkeep, lasting) for step in it.answers(truth, event)]

    def hero_inputs(self, table: Table) -> Sequence[sdk.Input]:
        return heroes.HERO_INPUTS

    def new_hero(self, draft: Draft, blank: Token, choices: Mapping[str, str]) -> Token:
        return heroes.new_hero(draft, blank, choices)

    def bar(self, known: Known, token: Token) -> sdk.Bar:
        return bar_of(known, token)

    def stat_block(self, known: Known, token: Token) -> StatBlock:
        return stat_block_of(known, token)

    def whole_sheet(self, world: sdk.World, token: Token) -> Sheet:
        return sheet_of(world, token)

    def slots(self, draft: Draft, tokens: Sequence[Token]) -> list[sdk.Slot]:
        return slots_for(draft, tokens)

    def has_turns(self, token: Token) -> bool:
        return not token.down or is_dying(token)

    def move_points(self, table: Table, token: Token) -> float:
        return points_of(token)

    def move_points_left(self, table: Table, token: Token) -> float:
        return points_left(token)

    def move_rate(self, token: Token) -> int:
        return 2 if crawls(token) else 1

    def check_route(self, known: Known, token: Token, cells: Sequence[sdk.Cell]) -> None:
        check_keeps_away(known, token, cells)
        check_can_drag(known, token, cells)

    def threats(self, known: Known, mover: Token, within: int) -> Sequence[Threat]:
        return threats_to(known, mover, within)

    def cover_in_area(
        self, known: Known, template: Template, token: Token
    ) -> tuple[str, str | None]:
        cover = cover_in(known, template, token)
        return cover.degree.replace("_", "-"), cover.reason

    def looks(self, token: Token) -> sdk.Looks:
        return sdk.Looks(tags=death_saves(token)) if is_dying(token) else super().looks(token)

    def carried(self, token: Token) -> Json:
        return token.details

    def at_rest(self, world: sdk.World, token: Token) -> Token:
        return sheet_facts.at_rest(world, token)

    def references(self, world: sdk.World, token: Token) -> Mapping[str, Json]:
        return references_of(world, token)

    def facts(self, world: sdk.World, token: Token) -> Iterable[Fact]:
        return sheet_facts.facts_of(world, token)

    def take_in(self, draft: Draft, token: Token, references: Mapping[str, Json]) -> Token:
        take_references(draft, token, references)
        return token

    def with_fact(self, world: sdk.World, token: Token, fact: Fact) -> Token | None:
        if fact.means == "attack" and isinstance(fact.value, int):
            return self.with_sheet(token, **sheet_facts.attack_from(token, fact))
        return super().with_fact(world, token, fact)

    def conditions(self, table: Table) -> Sequence[str]:
        return *CONDITION_NAMES, *_OTHERS

    def condition(self, known: Known, typed: Condition) -> Condition:
        """Any name will do, but a slip for one of these would do nothing."""
        if condition_named(typed.name) is None:
            check_spelling("condition", typed.name, (*SPELLINGS, *_OTHERS))
        name = next((it for it in _OTHERS if it.lower() == typed.name.lower()), typed.name)
        return with_its_rules(typed.but(name=name))

    def check_sheet(self, known: Known, before: Token, after: Token) -> None:
        if after.sheet == before.sheet:
            return
        if is_unknown(known, after):
            raise Refusal("invalid", f"creature: the bestiary has no “{after.sheet['creature']}”.")
        had = sheet_of(known, before).spells
        for spell in (each for each in sheet_of(known, after).spells if each not in had):
            if spell_of(known, spell.name) is None:
                raise Refusal("invalid", f"spells: there is none called “{spell.name}”.")
        me = Combatant(known, after)
        pools = {pool.name for pool in me.sheet.pools}
        for held in me.features:
            if (pool := me.pool_of(held)) and held.feature.spends and pool[0] not in pools:
                raise Refusal("invalid", f"{held.name} spends “{pool[0]}”, which the sheet lacks.")
