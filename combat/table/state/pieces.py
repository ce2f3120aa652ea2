"""The things that lie on a map, and sliding them about."""

from combat.mat.geometry.grid import Shift
from combat.mat.geometry.points import Point
from combat.table.state.entities import Area, Light, Mark, Note, Token, Trap, Wall
from combat.table.state.zones import Fixture

Piece = Wall | Mark | Note | Trap | Light | Token | Area | Fixture


def shifted(piece: Piece, shift: Shift) -> Piece:
    match piece:
        case Wall() | Mark():
            return piece.but(points=tuple(map(shift.point, piece.points)))
        case Note() | Light():
            return piece.but(at=shift.point(piece.at))
        case Trap() | Fixture():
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
