"""How large an entity's fields may be, whoever made it.

The models leave these out, so that whatever was once stored still loads.
"""

from functools import cache, reduce
from operator import or_
from types import GenericAlias, UnionType
from typing import Annotated, Any, Union, get_args, get_origin, get_type_hints

from pydantic import AfterValidator, ConfigDict, Field, StringConstraints, create_model

from combat.limits import MAX_LIGHT_FT, MAX_PAGE_LENGTH, MAX_SEATS, MAX_TOKEN_NOTES
from combat.mat.board.furnishings import Furnishing
from combat.mat.board.terrain import Stature
from combat.mat.geometry.grid import Cell
from combat.mat.geometry.points import Point
from combat.mat.targeting.shapes import MAX_AREA_FT
from combat.model import Model, Name
from combat.refusal import Refusal
from combat.table.state.entities import (
    Backdrop,
    Beam,
    Entity,
    HitPoints,
    Icon,
    Light,
    Mark,
    MovePoints,
    Range,
    Scene,
    Seat,
    Side,
    Table,
    Token,
    Wall,
)
from combat.table.state.pages import MAX_CUT_LENGTH, MAX_CUTS, Cut, Page
from combat.table.state.props import Prop
from combat.table.state.scale import CellSize
from combat.table.state.zones import Outline

# What can be part of an address or a path.
_Slug = Annotated[str, StringConstraints(pattern=r"^[a-z0-9]{1,32}$")]
_Far = Annotated[float, Field(ge=-20_000, le=20_000)]
_FarWhole = Annotated[int, Field(ge=-80_000, le=80_000)]  # a wall has four fragments to a cell
_Pixels = Annotated[int, Field(ge=1, le=1_000_000)]
_Extent = Annotated[float, Field(gt=0, le=20_000)]
_Points = tuple[tuple[_Far, _Far], ...]
_LightFeet = Annotated[float, Field(ge=0, le=MAX_LIGHT_FT)]
_BEAM: dict[str, object] = {
    "bright_ft": _LightFeet | None,
    "colour": Annotated[str, StringConstraints(pattern=r"^#[0-9a-fA-F]{6}$")],
    "angle": Annotated[float, Field(ge=1, le=360)],
    "facing": Annotated[float, Field(ge=0, le=360)],
}
_FURNISHING: dict[str, object] = {
    "kind": Annotated[str, StringConstraints(pattern=r"^[a-z_]{1,40}$")],
    "turn": Annotated[float, Field(ge=0, le=360)],
    "height_ft": Stature | None,
    "picture": _Slug | None,
}
_EXACT = 2**53  # in a browser. A stored token can have more HP than a sheet takes


def _fits_a_page(lines: tuple[str, ...]) -> tuple[str, ...]:
    if sum(map(len, lines)) + len(lines) - 1 > MAX_PAGE_LENGTH or "\n" in "".join(lines):
        raise ValueError("these are not the lines of one page")
    return lines


def _fit_as_cuts(cuts: tuple[Cut, ...]) -> tuple[Cut, ...]:
    if sum(len(cut.text) for cut in cuts) > MAX_CUT_LENGTH or any(len(c.by) > 200 for c in cuts):
        raise ValueError("these are more than a page keeps")
    return cuts


# These hold wherever the type occurs, so a new field or kind of entity needs nothing here.
_BY_TYPE: dict[object, object] = {Point: tuple[_Far, _Far], Cell: tuple[_FarWhole, _FarWhole]}
_BY_FIELD: dict[type, dict[str, object]] = {
    Table: {"name": Name},
    Seat: {"id": _Slug, "name": Annotated[str, StringConstraints(max_length=200)]},
    Backdrop: {
        "picture": _Slug,
        "pixels": tuple[_Pixels, _Pixels],
        "size": tuple[_Extent, _Extent],
    },
    Scene: {"id": _Slug, "width": Side, "height": Side, "cell_size": CellSize},
    Token: {
        "icon": Icon | None,
        "picture": _Slug | None,
        "hp": Annotated[int, Field(ge=0, le=_EXACT)],
        "max_hp": Annotated[int, Field(ge=1, le=_EXACT)],
        "temp_hp": HitPoints,
        "notes": Annotated[str, StringConstraints(max_length=MAX_TOKEN_NOTES)],
        "move_points": MovePoints,
        **dict.fromkeys(("sight_ft", "darkvision_ft", "blindsight_ft", "light_ft"), Range),
    },
    Page: {
        "id": _Slug,
        "title": Name,
        "lines": Annotated[tuple[str, ...], AfterValidator(_fits_a_page)],
        "readers": Annotated[tuple[_Slug, ...], Field(max_length=MAX_SEATS + 1)],
        "allowed_pictures": tuple[_Slug, ...],
        "cuts": Annotated[
            tuple[Cut, ...], Field(max_length=MAX_CUTS), AfterValidator(_fit_as_cuts)
        ],
    },
    Wall: {"points": Annotated[_Points, Field(min_length=2)]},
    Outline: {"radius_ft": Annotated[float, Field(ge=0, le=MAX_AREA_FT)]},
    Mark: {"points": Annotated[_Points, Field(min_length=1)]},
    Beam: _BEAM,
    Furnishing: _FURNISHING,
    Prop: _FURNISHING | {"light_ft": _LightFeet, "colour": _BEAM["colour"]},
    Light: _BEAM | {"range_ft": _LightFeet},
}


class _Bounds(Model):
    model_config = ConfigDict(from_attributes=True)


def check_bounds(entity: Entity) -> None:
    if bounds := _bounds_of(type(entity)):
        try:
            bounds.read(entity)
        except Refusal as refusal:
            raise Refusal("invalid", f"{entity.collection}.{refusal.message}") from None


@cache
def _bounds_of(kind: Any) -> type[_Bounds] | None:
    """For a model or a named tuple: a model of those of its fields that have bounds."""
    if issubclass(kind, Model):
        hints = {name: field.annotation for name, field in kind.model_fields.items()}
    else:
        hints = get_type_hints(kind)
    bounded = {name: _bounded(hint) for name, hint in hints.items()} | _BY_FIELD.get(kind, {})
    fields: dict[str, Any] = {name: (hint, ...) for name, hint in bounded.items() if hint != Any}
    return create_model(kind.__name__, __base__=_Bounds, **fields) if fields else None


def _bounded(hint: Any) -> Any:
    """`Any` for a type with nothing to bound."""
    origin, parts = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return _bounded(parts[0])
    if origin is tuple and hint in _BY_TYPE:
        return _BY_TYPE[hint]
    if origin in (tuple, list, dict, Union, UnionType):
        inner = tuple(part if part in (..., type(None)) else _bounded(part) for part in parts)
        if all(part in (Any, ..., type(None)) for part in inner):
            return Any
        return reduce(or_, inner) if origin in (Union, UnionType) else GenericAlias(origin, inner)
    has_fields = hasattr(hint, "model_fields") or hasattr(hint, "_fields")
    return (_bounds_of(hint) if has_fields else None) or Any
