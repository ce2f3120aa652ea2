"""The combat chapter of the fan game Final Fantasy d6: its mechanics, in our own words."""

from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar

from combat import sdk
from combat.rules.ffd6 import buttons, demo, events, rounds
from combat.rules.ffd6.actions.checks import MakeCheck
from combat.rules.ffd6.actions.description import Reward
from combat.rules.ffd6.actions.destiny import SpendDestiny
from combat.rules.ffd6.actions.escape import RunAway
from combat.rules.ffd6.actions.simple import BeginTurn, Defend, Describe, MoveFurther, Stand
from combat.rules.ffd6.attacks.commands import Use, WeaponAttack
from combat.rules.ffd6.basics import turn
from combat.rules.ffd6.basics.hindrances import Hindrance
from combat.rules.ffd6.character import typos
from combat.rules.ffd6.character.fighter import Fighter, as_condition, has_status, looks_of
from combat.rules.ffd6.character.gear import STATUSES
from combat.rules.ffd6.character.settings import Settings, settings_of
from combat.rules.ffd6.character.sheet import Sheet
from combat.rules.ffd6.maneuvers.contest import Maneuver
from combat.rules.ffd6.maneuvers.handling import PickUp, Swap, ThrowItem
from combat.rules.ffd6.maneuvers.sunder import Sunder
from combat.rules.ffd6.stat_block import stat_block_of
from combat.rules.ffd6.terrain import hazards
from combat.rules.ffd6.terrain.knockback import Fall
from combat.rules.ffd6.terrain.objects import Dropped
from combat.rules.ffd6.terrain.perils import Checks
from combat.rules.ffd6.upgrades import ToTags
from combat.sdk import Draft, Known, Refusal, Slot, Step, Token
from combat.sdk.events import Event
from combat.sdk.facts import Meaning
from combat.sdk.stat_block import StatBlock


class FFd6(sdk.RuleSet):
    name = "ffd6"
    title = "FFd6"
    about = "Final Fantasy d6: sides in turn, slow spells and Teamwork Attacks"
    rank = 2
    spent_in_play = ("mp", "destiny")
    meanings: ClassVar[Mapping[str, Meaning]] = {"level": "level", "mp": "mana"}
    upgrades = (ToTags(),)
    sheet = Sheet
    has_sheet_form = True
    settings = Settings
    order = rounds.Sides()
    perils = Checks()
    zones: ClassVar[Mapping[str, type[sdk.ZoneKind]]] = {
        "hindrance": Hindrance,
        "one_time": hazards.OneTime,
        "recurring": hazards.Recurring,
        "object": Dropped,
    }
    options: ClassVar[sdk.Json] = {"move_points": turn.USUAL_MOVE}
    commands = (
        *(WeaponAttack, Use, Maneuver, Sunder, Swap, ThrowItem, PickUp),
        *(BeginTurn, MoveFurther, Stand, Defend, RunAway, MakeCheck, Describe),
        *(SpendDestiny, Reward, Fall, hazards.SetOff),
    )

    def slots(self, draft: Draft, tokens: Sequence[Token]) -> list[Slot]:
        """There is no initiative. The number only keeps the heroes first in the list."""
        return [Slot(id=draft.new_id(), token=t.id, initiative=t.side == "heroes") for t in tokens]

    def may_act(self, fight: sdk.Fight, token: Token) -> bool:
        return rounds.may_act(fight, token)

    def bar(self, known: Known, token: Token) -> sdk.Bar:
        return buttons.bar_of(Fighter(known, token))

    def stat_block(self, known: Known, token: Token) -> StatBlock:
        return stat_block_of(known, token)

    def looks(self, token: Token) -> sdk.Looks:
        return looks_of(token)

    def conditions(self, table: sdk.Table) -> Sequence[str]:
        return (*STATUSES, *(status.name for status in settings_of(table).statuses))

    def check_sheet(self, known: Known, before: Token, after: Token) -> None:
        typos.check_sheet(known.table, Sheet.recall(before.sheet), Sheet.recall(after.sheet))

    def check_settings(self, before: sdk.Json, after: sdk.Json) -> None:
        ranges = after["short"], after["medium"]
        if ranges[0] > ranges[1] and ranges != (before.get("short"), before.get("medium")):
            raise Refusal("invalid", "Short range cannot be longer than Medium range.")

    def condition(self, known: Known, typed: sdk.Condition) -> sdk.Condition:
        typos.check_status(known.table, typed.name)
        own = as_condition(known, typed.name, typed.rounds)
        return own.but(badge=typed.badge, helpless=typed.helpless)

    def decided(self, fight: sdk.Fight, tokens: Iterable[Token]) -> bool:
        gone = ("Fled", "Petrified")
        left = (token for token in tokens if not any(has_status(token, each) for each in gone))
        return super().decided(fight, left)

    def move_points(self, table: sdk.Table, token: Token) -> float:
        return turn.move_points(table, token)

    def flies(self, token: sdk.Token) -> bool:
        winged = token.gait == "fly" or "flying" in token.sheet.get("properties", ())
        return winged and not has_status(token, "Grounded")

    def check_move(self, known: Known, token: Token) -> None:
        turn.check_awake(Fighter(known, token))
        known.check_not_waiting()

    def on(self, truth: sdk.Truth, event: Event) -> Iterable[Step]:
        return events.answers(truth, event)

    def set_demo(self, draft: Draft) -> None:
        demo.set_up(draft)
