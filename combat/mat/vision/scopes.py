"""A scope is all that one eye or lamp reaches: its fan, less what heights and clouds hide."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property
from weakref import WeakValueDictionary

import numpy as np

from combat.mat.board.volumes import Band
from combat.mat.geometry.grid import CELL_FT
from combat.mat.geometry.points import Bounds
from combat.mat.geometry.polygons import Block, Floats
from combat.mat.geometry.size import SPAN
from combat.mat.vision.bitmaps import Bitmap, Bytes
from combat.mat.vision.cell_boxes import Points
from combat.mat.vision.fans import Fan, Source, reach
from combat.mat.vision.ground import Part, Reached, ground_reached
from combat.mat.vision.horizon import Horizon
from combat.mat.vision.relief import Relief, relief_of
from combat.mat.vision.sightlines import Origin, Screen, Sightlines, rises
from combat.mat.vision.surroundings import Surroundings
from combat.mat.vision.sweep import Flags

TALLEST_FT = max(SPAN.values()) * CELL_FT
# Scopes are worked out so many at a time, if they reach no further than so many cells.
_TOGETHER, _SHORT = 8, 30


class Scope:
    """Lines start from the top of `band`. Ground is reached if a medium creature on it would be."""

    def __init__(
        self, around: Surroundings, source: Source, band: Band, fan: Fan, screens: Sequence[Screen]
    ) -> None:
        self._around, self.source, self.band, self._screens = around, source, band, screens
        self.fan = fan  # as far as the first tall thing, whatever its height
        # Then the fan is the whole answer, for all that is on the ground.
        self.level = around.level and not band.bottom and all(map(_screens_all, screens))

    @cached_property
    def widest(self) -> Fan:
        """The fan that only things with no top bound."""
        around = self._around
        if not (around.any_topped or self._screens):
            return self.fan
        return around.standing.sweep_over(around.grid, self.source)

    @property
    def bounds(self) -> Bounds:
        """Of the ground that it may reach."""
        return (self.fan if self.level else self.widest).bounds

    @cached_property
    def _relief(self) -> Relief:
        return relief_of(self._around)

    @cached_property
    def _lines(self) -> tuple[Sightlines, int]:
        """With its place among their origins."""
        return _lines_from([self]), 0

    def holds(self, x: Floats, y: Floats, bands: Floats | None = None) -> Flags:
        """Whether it reaches the top of each band, given as two rows, or else the ground."""
        if self.level and (bands is None or not bands[0].any()):
            return reach([self.fan], x, y)
        held = reach([self.widest], x, y)
        if len(some := np.flatnonzero(held)):
            x, y = x.take(some), y.take(some)
            held[some] = self.clear(x, y, None if bands is None else bands.take(some, axis=1))
        return held

    def clear(self, x: Floats, y: Floats, bands: Floats | None) -> Flags:
        """The same, for points that are known to lie in its widest fan."""
        lines, index = self._lines
        points = Points(np.full(len(x), index), lines.relief.box.index_at(x, y), x, y)
        return ~lines.hidden(points, bands)

    def rise_to(self, bottom: Floats, top: Floats) -> Floats:
        return rises(*self.band, bottom, top)

    def rise_to_ground(self, x: Floats, y: Floats) -> Floats:
        ground = self._relief.ground.take(self._relief.box.index_at(x, y), mode="clip")
        return self.rise_to(ground, ground + CELL_FT)

    @property
    def outline(self) -> Fan | None:
        """The fan that is just the ground that it reaches, if one is."""
        return self.fan if self.level else self._ground.outline

    @property
    def parts(self) -> Sequence[Part]:
        """The ground that it reaches, where it has no outline."""
        return self._ground.parts

    @cached_property
    def bits(self) -> Bitmap:
        """Those of its `parts` together."""
        first, *rest = (part.bits for part in self.parts)
        return Bitmap(first.window, first.bits | rest[0].bits) if rest else first

    @cached_property
    def blocks(self) -> dict[Block, Bytes]:
        """The bits of ground that it reaches the whole of."""
        return self.outline.inside if self.outline else dict(self.bits.blocks())

    @cached_property
    def _ground(self) -> Reached:
        return ground_reached(_lines_from([self]), [self.fan])[0]


def _lines_from(scopes: Sequence[Scope]) -> Sightlines:
    """They have the same surroundings and screens."""
    origins = [Origin(scope.source, scope.band, scope.widest) for scope in scopes]
    lines = Sightlines(scopes[0]._relief, origins, scopes[0]._screens)
    for index, scope in enumerate(scopes):
        scope._lines = lines, index
    return lines


def work_out(scopes: Iterable[Scope]) -> None:
    """The ground of several, such as those of a walk, which is quicker than one by one."""
    alike = defaultdict(list)
    for scope in dict.fromkeys(scopes):
        if not scope.level and "_ground" not in vars(scope) and scope.source.radius <= _SHORT:
            alike[scope._around, scope._screens].append(scope)
    for group in alike.values():
        for some in (group[n : n + _TOGETHER] for n in range(0, len(group), _TOGETHER)):
            grounds = ground_reached(_lines_from(some), [scope.fan for scope in some])
            for scope, ground in zip(some, grounds, strict=True):
                scope._ground = ground


def _screens_all(screen: Screen) -> bool:
    """Every line between creatures on level ground."""
    return screen.band.bottom < CELL_FT and screen.band.top >= TALLEST_FT


# By all that each depends on, as fans are.
_scopes: WeakValueDictionary[Hashable, Scope] = WeakValueDictionary()


def scopes_of(
    horizon: Horizon,
    starts: Sequence[tuple[Source, Band]],
    screens: tuple[Screen, ...] = (),
    clouded: bool = False,
) -> list[Scope]:
    fans = horizon.fans([source for source, _ in starts], tuple(it.fan for it in screens))
    keys = (
        (horizon.around(source, clouded), source, band, fan, screens)
        for (source, band), fan in zip(starts, fans, strict=True)
    )
    return [_scopes.get(key) or _scopes.setdefault(key, Scope(*key)) for key in keys]
