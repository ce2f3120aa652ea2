"""Distances, and where the moves of a plan go."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import dist, inf

from combat.rules.duel.plans.cards import Action, Card, Hand
from combat.sdk import Cell, Refusal, Token, count_of
from combat.sdk.mat import (
    CELL_FT,
    TOLERANCE,
    Cover,
    Grid,
    Mat,
    Navigator,
    Route,
    Shelter,
    Sightlines,
    band_of,
    cover_from,
    hindered,
    rise_between,
    steered,
)

USUAL_MOVE = 5
_FURTHEST = 24  # points, within which a follower finds its way round


def cells_between(mat: Mat, one: Token, other: Token) -> int:
    """With a diagonal as one, and height as a third axis."""
    grid, bands = mat.grid, (band_of(mat, each.creature) for each in (one, other))
    these, those = grid.footprint(one.at, one.fills), grid.footprint(other.at, other.fills)
    across = min(grid.steps(a, b) for a in these for b in those)
    return max(across, int(rise_between(*bands)) // CELL_FT)


def cells_round(grid: Grid, token: Token, radius: int) -> list[Cell]:
    under = grid.footprint(token.at, token.fills)
    near = {cell for each in under for cell in grid.around(each, radius)}
    return sorted(cell for cell in near if min(grid.steps(cell, each) for each in under) <= radius)


def out_of_reach(
    mat: Mat, token: Token, other: Token, reach: int, ignores_cover: bool = False
) -> str | None:
    """Why one cannot touch the other, if it cannot."""
    if token.waived or token.id == other.id:
        return None
    if cells_between(mat, token, other) > reach:
        return "out of reach"
    cover = None if ignores_cover else cover_from(mat, token.creature, other.creature).cover
    return "in full cover" if cover is Cover.FULL else None


def within(mat: Mat, centre: Token, radius: int, tokens: Iterable[Token]) -> list[Token]:
    """The others that stand in an area."""
    others = (
        token for token in tokens if token.id != centre.id and not (token.down or token.thing)
    )
    return [token for token in others if cells_between(mat, centre, token) <= radius]


def shelters(mat: Mat, centre: Token, tokens: Sequence[Token]) -> list[Shelter]:
    """The cover of each against one. What stands around it is sorted out once for them all."""
    bodies = [mat.cells_of(token.creature) for token in tokens]
    ends = [mat.grid.centre(cell) for body in bodies for cell in body]
    band = band_of(mat, centre.creature)
    eyes = [
        Sightlines(mat, cell, max(dist(mat.grid.centre(cell), end) for end in ends) + 1, band)
        for cell in (mat.cells_of(centre.creature) if tokens else ())
    ]
    ranks = list(Cover)
    return [
        min((eye.shelter(body, token.creature) for eye in eyes), key=lambda s: ranks.index(s.cover))
        for token, body in zip(tokens, bodies, strict=True)
    ]


def in_the_open(mat: Mat, centre: Token, tokens: Sequence[Token]) -> list[Token]:
    """Those not in full cover from it."""
    pairs = zip(tokens, shelters(mat, centre, tokens), strict=True)
    return [token for token, shelter in pairs if shelter.cover is not Cover.FULL]


def stride(hand: Hand) -> float:
    return inf if hand.token.waived else hand.pace


def mat_with(hand: Hand, at: Cell) -> Mat:
    """The mat that the writer knows, with the token where its plan will have taken it."""
    mat = hand.known.mat()
    others = (each for each in mat.creatures if each.id != hand.token.id)
    return replace(mat, creatures=(*others, hand.token.but(at=at).creature))


def _finder(hand: Hand, at: Cell) -> Navigator:
    mat = hindered(hand.known, mat_with(hand, at), hand.token)
    return Navigator(mat, hand.token.but(at=at).creature, budget=stride(hand))


def places(hand: Hand, at: Cell) -> list[Cell]:
    """Where one move can end."""
    return sorted(_finder(hand, at).places(min(stride(hand), _FURTHEST)).keys() - {at})


def lawful_route(hand: Hand, at: Cell, move: Action) -> Route:
    """As things stand, or a refusal."""
    token = hand.token
    if token.climb_from:
        raise Refusal("forbidden", f"{token.name} is waiting for the GM to rule on the climb.")
    if token.held and not token.waived:
        hand.breach(f"{token.name} is held fast.", "forbidden")
    if token.riding:
        steered(hand.known, token)
    if move.to is None:
        return best_route(hand, at, move)
    hand.known.check_on_mat(move.to)
    if move.to == at:
        raise Refusal("invalid", f"{token.name} is already there. A dodge ends where it began.")
    # No step costs less than 1, so a far place needs no search.
    if (steps := hand.known.grid.steps(at, move.to)) > stride(hand):
        _too_far(hand, f"that is {steps} away")
    route = _finder(hand, at).route(move.to)
    if route.cost > stride(hand) + TOLERANCE:
        _too_far(hand, f"the way there costs {count_of(route.cost, 'point')}")
    return route


def _too_far(hand: Hand, why: str) -> None:
    hand.breach(f"A move is up to {count_of(stride(hand), 'cell')}, and {why}.", "too_far")


def allowed(hand: Hand, move: Action) -> float:
    """Orders that were locked against the rules go all the way to a place that they name."""
    return inf if hand.bent and move.to else stride(hand)


def best_route(hand: Hand, at: Cell, move: Action) -> Route:
    """As far as one move goes toward what it named, which may since have moved or been taken."""
    finder = _finder(hand, at)
    if hand.token.held and not (hand.token.waived or hand.bent):
        return finder.start
    try:
        if hand.token.riding:
            steered(hand.known, hand.token)
        goal = move.to or _beside(finder, hand, hand.token_named(move.after))
        if not finder.mover.can_stop(goal):
            goal = _nearest(finder, hand, hand.token.but(at=goal))
        points = allowed(hand, move)
        return finder.follow(finder.spots(finder.route(goal).cells, points), points)
    except Refusal:
        return finder.start


def _beside(finder: Navigator, hand: Hand, other: Token) -> Cell:
    token, around = hand.token, set(cells_round(finder.mat.grid, other, 1))
    for points in (min(stride(hand), _FURTHEST), _FURTHEST):
        costs = finder.places(points)
        touching = (at for at in costs if around & set(finder.mat.cells_of(token.creature, at)))
        for at in sorted(touching, key=lambda at: (costs[at], _apart(finder, at, other), at)):
            there = token.but(at=at, altitude_ft=finder.mover.altitude_at(at), waived=False)
            if not out_of_reach(finder.mat, there, other, 1):
                return at
    return _nearest(finder, hand, other)


def _nearest(finder: Navigator, hand: Hand, other: Token) -> Cell:
    costs = finder.places(min(stride(hand), _FURTHEST))
    stay = finder.start.end.cell
    return min(costs, key=lambda at: (_apart(finder, at, other), costs[at], at), default=stay)


def _apart(finder: Navigator, cell: Cell, other: Token) -> float:
    (x, y), (x0, y0) = map(finder.mat.grid.centre, (cell, other.at))
    return round((x - x0) ** 2 + (y - y0) ** 2, 6)


class Steps:
    """Where each card of a plan is played from, if nobody else moves."""

    def __init__(self, hand: Hand, cards: Sequence[Card]) -> None:
        self.starts: dict[int, Cell] = {}
        self.routes: dict[int, Route] = {}
        self.problems: dict[int, Refusal] = {}
        self.end = self.after_opening = hand.token.at
        opening = True
        for card in (card for card in cards if not (card.when or card.free)):
            self.end = self._take(hand, card, self.end)
            if opening := opening and card.do == "move":
                self.after_opening = self.end
        # The likeliest moment for an `if` is the foe's first action.
        for card in (card for card in cards if card.when or card.free):
            self._take(hand, card, self.after_opening)

    def _take(self, hand: Hand, card: Card, at: Cell) -> Cell:
        self.starts[card.index] = at
        if card.do != "move" or hand.standing:
            return at
        try:
            route = self.routes[card.index] = lawful_route(hand, at, card.action)
        except Refusal as refusal:
            self.problems[card.index] = refusal
            return at
        return route.end.cell
