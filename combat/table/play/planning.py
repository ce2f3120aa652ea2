"""Whether a token may walk, and by what route, on what a seat knows."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from pydantic import Field

from combat.mat.geometry.grid import Cell
from combat.mat.movement.routes import TOLERANCE, Pathfinder, Route
from combat.model import count_of, tidy
from combat.refusal import Refusal, raised_by
from combat.table.engine.prompts import check_outside
from combat.table.engine.turns import check_can_act
from combat.table.engine.vantage import Vantage
from combat.table.engine.world import Known, World
from combat.table.indexes.occupancy import riders_of
from combat.table.play.movement import Movement, budget, heedless_finder
from combat.table.play.riding import Team
from combat.table.state.entities import CellField, Token

Waypoints = Annotated[tuple[CellField, ...], Field(max_length=100)]


def pathfinder(world: World, token: Token) -> Pathfinder:
    return Pathfinder(world.mat(), token.creature, token.odd_diagonal)


def check_can_move(known: Vantage, team: Team) -> None:
    mount, driver, told = team
    check_can_act(known, driver)
    known.rules.check_move(known, known[driver])
    if mount.id != driver.id:
        _check_ridden(known, mount)
    for token in (mount, *filter(known.knows, riders_of(known.state.tokens, mount))):
        known.check_free(token)
    for token in (mount,) if mount.obeys(known.seat) else (mount, told):
        if token.id != driver.id and token.helpless and not (token.waived or driver.waived):
            known.breach("forbidden", f"{token.name} is {'down' if token.down else 'helpless'}.")
    if mount.climb_from and not known.seat.is_gm:
        known.breach("forbidden", f"{mount.name} is waiting for the GM to rule on the climb.")


def _check_ridden(known: Vantage, mount: Token) -> None:
    """The turn is its rider's, but whatever else the rules have against its moving counts."""
    refusal = raised_by(known.rules.check_move, known.of(known.seat), known[mount])
    if refusal and refusal.code != "not_your_turn":
        if not refusal.anyway:
            raise refusal
        known.breach(refusal.code, refusal.message)


class Plan(NamedTuple):
    finder: Pathfinder
    route: Route | None  # None if the GM's token is to be placed, having no way at all
    heedless: bool = False


def plan_walk(
    known: Known, finder: Pathfinder, mount: Token, to: Cell, via: Sequence[Cell] = ()
) -> Plan:
    """By the rules, or if they are bent, through creatures. Only the GM's goes through walls."""
    try:
        return Plan(finder, finder.route(to, via))
    except Refusal as refusal:
        if refusal.code != "no_route" or not known.may_bend:
            raise
        message = refusal.message
    if known.seat.is_gm and not known.bending:
        known.breach("no_route", message)
    finder = heedless_finder(finder.mat, finder.mover.creature, mount.odd_diagonal)
    try:
        route = finder.route(to, via)
    except Refusal:
        known.breach("no_route", message, gm_only=True)
        return Plan(finder, None)
    known.breach("no_route", message)
    return Plan(finder, route, heedless=True)


def checked_walk(known: Vantage, team: Team, plan: Plan) -> Movement:
    """The step that walks a planned route, if it can be paid for and its end is free."""
    assert plan.route
    mount, route, left = team.mount, plan.route, budget(known, team.mount, team.driver)
    too_far = route.cost > left + TOLERANCE
    if too_far:
        cost = count_of(route.cost, "point")
        known.breach("too_far", f"That costs {cost} and {mount.name} has {tidy(round(left, 1))}.")
    there = mount.but(at=route.end.cell, space=plan.finder.mover.space_at(route.end.cell))
    check_outside(known, there)
    known.check_unclaimed(there)
    return Movement(
        token=mount.id,
        cells=tuple(route.cells),
        cause="walk",
        paid=True,
        driver=None if team.driver.id == mount.id else team.driver.id,
        heedless=plan.heedless,
        overspends=too_far,
    )
