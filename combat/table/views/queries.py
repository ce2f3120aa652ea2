"""Questions that change nothing, answered from what the seat knows."""

from itertools import pairwise
from math import ceil, isfinite
from typing import Literal

from pydantic import Field

from combat.dice.notation import parse_repeated
from combat.dice.odds import summary
from combat.mat.geometry.size import SPAN
from combat.mat.movement.flight import feet_of
from combat.mat.movement.navigator import Navigator
from combat.mat.movement.routes import Route
from combat.mat.targeting.cover import cover_from
from combat.model import Flag, Id, Json, tidy
from combat.refusal import Refusal, objection, refusal_of
from combat.table.engine.requests import Action, Query, read_request
from combat.table.engine.threats import Threatened
from combat.table.engine.vantage import Vantage
from combat.table.engine.widgets import Button
from combat.table.engine.world import Known
from combat.table.play.movement import budget
from combat.table.play.open_air import ground_beneath
from combat.table.play.planning import (
    EndAltitude,
    Waypoints,
    check_can_fly,
    check_can_move,
    navigator,
    plan_walk,
)
from combat.table.play.pushing import Pushing, outlook
from combat.table.play.riding import team_of
from combat.table.state.entities import CellField, Token
from combat.table.views.aims import ShownAim
from combat.table.views.area_view import AreaKindsQuery
from combat.table.views.descriptions import AroundQuery, CellQuery
from combat.table.views.floor_view import Underlay
from combat.table.views.page_view import CutText, SearchPages
from combat.table.views.pins import Pins
from combat.table.views.printouts import Printout, UniversalVtt
from combat.table.views.prop_queries import PropCellsQuery, PropKindsQuery
from combat.table.views.sight_queries import EyesQuery, SightQuery

# Reach goes a little past the budget, to show what is just too far. `route` answers beyond it.
_PAST_BUDGET = 4
_MAX_REACH = 24


class RouteQuery(Query):
    """The cheapest route, even past the token's budget."""

    type: Literal["route"] = "route"
    token: Id
    to: CellField
    via: Waypoints = ()
    altitude_ft: EndAltitude = None

    def answer(self, known: Known) -> Json:
        assert isinstance(known, Vantage)
        team = team_of(known, known.own_token(self.token))
        check_can_fly(known, team.mount, self.altitude_ft)
        known.check_on_mat(self.to, *self.via)
        finder, route, _ = plan_walk(
            known, navigator(known, team, self.altitude_ft), self.to, self.via
        )
        assert route  # a query bends no rule
        threatened = _threatened(known, team.mount, len(route.cells))
        provokes = _provoked(threatened, route) if threatened else {}
        return describe_route(known, finder, route) | provokes


class ReachQuery(Query):
    """The cost of each nearby cell after the waypoints, and the steps that lead to it."""

    type: Literal["reach"] = "reach"
    token: Id
    via: Waypoints = ()
    altitude_ft: EndAltitude = None
    brief: Flag = Field(
        False, description="Leave out a node's `climb` and `footing` if it has none."
    )

    def answer(self, known: Known) -> Json:
        assert isinstance(known, Vantage)
        team = team_of(known, known.own_token(self.token))
        known.check_on_mat(*self.via)
        token, finder = team.mount, navigator(known, team, self.altitude_ft)
        start = finder.through(self.via)
        left = budget(known, token, team.driver)
        ahead = max(0, left - start.cost) if isfinite(left) else token.move_points
        paid, further = start.cost, min(ahead + _PAST_BUDGET, _MAX_REACH)
        if finder.prices_each_route:
            # What it paid to rise on the spot may cost nothing on the way.
            paid = len(start.cells) - 1
            further = min(max(0, left - paid) if isfinite(left) else ahead, _MAX_REACH)
        (nodes, routes), can_stop = finder.reach(start, paid + further), finder.mover.can_stop
        plots = finder.mat.terrain.tiles_under(
            *finder.mat.grid.spans_around(start.end.cell, further)
        )
        footing = {cell: steps for plot in plots for cell, steps in plot.footing.items()}
        # One cell fits wherever nobody stands, and most of a reach is such cells.
        taken = finder.mat.occupants if SPAN[token.size] == 1 else None
        reach: Json = {
            "budget": left if isfinite(left) else None,
            "refusal": refusal_of(check_can_move, known, team)
            or refusal_of(check_can_fly, known, token, self.altitude_ft),
            "start": describe_route(known, finder, start),
            "nodes": [
                {
                    "at": cell,
                    "cost": cost if isinstance(cost, int) else tidy(cost),
                    "from": previous,
                    "free": (taken is not None and cell not in taken) or can_stop(cell),
                    "climb": climb,
                    "footing": footing.get(cell, 0),
                }
                for cell, climb, cost, previous in nodes
            ],
        }
        space_at = finder.mover.space_at
        for node in reach["nodes"] if finder.mover.small else ():
            if space_at(node["at"]):
                node["squeezed"] = True
        for index, route in routes.items():
            ends = route is not None and finder.can_end(route)
            reach["nodes"][index] |= {"free": ends} | (
                _heights_and_areas(known, finder, route) if route else {}
            )
        for node in reach["nodes"] if start.altitude_ft and not routes else ():
            node["altitude_ft"] = start.altitude_ft
        if threatened := _threatened(known, token, len(start.cells) + ceil(further)):
            reach["start"] |= _provoked(threatened, start)
            _mark_provoking(threatened, reach["nodes"])
        for node in reach["nodes"] if self.brief else ():
            if not (node["climb"] or node["footing"]):
                del node["climb"], node["footing"]
        return reach


def _threatened(known: Known, mover: Token, within: int) -> Threatened | None:
    threats = known.rules.threats(known, mover, within)
    return Threatened(known, mover, threats) if threats else None


def _provoked(threatened: Threatened, route: Route) -> Json:
    spots = [(stop.node.cell, stop.altitude_ft) for stop in route.stops]
    ids = dict.fromkeys(it for step in pairwise(spots) for it in threatened.provoked(*step))
    return {"provokes": list(ids)} if ids else {}


def _mark_provoking(threatened: Threatened, nodes: list[Json]) -> None:
    """Whom each step to a node provokes, by the index of the node that it is from."""
    spots = [(node["at"], node.get("altitude_ft", 0)) for node in nodes]
    risky = {index for index, (cell, _) in enumerate(spots) if threatened.may_provoke(cell)}
    for node, spot in zip(nodes, spots, strict=True):
        for index in node["from"]:
            if index in risky and (ids := threatened.provoked(spots[index], spot)):
                node.setdefault("provokes", {})[str(index)] = ids


class PushQuery(Pushing, Query):
    """Where a `push` would take a token, and how far it would fall."""

    type: Literal["push_route"] = "push_route"

    def answer(self, known: Known) -> Json:
        return outlook(known, known.token(self.token), self.way(known), self.feet)


class CoverQuery(Query):
    """The cover of `target` against `token`, and what gives it."""

    type: Literal["cover"] = "cover"
    token: Id
    target: Id

    def answer(self, known: Known) -> Json:
        attacker, target = known.token(self.token), known.token(self.target)
        shelter = cover_from(known.mat(), attacker.creature, target.creature)
        return {"cover": shelter.cover, "reason": shelter.reason}


class AreaQuery(ShownAim, Query):
    """An area's cells, the sheltered ones, and the cover and way out of each token in it."""

    type: Literal["area"] = "area"

    def answer(self, known: Known) -> Json:
        return self.shown(known)


class ActionsQuery(Query):
    """What a token can do now, and why it cannot do the rest."""

    type: Literal["actions"] = "actions"
    token: Id
    targets: Flag = Field(False, description="List the tokens that each button can be used on.")
    brief: Flag = Field(False, description="Leave out each field that has its default.")

    def answer(self, known: Known) -> Json:
        bar = known.rules.bar(known, known.own_token(self.token))
        if self.targets:
            bar = bar.but(buttons=[self._with_targets(known, each) for each in bar.buttons])
        return bar.model_dump(mode="json", exclude_defaults=self.brief)

    def _with_targets(self, known: Known, button: Button) -> Button:
        def check(target: Token) -> None:
            _action(known, button.command | {"token": self.token, "target": target.id}).allow(known)

        if button.needs not in ("target", "place"):
            return button
        others = () if button.why_not else known.tokens()
        return button.but(targets=[each.id for each in others if not objection(check, each)])


class StatBlockQuery(Query):
    """A token's sheet as it is read in play."""

    type: Literal["stat_block"] = "stat_block"
    token: Id

    def answer(self, known: Known) -> Json:
        token = known.token(self.token)
        if not known.reads(token):
            raise Refusal("forbidden", f"{token.name}’s numbers are not yours to know.")
        return known.rules.stat_block(known, token).shown()


class PreviewQuery(Query):
    """What one of the rule set's commands would do, and the refusal if it would get one."""

    type: Literal["preview"] = "preview"
    command: Json

    def answer(self, known: Known) -> Json:
        return _action(known, self.command).previewed(known).as_json()


def _action(known: Known, fields: Json) -> Action:
    command = read_request(fields, known.rules.commands)
    if not isinstance(command, Action):
        raise Refusal("invalid", f"type: “{command.type}” has no preview.")
    return command


class OddsQuery(Query):
    """The exact least, most and mean of a roll. An unbounded side is null.

    For a repeated roll, they are those of each one.
    """

    type: Literal["odds"] = "odds"
    dice: str

    def answer(self, known: Known) -> Json:
        odds = summary(parse_repeated(self.dice)[0])
        return {"min": odds.min, "max": odds.max, "mean": float(odds.mean)}


def describe_route(known: Vantage, finder: Navigator, route: Route) -> Json:
    mat, cells, mover = finder.mat, route.cells, finder.mover
    narrow = [cell for cell in cells[1:] if mover.space_at(cell)]
    squeezed = cells[-1] in narrow if len(cells) > 1 else bool(mover.creature.space)
    squeezing = {"narrow": narrow, "squeezed": squeezed}
    return {
        **{name: value for name, value in squeezing.items() if value},
        **_heights_and_areas(known, finder, route),
        "cells": cells,
        "cost": tidy(route.cost),
        "feet": tidy(feet_of(mat, mover.creature, route)),
        "climb": route.end.climb,
        "footing": max((mat.terrain[cell].poor_footing for cell in cells[1:]), default=0),
    }


def _heights_and_areas(known: Vantage, finder: Navigator, route: Route) -> Json:
    areas = [each.id for each in finder.areas(route)]
    if fall := route.fall_ft:
        fall = max(0, fall - ground_beneath(known, finder.mover.cells_at(route.end.cell)))
    told = {"altitude_ft": route.altitude_ft, "fall_ft": fall, "areas": areas}
    return {name: value for name, value in told.items() if value}


QUERIES: tuple[type[Query], ...] = (
    RouteQuery,
    ReachQuery,
    PushQuery,
    CoverQuery,
    AreaQuery,
    ActionsQuery,
    PreviewQuery,
    StatBlockQuery,
    OddsQuery,
    AroundQuery,
    CellQuery,
    Printout,
    UniversalVtt,
    SightQuery,
    EyesQuery,
    Underlay,
    AreaKindsQuery,
    PropKindsQuery,
    PropCellsQuery,
    SearchPages,
    CutText,
    Pins,
)
