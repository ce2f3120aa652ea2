"""The one way in which a token moves. It can stop for a prompt on the way, and go on."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, pairwise, takewhile
from math import inf, isfinite
from typing import NamedTuple, cast

from combat.mat.board.heights import height_of
from combat.mat.board.mat import Mat
from combat.mat.board.terrain import MAX_HEIGHT_FT
from combat.mat.geometry.cell_numbers import place_of
from combat.mat.geometry.grid import CELL_FT, Cell
from combat.mat.movement.flight import Spot, feet_of
from combat.mat.movement.navigator import Navigator
from combat.mat.movement.places import drop_to
from combat.mat.movement.routes import Node, Route, Stop
from combat.mat.movement.steps import Mover
from combat.mat.movement.throws import Throw, landing
from combat.model import count_of, tidy
from combat.table.engine.actions import play
from combat.table.engine.area_acts import acting_on, swept
from combat.table.engine.blows import effects_of
from combat.table.engine.draft import Draft, Truth
from combat.table.engine.events import Cause, Entered, Fell, Leaving, Moved
from combat.table.engine.hindrances import hindered
from combat.table.engine.steps import Replies, Result, Step
from combat.table.engine.world import World
from combat.table.engine.zone_cells import cells_of
from combat.table.engine.zones import ZoneKind, answers_to, details_of, zones_on_the_way
from combat.table.indexes.occupancy import riders_of
from combat.table.play.on_the_way import facing, glance_on_the_way, show
from combat.table.play.open_air import Drop, flies, in_open_air
from combat.table.play.placement import fitted
from combat.table.play.riding import base_of, seated, unsteered, with_riders
from combat.table.state.entities import Token
from combat.table.state.log import GM, quiet


def budget(world: World, mount: Token, driver: Token) -> float:
    if not (world.fights(mount) or world.fights(driver)) or mount.waived or driver.waived:
        return inf
    return world.rules.move_points_left(world.table, mount)


def in_points(world: World, points: float) -> str:
    if world.rules.speed_is_distance:
        return world.distance(round(points * CELL_FT))
    return count_of(points, "point")


def too_dear(world: World, token: Token, cost: float, left: float) -> str:
    has = in_points(world, left) if world.rules.speed_is_distance else tidy(round(left, 1))
    return f"That costs {in_points(world, cost)} and {token.name} has {has}."


def place(
    draft: Draft, token: Token, to: Cell, cause: Cause = "place", altitude_ft: int | None = None
) -> None:
    """A rider's mount is moved. With no altitude given, it keeps its own."""
    step = Movement(token=token.id, cells=(token.at, to), cause=cause, heedless=draft.bending)
    play(draft, [step.but(altitude_ft=altitude_ft)])


def on_foot(mat: Mat, token: Token, at: Cell) -> Token:
    if not token.riding:
        return token
    altitude = drop_to(mat, token.creature, mat.grid.footprint(at, token.size))
    return token.but(at=at, riding=None, space=None, altitude_ft=min(altitude, MAX_HEIGHT_FT))


class Fall(Step):
    """From its altitude to the ground, with any riders. The rule set says what that does."""

    tag = "core.fall"
    token: str
    blow: str | None = None
    lands: bool = False  # it comes down unharmed

    def stands(self, truth: Truth) -> bool:
        return super().stands(truth) and truth[self.token].altitude_ft > 0

    def run(self, draft: Draft, replies: Replies) -> Iterator[Step]:
        token, mat = base_of(draft, draft[self.token]), draft.mat()
        to = landing(mat, mat.bearer(token.creature), draft.claims().keys())
        down = Movement(token=token.id, cells=(token.at, to), cause="fall", heedless=True)
        from_ft = None if self.lands else height_of(mat, token.creature)
        yield down.but(altitude_ft=0, blow=self.blow, from_ft=from_ft)


_Ways = list[Sequence[Token]]  # the mover at each step, and then each of its riders


class _Pause(NamedTuple):
    event: int  # each step has two: leaving a cell, and entering the next
    answers: list[Step]
    halted_by: ZoneKind | None


class Movement(Step):
    """Along cells that were planned on what someone knew, as far as the true mat allows.

    Riders go with their mount. A rider that dives or is pushed leaves it, and any other movement
    of a rider is its mount's.
    """

    tag = "core.movement"
    token: str
    cells: tuple[Cell, ...]  # the first is where it stands, or where a rider leaves its mount
    cause: Cause
    paid: bool = False  # a walk, out of this turn's move points
    points: float | None = None  # the most that any other walk may cost
    blow: str | None = None  # the hit that it comes from, with which the GM can take it back
    driver: str | None = None  # the rider on whose turn it walks
    company: tuple[str, ...] = ()  # all who move as one, in their order of going
    direct: bool = False  # a dive that has been checked, and need not go step by step
    altitude_ft: int | None = None  # where a walk or a placing is to end
    leaps: bool = False  # a walk whose last step was planned to be up a cliff or over its edge
    from_ft: int | None = None  # the height that a fall begins at
    # These two are of one that bends the rules.
    heedless: bool = False  # of creatures, and of being stuck fast
    overspends: bool = False
    # These five are of one that has paused.
    altitudes: tuple[int, ...] = ()  # one for each of the cells, which then repeat as it rises
    heard: int = 0  # how many of its events have been answered
    cost: float = 0
    odd: bool | None = None
    rate: int | None = None  # what the rules made of its costs

    @property
    def holds(self) -> list[str]:
        return [self.token]

    def stands(self, truth: Truth) -> bool:
        if not super().stands(truth):
            return False
        token = truth[self.token]
        # A mount that dives from a blast does so at the same moment as its rider.
        if token.riding and self.cause in ("push", "dive"):
            return True
        steers = not (token.riding and self.cause == "walk" and unsteered(truth, token))
        hovers = self.altitudes[:1] in ((), (token.altitude_ft,))
        return steers and hovers and token.at == self.cells[0]

    def run(self, draft: Draft, replies: Replies) -> Iterator[Step | Result]:
        token = self._mover(draft)
        finder = self._finder(draft, token)
        spots = self._spots(draft, token, finder)
        cut_short = spots[-1].cell != self.cells[-1]
        route = self._open_part(draft, token, finder, spots)
        places = self._places(draft, token, finder, route)
        if air := next((n for n, it in enumerate(places) if n and in_open_air(draft, it)), 0):
            spots, places = spots[: air + 1], places[: air + 1]
        pause = self._first_pause(draft, places)
        taken = self._resting_place(draft, finder, route, places, pause)
        route, rest = Route(route.stops[: taken + 1]), spots[taken:]
        ways = self._go(draft, finder.mat, route, places[: taken + 1])
        end, cost = route.end, self.cost + route.cost
        party = with_riders(draft, [draft[token]])

        goes_on = pause is not None and not pause.halted_by and len(rest) > 1 and not route.is_over
        barred = pause is None and (len(rest) > 1 or cut_short)
        if barred and self.cause == "walk" and self.odd is None:
            draft.tell(draft[token], " is stopped by something unseen")
        if self.cause == "walk":
            causes = {"climb": end.climb, "waiting": goes_on, "unseen": barred}
            stopped = next((name for name, holds in causes.items() if holds), None)
            stopped = pause.halted_by.stops_as if pause and pause.halted_by else stopped
            went = {"cost": tidy(cost), "at": list(end.cell), "stopped": stopped}
            went |= {"altitude_ft": route.altitude_ft, "fall_ft": route.fall_ft}
            yield Result(went, (*GM, *(seat for it in party for seat in it.players)), revises=True)
        came_by = {way[0].id: tuple(way) for way in ways}
        for each in party if not goes_on and (cost or taken) else ():
            paid = self.paid and each.id in (token.id, self.driver)
            draft.announce(Moved(each, self.cause, paid, cost, came_by.get(each.id, ())))
        if not goes_on and not draft[token].riding:
            yield from self._come_down(draft, party, route, taken > 0)
        for way in ways:
            yield from swept(draft, way, self.cause)
        yield from pause.answers if pause else ()
        if pause and goes_on:
            cells, altitudes = zip(*rest, strict=True)
            heard = pause.event + 1 - 2 * taken
            paused = {
                "heard": heard,
                "cost": cost,
                "odd": end.odd,
                "rate": draft.rules.move_rate(token),
            }
            yield self.but(cells=cells, altitudes=altitudes, **paused)

    def _come_down(
        self, draft: Draft, party: Sequence[Token], route: Route, moved: bool
    ) -> Iterator[Step]:
        """It is played before anything can ask, so that nobody waits in mid-air."""
        token = party[0]
        if moved and in_open_air(draft, token):
            yield Drop(token=token.id, from_ft=self.from_ft, blow=self.blow)
        elif self.from_ft is not None:
            feet = self.from_ft - height_of(draft.bare_mat(), token.creature)
            for each in party if feet > 0 else ():
                draft.announce(Fell(each, feet, self.blow))
        elif route.fall_ft or (
            moved and self.cause in ("push", "dive") and not flies(draft, token)
        ):
            yield Fall(token=token.id, blow=self.blow)

    def _mover(self, truth: Truth) -> Token:
        token = truth[self.token]
        if self.cause in ("push", "dive"):
            return on_foot(truth.bare_mat(), token, self.cells[0])
        return base_of(truth, token)

    def _finder(self, truth: Truth, token: Token) -> Navigator:
        mat, odd = truth.mat(), token.odd_diagonal if self.odd is None else self.odd
        creature, company, passes = mat.bearer(token.creature), self.company, []
        if company:
            # It can pass any of them, and take the place of one that has yet to go.
            everyone, later = (
                with_riders(truth, filter(None, map(truth.find, names)))
                for names in (company, company[company.index(self.token) + 1 :])
            )
            mat = mat.changed(gone=[each.creature for each in later])
            passes = [each.id for each in everyone]
        wish = self.altitude_ft if self.cause == "walk" else None
        mat = hindered(truth, mat, token) if self.cause == "walk" else mat
        finder = Navigator(mat, creature, odd, passes, altitude_ft=wish, leaps=self.leaps)
        return finder.heedless() if self.heedless else finder

    def _spots(self, truth: Truth, token: Token, finder: Navigator) -> list[Spot]:
        """Each step that it sets out to take."""
        cells, mat, start = self.cells, finder.mat, Spot(token.at, token.altitude_ft)
        if self.cause == "walk":
            paused = [*map(Spot, cells, self.altitudes)]
            return paused or finder.spots(cells, self._points(truth, token), self._chart(truth))
        if self.cause in ("place", "fall"):
            altitude = token.altitude_ft if self.altitude_ft is None else self.altitude_ft
            return [start, *(Spot(cell, altitude) for cell in cells[1:])]
        if self.direct:
            ends = (mat.grid.footprint(cell, token.size) for cell in cells[1:])
            drops = (min(drop_to(mat, token.creature, end), MAX_HEIGHT_FT) for end in ends)
            return [start, *map(Spot, cells[1:], drops)]
        # All who dive from one blast do so at once, and are not in each other's way.
        if self.cause == "dive" and self.odd is None:
            mat = replace(mat, creatures=())
        if self.cause == "push" or token.altitude_ft:
            return Throw(mat, token.creature, flies(truth, token)).along(cells)
        mover = Mover(mat, token.creature, squeezes=False)
        steps = takewhile(lambda step: mover.exit_to(place_of(step[0]), step[1]), pairwise(cells))
        return [start, *(Spot(to, 0) for _, to in steps)]

    def _chart(self, truth: Truth) -> Mat | None:
        """What a flight was planned on, under fog."""
        token = truth[self.driver or self.token]
        if not (
            truth[self.token].altitude_ft or self.altitude_ft or flies(truth, truth[self.token])
        ):
            return None
        planner = truth.known() if self.paid else truth.player_of(token)
        return planner.bare_mat() if planner and planner.chart else None

    def _open_part(self, truth: Truth, token: Token, finder: Navigator, spots: list[Spot]) -> Route:
        """Only a walk has a cost."""
        unable = (token.helpless or token.held) and not token.waived
        if self.odd is not None and self.cause in ("walk", "dive") and unable:
            spots = spots[:1]
        # One that was knocked down on the way may rather stand up than crawl on.
        if self.paid and self.rate and truth.rules.move_rate(token) > self.rate:
            spots = spots[:1]
        if self.cause != "walk":
            return Route(tuple(Stop(Node(cell), 0, altitude) for cell, altitude in spots))
        return finder.follow(spots, self._points(truth, token))

    def _points(self, truth: Truth, token: Token) -> float:
        if self.paid and not self.overspends:
            return budget(truth, token, truth.find(self.driver) or token)
        return inf if self.points is None else self.points - self.cost

    def _places(self, truth: Truth, token: Token, finder: Navigator, route: Route) -> list[Token]:
        """The token at each stop. One that dives or is pushed neither shrinks nor grows."""
        places = [token]
        for node, _, altitude, fall in route.stops[1:]:
            # One that walks over an edge is in the air until it falls.
            there = {"at": node.cell, "altitude_ft": min(altitude + fall, MAX_HEIGHT_FT)}
            if self.cause in ("place", "fall") or self.direct:
                places.append(fitted(truth, token.but(**there)))
            else:
                space = finder.mover.space_at(node.cell) if self.cause == "walk" else token.space
                places.append(token.model_copy(update=there | {"space": space}))
        return places

    def _first_pause(self, truth: Truth, places: Sequence[Token]) -> _Pause | None:
        bodies = [truth.grid.footprint(place.at, place.fills) for place in places]
        zones = zones_on_the_way(truth, chain.from_iterable(bodies))
        if not (zones or truth.rules.hears_events or acting_on(truth, "enter")):
            return None
        covers = [(zone, cells_of(truth, zone)) for zone in zones]
        # To what lies on the ground, they fly if their mount does.
        riders = [it.but(gait=places[0].gait) for it in riders_of(truth.state.tokens, places[0])]
        treads = [
            set() if it.altitude_ft else {*body} for it, body in zip(places, bodies, strict=True)
        ]
        for number in range(self.heard, 2 * (len(places) - 1)):
            leaving = number % 2 == 0
            at, other = (
                (number // 2, number // 2 + 1) if leaving else (number // 2 + 1, number // 2)
            )
            trodden = treads[at] - treads[other]
            under = [zone for zone, own in covers if own is None or not own.isdisjoint(trodden)]
            answers, halted_by = [], None
            pairs = ((seated(it, places[at]), seated(it, places[other])) for it in riders)
            for there, beside in ((places[at], places[other]), *pairs):
                event = (
                    Leaving(there, beside.at, self.cause, beside)
                    if leaving
                    else Entered(there, beside.at, self.cause, beside)
                )
                answers += answers_to(truth, event, under)
                for zone in [*under] if isinstance(event, Entered) else ():
                    if (kind := details_of(truth, zone)).halts(truth, zone, cast(Entered, event)):
                        # A trap is sprung once, however many ride onto it.
                        under.remove(zone)
                        halted_by = halted_by or kind
            if answers or halted_by:
                return _Pause(number, answers, halted_by)
        return None

    def _resting_place(
        self,
        truth: Truth,
        finder: Navigator,
        route: Route,
        places: Sequence[Token],
        pause: _Pause | None,
    ) -> int:
        """As near to the pause or the end as it can stand, by its index in the route."""
        mover, claims = finder.mover, {} if self.heedless else truth.claims()

        def is_free(index: int) -> bool:
            token = places[index]
            cells = truth.grid.footprint(token.at, token.fills)
            if any(claims.get(cell, token).id != token.id for cell in cells):
                return False
            rests = (
                self.cause != "walk" or route.stops[index].node.climb or mover.can_rest(token.at)
            )
            body = mover.creature
            if (body.altitude_ft, body.space) != (token.altitude_ft, token.space):
                body = replace(body, altitude_ft=token.altitude_ft, space=token.space)
            return rests and not finder.mat.holder_of(cells, body)

        goal = (pause.event + 1) // 2 if pause else len(places) - 1
        if self.from_ft is not None:
            return len(places) - 1  # nothing holds up a fall
        past = pause and pause.halted_by and pause.halted_by.stops_past
        indexes = chain(range(goal, len(places)) if past else (), range(goal, 0, -1))
        return next(filter(is_free, indexes), 0)

    def _go(self, draft: Draft, mat: Mat, route: Route, places: Sequence[Token]) -> _Ways:
        token, walks = places[0], self.cause == "walk"
        if len(places) < 2:
            return []
        moved = places[-1]
        if moved.climb_from or route.end.climb:
            moved = moved.but(climb_from=places[-2].at if route.end.climb else None)
        if self.cause in ("push", "dive") and moved.space:
            moved = _straightened(mat, moved)
        counted = draft.fights(token) or draft.fights(draft.find(self.driver) or token)
        if self.paid and counted:
            spent = token.spent + route.cost * draft.rules.move_rate(token)
            moved = moved.but(spent=spent, odd_diagonal=route.end.odd)
        riders = riders_of(draft.state.tokens, token)
        ways = [places, *([seated(rider, place) for place in places] for rider in riders)]
        arrived = [moved, *(seated(rider, moved) for rider in riders)]
        if walks and route.cells[1:]:
            arrived = [facing(draft, each, route.cells[-2]) for each in arrived]
        if self.cause not in ("place", "fall"):
            glance_on_the_way(draft, ways)
        with effects_of(draft, self.blow):
            draft.put(*arrived)
        if self.cause in ("place", "fall"):
            return ways
        cue = {"kind": "walk", "cost": tidy(route.cost)} if walks else {"kind": "dive"}
        watched, *_ = [show(draft, way, cue) for way in ways]
        if walks and draft.fight and not self.company:
            far = draft.distance(round(feet_of(mat, token.creature, route)))
            measured = counted and isfinite(draft.rules.move_points(draft.table, token))
            price = in_points(draft, route.cost * draft.rules.move_rate(token))
            said = f" · costs {price}" if draft.rules.speed_is_distance else f" · {price}"
            cost = [quiet(said)] if measured and price != far else []
            aloft = (
                f", to {draft.distance(route.altitude_ft)} up"
                if route.altitude_ft
                else ", and lands"
            )
            rose = aloft if route.altitude_ft != token.altitude_ft else ""
            draft.tell(moved, f" moves {far}{rose}", *cost, to=watched)
        if route.end.climb:
            draft.tell(moved, " needs a climb roll", quiet(" · the GM names it and rules on it"))
        return ways

    def reach(self, truth: Truth) -> int:
        """How many steps it would take before a zone halts it."""
        token = self._mover(truth)
        finder = self._finder(truth, token)
        route = self._open_part(truth, token, finder, self._spots(truth, token, finder))
        places = self._places(truth, token, finder, route)
        pause = self._first_pause(truth, places)
        while pause and not pause.halted_by:
            pause = self.but(heard=pause.event + 1)._first_pause(truth, places)
        return (pause.event + 1) // 2 if pause else len(places) - 1


def _straightened(mat: Mat, token: Token) -> Token:
    """One that was squeezed takes its full size again, if it has landed where there is room."""
    mover = Mover(mat, token.creature)
    roomy = not mover.space_at(token.at) and not mat.holder_of(
        mover.cells_at(token.at), mover.creature
    )
    return token.but(space=None) if roomy else token
