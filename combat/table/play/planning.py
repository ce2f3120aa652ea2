"""Whether a token may walk, and by what route, on what a seat knows."""

from collections.abc import Sequence
from math import inf
from typing import Annotated, NamedTuple

from pydantic import Field

from combat.mat.board.terrain import Altitude
from combat.mat.geometry.grid import Cell
from combat.mat.movement.navigator import Navigator
from combat.mat.movement.routes import TOLERANCE, Route
from combat.model import Json
from combat.refusal import Refusal, raised_by
from combat.table.engine.hindrances import hindered
from combat.table.engine.prompts import check_outside
from combat.table.engine.turns import check_can_act
from combat.table.engine.vantage import Vantage
from combat.table.engine.world import Known, World
from combat.table.indexes.occupancy import riders_of
from combat.table.play.movement import Movement, budget, too_dear
from combat.table.play.riding import Team
from combat.table.state.entities import CellField, Token

Waypoints = Annotated[tuple[CellField, ...], Field(max_length=100)]


EndAltitude = Annotated[
    Altitude | None,
    Field(description="Above the ground, at the end. Left out, a flyer holds its height."),
]


def navigator(known: World, team: Team, altitude_ft: int | None, counts: bool = True) -> Navigator:
    """For a token that moves alone. If it `counts`, a way round must be within its points."""
    mount, mat = team.mount, hindered(known, known.mat(), team.mount)
    left = budget(known, mount, team.driver) if counts else inf
    return Navigator(
        mat, mount.creature, mount.odd_diagonal, altitude_ft=altitude_ft, budget=left, leaps=True
    )


def check_can_fly(known: Known, mount: Token, altitude_ft: int | None) -> None:
    if altitude_ft not in (None, mount.altitude_ft) and not known.rules.flies(mount):
        known.breach("forbidden", f"{mount.name} cannot fly.")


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
    if mount.held and not (mount.waived or driver.waived):
        known.breach("forbidden", f"{mount.name} is held fast.")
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
    finder: Navigator
    route: Route | None  # None if the GM's token is to be placed, having no way at all
    heedless: bool = False


def plan_walk(known: Known, finder: Navigator, to: Cell, via: Sequence[Cell] = ()) -> Plan:
    """By the rules, or if they are bent, through creatures. Only the GM's goes through walls."""
    try:
        return Plan(finder, finder.route(to, via))
    except Refusal as refusal:
        if refusal.code != "no_route" or not known.may_bend:
            raise
        message = refusal.message
    if known.seat.is_gm and not known.bending:
        known.breach("no_route", message)
    finder = finder.heedless()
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
        known.breach("too_far", too_dear(known, mount, route.cost, left))
    known.rules.check_route(known, known[team.driver], route.cells)
    at, space = route.end.cell, plan.finder.mover.space_at(route.end.cell)
    there = mount.model_copy(update={"at": at, "space": space, "altitude_ft": route.altitude_ft})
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
        altitude_ft=plan.finder.altitude_ft,
        leaps=route.is_over,
    )


def heights_of(route: Route) -> Json:
    """Where it ends above the ground, and how far it falls, if it does."""
    heights = {"altitude_ft": route.altitude_ft, "fall_ft": route.fall_ft}
    return {name: feet for name, feet in heights.items() if feet}
