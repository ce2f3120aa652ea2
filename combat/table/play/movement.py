"""What a walker sees on the way, and what others see of the walk."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import takewhile
from math import ceil, inf
from typing import Annotated

from pydantic import Field

from combat.mat.board.ruler import feet_along
from combat.mat.geometry.grid import Cell
from combat.mat.movement.routes import Pathfinder, Route
from combat.model import Json, count_of, tidy
from combat.refusal import Refusal
from combat.table.engine import prompts, turns
from combat.table.engine.draft import Draft
from combat.table.engine.vantage import Vantage
from combat.table.play.traps import first_trap, spring
from combat.table.state.entities import CellField, Token
from combat.table.state.entry import Change
from combat.table.state.log import Audience, hears, quiet

# On a longer walk they are spread out.
_MAX_GLANCES = 24


def glance_on_the_way(draft: Draft, token: Token, cells: Sequence[Cell]) -> None:
    if token.owner and draft.scene.fog == "sight":
        for cell in cells[1 : -1 : ceil(len(cells) / _MAX_GLANCES)]:
            step = Change((token.collection, token.id), token, token.but(at=cell))
            draft.glimpses.append(draft.state.apply([step]))


def show_walk(draft: Draft, token: Token, cells: Sequence[Cell], play: Json) -> Audience:
    """Each seat is shown as much as it could see. Returns those who saw it all."""
    places = [token.but(at=cell) for cell in cells]
    whole = draft.witnesses(places)
    draft.cue(play | {"token": token.id, "cells": list(map(list, cells))}, whole)
    parts = defaultdict(list)
    for seat in draft.state.seats.values():
        if seat.scene == token.scene and not hears(seat, whole):
            parts[_part_seen(draft.of(seat), places)].append(seat.id)
    for part, seats in parts.items():
        if len(part) > 1:
            glimpse = {"kind": "glimpse", "token": token.id, "cells": list(map(list, part))}
            draft.cue(glimpse, tuple(seats))
    return whole


def _part_seen(viewer: Vantage, places: Sequence[Token]) -> tuple[Cell, ...]:
    """Its arrival, or else its leaving. A token that only passes by is in no view to be drawn."""
    arrival = [place.at for place in takewhile(viewer.knows, reversed(places))]
    return tuple(reversed(arrival)) or tuple(place.at for place in takewhile(viewer.knows, places))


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
