"""Moving several tokens as one."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from typing import Literal

from pydantic import Field

from combat.mat.board.mat import Creature
from combat.mat.geometry.grid import Cell
from combat.mat.movement.formation import Formation
from combat.mat.movement.navigator import Navigator
from combat.mat.movement.places import Fitting, walks_from
from combat.mat.movement.routes import MAX_SEARCH, TOLERANCE, Route
from combat.model import Flag, Id, Json, count_of
from combat.refusal import Refusal
from combat.table.engine.actions import play
from combat.table.engine.draft import Draft, Part
from combat.table.engine.hindrances import hindered
from combat.table.engine.requests import Command, Tokens
from combat.table.engine.turns import check_turn
from combat.table.fog.old_imports import hide_old_passages
from combat.table.play.movement import Movement, budget
from combat.table.play.placement import check_place
from combat.table.play.planning import Plan, Waypoints, check_can_move, checked_walk, plan_walk
from combat.table.play.riding import Team, team_of, with_riders
from combat.table.state.entities import CellField, Token
from combat.table.state.log import Audience

_MOST_EFFORT = 2 * MAX_SEARCH  # for all the routes
_TRIES = 2  # of other places near the leader, before one that has no way there is left behind
_NAMED = 3  # in the log


class MoveTogether(Command):
    """Move `token` as `move` would, with the rest in formation. Answers where each now is."""

    label = "moving a group"
    for_players = True
    type: Literal["move_together"] = "move_together"
    tokens: Tokens
    token: Id = Field(description="The one of them that goes to `to`.")
    to: CellField
    via: Waypoints = Field((), description="The others go through them in formation, if they can.")
    free: Flag = Field(False, description="For the GM: place them, as `place` would.")

    def perform(self, draft: Draft) -> Json:
        if self.token not in self.tokens:
            raise Refusal("invalid", "token: this must be one of the tokens.")
        if self.free and not draft.seat.is_gm:
            raise Refusal("forbidden", "Only the GM can place tokens.")
        if self.free and self.via:
            raise Refusal("invalid", "via: tokens that are placed go through no waypoints.")
        named = [draft.own_token(name) for name in (self.token, *self.tokens)]
        draft.check_on_mat(self.to, *self.via)
        hide_old_passages(draft)
        teams: dict[str, Team] = {}
        for team in (team_of(draft.known(), token) for token in named):
            teams.setdefault(team.mount.id, team)
        march = _March(draft, list(teams.values()))
        if self.free or not march.walk(self.to, self.via):
            march.place(self.to)
        return {"at": {it.id: list(draft[it].at) for it in named if draft.find(it.id)}}


class _March:
    """The first team leads. Each takes its place in turn, on a mat that has none of them."""

    def __init__(self, draft: Draft, teams: list[Team]) -> None:
        self._draft, self._known, self._teams = draft, draft.known(), teams
        mat = self._known.mat()
        self._everyone = with_riders(draft, (team.mount for team in teams))
        self._bodies = {team.mount.id: mat.bearer(team.mount.creature) for team in teams}
        self._empty = mat.changed(gone=[token.creature for token in self._everyone])
        self._taken = self._empty
        self._effort, self._heedless = 0.0, False
        self._via: Sequence[Cell] = ()

    def walk(self, to: Cell, via: Sequence[Cell]) -> bool:
        """False if the leader has no way, and the GM would have them go anyway."""
        draft, known, (first, *rest) = self._draft, self._known, self._teams
        for team in self._teams:
            check_can_move(known, team)
        lead = plan_walk(known, self._finder(first), to, via)
        if lead.route is None:
            return False
        self._heedless, self._via = lead.heedless, via
        formation = Formation(
            self._empty, self._bodies.values(), first.mount.at, lead.route.end.cell
        )
        plans = {first.mount.id: self._settled(first, lead)}
        for team in rest:
            goal = formation.own_place(self._bodies[team.mount.id])
            if goal and (plan := self._way_to(team, goal, formation)):
                plans[team.mount.id] = self._settled(team, plan)
        for team in (team for team in rest if team.mount.id not in plans):
            plans[team.mount.id] = self._settled(team, self._way_near(team, formation))
        # From the front, so that one who is stopped short is not walked into.
        order = sorted(self._teams, key=lambda team: -formation.lead(team.mount.creature))
        company = tuple(team.mount.id for team in order)
        walks = [checked_walk(known, team, plans[team.mount.id]) for team in order]
        for driver in (team.driver for team in self._teams if draft.fights(team.driver)):
            # Under some rules the first to act takes the turn from the rest.
            check_turn(draft, draft[driver])
            if not draft.rules.order.take(draft, draft[driver]):
                return True
        play(draft, [walk.but(company=company) for walk in walks])
        if any(_is_off(draft, walk) for walk in walks):
            draft.leave_undo_to_gm()
        _tell(draft, [team.mount for team in self._teams])
        return True

    def place(self, to: Cell) -> None:
        draft, (first, *rest) = self._draft, self._teams
        for token in self._everyone:
            draft.check_free(token)
        check_place(draft, first.mount.but(at=to), self._empty)
        formation = Formation(self._empty, self._bodies.values(), first.mount.at, to)
        places = {first.mount.id: to}
        self._take(first, to)
        for displaced in False, True:
            for team in (team for team in rest if team.mount.id not in places):
                body = self._bodies[team.mount.id]
                wanted = formation.other_places(body) if displaced else [formation.own_place(body)]
                if at := next(self._free(body, filter(None, wanted)), None):
                    places[body.id] = at
                    self._take(team, at)
                elif displaced:
                    raise Refusal("occupied", f"There is no room there for {body.name}.")
        steps = (
            Movement(token=name, cells=(draft[name].at, at), cause="place", heedless=True)
            for name, at in places.items()
        )
        play(draft, steps)

    def _finder(self, team: Team) -> Navigator:
        """Nobody in a group climbs or jumps, since the rest could not follow."""
        known, mount = self._known, team.mount
        mat, left = hindered(known, self._empty, mount), budget(known, mount, team.driver)
        return Navigator(mat, self._bodies[mount.id], mount.odd_diagonal, budget=left)

    def _free(self, body: Creature, places: Iterable[Cell]) -> Iterator[Cell]:
        fitting, claims = Fitting(self._empty, body), self._known.claims().keys()
        for at in filter(fitting.suits, places):
            cells = fitting.cells_at(at)
            if claims.isdisjoint(cells) and not self._taken.holder_of(cells, body):
                yield at

    def _take(self, team: Team, at: Cell, altitude_ft: int | None = None) -> None:
        body = self._bodies[team.mount.id]
        body = body if altitude_ft is None else replace(body, altitude_ft=altitude_ft)
        space = Fitting(self._empty, body).space_at(at)
        self._taken = self._taken.changed(come=[replace(body, at=at, space=space)])

    def _settled(self, team: Team, plan: Plan) -> Plan:
        assert plan.route
        self._take(team, plan.route.end.cell, plan.route.altitude_ft)
        return plan

    def _way_to(self, team: Team, goal: Cell, formation: Formation) -> Plan | None:
        """None unless it ends on a free place."""
        body = self._bodies[team.mount.id]
        if not any(self._free(body, [goal])):
            return None
        abreast = tuple(formation.abreast(body, waypoint) for waypoint in self._via)
        tries = dict.fromkeys([abreast, tuple(self._via), ()])
        plan = next(filter(None, (self._route(team, goal, via) for via in tries)), None)
        return (
            plan if plan and plan.route and any(self._free(body, [plan.route.end.cell])) else None
        )

    def _way_near(self, team: Team, formation: Formation) -> Plan:
        """To another place by the leader, or as far toward it as its points go."""
        body = self._bodies[team.mount.id]
        for goal in islice(self._free(body, formation.other_places(body)), _TRIES):
            if (plan := self._way_to(team, goal, formation)) and plan.route:
                stops, left = plan.route.stops, budget(self._known, team.mount, team.driver)
                paid = [
                    s.node.cell for s in stops if self._known.bending or s.cost <= left + TOLERANCE
                ]
                if end := next(self._free(body, reversed(paid)), None):
                    length = len(paid) - paid[::-1].index(end)
                    return plan._replace(route=Route(stops[:length]))
        # It is left behind, and makes way if another has taken its place.
        for goal in islice(self._free(body, walks_from(self._empty, body)), _TRIES):
            if plan := self._route(team, goal, ()):
                return plan
        raise Refusal("occupied", f"There is no room there for {body.name}.")

    def _route(self, team: Team, goal: Cell, via: Sequence[Cell]) -> Plan | None:
        if self._effort > _MOST_EFFORT:
            raise Refusal("too_large", "Those routes are too long to work out. Move in stages.")
        finder = self._finder(team).heedless() if self._heedless else self._finder(team)
        try:
            return Plan(finder, finder.route(goal, via), self._heedless)
        except Refusal as refusal:
            if refusal.code != "no_route":
                raise
            return None
        finally:
            self._effort += finder.effort


def _is_off(draft: Draft, walk: Movement) -> bool:
    """Whether something that the seat did not know of has stopped it."""
    token = draft.find(walk.token)
    return token is None or token.at != walk.cells[-1]


def _tell(draft: Draft, before: Sequence[Token]) -> None:
    """One line, and another for any that fewer seats know of."""
    groups: dict[Audience, list[Token]] = defaultdict(list)
    for old in before if draft.fight else ():
        if (token := draft.find(old.id)) and token.at != old.at:
            groups[draft.witnesses([old, token])].append(token)
    for audience, tokens in groups.items():
        names: list[Part] = [*tokens]
        if len(tokens) > _NAMED:
            names[_NAMED - 1 :] = [count_of(len(tokens) - _NAMED + 1, "other")]
        joints = (
            [*[", "] * (len(names) - 2), " and ", " move together"] if names[1:] else [" moves"]
        )
        draft.tell(*chain.from_iterable(zip(names, joints, strict=True)), to=audience)
