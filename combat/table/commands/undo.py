"""Undo and redo: the inverse of an earlier command, appended as a new one."""

from dataclasses import replace
from typing import Literal

from pydantic import Field

from combat.mat.routes import Pathfinder
from combat.model import Flag
from combat.refusal import Refusal
from combat.table import prompts
from combat.table.draft import Draft
from combat.table.entities import Token
from combat.table.entry import Change
from combat.table.history import Deed, to_redo, to_undo
from combat.table.requests import Command
from combat.table.story import EVERYONE, GM, strong


class Undo(Command):
    """Take back your latest command that is not yet undone."""

    label = "an undo"
    for_players = True
    type: Literal["undo"] = "undo"
    anyone: Flag = Field(False, description="For the GM: the latest command of any seat.")

    def perform(self, draft: Draft) -> None:
        if self.anyone and not draft.seat.is_gm:
            raise Refusal("forbidden", "Only the GM can undo what someone else did.")
        deed = to_undo(draft.state.history, None if self.anyone else draft.seat)
        if deed is None:
            raise Refusal("invalid", "There is nothing to undo.")
        if not draft.seat.is_gm and deed.gm_only:
            raise Refusal("forbidden", "That rolled dice or revealed something. Ask the GM.")
        if not draft.seat.is_gm and deed.turn != draft.state.turn_of(draft.seat.id):
            raise Refusal("not_your_turn", "That turn is over. Ask the GM.")
        draft.undoes = deed.seq
        _replay(draft, deed, "undoes", [change.inverse() for change in deed.changes])


class Redo(Command):
    """Do again what you last undid."""

    label = "a redo"
    for_players = True
    type: Literal["redo"] = "redo"

    def perform(self, draft: Draft) -> None:
        deed = to_redo(draft.state.history, draft.seat)
        if deed is None:
            raise Refusal("invalid", "There is nothing to redo.")
        draft.redoes = deed.seq
        _replay(draft, deed, "redoes", list(deed.changes))
        if not draft.seat.is_gm and deed.turn != draft.state.turn_of(draft.seat.id):
            raise Refusal("not_your_turn", "That turn is over. Ask the GM.")


def _replay(draft: Draft, deed: Deed, verb: str, changes: list[Change]) -> None:
    if draft.state.table.paused:
        raise Refusal("paused", "The table is paused.")
    if not draft.seat.is_gm:
        prompts.check_none_open(draft)
    if any(draft.state.find(change.key) != change.before for change in changes):
        raise Refusal("conflict", f"Too late: something has changed since {deed.label}.")
    waiting = set(draft.state.pending)
    draft.apply(changes)
    _check_waiting(draft, waiting, changes)
    _check_whole(draft)
    for _, before, after in changes:
        if isinstance(after, Token):
            _check_return(draft, before if isinstance(before, Token) else None, after)
    audience = EVERYONE if deed.announced else (*GM, deed.seat)
    draft.tell(strong(draft.seat.name), f" {verb} {deed.label}", kind="notice", to=audience)


def _check_waiting(draft: Draft, was_waiting: set[str], changes: list[Change]) -> None:
    """An action that goes on waiting keeps its turn, and its tokens as they are."""
    keys = {change.key for change in changes}
    for pending in draft.state.pending.values():
        held = {("fights", pending.scene), *(("tokens", token) for token in pending.tokens)}
        if pending.id in was_waiting and ("pending", pending.id) not in keys and keys & held:
            raise prompts.still_waiting()


def _check_whole(draft: Draft) -> None:
    state = draft.state
    fighting = {slot.token for fight in state.fights.values() for slot in fight.slots}
    needed = fighting | {area.token for area in state.areas.values() if area.token}
    needed |= {token for pending in state.pending.values() for token in pending.tokens}
    idle = {token.id for token in state.tokens.values() if token.scene in state.fights} - fighting
    if idle or not needed <= state.tokens.keys():
        raise Refusal("conflict", "Too late: tokens have come or gone since.")


def _check_return(draft: Draft, before: Token | None, token: Token) -> None:
    if before and (before.at, before.size) == (token.at, token.size):
        return
    mat = draft.true_mat()
    others = replace(mat, creatures=tuple(c for c in mat.creatures if c.id != token.id))
    if others.in_the_way(token.creature, token.at):
        raise Refusal("occupied", f"{token.name}’s place has been taken since.")
    # Or undo would be a way through a door that has shut.
    if before and not draft.seat.is_gm:
        Pathfinder(replace(mat, creatures=()), replace(before.creature, gait="fly")).route(token.at)
