"""From an upload, be it a picture or a map file, to a plan and its tiles."""

import re
from dataclasses import replace
from math import ceil, isclose
from pathlib import Path

from combat.importers.foreign_json import one_line
from combat.importers.limits import MAX_NAME_LENGTH
from combat.importers.plan import Plan
from combat.importers.reading import read_map
from combat.limits import MAX_SIDE
from combat.mat.geometry.points import Point
from combat.refusal import Refusal
from vtt.pictures.cutting import Report, Tiled, cut_tiles
from vtt.pictures.decoding import check_not_another_format, format_of
from vtt.storage.limits import MAP_FILE_BYTES, too_many_bytes

Extent = tuple[int, int]  # in pixels


def read_upload(
    source: Path, file_name: str, folder: Path, report: Report
) -> tuple[Plan, Extent | None]:
    if format_of(source):
        tiled = cut_tiles(source, folder, report)
        return _pictured(plan_for(file_name, tiled.pixels), tiled)
    check_not_another_format(source)
    if source.stat().st_size > MAP_FILE_BYTES:
        raise too_many_bytes("A map file that is not a picture", MAP_FILE_BYTES)
    plan = read_map(source.read_bytes(), file_name)
    if plan.picture is None:
        return plan, None
    embedded = folder / "embedded"
    embedded.write_bytes(plan.picture)
    plan = replace(plan, picture=None)
    try:
        tiled = cut_tiles(embedded, folder, report)
    except Refusal as refusal:
        return _warned(plan, f"The map came without its picture. {refusal.message}"), None
    embedded.unlink()
    return _pictured(plan, tiled)


def _pictured(plan: Plan, tiled: Tiled) -> tuple[Plan, Extent]:
    if tiled.scale < 1:
        plan = _warned(
            plan,
            f"A WebP this large is kept at {tiled.scale:.0%} of its width. "
            "A PNG or JPEG keeps every pixel.",
        )
    return plan, tiled.pixels


def _warned(plan: Plan, warning: str) -> Plan:
    return replace(plan, warnings=(*plan.warnings, warning))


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
