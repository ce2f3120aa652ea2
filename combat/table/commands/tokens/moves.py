"""Moving tokens."""

from typing import Literal

from combat.model import Flag, Id, Json, tidy
from combat.refusal import Refusal
from combat.table.engine.actions import play
from combat.table.engine.draft import Draft
from combat.table.engine.requests import Command
from combat.table.fog.old_imports import hide_old_passages
from combat.table.play.movement import place
from combat.table.play.placement import check_place
from combat.table.play.planning import (
    Waypoints,
    check_can_move,
    checked_walk,
    pathfinder,
    plan_walk,
)
from combat.table.play.riding import base_of, team_of, with_riders
from combat.table.state.entities import CellField


class Move(Command):
    """Walk by the cheapest route, through any waypoints. A rider moves its mount."""

    label = "a move"
    for_players = True
    type: Literal["move"] = "move"
    token: Id
    to: CellField
    via: Waypoints = ()

    def perform(self, draft: Draft) -> Json:
        team = team_of(draft.known(), draft.own_token(self.token))
        check_can_move(draft.known(), team)
        draft.check_on_mat(self.to, *self.via)
        hide_old_passages(draft)
        known, mount = draft.known(), team.mount
        plan = plan_walk(known, pathfinder(known, mount), mount, self.to, self.via)
        if (planned := plan.route) is None:
            Place(token=mount.id, to=self.to).perform(draft)
            return {"cost": 0, "at": list(self.to), "stopped": None}
        walk = checked_walk(known, team, plan)
        went: Json = {"cost": 0, "at": list(mount.at), "stopped": "waiting"}
        if not draft.fights(team.driver) or draft.rules.order.take(draft, team.driver):
            result = play(draft, [walk])
            went = {name: result.get(name, went[name]) for name in went}
            stop = "climb" if planned.end.climb else None
            if went != {"cost": tidy(planned.cost), "at": list(planned.end.cell), "stopped": stop}:
                draft.leave_undo_to_gm()
        return went


class Place(Command):
    """Put a token on any free cell, past every other rule. A rider's mount goes with it."""

    label = "placing a token"
    type: Literal["place"] = "place"
    token: Id
    to: CellField

    def perform(self, draft: Draft) -> None:
        token = base_of(draft, draft.token(self.token))
        for each in with_riders(draft, [token]):
            draft.check_free(each)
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
        if not self.success:
            check_place(draft, token.but(at=token.climb_from))
        draft.put(token.but(climb_from=None))
        draft.tell(token, " makes the climb" if self.success else " slips back")
        if not self.success:
            place(draft, token, token.climb_from, "fall")
