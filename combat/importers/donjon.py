"""donjon's random dungeons: a table of bit flags, and a key to the rooms."""

import re
from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import AliasChoices, BeforeValidator, Field

from combat.importers.dungeon import CellBox, Door, Dungeon
from combat.importers.foreign_json import Foreign, Index, Many
from combat.importers.limits import MAX_ROOMS, check_count, check_size
from combat.importers.plan import Plan, PlannedNote
from combat.mat.geometry.grid import Cell, Squares
from combat.model import Json

_STEPS = {"north": (0, -1), "south": (0, 1), "west": (-1, 0), "east": (1, 0)}


def _prose(value: Any, depth: int = 4) -> str:
    """Each game system nests its descriptions in its own way."""
    if not isinstance(value, dict | list):
        return "" if value in (None, "--") else str(value)
    if not depth:
        return ""
    entries = value.items() if isinstance(value, dict) else (("", each) for each in value)
    parts = ((key.replace("_", " ").capitalize(), _prose(each, depth - 1)) for key, each in entries)
    return "\n".join(f"{key}: {text}" if key else text for key, text in parts if text)


Prose = Annotated[str, BeforeValidator(lambda value: _prose(value))]


class Bits(Foreign):
    room: int = 1 << 1
    corridor: int = 1 << 2
    arch: int = 1 << 16
    door: int = 1 << 17
    locked: int = 1 << 18
    trapped: int = 1 << 19
    secret: int = 1 << 20
    portcullis: int = 1 << 21
    stair_down: int = 1 << 22
    stair_up: int = 1 << 23

    @property
    def any_door(self) -> int:
        return self.door | self.locked | self.trapped | self.secret | self.portcullis


class Settings(Foreign):
    name: str = ""
    bleed: Index = 0  # pads `cells`, but not the places that the rest of the file gives
    dungeon_layout: str = ""


class Place(Foreign):
    row: Index
    col: Index

    def cell(self, bleed: int) -> Cell:
        return self.col + bleed, self.row + bleed


class Egress(Place):
    dir: str = ""


class Doorway(Place):
    desc: Prose = ""
    secret: Prose = ""
    trap: Prose = ""


class Contents(Foreign):
    summary: Prose = ""
    detail: Prose = ""


class Room(Foreign):
    id: Index | None = None
    north: Index = Field(validation_alias=AliasChoices("north", "row"))
    south: Index = Field(validation_alias=AliasChoices("south", "row"))
    west: Index = Field(validation_alias=AliasChoices("west", "col"))
    east: Index = Field(validation_alias=AliasChoices("east", "col"))
    shape: str = ""
    contents: Contents = Contents()
    doors: dict[str, Many[Doorway]] = Field(default_factory=dict)

    def key(self) -> str:
        doors = (
            f"{side.capitalize()}: " + ". ".join(filter(None, (door.desc, door.secret, door.trap)))
            for side, doors in self.doors.items()
            for door in doors
            if door.desc
        )
        contents = self.contents.detail or self.contents.summary or "Empty"
        return f"{contents}\n\n" + "\n".join(doors)


class CorridorFeature(Contents):
    marks: Many[Place] = ()


class Export(Foreign):
    cells: Many[Many[int]]
    cell_bit: Bits = Bits()
    settings: Settings = Settings()
    rooms: Many[Room | None] = ()
    corridor_features: dict[str, CorridorFeature] = Field(default_factory=dict)
    egress: Many[Egress] = ()
    details: Prose = ""
    wandering_monsters: Prose = ""

    def flagged(self, mask: int) -> list[Cell]:
        rows = enumerate(self.cells)
        return [(x, y) for y, row in rows for x, flags in enumerate(row) if flags & mask]


def read(fields: Json) -> Plan:
    export = Export.read(fields)
    grid = Squares(max(map(len, export.cells), default=0), len(export.cells))
    check_size(grid.width, grid.height)
    rooms = list(filter(None, export.rooms))
    check_count("rooms", len(rooms), MAX_ROOMS)
    bits, settings = export.cell_bit, export.settings
    floor = set(export.flagged(bits.room | bits.corridor | bits.arch | bits.any_door))
    up, down = export.flagged(bits.stair_up), export.flagged(bits.stair_down)
    wanderers = export.wandering_monsters and f"Wandering monsters\n{export.wandering_monsters}"
    dungeon = Dungeon(
        name=settings.name,
        grid=grid,
        floor=floor,
        paving="earth" if settings.dungeon_layout == "Cavernous" else "flagstones",
        stairs={*up, *down},
        story=f"{export.details}\n\n{wanderers}",
        ways_in=[*_egresses(export, floor), *up] or down,
    )
    for room in rooms:
        left, top = room.west + settings.bleed, room.north + settings.bleed
        width, height = room.east - room.west + 1, room.south - room.north + 1
        middle = left + width / 2, top + height / 2
        dungeon.notes.append(PlannedNote(middle, room.key(), str(room.id or "")))
        if room.shape.lower() == "circle":
            dungeon.round_rooms.append(CellBox(left, top, width, height))
    _add_doors(dungeon, export, rooms)
    _add_corridor_features(dungeon, export)
    for cells, text, label in (up, "Stairs up", "↑"), (down, "Stairs down", "↓"):
        dungeon.notes += (PlannedNote((x + 1, y), text, label) for x, y in cells)
    return dungeon.plan()


def _egresses(export: Export, floor: set[Cell]) -> Iterator[Cell]:
    """The far ends of the passages that lead out through the padding."""
    for egress in export.egress[:10]:
        x, y = egress.cell(export.settings.bleed)
        if egress.dir in _STEPS:
            dx, dy = _STEPS[egress.dir]
            while (x + dx, y + dy) in floor:
                x, y = x + dx, y + dy
        yield x, y


def _add_doors(dungeon: Dungeon, export: Export, rooms: list[Room]) -> None:
    """A cell has one flag, so only its description tells that a secret door is also locked."""
    bits = export.cell_bit
    doorways = (door for room in rooms for side in room.doors.values() for door in side)
    listed = {door.cell(export.settings.bleed): door for door in doorways}
    unlisted = Doorway(row=0, col=0)
    for x, y in export.flagged(bits.any_door):
        flags, doorway = export.cells[y][x], listed.get((x, y), unlisted)
        secret = bool(flags & bits.secret)
        dungeon.doors[x, y] = Door(
            kind="secret_door" if secret else "door",
            locked=bool(flags & bits.locked) or "Locked" in doorway.desc,
            grate=bool(flags & bits.portcullis) and not secret,
        )
        if flags & bits.trapped or doorway.trap:
            dungeon.traps[x, y] = doorway.trap or "Trapped door"


def _add_corridor_features(dungeon: Dungeon, export: Export) -> None:
    for label, feature in export.corridor_features.items():
        text = feature.detail or feature.summary
        is_trap = re.search(r"\bTrap\b|\bto disable\b", text)
        for mark in feature.marks:
            x, y = mark.cell(export.settings.bleed)
            if is_trap:
                dungeon.traps[x, y] = text
            else:
                dungeon.notes.append(PlannedNote((x + 0.5, y + 0.5), text, label))
