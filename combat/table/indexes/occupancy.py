"""Where tokens stand, kept up to date so that nothing has to walk through them all."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain
from operator import attrgetter
from weakref import WeakKeyDictionary

import numpy as np

from combat.mat.board.mat import NOBODY, Creature, Crowd, Occupancy
from combat.mat.geometry.grid import Cell, Grid
from combat.mat.geometry.polygons import Block, Floats
from combat.mat.vision.horizon import Body, Horizon, block_of
from combat.mat.vision.sight import Field, Gaze
from combat.table.indexes.optics import body_of
from combat.table.state.collection import Changes, Collection
from combat.table.state.entities import Token

_IS_HIDDEN, _IS_OWNED, _IS_INVISIBLE = map(attrgetter, ("hidden", "owner", "invisible"))


def crowd_on(
    tokens: Collection[Token], scene: str, grid: Grid, less: Iterable[Token] = ()
) -> Sequence[Creature]:
    """The creatures of a scene, but for some."""
    absent = {token.id: token for token in less if not token.away}

    def members() -> Iterator[Creature]:
        return (t.creature for t in tokens.values() if _stands_on(t, scene) and t.id not in absent)

    occupancy = tokens.fold(_occupied, scene, given=(grid,))
    if absent:
        occupancy = occupancy.changed(grid, gone=(token.creature for token in absent.values()))
    return Crowd(members, *occupancy)


def _stands_on(token: Token, scene: str) -> bool:
    return token.scene == scene and not token.away


def _occupied(last: Occupancy | None, changes: Changes[Token], scene: str, grid: Grid) -> Occupancy:
    left = [old.creature for old, _ in changes.values() if old and _stands_on(old, scene)]
    come = [new.creature for _, new in changes.values() if new and _stands_on(new, scene)]
    return last if last and left == come else (last or NOBODY).changed(grid, left, come)


def riders_by_mount(tokens: Collection[Token]) -> Mapping[str, frozenset[str]]:
    """Ids, on every scene."""
    return tokens.fold(_ridden)


def _ridden(
    last: dict[str, frozenset[str]] | None, changes: Changes[Token]
) -> dict[str, frozenset[str]]:
    ridden = {} if last is None else last
    for name, (old, new) in changes.items():
        for mount in {old and old.riding} ^ {new and new.riding}:
            if mount:
                ridden = ridden.copy() if ridden is last else ridden
                if riders := ridden.pop(mount, frozenset()) ^ {name}:
                    ridden[mount] = riders
    return ridden


def riders_of(tokens: Collection[Token], mount: Token) -> list[Token]:
    """Theirs too, each after what it rides."""
    ridden, found = riders_by_mount(tokens), {mount.id: mount}
    for each in (edge := [mount]) if mount.id in ridden else ():
        for rider in tokens.in_order(ridden.get(each.id, frozenset()).difference(found)):
            found[rider.id] = rider
            edge.append(rider)
    return [*found.values()][1:]


def mounts_of(tokens: Collection[Token], rider: Token) -> list[Token]:
    """What it rides, what that rides, and so on."""
    found = {rider.id: rider}
    while (mount := tokens.get(rider.riding or "")) and mount.id not in found:
        found[mount.id] = rider = mount
    return [*found.values()][1:]


class SharedSight:
    """What seats that share their sight see of a scene, hidden tokens aside."""

    def __init__(
        self,
        tokens: Collection[Token],
        scene: str,
        grid: Grid,
        party: frozenset[str],
        gaze: Gaze | None,
        piercing: Gaze | None,
    ) -> None:
        """There is no gaze with no fog, and no `piercing` where nothing is invisible."""
        self.gaze, self._piercing = gaze, piercing
        self._tokens, self._scene, self._grid, self._party = tokens, scene, grid, party

    def takes_in(self, token: Token) -> bool:
        if not self._party.isdisjoint(token.players):
            return True
        # Whoever knows of a rider knows of its mount, which its place would give away.
        riders = riders_of(self._tokens, token)
        if any(not self._party.isdisjoint(rider.players) for rider in riders):
            return True
        invisible = token.invisible and all(rider.invisible or rider.hidden for rider in riders)
        gazes = (self.gaze, self._piercing) if invisible else (self.gaze,)
        return all(gaze.sees_creature(*body_of(token)) for gaze in gazes if gaze)

    def may_see(self, first: Cell, last: Cell, margin: float) -> bool:
        (left, top), (right, bottom) = self._grid.centre(first), self._grid.centre(last)
        # Half a cell for its edge, and half for the stagger of hexes.
        far = margin + 1
        return self.gaze is None or any(
            x0 - far <= right and left <= x1 + far and y0 - far <= bottom and top <= y1 + far
            for x0, y0, x1, y1 in (field.bounds for field in self.gaze.fields)
        )

    @cached_property
    def seen(self) -> list[Token]:
        tokens, scene = self._tokens, self._scene
        unowned = unowned_on(tokens, scene, self._grid)
        ids = unowned.seen_by(self.gaze) if self.gaze else set(unowned.ids)
        ids.update(token.id for token in owned_on(tokens, scene) if self.takes_in(token))
        mounts = filter(None, map(tokens.get, riders_by_mount(tokens)))
        ids.update(token.id for token in mounts if token.scene == scene and self.takes_in(token))
        unseen = [it.id for it in invisible_on(tokens, scene) if not self.takes_in(it)]
        return tokens.in_order(ids.difference(tokens_on(tokens, scene, _IS_HIDDEN), unseen))

    @cached_property
    def ids(self) -> frozenset[str]:
        return frozenset(map(attrgetter("id"), self.seen))

    @cached_property
    def crowd(self) -> Sequence[Creature]:
        seen, grid = [token for token in self.seen if not token.away], self._grid
        everyone = self._tokens.fold(_occupied, self._scene, given=(grid,))
        cells = {cell for token in seen for cell in grid.footprint(token.at, token.fills)}
        # Only in a stack can a cell that is seen have someone on it who is not.
        stacks = cells & everyone.others.keys()
        alone = Occupancy({cell: everyone.occupants[cell] for cell in cells - stacks}, {})
        if stacks:
            stacked = {it for cell in stacks for it in everyone.on(cell) if it.id in self.ids}
            alone = alone.changed(grid, gone=stacked, come=stacked)
        return Crowd(lambda: (t.creature for t in seen), *alone)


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


def invisible_on(tokens: Collection[Token], scene: str) -> Iterable[Token]:
    return tokens_on(tokens, scene, _IS_INVISIBLE).values()


_Place = tuple[Cell, str, Body]


class _District:
    """The cells of the unowned tokens in one block, each with its token."""

    def __init__(self, grid: Grid, places: frozenset[_Place]) -> None:
        self.places = places
        self.cells, self.names, self.bodies = zip(*places, strict=True)
        self.aloft = any(body.altitude_ft for body in self.bodies)
        self.bands: WeakKeyDictionary[Horizon, Floats] = WeakKeyDictionary()
        self.centres = np.array(list(map(grid.centre, self.cells))).T


def _bands_in(districts: Sequence[_District], horizon: Horizon) -> Floats:
    for district in districts:
        if horizon not in district.bands:
            district.bands[horizon] = horizon.bands_of(district.bodies)
    return np.concatenate([np.empty((2, 0)), *(it.bands[horizon] for it in districts)], axis=1)


class Unowned:
    """The tokens of a scene that no player owns. It is the same object while only players move."""

    def __init__(self, filed: dict[Block, _District], ids: frozenset[str]) -> None:
        self.filed, self.ids = filed, ids

    def seen_by(self, gaze: Gaze) -> set[str]:
        """Their ids, the hidden and the invisible too."""
        return set().union(*map(self._seen_in, gaze.fields))

    def _seen_in(self, field: Field) -> list[str]:
        """A field looks again only if a token near it has come, gone or moved."""
        last = _seen.get(field)
        if last and last[2] is self.filed:
            return last[1]
        near = [*filter(None, map(self.filed.get, field.blocks_near))]
        if last is None or last[0] != near:
            cells = [*chain.from_iterable(district.cells for district in near)]
            names = [*chain.from_iterable(district.names for district in near)]
            centres = [np.empty((2, 0)), *(district.centres for district in near)]
            level = field.level and not any(district.aloft for district in near)
            bands = None if level else _bands_in(near, field.horizon)
            x, y = np.concatenate(centres, axis=1)
            found = field.among(cells, x, y, bands)
            last = near, [names[index] for index in found], None
        _seen[field] = near, last[1], self.filed
        return last[1]


# By field: the districts near it, whom it saw in them, and the filing that they were last found in.
_seen: WeakKeyDictionary[Field, tuple[list[_District], list[str], object]] = WeakKeyDictionary()


def unowned_on(tokens: Collection[Token], scene: str, grid: Grid) -> Unowned:
    return tokens.fold(_unowned, scene, given=(grid,))


def _unowned(last: Unowned | None, changes: Changes[Token], scene: str, grid: Grid) -> Unowned:
    filed, ids = (last.filed, last.ids) if last else ({}, frozenset())
    flipped: dict[Block, set[_Place]] = defaultdict(set)
    come_or_gone = set()
    for name, sides in changes.items():
        before, after = (
            {(cell, name, body_of(t)) for cell in grid.footprint(t.at, t.fills)}
            if t and t.scene == scene and not t.owner
            else set()
            for t in sides
        )
        if bool(before) != bool(after):
            come_or_gone.add(name)
        for place in before ^ after:
            flipped[block_of(grid, place[0])].add(place)
    if last and not flipped:
        return last
    filed = filed.copy()
    for block, flips in flipped.items():
        old = filed.pop(block, None)
        if places := frozenset(flips ^ old.places if old else flips):
            filed[block] = _District(grid, places)
    return Unowned(filed, ids ^ come_or_gone if come_or_gone else ids)
