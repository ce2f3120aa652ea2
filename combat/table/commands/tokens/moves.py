"""Moving tokens."""

from typing import Literal

from combat.mat.movement.routes import TOLERANCE
from combat.model import Flag, Id, Json, count_of, tidy
from combat.refusal import Refusal
from combat.table.engine.actions import play
from combat.table.engine.draft import Draft
from combat.table.engine.prompts import check_outside
from combat.table.engine.requests import Command
from combat.table.fog.old_imports import hide_old_passages
from combat.table.play.movement import (
    Movement,
    Waypoints,
    budget,
    check_can_move,
    pathfinder,
    place,
)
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
        check_can_move(draft.known(), token)
        draft.check_on_mat(self.to, *self.via)
        hide_old_passages(draft)
        known = draft.known()
        planned = pathfinder(known, token).route(self.to, self.via)
        if planned.cost > budget(known, token) + TOLERANCE:
            cost, left = count_of(planned.cost, "point"), tidy(round(budget(known, token), 1))
            raise Refusal("too_far", f"That costs {cost} and {token.name} has {left}.")
        check_outside(known, token.but(at=planned.end.cell))
        known.check_unclaimed(token.but(at=planned.end.cell))
        went: Json = {"cost": 0, "at": list(token.at), "stopped": "waiting"}
        if draft.rules.order.take(draft, token):
            walk = Movement(token=token.id, cells=tuple(planned.cells), cause="walk", paid=True)
            result = play(draft, [walk])
            went = {name: result.get(name, went[name]) for name in went}
            stop = "climb" if planned.end.climb else None
            if went != {"cost": tidy(planned.cost), "at": list(planned.end.cell), "stopped": stop}:
                draft.leave_undo_to_gm()
        return went


class Place(Command):
    """Put a token on any free cell, past every other rule."""

    label = "placing a token"
    type: Literal["place"] = "place"
    token: Id
    to: CellField

    def perform(self, draft: Draft) -> None:
        token = draft.token(self.token)
        draft.check_free(token)
        check_place(draft, token.but(at=self.to))
        place(draft, token, self.to)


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
        draft.check_free(token)
        check_place(draft, token if self.success else token.but(at=token.climb_from))
        draft.put(token.but(climb_from=None))
        draft.tell(token, " makes the climb" if self.success else " slips back")
        if not self.success:
            place(draft, token, token.climb_from, "fall")
