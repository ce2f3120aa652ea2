"""The initiative list. It keeps everyone's place, and stops nobody from acting."""

import re
from collections.abc import Sequence
from typing import Literal

from combat import sdk
from combat.rules.plain.settings import settings_of
from combat.rules.plain.sheet import sheet_of
from combat.sdk import Draft, Refusal, Slot, Token
from combat.sdk.dice import leading_to_total, parse, roll
from combat.sdk.turns import SetInitiative, TurnOrder, check_fights

_NUMBER = re.compile(r"[-+]?[0-9]{1,5}(?:[.,][0-9]{1,2})?")


class Reminder(TurnOrder):
    binding = False


def dice_of(world: sdk.World, token: Token) -> str | None:
    return sheet_of(token).initiative or settings_of(world.table).initiative


def slots_of(draft: Draft, tokens: Sequence[Token]) -> list[Slot]:
    """Those who share an initiative roll once. With no dice it is 0, until one is typed."""
    held = draft.fight.slots if draft.fight else ()
    numbers = {slot.group: slot.initiative for slot in held if slot.group}
    for token in tokens:
        if (group := token.turn_group or token.id) not in numbers:
            dice = dice_of(draft, token) if token.initiative is None else None
            numbers[group] = _rolled(draft, token, dice) if dice else token.initiative or 0
    return [
        Slot(id=draft.new_id(), token=token.id, initiative=numbers[token.turn_group or token.id])
        for token in tokens
    ]


def _rolled(draft: Draft, token: Token, dice: str) -> int:
    result = roll(parse(dice), draft.die)
    total = sdk.strong(str(result.total))
    told: list[sdk.Part] = [token, " rolls initiative: ", *leading_to_total(result), total]
    draft.tell(*told, to=sdk.EVERYONE if token.owner else sdk.GM)
    return result.total


class RollInitiative(sdk.OnToken):
    """Roll a token's initiative again."""

    label = "a roll for initiative"
    for_players = True
    type: Literal["roll_initiative"] = "roll_initiative"

    def perform(self, draft: Draft) -> None:
        token = draft.own_token(self.token)
        check_fights(draft, token)
        if (dice := dice_of(draft, token)) is None:
            raise Refusal("invalid", "Initiative is typed at this table, in the Tokens panel.")
        SetInitiative(token=token.id, initiative=_rolled(draft, token, dice)).perform(draft)


class TypeInitiative(sdk.Command):
    """`set_initiative`, as the action bar's box sends it."""

    label = SetInitiative.label
    for_players = True
    type: Literal["type_initiative"] = "type_initiative"
    token: sdk.Id
    text: sdk.Words

    def perform(self, draft: Draft) -> None:
        if not _NUMBER.fullmatch(self.text):
            raise Refusal("invalid", f"“{self.text[:40]}” is not a number.")
        number = float(self.text.replace(",", "."))
        SetInitiative(token=self.token, initiative=number).perform(draft)


def is_awaited(known: sdk.Known, token: Token) -> bool:
    """Whether it has yet to type its number, at a table that rolls none."""
    slots = known.fight.slots if known.fight and not dice_of(known, token) else ()
    return any(slot.token == token.id and not slot.initiative for slot in slots)
