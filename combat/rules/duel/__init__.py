"""Secret plans and counters, revealed together."""

from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar

from combat import sdk
from combat.rules.duel import commands, demo, turn_order
from combat.rules.duel.character import typos
from combat.rules.duel.character.mixed_levels import MeantFor, looks_of
from combat.rules.duel.character.settings import Settings
from combat.rules.duel.character.sheet import Sheet, sheet_of
from combat.rules.duel.commands import Declare, RefreshStones, StandingCounter, Unlock
from combat.rules.duel.encounter.balance import EncounterQuery, SharePool
from combat.rules.duel.encounter.panel import encounter_panel
from combat.rules.duel.perils import ByLevel
from combat.rules.duel.plans import movement
from combat.rules.duel.plans.cards import actions_left
from combat.rules.duel.queries import LineUpQuery, PlannerQuery, Written
from combat.rules.duel.stat_block import stat_block_of
from combat.rules.duel.upgrades import ToSteps
from combat.sdk import Draft, Known, Refusal, Slot, Step, Token
from combat.sdk.events import Event, Moved
from combat.sdk.facts import Meaning
from combat.sdk.panel import Panel
from combat.sdk.stat_block import StatBlock

_THE_GMS = {"stones": "Shirra stones", "seen": "which skills a token has seen"}


class Duel(sdk.RuleSet):
    name = "duel"
    title = "Duel"
    about = "Secret plans and counters, revealed together"
    rank = 3
    spent_in_play = ("mana", "weapon_broken", "seen")
    meanings: ClassVar[Mapping[str, Meaning]] = {
        "level": "level",
        "mana": "mana",
        "shield": "shield",
    }
    upgrades = (ToSteps(),)
    sheet = Sheet
    has_sheet_form = True
    settings = Settings
    order = turn_order.Slots()
    perils = ByLevel()
    options: ClassVar[sdk.Json] = {"move_points": movement.USUAL_MOVE, "area_shape": "square"}
    commands = (Declare, Unlock, StandingCounter, MeantFor, RefreshStones, SharePool)
    queries = (PlannerQuery, Written, LineUpQuery, EncounterQuery)
    panel_title = "Encounter"

    def slots(self, draft: Draft, tokens: Sequence[Token]) -> list[Slot]:
        return turn_order.slots_of(draft, tokens)

    def bar(self, known: Known, token: Token) -> sdk.Bar:
        return commands.bar_of(known, token)

    def stat_block(self, known: Known, token: Token) -> StatBlock:
        return stat_block_of(known, token)

    def panel(self, known: Known, entered: Mapping[str, str]) -> Panel:
        return encounter_panel(known, entered)

    def check_sheet(self, known: Known, before: Token, after: Token) -> None:
        for field, what in _THE_GMS.items():
            if not known.seat.is_gm and before.sheet[field] != after.sheet[field]:
                raise Refusal("forbidden", f"Only the GM can change {what}.")
        typos.check_sheet(known, sheet_of(before), sheet_of(after))

    def check_settings(self, before: sdk.Json, after: sdk.Json) -> None:
        typos.check_settings(Settings.recall(before), Settings.recall(after))

    def condition(self, known: Known, typed: sdk.Condition) -> sdk.Condition:
        typos.check_condition(typed.name)
        return typed

    def carried(self, token: Token) -> sdk.Json:
        return {name: kept for name, kept in token.details.items() if name != "provoked"}

    def move_points(self, table: sdk.Table, token: Token) -> float:
        return token.move_points if actions_left(token) else 0

    def check_move(self, known: Known, token: Token) -> None:
        commands.check_can_declare(known, token)

    def on(self, truth: sdk.Truth, event: Event) -> Iterator[Step]:
        if isinstance(event, Moved) and event.paid and truth.fights(event.token):
            yield turn_order.CountMove(token=event.token.id)

    def looks(self, token: Token) -> sdk.Looks:
        return looks_of(token)

    def set_demo(self, draft: Draft) -> None:
        demo.set_up(draft)
