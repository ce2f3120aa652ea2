"""A scope is all that one eye or lamp reaches: its fan, less what heights and clouds hide."""

from collections.abc import Hashable, Sequence
from functools import cached_property
from math import inf
from typing import NamedTuple
from weakref import WeakValueDictionary

import numpy as np

from combat.mat.board.volumes import Band
from combat.mat.geometry.grid import CELL_FT
from combat.mat.geometry.points import Bounds
from combat.mat.geometry.polygons import Block, Floats
from combat.mat.geometry.size import SPAN
from combat.mat.vision.bitmaps import Bitmap, Bytes, Filling
from combat.mat.vision.fans import Fan, Source, reach
from combat.mat.vision.horizon import Horizon
from combat.mat.vision.relief import Relief, relief_of
from combat.mat.vision.sightlines import Screen, Sightlines, Targets
from combat.mat.vision.surroundings import Surroundings
from combat.mat.vision.sweep import Flags, Indices

TALLEST_FT = max(SPAN.values()) * CELL_FT
# Of lines and what may block them, for the ground of one scope. What lies further out is not shown.
_MOST_PAIRS = 1_500_000
_TURN = 1e-7


class Part(NamedTuple):
    """Some of the bits of a fan."""

    fan: Fan
    bits: Bitmap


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
    def _lines(self) -> Sightlines:
        at, bounds = self.source.at, self.widest.bounds
        return Sightlines(self._relief, at, self.band.top, bounds, self._screens)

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
        return ~self._hidden(x, y, self._relief.box.index_at(x, y), bands, inf)

    def rise_to(self, bottom: Floats, top: Floats) -> Floats:
        """In cells, from the nearest 5 ft of its own band to that of each of these."""
        gap = np.maximum(self.band.bottom - top, bottom - self.band.top)
        return np.maximum(gap / CELL_FT + 1, 0)

    def rise_to_ground(self, x: Floats, y: Floats) -> Floats:
        ground = self._relief.ground.take(self._relief.box.index_at(x, y), mode="clip")
        return self.rise_to(ground, ground + CELL_FT)

    def _hidden(
        self, x: Floats, y: Floats, cells: Indices, bands: Floats | None, most: float
    ) -> Flags:
        (at_x, at_y), radius = self.source[:2]
        if bands is None:
            bottom = self._relief.ground.take(cells)
            top = bottom + CELL_FT
        else:
            bottom, top = bands
        x, y, rise = x - at_x, y - at_y, self.rise_to(bottom, top)
        targets = Targets(x, y, top - self.band.top, cells, bands is None)
        short, past = self._lines.blocked(targets, most)
        hidden = short & past | (rise > 0) & (x * x + y * y + rise * rise > radius**2)
        # A line that grazes a corner is clear, unless a wall with no top meets that corner.
        if len(grazes := np.flatnonzero(short != past)):
            dx, dy, turn = x.take(grazes), y.take(grazes), (short.take(grazes) - 0.5) * _TURN
            hidden[grazes] |= ~reach([self.widest], at_x + dx - dy * turn, at_y + dy + dx * turn)
        return np.asarray(hidden)

    @property
    def outline(self) -> Fan | None:
        """The fan that is just the ground that it reaches, if one is.

        That goes by what is hidden, and not by what is near, so unseen heights never change it.
        """
        return self.fan if self.level else self._ground[0]

    @property
    def parts(self) -> list[Part]:
        """The ground that it reaches, where it has no outline."""
        return self._ground[1]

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
    def _ground(self) -> tuple[Fan | None, list[Part]]:
        """Exact up to the first tall thing, and beyond that and among hills by whole cells."""
        fan, widest, box = self.fan, self.widest, self._relief.box
        filling = Filling([[fan.corners]], widest.window)
        near = filling.inside()
        shown, hidden = self._cells_of(near)
        self._show_rims(shown, hidden)
        whole = not hidden.any()
        parts = [Part(fan, near if whole else box.without(near, hidden))]
        if widest is not fan:
            inside = Filling([[widest.corners]], widest.window).inside()
            beyond = Bitmap(widest.window, inside.bits & ~filling.touched().bits)
            shown, hidden = self._cells_of(beyond)
            if shown.any():
                if whole and not hidden.any():
                    return widest, []
                # With the bits that lie across the edge of the nearer fan.
                further = box.without(beyond, hidden).grown().within(inside)
                return None, [*parts, Part(widest, further)]
        return (fan, []) if whole else (None, parts)

    def _cells_of(self, bits: Bitmap) -> tuple[Flags, Flags]:
        """Of the cells under some bits, those that it reaches and those that it does not.

        Each is tried at its centre, or else at one of the bits: no line passes behind a wall.
        """
        box, (edge_x, edge_y) = self._relief.box, bits.along_its_edge()
        centres, cut = bits.at(box.x, box.y), box.index_at(edge_x, edge_y)
        x, y, under = box.x.copy(), box.y.copy(), centres.copy()
        off = np.flatnonzero(~centres.take(cut))
        cut = cut.take(off)
        x[cut], y[cut], under[cut] = edge_x.take(off), edge_y.take(off), True
        cells, hidden = np.flatnonzero(under), np.zeros(box.size, bool)
        hidden[cells] = self._hidden(x.take(cells), y.take(cells), cells, None, _MOST_PAIRS)
        return under & ~hidden, hidden

    def _show_rims(self, shown: Flags, hidden: Flags) -> None:
        """A cliff whose foot is reached shows its face, and so how high it is."""
        relief, (x, y) = self._relief, self.source.at
        faces = np.flatnonzero(hidden.take(relief.rims) & shown.take(relief.feet))
        if len(faces):
            rims, feet = cells = np.array([relief.rims.take(faces), relief.feet.take(faces)])
            away = (relief.box.x.take(cells) - x) ** 2 + (relief.box.y.take(cells) - y) ** 2
            facing = away[1] < away[0]
            if relief.clouds.shape[1]:
                facing &= ~np.isin(feet, relief.clouds[0])
            hidden[rims[facing]] = False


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
