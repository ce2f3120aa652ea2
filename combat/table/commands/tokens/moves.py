"""Moving tokens."""

from typing import Literal

from combat.mat.movement.routes import TOLERANCE
from combat.model import Flag, Id, Json, count_of, tidy
from combat.refusal import Refusal
from combat.table.engine import prompts
from combat.table.engine.draft import Draft
from combat.table.engine.requests import Command
from combat.table.fog.old_imports import hide_old_passages
from combat.table.play.movement import Waypoints, budget, check_can_move, pathfinder, set_out
from combat.table.play.placement import check_place
from combat.table.state.entities import CellField


class Move(Command):
    """Walk by the cheapest route, through any waypoints."""

    label = "a move"
    for_players = True
    type: Literal["move"] = "move"
    token: Id
    to: CellField
    via: Waypoints = ()

    def perform(self, draft: Draft) -> Json:
        token = draft.own_token(self.token)
        check_can_move(draft, token)
        draft.check_on_mat(self.to, *self.via)
        hide_old_passages(draft)
        planned = pathfinder(draft, token).route(self.to, self.via)
        if planned.cost > budget(draft, token) + TOLERANCE:
            cost, left = count_of(planned.cost, "point"), tidy(round(budget(draft, token), 1))
            raise Refusal("too_far", f"That costs {cost} and {token.name} has {left}.")
        prompts.check_outside(draft, token.but(at=planned.end.cell))
        if not draft.rules.order.take(draft, token):
            return {"cost": 0, "at": list(token.at), "stopped": "waiting"}
        token = draft.state.tokens[token.id]
        return set_out(draft, token, planned, budget(draft, token))


class Place(Command):
    """Put a token on any free cell, past every other rule."""

    label = "placing a token"
    type: Literal["place"] = "place"
    token: Id
    to: CellField

    def perform(self, draft: Draft) -> None:
        token = draft.token(self.token).but(at=self.to, climb_from=None)
        prompts.check_free(draft, token)
        check_place(draft, token)
        draft.put(token)


class RuleClimb(Command):
    """Let a climber go on, or send it back a step."""

    label = "a ruling on a climb"
    type: Literal["rule_climb"] = "rule_climb"
    token: Id
    success: Flag

    def perform(self, draft: Draft) -> None:
        token = draft.token(self.token)
        if token.climb_from is None:
            raise Refusal("invalid", f"{token.name} is not climbing.")
        prompts.check_free(draft, token)
        ruled = token.but(climb_from=None, at=token.at if self.success else token.climb_from)
        check_place(draft, ruled)
        draft.put(ruled)
        draft.tell(token, " makes the climb" if self.success else " slips back")
