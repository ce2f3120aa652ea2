"""Where tokens stand, kept up to date so that nothing has to walk through them all."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import product
from math import isnan
from operator import attrgetter

from combat.mat.grid import Cell, Grid
from combat.mat.mat import Creature, Crowd
from combat.mat.sight import Gaze
from combat.table.collection import Changes, Collection
from combat.table.entities import Token

# Tokens are filed by the squares of this side that the centres of their cells lie in.
_DISTRICT = 8
_District = tuple[int, int]

_IS_HIDDEN, _IS_OWNED = attrgetter("hidden"), attrgetter("owner")


def crowd_on(
    tokens: Collection[Token], scene: str, grid: Grid, less: Iterable[Token] = ()
) -> Sequence[Creature]:
    """The creatures of a scene, but for some."""
    absent = {token.id: token for token in less}

    def members() -> Iterator[Creature]:
        return (t.creature for t in tokens.values() if t.scene == scene and t.id not in absent)

    occupants, buried = tokens.fold(_occupied, scene, given=(grid,))
    if buried:
        return tuple(members())
    if absent:
        occupants = occupants.copy()
        for token in absent.values():
            for cell in grid.footprint(token.at, token.size):
                del occupants[cell]
    return Crowd(members, occupants)


# Who is on each cell, and who else, should two ever share one.
_Occupied = tuple[dict[Cell, Creature], list[tuple[Cell, Creature]]]


def _occupied(last: _Occupied | None, changes: Changes[Token], scene: str, grid: Grid) -> _Occupied:
    left = [old for old, _ in changes.values() if old and old.scene == scene]
    come = [new.creature for _, new in changes.values() if new and new.scene == scene]
    if last and [token.creature for token in left] == come:
        return last
    occupants, buried = (last[0].copy(), last[1]) if last else ({}, [])
    for token in left:
        for cell in grid.footprint(token.at, token.size):
            if cell in occupants and occupants[cell].id == token.id:
                del occupants[cell]
    placing = [(cell, creature) for cell, creature in buried if creature.id not in changes]
    placing += [(cell, each) for each in come for cell in grid.footprint(each.at, each.size)]
    return occupants, [
        (c, each) for c, each in placing if occupants.setdefault(c, each) is not each
    ]


class Outlook:
    """What seats that share their sight see of a fogged scene, hidden tokens aside."""

    def __init__(
        self, tokens: Collection[Token], scene: str, grid: Grid, gaze: Gaze, party: frozenset[str]
    ) -> None:
        self.gaze = gaze
        self._tokens, self._scene, self._grid, self._party = tokens, scene, grid, party

    def takes_in(self, token: Token) -> bool:
        return token.owner in self._party or self.gaze.sees_creature(token.at, token.size)

    def may_see(self, first: Cell, last: Cell, margin: float) -> bool:
        (left, top), (right, bottom) = self._grid.centre(first), self._grid.centre(last)
        # Half a cell for its edge, and half for the stagger of hexes.
        far = margin + 1
        return any(
            x0 - far <= right and left <= x1 + far and y0 - far <= bottom and top <= y1 + far
            for x0, y0, x1, y1 in (field.bounds for field in self.gaze.fields)
        )

    @cached_property
    def seen(self) -> list[Token]:
        tokens, scene = self._tokens, self._scene
        near = _near_sight(tokens, scene, self._grid, self.gaze)
        near.update(tokens_on(tokens, scene, _IS_OWNED))
        asked = map(tokens.__getitem__, near)
        return tokens.in_order([t.id for t in asked if not t.hidden and self.takes_in(t)])

    @cached_property
    def ids(self) -> frozenset[str]:
        return frozenset(map(attrgetter("id"), self.seen))

    @cached_property
    def crowd(self) -> Sequence[Creature]:
        seen, grid = self.seen, self._grid
        everyone, buried = self._tokens.fold(_occupied, self._scene, given=(grid,))
        if buried:
            return tuple(token.creature for token in seen)
        cells = (cell for token in seen for cell in grid.footprint(token.at, token.size))
        return Crowd(lambda: (t.creature for t in seen), {cell: everyone[cell] for cell in cells})


def tokens_on(
    tokens: Collection[Token], scene: str, which: Callable[[Token], object]
) -> Mapping[str, Token]:
    return tokens.project(_chosen, scene, which)


def _chosen(token: Token, scene: str, which: Callable[[Token], object]) -> Token | None:
    return token if token.scene == scene and which(token) else None


def hidden_on(tokens: Collection[Token], scene: str) -> Iterable[Token]:
    return tokens_on(tokens, scene, _IS_HIDDEN).values()


def owned_on(tokens: Collection[Token], scene: str) -> Iterable[Token]:
    return tokens_on(tokens, scene, _IS_OWNED).values()


def _near_sight(tokens: Collection[Token], scene: str, grid: Grid, gaze: Gaze) -> set[str]:
    """The ids of all the tokens that a gaze could take in, and of some others."""
    filed = tokens.fold(_filed, scene, given=(grid,))
    districts: set[_District] = set()
    for left, top, right, bottom in (field.bounds for field in gaze.fields):
        if not isnan(left):
            districts.update(product(_between(left, right), _between(top, bottom)))
    return set().union(*filter(None, map(filed.get, districts)))


def _between(low: float, high: float) -> range:
    """A creature is seen by any part of a cell, so a centre may lie just outside the field."""
    return range(int((low - 1) // _DISTRICT), int((high + 1) // _DISTRICT) + 1)


_Filed = dict[_District, frozenset[str]]


def _filed(last: _Filed | None, changes: Changes[Token], scene: str, grid: Grid) -> _Filed:
    filed = last or {}
    refiled: _Filed = {}
    for name, (old, new) in changes.items():
        before, after = _districts(old, scene, grid), _districts(new, scene, grid)
        for district in before ^ after:
            refiled[district] = refiled.get(district, filed.get(district, frozenset())) ^ {name}
    return filed | refiled if refiled else filed


def _districts(token: Token | None, scene: str, grid: Grid) -> set[_District]:
    if token is None or token.scene != scene:
        return set()
    centres = map(grid.centre, grid.footprint(token.at, token.size))
    return {(int(x // _DISTRICT), int(y // _DISTRICT)) for x, y in centres}
