"""Starting, running and ending a fight."""

from typing import Literal

from pydantic import Field

from combat.model import Flag, Id, Name
from combat.refusal import Refusal
from combat.table.engine import turns
from combat.table.engine.draft import Draft
from combat.table.engine.requests import Command
from combat.table.fog.exploring import out_of_sight


class StartCombat(Command):
    """Put every token of the scene in turn order."""

    label = "starting the fight"
    type: Literal["start_combat"] = "start_combat"
    in_sight: Flag = Field(
        False, description="Under fog, monsters out of sight get no turn until they are seen."
    )
    opening: Name | None = Field(None, description="One of the rule set's, such as a surprise.")

    def perform(self, draft: Draft) -> None:
        openings = draft.rules.order.openings
        if self.opening and self.opening not in openings:
            raise Refusal("invalid", f"opening: these rules have {', '.join(openings) or 'none'}.")
        if draft.fight:
            raise Refusal("invalid", "The fight has already started.")
        if not draft.tokens():
            raise Refusal("invalid", "Add a token before you start a fight.")
        draft.check_not_waiting()
        turns.begin(
            draft, draft.tokens(), out_of_sight(draft) if self.in_sight else (), self.opening
        )


class EndTurn(Command):
    """Pass the turn on. A player can end only their own token's."""

    label = "ending a turn"
    for_players = True
    type: Literal["end_turn"] = "end_turn"
    token: Id | None = Field(None, description="Refuse unless it is still this token's turn.")

    def perform(self, draft: Draft) -> None:
        turns.current_fight(draft)
        draft.rules.order.end_turn(draft, draft.own_token(self.token) if self.token else None)


class Reorder(Command):
    """Move a slot of the turn order to just before another, or to the end."""

    label = "a change to the turn order"
    type: Literal["reorder"] = "reorder"
    slot: Id
    before: Id | None = None

    def perform(self, draft: Draft) -> None:
        fight = turns.current_fight(draft)
        others = {slot.id: slot for slot in fight.slots}
        moved = others.pop(self.slot, None)
        if moved is None or (self.before and self.before not in others):
            raise Refusal("not_found", "There is no such place in the turn order.")
        slots = list(others.values())
        index = list(others).index(self.before) if self.before else len(slots)
        # It takes its neighbour's number, so that later arrivals still sort in.
        neighbour = slots[min(index, len(slots) - 1)] if slots else moved
        slots.insert(index, moved.but(initiative=neighbour.initiative))
        draft.put(fight.but(slots=tuple(slots)))


class Alert(Command):
    """Give its turns to a monster that has been sitting the fight out, unseen."""

    label = "alerting a token"
    type: Literal["alert"] = "alert"
    token: Id

    def perform(self, draft: Draft) -> None:
        fight, token = turns.current_fight(draft), draft.token(self.token)
        draft.put(fight.but(unaware=tuple(each for each in fight.unaware if each != token.id)))


class EndCombat(Command):
    """Go back to free movement."""

    label = "ending the fight"
    type: Literal["end_combat"] = "end_combat"

    def perform(self, draft: Draft) -> None:
        draft.rules.order.finish(draft)
