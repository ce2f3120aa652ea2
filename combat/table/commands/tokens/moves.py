"""Moving tokens."""

from typing import Literal

from pydantic import Field

from combat.mat.board.terrain import Altitude
from combat.mat.geometry.grid import CELL_FT
from combat.mat.movement.places import within_a_step
from combat.model import Flag, Id, Json, tidy
from combat.refusal import Refusal
from combat.table.engine.actions import play
from combat.table.engine.draft import Draft
from combat.table.engine.requests import Command
from combat.table.engine.turns import check_can_act
from combat.table.fog.old_imports import hide_old_passages
from combat.table.play.movement import place
from combat.table.play.open_air import altitude_at
from combat.table.play.placement import check_place
from combat.table.play.planning import (
    EndAltitude,
    Waypoints,
    check_can_fly,
    check_can_move,
    checked_walk,
    heights_of,
    navigator,
    plan_walk,
)
from combat.table.play.pushing import Pushing, Shove
from combat.table.play.riding import base_of, team_of, with_riders
from combat.table.state.entities import CellField, Token


class Move(Command):
    """Walk by the cheapest route, through any waypoints. A rider moves its mount."""

    label = "a move"
    for_players = True
    type: Literal["move"] = "move"
    token: Id
    to: CellField
    via: Waypoints = ()
    altitude_ft: EndAltitude = None

    def perform(self, draft: Draft) -> Json:
        team = team_of(draft.known(), draft.own_token(self.token))
        check_can_move(draft.known(), team)
        check_can_fly(draft.known(), team.mount, self.altitude_ft)
        draft.check_on_mat(self.to, *self.via)
        hide_old_passages(draft)
        known, mount = draft.known(), team.mount
        plan = plan_walk(known, navigator(known, team, self.altitude_ft), self.to, self.via)
        if (planned := plan.route) is None:
            Place(token=mount.id, to=self.to, altitude_ft=self.altitude_ft).perform(draft)
            return {"cost": 0, "at": list(self.to), "stopped": None}
        walk = checked_walk(known, team, plan)
        went: Json = {"cost": 0, "at": list(mount.at), "stopped": "waiting"}
        if not draft.fights(team.driver) or draft.rules.order.take(draft, team.driver):
            result = play(draft, [walk])
            went = {name: result.get(name, went[name]) for name in went}
            went |= {name: result[name] for name in ("altitude_ft", "fall_ft") if result.get(name)}
            stop = "climb" if planned.end.climb else None
            foreseen = {"cost": tidy(planned.cost), "at": list(planned.end.cell), "stopped": stop}
            if went != foreseen | heights_of(planned):
                draft.leave_undo_to_gm()
        return went


class Place(Command):
    """Put a token on any free cell, past every other rule. A rider's mount goes with it."""

    label = "placing a token"
    type: Literal["place"] = "place"
    token: Id
    to: CellField
    altitude_ft: Altitude | None = Field(None, description="Left out, it keeps its altitude.")

    def perform(self, draft: Draft) -> None:
        token = base_of(draft, draft.token(self.token))
        for each in with_riders(draft, [token]):
            draft.check_free(each)
        given = self.altitude_ft
        altitude = altitude_at(draft, token, self.to) if given is None else given
        check_place(draft, token.but(at=self.to, altitude_ft=altitude))
        place(draft, token, self.to, altitude_ft=altitude)


class Push(Pushing, Command):
    """Push a token in a straight line, off an edge if there is one. Answers where it ends.

    At a strict table a player's push is `pending` until the GM answers the prompt `push`.
    """

    label = "a push"
    for_players = True
    type: Literal["push"] = "push"

    def perform(self, draft: Draft) -> Json:
        token, way = draft.token(self.token), self.way(draft)
        if not draft.seat.is_gm:
            self._check_for_player(draft, token)
        for each in with_riders(draft, [token]):
            draft.check_free(each)
        ruled = not (draft.seat.is_gm or draft.may_bend)
        if ruled:
            draft.check_not_waiting()
        draft.leave_undo_to_gm()
        step = Shove(target=token.id, token=self.by, way=way, feet=self.feet, ruled=ruled)
        result, now = play(draft, [step]), draft.known().find(token.id)
        return ({"pending": result["pending"]} if ruled else {}) | {"at": now and list(now.at)}

    def _check_for_player(self, draft: Draft, token: Token) -> None:
        if self.by is None or (token.owner and not token.obeys(draft.seat)):
            raise Refusal("forbidden", "You can only push the GM’s tokens, with one of your own.")
        if self.feet > CELL_FT:
            most = draft.distance(CELL_FT)
            raise Refusal("forbidden", f"Only the GM can push further than {most}.")
        pusher, cells = draft.own_token(self.by), draft.grid.footprint(token.at, token.fills)
        touches = not within_a_step(draft.bare_mat(), pusher.creature).isdisjoint(cells)
        if not touches or draft.feet_between(pusher, token) > CELL_FT:
            raise Refusal("too_far", f"{token.name} is out of {pusher.name}’s reach.")
        check_can_act(draft.known(), pusher)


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
