"""The combat chapter of the fan game Final Fantasy d6: its mechanics, in our own words."""

from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar

from combat.mat.geometry.grid import Cell
from combat.model import Json
from combat.refusal import Refusal
from combat.rules.ffd6 import buttons, demo, events, rounds
from combat.rules.ffd6.actions.checks import MakeCheck
from combat.rules.ffd6.actions.description import Reward
from combat.rules.ffd6.actions.destiny import SpendDestiny
from combat.rules.ffd6.actions.escape import RunAway
from combat.rules.ffd6.actions.simple import BeginTurn, Defend, Describe, MoveFurther, Stand
from combat.rules.ffd6.attacks.commands import Use, WeaponAttack
from combat.rules.ffd6.basics import hazard_kinds, sides, steps, turn
from combat.rules.ffd6.character import typos
from combat.rules.ffd6.character.fighter import Fighter, has_status
from combat.rules.ffd6.character.gear import STATUSES
from combat.rules.ffd6.character.settings import Settings, settings_of
from combat.rules.ffd6.character.sheet import Sheet
from combat.rules.ffd6.maneuvers.commands import Maneuver, Sunder
from combat.rules.ffd6.maneuvers.handling import PickUp, Swap, ThrowItem
from combat.rules.ffd6.terrain import hazards
from combat.rules.ffd6.terrain.knockback import Fall
from combat.table.engine import prompts
from combat.table.engine.bar import Bar
from combat.table.engine.draft import Draft
from combat.table.engine.prompts import Procedure
from combat.table.engine.ruleset import RuleSet
from combat.table.engine.vantage import Vantage
from combat.table.state.entities import Fight, Slot, Table, Token


class FFd6(RuleSet):
    name = "ffd6"
    title = "FFd6"
    sheet = Sheet
    settings = Settings
    order = rounds.Sides()
    one_at_a_time = True
    fixtures = hazard_kinds.KINDS
    options: ClassVar[Json] = {"move_points": turn.USUAL_MOVE}
    procedures: ClassVar[Mapping[str, Procedure]] = {steps.KIND: steps.Steps()}
    commands = (
        *(WeaponAttack, Use, Maneuver, Sunder, Swap, ThrowItem, PickUp),
        *(BeginTurn, MoveFurther, Stand, Defend, RunAway, MakeCheck, Describe),
        *(SpendDestiny, Reward, Fall, hazards.SetOff),
    )

    def slots(self, draft: Draft, tokens: Sequence[Token]) -> list[Slot]:
        """There is no initiative. The number only keeps the heroes first in the list."""
        return [Slot(id=draft.new_id(), token=t.id, initiative=t.side == "heroes") for t in tokens]

    def may_act(self, fight: Fight, token: Token) -> bool:
        return sides.may_act(fight, token)

    def bar(self, vantage: Vantage, token: Token) -> Bar:
        return buttons.bar_of(Fighter(vantage, token))

    def tags(self, token: Token) -> list[str]:
        slow = token.details.get("slow")
        return [f"{slow['name']}…"] if slow else []

    def conditions(self, table: Table) -> Sequence[str]:
        return (*STATUSES, *(status.name for status in settings_of(table).statuses))

    def check_sheet(self, vantage: Vantage, before: Token, after: Token) -> None:
        typos.check_sheet(
            vantage.state.table, Sheet.recall(before.sheet), Sheet.recall(after.sheet)
        )

    def check_settings(self, vantage: Vantage, before: Json, after: Json) -> None:
        ranges = after["short"], after["medium"]
        if ranges[0] > ranges[1] and ranges != (before.get("short"), before.get("medium")):
            raise Refusal("invalid", "Short range cannot be longer than Medium range.")

    def check_condition(self, vantage: Vantage, name: str) -> None:
        typos.check_status(vantage.state.table, name)

    def decided(self, fight: Fight, tokens: Iterable[Token]) -> bool:
        gone = ("Fled", "Petrified")
        return super().decided(
            fight, (t for t in tokens if not any(has_status(t, s) for s in gone))
        )

    def move_points(self, table: Table, token: Token) -> float:
        return turn.move_points(table, token)

    def check_move(self, vantage: Vantage, token: Token) -> None:
        turn.check_awake(Fighter(vantage, token))
        prompts.check_none_open(vantage)

    def stop_at(self, draft: Draft, token: Token, cells: Sequence[Cell]) -> int | None:
        return hazards.first_entered(draft, token, cells)

    def moved(self, draft: Draft, token: Token, cells: Sequence[Cell]) -> None:
        steps.play(draft, hazards.on_entering(draft, token, cells))

    def settle(self, draft: Draft) -> None:
        events.settle(draft)

    def offers_ways_out(self, vantage: Vantage) -> bool:
        return False

    def set_demo(self, draft: Draft) -> None:
        demo.set_up(draft)
