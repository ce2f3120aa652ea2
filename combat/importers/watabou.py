"""Watabou's One Page Dungeon: rectangles of floor around an entrance at (0, 0)."""

from typing import Annotated

import numpy as np
from pydantic import Field

from combat.importers.dungeon import CellBox, Door, Dungeon
from combat.importers.foreign_json import Foreign, Index, Many, Spot
from combat.importers.limits import MAX_ROOMS, check_count, check_size
from combat.importers.plan import Plan, PlannedNote
from combat.mat.geometry.grid import Cell, Squares
from combat.mat.geometry.points import Point
from combat.model import Json, count_of
from combat.refusal import Refusal

_MARGIN = 1  # of rock, around the floor

GAP, DOOR, NARROW, ENTRANCE, PORTCULLIS, GATE, SECRET, STEEL, STAIRS_DOWN, STEPS = range(10)
_DOORS = {
    DOOR: Door(),
    PORTCULLIS: Door(grate=True),
    GATE: Door(),
    SECRET: Door("secret_door"),
    STEEL: Door(locked=True),  # the generator bars its short cuts with these
}


class Rect(Foreign):
    x: Index
    y: Index
    w: Annotated[Index, Field(ge=0)]
    h: Annotated[Index, Field(ge=0)]
    rotunda: bool = False


class Doorway(Foreign, Spot):
    type: int = DOOR


class Key(Foreign):
    pos: Spot
    text: str = ""
    ref: str = ""


class Export(Foreign):
    title: str = ""
    story: str = ""
    rects: Many[Rect]
    doors: Many[Doorway] = ()
    notes: Many[Key] = ()
    columns: Many[Spot] = ()
    water: Many[Spot] = ()


def read(fields: Json) -> Plan:
    export = Export.read(fields)
    rects = [rect for rect in export.rects if rect.w and rect.h]
    if not rects:
        raise Refusal("invalid", "It has no rooms or corridors.")
    check_count("rooms and corridors", len(rects), MAX_ROOMS)
    left, top = min(r.x for r in rects) - _MARGIN, min(r.y for r in rects) - _MARGIN
    width = max(rect.x + rect.w for rect in rects) + _MARGIN - left
    height = max(rect.y + rect.h for rect in rects) + _MARGIN - top
    check_size(width, height)

    def point(spot: Spot) -> Point:
        return spot.x - left, spot.y - top

    def cell(spot: Spot) -> Cell:
        return int(spot.x // 1) - left, int(spot.y // 1) - top

    rooms = [CellBox(rect.x - left, rect.y - top, rect.w, rect.h) for rect in rects]
    # Only a note tells that the great gate needs its key.
    has_key = any("keyhole" in note.text for note in export.notes)
    kinds = _DOORS | {GATE: Door(locked=has_key)}
    doors = sorted(export.doors, key=lambda door: (door.x, door.y) != (0, 0))
    unknown = [door for door in doors if not GAP <= door.type <= STEPS]
    dungeon = Dungeon(
        name=export.title,
        grid=Squares(width, height),
        floor=_floor(rooms, width, height),
        round_rooms=[room for room, rect in zip(rooms, rects, strict=True) if rect.rotunda],
        doors={cell(door): kinds[door.type] for door in doors if door.type in kinds}
        | {cell(door): Door() for door in unknown},
        stairs={cell(door) for door in doors if door.type in (ENTRANCE, STAIRS_DOWN, STEPS)},
        water=set(map(cell, export.water)),
        columns=list(map(point, export.columns)),
        notes=[PlannedNote(point(note.pos), note.text, note.ref) for note in export.notes],
        story=export.story,
        ways_in=[cell(door) for door in doors if door.type == ENTRANCE],
    )
    if unknown:
        count = count_of(len(unknown), "door")
        dungeon.warnings.append(f"{count} of an unknown kind came in as the plain kind.")
    return dungeon.plan()


def _floor(rooms: list[CellBox], width: int, height: int) -> set[Cell]:
    dug = np.zeros((width, height), dtype=bool)
    for x, y, w, h in rooms:
        dug[x : x + w, y : y + h] = True
    return {(x, y) for x, y in np.argwhere(dug).tolist()}
