"""From an upload, be it a picture or a map file, to a plan and its tiles."""

from dataclasses import replace
from pathlib import Path

from combat.importers.plan import Plan
from combat.importers.reading import read_map
from combat.refusal import Refusal
from vtt.pictures.cutting import Report, Tiled, cut_tiles
from vtt.pictures.decoding import check_not_another_format, format_of
from vtt.pictures.guessing import plan_for
from vtt.pictures.limits import MAP_FILE_BYTES, too_many_bytes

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
