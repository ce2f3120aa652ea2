"""Saving a seat's own rolls, and finding them by name."""

from typing import Literal

from pydantic import Field

from combat.dice.inline import names_a_die
from combat.model import Flag, Id, Json, Name
from combat.refusal import Refusal, objection
from combat.table.commands.table.chat import command_in
from combat.table.commands.table.typed_dice import (
    check_not_wished_private,
    has_dice_inside,
    read_line,
    read_roll,
    saved_as,
    saved_by,
)
from combat.table.engine.draft import Draft
from combat.table.engine.requests import Command
from combat.table.state.names import visible
from combat.table.state.saved_rolls import MAX_SAVED_ROLLS, SavedDice, SavedRoll


class SaveRoll(Command):
    """Keep a roll of your own, which `/r` and its name then rolls in the chat."""

    label = "saving a roll"
    for_players = while_paused = True
    type: Literal["save_roll"] = "save_roll"
    name: Name
    dice: SavedDice = Field(description="A roll, or words with rolls in `[[ ]]`.")
    private: Flag = Field(False, description="Rolled for you and the GM.")
    roll: Id | None = Field(None, description="The saved roll that this replaces.")

    def perform(self, draft: Draft) -> Json:
        old = _own(draft, self.roll) if self.roll else None
        if not old and len(saved_by(draft)) >= MAX_SAVED_ROLLS:
            advice = "Remove one first."
            raise Refusal("too_large", f"A seat keeps at most {MAX_SAVED_ROLLS} rolls. {advice}")
        name = visible(self.name)
        _check_name(draft, name, old)
        dice, private = _without_command(self.dice)
        _check_dice(draft, dice)
        private = private or self.private
        draft.undo_by = "nobody"
        roll_id = old.id if old else draft.new_id()
        draft.put(SavedRoll(id=roll_id, seat=draft.seat.id, name=name, dice=dice, private=private))
        return {"id": roll_id}


class RemoveRoll(Command):
    """Forget one of your saved rolls."""

    label = "removing a saved roll"
    for_players = while_paused = True
    type: Literal["remove_roll"] = "remove_roll"
    roll: Id

    def perform(self, draft: Draft) -> None:
        draft.undo_by = "nobody"
        draft.drop(_own(draft, self.roll))


def _own(draft: Draft, roll_id: str) -> SavedRoll:
    saved = draft.state.saved_rolls.get(roll_id)
    if saved is None or saved.seat != draft.seat.id:
        raise Refusal("not_found", "You have no such saved roll.")
    return saved


def _check_name(draft: Draft, name: str, old: SavedRoll | None) -> None:
    if not name:
        raise Refusal("invalid", "name: this cannot be empty.")
    if (names_a_die(name) or name.isdecimal()) and not objection(read_roll, name):
        raise Refusal("invalid", f"“{name}” is itself a roll. Start the name with a word.")
    if (same := saved_as(draft, name)) and same != old:
        raise Refusal("conflict", f"You already have a roll called “{same.name}”.")


def _without_command(typed: str) -> tuple[str, bool]:
    """What to keep, and whether it asks to be private. `/me` stays, as part of its line."""
    command, rest = command_in(typed)
    private = command == "gr"
    if command in ("r", "gr"):
        typed = rest
        command, rest = command_in(typed)
    if not rest or (command == "me" and not has_dice_inside(typed)):
        raise Refusal("invalid", "That has no dice. Try 1d20+5, or /me roars [[1d20]].")
    # "/w Ben ..." would be said aloud, to everyone.
    if command not in (None, "me"):
        raise Refusal(
            "invalid", "A saved roll can start with /r, /gr or /me, and no other command."
        )
    return typed, private


def _check_dice(draft: Draft, dice: str) -> None:
    if has_dice_inside(dice):
        rolls = [piece for piece in read_line(draft, dice) if not isinstance(piece, str)]
    else:
        check_not_wished_private(dice)
        rolls = [read_roll(dice)]
    if any(each.faces for each in rolls):
        raise Refusal("invalid", "Give real dice as you roll it: /r, its name, and = 12.")
    if not has_dice_inside(dice) and dice[0] in "+-" and not names_a_die(dice):
        raise Refusal("invalid", f"“{dice[:30]}” has no dice. Try something like 1d20+5.")
