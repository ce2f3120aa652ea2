"""A picture's cells: from the grid drawn on it, or else its file's name, or else its size."""

import re
from math import ceil, isclose

from combat.importers.foreign_json import one_line
from combat.importers.limits import MAX_NAME_LENGTH
from combat.importers.plan import Plan
from combat.limits import MAX_SIDE
from combat.mat.editing.alignment import from_drawn
from combat.mat.geometry.points import Point
from vtt.pictures.grids.finding import DrawnGrid

_COUNT = re.compile(r"(?<!\d)(\d{1,3}) ?[x×] ?(\d{1,3})(?!\d| ?px)", re.IGNORECASE)
# Pixels to a cell that map makers export at, the commonest first.
_USUAL = (70, 140, 100, 50, 72, 256, 200, 150, 300, 128, 64)
_FEWEST, _MOST = 10, 80  # cells on the longer side, for a guess
_KINDS = {"square": "squares", "hex_pointy": "pointy hexes", "hex_flat": "flat hexes"}
_CORRECT = "If it is off, align it with the Map tool."
_ASK = "How many columns has it? Type that in the Map tool, or drag over a few cells."


class AlignedPlan(Plan):
    """Laid by the grid that was found on its picture."""


def plan_for(file_name: str, pixels: tuple[int, int], drawn: DrawnGrid | None = None) -> Plan:
    name = one_line(file_name.rsplit(".", 1)[0], MAX_NAME_LENGTH) or "Picture"
    named = _count_in(file_name, pixels)
    seen = "No grid was found on this picture."
    if drawn:
        width, height, at, size = from_drawn(drawn.kind, pixels, drawn.cell, drawn.centre)
        cell = f"{min(drawn.cell) if drawn.kind == 'square' else max(drawn.cell):.1f}"
        cells = f"{width} × {height} {_KINDS[drawn.kind]}, {cell.removesuffix('.0')} px each"
        seen = f"The lines on this picture make {cells}."
        if max(width, height) <= MAX_SIDE and not (named and _regroups(named, pixels, drawn)):
            differs = named and named != (width, height)
            aside = " The file’s name says {} × {}.".format(*named) if named and differs else ""
            told = (f"Found its grid: {cells}.{aside} {_CORRECT}",)
            return AlignedPlan(
                name,
                width,
                height,
                grid=drawn.kind,
                picture_at=at,
                picture_size=size,
                warnings=told,
            )
    size = named or _likely_size(pixels)
    width, height = (ceil(round(side, 6)) for side in size)
    source = f"as the file’s name says. {_CORRECT}" if named else f"which is only a guess. {_ASK}"
    warning = f"{seen} The map is {width} × {height}, {source}"
    return Plan(name, width, height, picture_size=size, warnings=(warning,))


def _regroups(named: Point, pixels: tuple[int, int], drawn: DrawnGrid) -> bool:
    """Each of the name's cells is a few drawn squares across, as on tiles, or the reverse."""
    ratios = [
        side / count / cell for side, count, cell in zip(pixels, named, drawn.cell, strict=True)
    ]
    whole = (times**power for times in (2, 3, 4) for power in (1, -1))
    fits = any(all(isclose(ratio, each, rel_tol=0.01) for ratio in ratios) for each in whole)
    return fits and drawn.kind == "square" and min(named) >= 5


def _count_in(name: str, pixels: tuple[int, int]) -> Point | None:
    pairs = ((int(across), int(down)) for across, down in _COUNT.findall(name))
    counts = [p for p in pairs if min(p) > 0 and max(p) <= MAX_SIDE and {*p} != {*pixels}]
    # Some makers give the rows first.
    either_way = [*counts, *(count[::-1] for count in counts)]
    shape = pixels[0] / pixels[1]
    fitting = [count for count in either_way if isclose(count[0] / count[1], shape, rel_tol=0.03)]
    return next(iter(fitting + counts), None)


def _likely_size(pixels: tuple[int, int]) -> Point:
    longer = max(pixels)
    whole = (
        cell
        for cell in _USUAL
        if pixels[0] % cell == pixels[1] % cell == 0 and _FEWEST <= longer / cell <= _MOST
    )
    cell = next(whole, longer / min(_MOST, max(_FEWEST, round(longer / _USUAL[0]))))
    return pixels[0] / cell, pixels[1] / cell
