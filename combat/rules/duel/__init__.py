"""Secret plans and counters, revealed together."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from combat.mat.geometry.grid import Cell
from combat.model import Json
from combat.refusal import Refusal
from combat.rules.duel import buttons, demo, steps, turn_order
from combat.rules.duel.character import typos
from combat.rules.duel.character.mixed_levels import MeantFor
from combat.rules.duel.character.settings import Settings
from combat.rules.duel.character.sheet import Sheet, sheet_of
from combat.rules.duel.commands import (
    Declare,
    RefreshStones,
    StandingCounter,
    Unlock,
    check_can_declare,
)
from combat.rules.duel.encounter.balance import EncounterQuery, SharePool
from combat.rules.duel.encounter.panel import encounter_panel
from combat.rules.duel.plans import exchange, movement
from combat.rules.duel.plans.cards import actions_left
from combat.rules.duel.queries import LineUpQuery, PlannerQuery, Written
from combat.table.engine.bar import Bar
from combat.table.engine.draft import Draft
from combat.table.engine.panel import Panel
from combat.table.engine.prompts import Procedure
from combat.table.engine.ruleset import RuleSet
from combat.table.engine.vantage import Vantage
from combat.table.state.entities import Slot, Table, Token

_THE_GMS = {"stones": "Shirra stones", "seen": "which skills a token has seen"}


class Duel(RuleSet):
    name = "duel"
    title = "Duel"
    sheet = Sheet
    settings = Settings
    order = turn_order.Slots()
    one_at_a_time = True
    options: ClassVar[Json] = {"move_points": movement.USUAL_MOVE, "area_shape": "square"}
    procedures: ClassVar[Mapping[str, Procedure]] = {exchange.KIND: steps.Duelling()}
    commands = (Declare, Unlock, StandingCounter, MeantFor, RefreshStones, SharePool)
    queries = (PlannerQuery, Written, LineUpQuery, EncounterQuery)
    panel_title = "Encounter"

    def slots(self, draft: Draft, tokens: Sequence[Token]) -> list[Slot]:
        return turn_order.slots_of(draft, tokens)

    def bar(self, vantage: Vantage, token: Token) -> Bar:
        return buttons.bar_of(vantage, token)

    def panel(self, vantage: Vantage, entered: Mapping[str, str]) -> Panel:
        return encounter_panel(vantage, entered)

    def check_sheet(self, vantage: Vantage, before: Token, after: Token) -> None:
        for field, what in _THE_GMS.items():
            if not vantage.seat.is_gm and before.sheet[field] != after.sheet[field]:
                raise Refusal("forbidden", f"Only the GM can change {what}.")
        typos.check_sheet(vantage, sheet_of(before), sheet_of(after))

    def check_settings(self, vantage: Vantage, before: Json, after: Json) -> None:
        typos.check_settings(Settings.recall(before), Settings.recall(after))

    def check_condition(self, vantage: Vantage, name: str) -> None:
        typos.check_condition(name)

    def carried(self, token: Token) -> Json:
        return {name: kept for name, kept in token.details.items() if name != "provoked"}

    def move_points(self, table: Table, token: Token) -> float:
        return token.move_points if actions_left(token) else 0

    def check_move(self, vantage: Vantage, token: Token) -> None:
        check_can_declare(vantage, token)

    def moved(self, draft: Draft, token: Token, cells: Sequence[Cell]) -> None:
        """Each move is an action, with a whole allowance of its own."""
        if draft.fight and len(cells) > 1:
            moves = token.used.get("moves", 0) + (not token.waived)
            draft.put(token.but(spent=0, odd_diagonal=False, used={"moves": moves}))

    def settle(self, draft: Draft) -> None:
        steps.call_off_broken(draft)

    def offers_ways_out(self, vantage: Vantage) -> bool:
        return False

    def set_demo(self, draft: Draft) -> None:
        demo.set_up(draft)
