"""A first guess at the grid of a plain picture."""

import re
from math import ceil, isclose

from combat.importers.foreign_json import one_line
from combat.importers.limits import MAX_NAME_LENGTH
from combat.importers.plan import Plan
from combat.limits import MAX_SIDE
from combat.mat.geometry.points import Point

_COUNT = re.compile(r"(?<!\d)(\d{1,3}) ?[x×] ?(\d{1,3})(?!\d| ?px)", re.IGNORECASE)
# Pixels to a cell that map makers export at, the commonest first.
_USUAL = (70, 140, 100, 50, 72, 256, 200, 150, 300, 128, 64)
_FEWEST, _MOST = 10, 80  # cells on the longer side, for a guess


def plan_for(file_name: str, pixels: tuple[int, int]) -> Plan:
    named = _count_in(file_name, pixels)
    size = named or _likely_size(pixels)
    width, height = (ceil(round(side, 6)) for side in size)
    source = "as the file’s name says" if named else "which is only a guess"
    warning = f"The grid is {width} × {height}, {source}. Align it with the Map tool if it is off."
    name = one_line(file_name.rsplit(".", 1)[0], MAX_NAME_LENGTH) or "Picture"
    return Plan(name, width, height, picture_size=size, warnings=(warning,))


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
