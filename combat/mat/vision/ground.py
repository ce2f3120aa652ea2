"""The ground that sightlines reach: where a medium creature would be, and the rims of cliffs.

It is exact up to the first tall thing. Beyond that, and among hills, it goes by whole cells.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from combat.mat.geometry.points import Point
from combat.mat.vision.bitmaps import Bitmap, Filling, Window
from combat.mat.vision.fans import Fan, bounds_of
from combat.mat.vision.relief import Relief
from combat.mat.vision.sightlines import Sightlines
from combat.mat.vision.sweep import Flags

# Of lines and what may block them, for each origin. Ground further out than that is not reached.
_MOST_PAIRS = 1_500_000


class Part(NamedTuple):
    """Some of the bits of a fan."""

    fan: Fan
    bits: Bitmap


class Reached(NamedTuple):
    """It is a whole fan or else parts, by what is hidden and never by what merely stands near."""

    outline: Fan | None
    parts: Sequence[Part] = ()


def ground_reached(lines: Sightlines, fans: Sequence[Fan]) -> list[Reached]:
    """Each origin's fan ends at the first tall thing, whatever its height."""
    window = Window.round(bounds_of([origin.widest.bounds for origin in lines.origins]))
    insides = Filling([[fan.corners] for fan in fans], window).inside_each()
    found = []
    for index, (shown, hidden) in enumerate(_cells_of(lines, 0, insides)):
        fan, widest = fans[index], lines.origins[index].widest
        _show_rims(lines.relief, fan.at, shown, hidden)
        near = Part(fan, lines.relief.box.without(insides[index].cut_to(widest.window), hidden))
        nearer = Reached(None, [near]) if hidden.any() else Reached(fan)
        found.append(nearer if widest is fan else _with_beyond(lines, index, near, nearer))
    return found


def _with_beyond(lines: Sightlines, index: int, near: Part, nearer: Reached) -> Reached:
    widest = lines.origins[index].widest
    inside = Filling([[widest.corners]], widest.window).inside()
    touched = Filling([[near.fan.corners]], widest.window).touched()
    beyond = Bitmap(widest.window, inside.bits & ~touched.bits)
    [(shown, hidden)] = _cells_of(lines, index, [beyond])
    if not shown.any():
        return nearer
    if nearer.outline and not hidden.any():
        return Reached(widest)
    # With the bits that lie across the edge of the nearer fan.
    further = lines.relief.box.without(beyond, hidden).grown().within(inside)
    return Reached(None, [near, Part(widest, further)])


def _cells_of(lines: Sightlines, first: int, bitmaps: Sequence[Bitmap]) -> Flags:
    """For each origin from the first, the cells under its bits that it reaches, and the others.

    A cell is tried at one of those bits, so that nothing behind a wall has a say.
    """
    box = lines.relief.box
    points = box.points_in(bitmaps)
    of_origins = points._replace(owner=points.owner + first)
    hidden = lines.hidden(of_origins, most=_MOST_PAIRS * len(bitmaps))
    flags = np.zeros((len(bitmaps), 2, box.size), bool)
    flags.put((points.owner * 2 + hidden) * box.size + points.cell, True)
    return flags


def _show_rims(relief: Relief, at: Point, shown: Flags, hidden: Flags) -> None:
    """A cliff whose foot is reached shows its face, and so how high it is."""
    faces = np.flatnonzero(hidden.take(relief.rims) & shown.take(relief.feet))
    if len(faces):
        rims, feet = cells = np.array([relief.rims.take(faces), relief.feet.take(faces)])
        away = (relief.box.x.take(cells) - at[0]) ** 2 + (relief.box.y.take(cells) - at[1]) ** 2
        facing = away[1] < away[0]
        if relief.clouds.shape[1]:
            facing &= ~np.isin(feet, relief.clouds[0])
        hidden[rims[facing]] = False
