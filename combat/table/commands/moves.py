"""Moving tokens."""

from math import inf
from typing import Annotated, Literal

from pydantic import Field

from combat.mat.routes import TOLERANCE, Pathfinder, Route
from combat.mat.ruler import feet_along
from combat.model import Flag, Id, Json, count_of, tidy
from combat.refusal import Refusal
from combat.table import prompts, turns
from combat.table.commands.tokens import check_place
from combat.table.draft import Draft
from combat.table.entities import CellField, Token
from combat.table.old_imports import hide_old_passages
from combat.table.requests import Command
from combat.table.story import quiet
from combat.table.traps import first_trap, spring
from combat.table.vantage import Vantage
from combat.table.walking import glance_on_the_way, show_walk

Waypoints = Annotated[tuple[CellField, ...], Field(max_length=100)]


def pathfinder(vantage: Vantage, token: Token) -> Pathfinder:
    """Plans with only what the seat knows."""
    return Pathfinder(vantage.known_mat(), token.creature, token.odd_diagonal)


def budget(vantage: Vantage, token: Token) -> float:
    if not vantage.fight or token.waived:
        return inf
    return turns.move_points_left(vantage.rules, vantage.state.table, token)


def check_can_move(vantage: Vantage, token: Token) -> None:
    turns.check_can_act(vantage, token)
    vantage.rules.check_move(vantage, token)
    if token.climb_from and not vantage.seat.is_gm:
        raise Refusal("forbidden", f"{token.name} is waiting for the GM to rule on the climb.")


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


def set_out(draft: Draft, token: Token, planned: Route, points: float) -> Json:
    """Walk a planned route on the true mat, as far as the points and what lies there allow."""
    truth = Pathfinder(draft.true_mat(), token.creature, token.odd_diagonal)
    route = truth.follow(planned, points)
    barred = len(route.stops) < len(planned.stops)
    if (stop := draft.rules.stop_at(draft, token, route.cells)) is not None:
        route, barred = _cut_short(truth, route, stop), False
    route, trap = first_trap(draft, truth, route)
    prompts.check_unclaimed(draft, token.but(at=route.end.cell))
    if len(route.stops) > 1:
        _walk(draft, token, route)
    if route != planned:
        draft.leave_undo_to_gm()
    if trap:
        spring(draft, trap, draft.state.tokens[token.id])
    elif barred:
        draft.tell(draft.state.tokens[token.id], " is stopped by something unseen")
    draft.rules.moved(draft, draft.state.tokens[token.id], route.cells)
    causes = {"trap": trap, "hazard": stop, "climb": route.end.climb, "unseen": barred}
    stopped = next((name for name, cause in causes.items() if cause), None)
    return {"cost": tidy(route.cost), "at": list(route.end.cell), "stopped": stopped}


def _cut_short(finder: Pathfinder, route: Route, index: int) -> Route:
    """At that cell, or if an ally stands there at the first free one after it."""
    while index < len(route.stops) - 1 and not finder.mover.can_stop(route.stops[index].node.cell):
        index += 1
    return Route(route.stops[: index + 1])


def _walk(draft: Draft, token: Token, route: Route) -> None:
    cells = route.cells
    moved = token.but(at=cells[-1], climb_from=cells[-2] if route.end.climb else None)
    if draft.fight:
        moved = moved.but(spent=token.spent + route.cost, odd_diagonal=route.end.odd)
    glance_on_the_way(draft, token, cells)
    draft.put(moved)
    watched = show_walk(draft, token, cells, {"kind": "walk", "cost": tidy(route.cost)})
    if draft.fight:
        feet, cost = round(feet_along(draft.bare_mat(), cells)), count_of(route.cost, "point")
        draft.tell(moved, f" moves {feet} ft", quiet(f" · {cost}"), to=watched)
    if route.end.climb:
        draft.tell(moved, " needs a climb roll", quiet(" · the GM names it and rules on it"))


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
