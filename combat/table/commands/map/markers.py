"""Pen strokes, text, notes and traps. Preparation, so none of it is told in the log."""

from typing import Annotated, Literal, TypeVar

from pydantic import AfterValidator, Field, StringConstraints

from combat.limits import MAX_LABEL_LENGTH, MAX_NOTE_LENGTH
from combat.mat.geometry.grid import Cell
from combat.model import Flag, Id, Json, Number, Words
from combat.refusal import Refusal
from combat.table.commands.map.walls import check_near_map
from combat.table.engine.draft import Draft
from combat.table.engine.requests import Command
from combat.table.engine.zones import new_trap
from combat.table.state.collection import Collection
from combat.table.state.entities import CellField, Light, Mark, Note, Wall
from combat.table.state.props import Prop
from combat.table.state.zones import Zone

MAX_STROKE_POINTS, MAX_MARK_LENGTH, MAX_TRAP_CELLS = 2_000, 200, 2_500
INK = "#2a2620"
_PEN_WIDTH, _LETTER_HEIGHT = 0.08, 0.6


def _each_once(cells: tuple[Cell, ...]) -> tuple[Cell, ...]:
    return tuple(sorted(set(cells)))


AnyPoint = tuple[Number, Number]
Stroke = Annotated[tuple[AnyPoint, ...], Field(min_length=1, max_length=MAX_STROKE_POINTS)]
Colour = Annotated[str, StringConstraints(pattern=r"^#[0-9a-fA-F]{6}$", to_lower=True)]
MarkSize = Annotated[Number, Field(ge=0.01, le=10)]
MarkText = Annotated[Words, StringConstraints(max_length=MAX_MARK_LENGTH)]
NoteText = Annotated[Words, StringConstraints(max_length=MAX_NOTE_LENGTH)]
PinLabel = Annotated[Id, StringConstraints(min_length=0, max_length=MAX_LABEL_LENGTH)]
TrapCells = Annotated[
    tuple[CellField, ...],
    Field(min_length=1, max_length=MAX_TRAP_CELLS),
    AfterValidator(_each_once),
]

Marker = Mark | Note | Light
Thing = TypeVar("Thing", bound=Marker | Wall | Prop)


class AddMark(Command):
    """Draw a stroke through the points, or write text that is centred on one point."""

    label = "drawing"
    type: Literal["add_mark"] = "add_mark"
    points: Stroke
    text: MarkText | None = None
    colour: Colour = INK
    size: MarkSize | None = Field(None, description="In cells: a stroke's width, text's height.")

    def perform(self, draft: Draft) -> Json:
        size = self.size or (_LETTER_HEIGHT if self.text else _PEN_WIDTH)
        return add_marker(draft, Mark, self.model_dump() | {"size": size})


class EditMark(Command):
    """Change the fields given."""

    label = "a change to a drawing"
    type: Literal["edit_mark"] = "edit_mark"
    mark: Id
    points: Stroke = ((0, 0),)
    text: MarkText = "Text"
    colour: Colour = INK
    size: MarkSize = _PEN_WIDTH

    def perform(self, draft: Draft) -> None:
        put_marker(
            draft, find(draft, draft.state.marks, self.mark, "mark").but(**self.given("mark"))
        )


class AddNote(Command):
    """Pin a note that only the GM can read."""

    label = "adding a note"
    type: Literal["add_note"] = "add_note"
    at: AnyPoint
    text: NoteText
    pin: PinLabel = Field("", alias="label", description="On its pin, such as a room's number.")

    def perform(self, draft: Draft) -> Json:
        return add_marker(draft, Note, self.model_dump(by_alias=True))


class EditNote(Command):
    """Change the fields given."""

    label = "a change to a note"
    type: Literal["edit_note"] = "edit_note"
    note: Id
    at: AnyPoint = (0, 0)
    text: NoteText = "Note"
    pin: PinLabel = Field("", alias="label")

    def perform(self, draft: Draft) -> None:
        changes = self.model_dump(by_alias=True, include=set(self.given("note")))
        put_marker(draft, find(draft, draft.state.notes, self.note, "note").but(**changes))


class AddTrap(Command):
    """Set a trap, which stops a move onto its cells and tells the GM its text."""

    label = "setting a trap"
    type: Literal["add_trap"] = "add_trap"
    cells: TrapCells
    text: NoteText = "Trap"
    shown: Flag = Field(False, description="Players see where it is, but never its text.")

    def perform(self, draft: Draft) -> Json:
        trap = new_trap(draft.new_id(), draft.scene.id, self.cells, self.text, self.shown)
        put_marker(draft, trap)
        return {"id": trap.id}


class EditTrap(Command):
    """Change the fields given."""

    label = "a change to a trap"
    type: Literal["edit_trap"] = "edit_trap"
    trap: Id
    cells: TrapCells = ((0, 0),)
    text: NoteText = "Trap"
    armed: Flag = True
    shown: Flag = False

    def perform(self, draft: Draft) -> None:
        trap, given = find_zone(draft, self.trap, "traps"), self.given()
        hidden = not given.get("shown", not trap.hidden)
        details = trap.details | self.given("trap", "cells", "shown")
        put_marker(
            draft, trap.but(cells=given.get("cells", trap.cells), hidden=hidden, details=details)
        )


def find(draft: Draft, things: Collection[Thing], thing_id: str, noun: str) -> Thing:
    thing = things.get(thing_id)
    if thing is None or thing.scene != draft.scene.id:
        raise Refusal("not_found", f"There is no such {noun}.")
    return thing


def find_zone(draft: Draft, zone_id: str, section: str) -> Zone:
    zone = draft.zone(zone_id)
    if zone is None or zone.section != section:
        noun = "trap" if section == "traps" else "thing on the mat"
        raise Refusal("not_found", f"There is no such {noun}.")
    return zone


def add_marker(draft: Draft, kind: type[Marker], fields: Json) -> Json:
    fields.pop("type", None)
    thing = kind.read(fields | {"id": draft.new_id(), "scene": draft.scene.id})
    put_marker(draft, thing)
    return {"id": thing.id}


def put_marker(draft: Draft, thing: Marker | Zone) -> None:
    if isinstance(thing, Zone):
        draft.check_on_mat(*thing.cells)
    else:
        check_near_map(draft, thing.points if isinstance(thing, Mark) else [thing.at])
    if isinstance(thing, Mark) and thing.text and len(thing.points) > 1:
        raise Refusal("invalid", "Text stands at one point.")
    draft.put(thing)
