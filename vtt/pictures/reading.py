"""From an upload, be it a picture or a map file, to a plan and its tiles."""

from dataclasses import replace
from math import ceil
from pathlib import Path

import numpy as np

from combat.importers.plan import Plan
from combat.importers.reading import read_map
from combat.refusal import Refusal
from vtt.pictures.cutting import Report, Tiled, cut_tiles
from vtt.pictures.decoding import check_not_another_format, format_of
from vtt.pictures.grids.finding import DrawnGrid, find_grid
from vtt.pictures.grids.planning import plan_for
from vtt.pictures.pyramid import TILE, coarse_level, tiles_at
from vtt.pictures.tiles import stored_image
from vtt.storage.limits import MAP_FILE_BYTES, too_many_bytes

Extent = tuple[int, int]  # in pixels

_BRIGHTNESS = np.array([0.3, 0.59, 0.11], np.float32)


def read_upload(
    source: Path, file_name: str, folder: Path, report: Report
) -> tuple[Plan, Extent | None]:
    if format_of(source):
        tiled = cut_tiles(source, folder, report)
        grid = _grid_on(folder, tiled.pixels)
        return _pictured(plan_for(file_name, tiled.pixels, grid), tiled)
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


def _grid_on(folder: Path, pixels: Extent) -> DrawnGrid | None:
    """Sought in the coarse tiles, which bounds its time and memory."""
    level = coarse_level(pixels)
    grey = np.empty([ceil(side / 2**level) for side in pixels[::-1]], np.float32)
    for tile in tiles_at(level, pixels):
        place = grey[tile.row * TILE :, tile.column * TILE :][:TILE, :TILE]
        place[:] = stored_image(folder, tile).numpy() @ _BRIGHTNESS
    return find_grid(grey, 2**level)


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
