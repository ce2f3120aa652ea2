"""The things that lie on a map, slid about or cut up."""

from collections.abc import Iterable
from typing import TypeVar

from combat.mat.boxes import Run
from combat.mat.geometry import Point
from combat.mat.shifts import Shift
from combat.table.draft import Draft
from combat.table.dressing import Light, Mark, Note, Trap
from combat.table.entities import Area, Entity, Token, Wall

Piece = Wall | Mark | Note | Trap | Light | Token | Area
E = TypeVar("E", bound=Entity)


def shifted(piece: Piece, shift: Shift) -> Piece:
    match piece:
        case Wall() | Mark():
            return piece.but(points=tuple(map(shift.point, piece.points)))
        case Note() | Light():
            return piece.but(at=shift.point(piece.at))
        case Trap():
            return piece.but(cells=sorted(map(shift.cell, piece.cells)))
        case Token():
            climb_from = piece.climb_from and shift.cell(piece.climb_from)
            return piece.but(at=shift.cell(piece.at), climb_from=climb_from)
        case Area():
            return piece.but(
                centre=shift.cell(piece.centre),
                toward=piece.toward and shift.cell(piece.toward),
                spared=tuple(map(shift.cell, piece.spared)),
            )


def points_of(piece: Wall | Mark | Note | Light) -> tuple[Point, ...]:
    return piece.points if isinstance(piece, Wall | Mark) else (piece.at,)


def cut_into(draft: Draft, line: E, runs: Iterable[Run]) -> list[E]:
    return [line.but(id=draft.new_id(), points=run) for run in runs]
