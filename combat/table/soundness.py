"""Whether a history from elsewhere is one that commands could have made.

Entities trust the commands that make them, so their own fields have few bounds. These are the
bounds that keep views and rules quick, and the links that they follow without looking.
"""

from collections.abc import Iterable, Iterator
from itertools import chain, pairwise
from math import dist
from typing import Annotated

from pydantic import ConfigDict, Field, StringConstraints

from combat.mat.shapes import MAX_AREA_FT
from combat.model import Model, Name
from combat.refusal import Refusal
from combat.table.commands import areas, dressing, fixtures, library, scenes, table, tokens, walls
from combat.table.dressing import Light, Mark, Note, Trap
from combat.table.entities import (
    KINDS,
    Area,
    Chunk,
    Entity,
    HitPoints,
    Icon,
    MovePoints,
    Pending,
    Prompt,
    Saved,
    Scene,
    Seat,
    Side,
    Table,
    Token,
    Wall,
)
from combat.table.entry import Entry
from combat.table.fixtures import Fixture
from combat.table.mats import grid_of
from combat.table.memories import Explored, KnownChunk, KnownWalls
from combat.table.ruleset import RuleSet
from combat.table.scenes import Memory, scene_of
from combat.table.state import State

# What can be part of an address or a path.
_Slug = Annotated[str, StringConstraints(pattern=r"^[a-z0-9]{1,32}$")]
_Far = Annotated[float, Field(ge=-20_000, le=20_000)]
_Place = tuple[_Far, _Far]
_Places = tuple[_Place, ...]
_Brick = Annotated[int, Field(ge=-80_000, le=80_000)]  # four to a cell
_Pixels = Annotated[int, Field(ge=1, le=1_000_000)]
_Extent = Annotated[float, Field(gt=0, le=20_000)]


class _Bounds(Model):
    model_config = ConfigDict(from_attributes=True)


class _Table(_Bounds):
    name: Name


class _Seat(_Bounds):
    id: _Slug
    name: Annotated[str, StringConstraints(max_length=200)]


class _Backdrop(_Bounds):
    picture: _Slug
    pixels: tuple[_Pixels, _Pixels]
    at: _Place
    size: tuple[_Extent, _Extent]


class _Scene(_Bounds):
    id: _Slug
    width: Side
    height: Side
    backdrop: _Backdrop | None
    entrance: _Place | None


class _Token(_Bounds):
    at: _Place
    icon: Icon | None
    picture: _Slug | None
    hp: HitPoints
    max_hp: HitPoints = Field(gt=0)
    move_points: MovePoints
    sight_ft: tokens.Range
    darkvision_ft: tokens.Range
    light_ft: tokens.Range


class _Saved(_Bounds):
    token: _Token


class _Wall(_Bounds):
    points: _Places = Field(min_length=2)


class _Area(_Bounds):
    centre: _Place
    toward: _Place | None
    radius_ft: float = Field(ge=0, le=MAX_AREA_FT)


class _Mark(_Bounds):
    points: _Places = Field(min_length=1)


class _Note(_Bounds):
    at: _Place


class _Light(_Note):
    range_ft: float = Field(ge=0, le=dressing.MAX_LIGHT_FT)


class _OnCells(_Bounds):
    cells: _Places


class _Explored(_Bounds):
    block: _Place
    rings: tuple[_Places, ...]


class _KnownWalls(_Bounds):
    stretches: tuple[tuple[_Wall, tuple[tuple[_Brick, _Brick], ...]], ...]


class _Chunk(_Bounds):
    patches: tuple[tuple[object, _Places], ...]


class _Pending(_Bounds):
    claims: dict[str, _Place]


_BOUNDS: dict[type[Entity], type[_Bounds]] = {
    Table: _Table,
    Seat: _Seat,
    Scene: _Scene,
    Token: _Token,
    Saved: _Saved,
    Wall: _Wall,
    Area: _Area,
    Mark: _Mark,
    Note: _Note,
    Light: _Light,
    Trap: _OnCells,
    Fixture: _OnCells,
    Explored: _Explored,
    KnownWalls: _KnownWalls,
    Chunk: _Chunk,
    KnownChunk: _Chunk,
    Pending: _Pending,
}
_MOST = {
    "tables": 1,
    "seats": table.MAX_SEATS,
    "scenes": scenes.MAX_SCENES,
    "tokens": tokens.MAX_TOKENS,
    "walls": walls.MAX_SEGMENTS,
    "areas": areas.MAX_AREAS * scenes.MAX_SCENES,
    "marks": dressing.MAX_MARKS,
    "notes": dressing.MAX_NOTES,
    "traps": dressing.MAX_TRAPS,
    "lights": dressing.MAX_LIGHTS,
    "fixtures": fixtures.MAX_FIXTURES,
    "library": library.MAX_SAVED,
}
# Undo can bring back what a table no longer has room for.
_SLACK = 2


def check_entry(state: State, entry: Entry) -> None:
    """Undo can bring back any entity that was ever there, so each is checked as it comes."""
    _require(entry.seq == state.seq + 1, f"Entry {state.seq + 1} is missing or out of order.")
    _require(0 <= entry.lasting <= len(entry.changes), "It keeps changes that it does not have.")
    _require(len({key for key, _, _ in entry.changes}) == len(entry.changes), "A change repeats.")
    for key, before, after in entry.changes:
        _require(state.find(key) == before, f"A change to {key[0]} does not follow the last one.")
        _require(bool(before or after), "A change is from nothing to nothing.")
        if after is not None:
            _require(after.id == key[1], f"One of the {key[0]} is filed under another’s id.")
            _check_entity(after)
        if isinstance(before, Table):
            _require(isinstance(after, Table) and after.rules == before.rules, "The rules change.")
        if isinstance(before, Seat):
            kept = after.role == before.role if isinstance(after, Seat) else not before.is_gm
            _require(kept, "A seat changes its role, or the GM leaves.")
    seated = entry.seat in state.seats or ("seats", entry.seat) in (c.key for c in entry.changes)
    _require(seated, "It was made by no seat.")


def check_counts(state: State) -> None:
    for name, most in _MOST.items():
        if len(getattr(state, name)) > most * _SLACK:
            raise Refusal("too_large", f"A table holds at most {most:,} {name}.")


def check_state(state: State, rules: RuleSet) -> None:
    _require(sum(seat.is_gm for seat in state.seats.values()) == 1, "It needs one GM.")
    _require(bool(state.scenes) and state.stage in state.scenes, "It has no scene to arrive on.")
    rules.settings.read(state.table.settings)
    for name in KINDS:
        for entity in getattr(state, name).values():
            _require(all(_links(state, entity, rules)), f"One of its {name} belongs to nothing.")
    for token in state.tokens.values():
        grid = grid_of(state.scenes[token.scene])
        _require(
            all(map(grid.holds, grid.footprint(token.at, token.size))), "A token is off the map."
        )
    for token in chain(state.tokens.values(), (saved.token for saved in state.library.values())):
        rules.sheet.read(token.sheet)
    for fight in state.fights.values():
        _require(_are_on(state, fight.id, (s.token for s in fight.slots)), "A fight lacks a token.")
    length = sum(dist(a, b) for wall in state.walls.values() for a, b in pairwise(wall.points))
    _require(length <= walls.MAX_LENGTH * _SLACK, "Its walls are longer than a table allows.")


def _check_entity(entity: Entity) -> None:
    if bounds := _BOUNDS.get(type(entity)):
        try:
            bounds.read(entity)
        except Refusal as refusal:
            raise Refusal("invalid", f"{entity.collection}.{refusal.message}") from None
    if isinstance(entity, Token):
        _require(entity.id.isalnum() and entity.id.isascii(), "A token has an impossible id.")
    if isinstance(entity, Chunk):
        homes = {Chunk.id_at(entity.scene, cell) for _, cells in entity.patches for cell in cells}
        _require(homes <= {entity.id}, "Some terrain lies outside its block.")


def _links(state: State, entity: Entity, rules: RuleSet) -> Iterator[bool]:
    scene = scene_of(entity)
    yield scene is None or scene in state.scenes or isinstance(entity, Memory)
    match entity:
        case Area(token=token) if token:
            yield token in state.tokens
        case Pending():
            yield entity.kind in rules.procedures and _are_on(state, entity.scene, entity.tokens)
        case Prompt():
            yield entity.pending in state.pending and entity.token in state.tokens
        case Fixture():
            yield entity.kind in rules.fixtures


def _are_on(state: State, scene: str, ids: Iterable[str]) -> bool:
    return all(each in state.tokens and state.tokens[each].scene == scene for each in ids)


def _require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise Refusal("invalid", otherwise)
