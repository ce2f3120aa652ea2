"""The things that lie on a map, and sliding them about."""

from combat.mat.geometry.grid import Shift
from combat.mat.geometry.points import Point
from combat.table.state.entities import Light, Mark, Note, Token, Wall
from combat.table.state.zones import Outline, Zone

Piece = Wall | Mark | Note | Light | Token | Zone


def shifted(piece: Piece, shift: Shift) -> Piece:
    match piece:
        case Wall() | Mark():
            return piece.but(points=tuple(map(shift.point, piece.points)))
        case Note() | Light():
            return piece.but(at=shift.point(piece.at))
        case Token():
            climb_from = piece.climb_from and shift.cell(piece.climb_from)
            return piece.but(at=shift.cell(piece.at), climb_from=climb_from)
        case Zone(outline=Outline() as outline):
            moved = outline.but(
                centre=shift.cell(outline.centre),
                toward=outline.toward and shift.cell(outline.toward),
                spared=tuple(map(shift.cell, outline.spared)),
            )
            return piece.but(outline=moved)
        case Zone():
            return piece.but(cells=sorted(map(shift.cell, piece.cells)))


def points_of(piece: Wall | Mark | Note | Light) -> tuple[Point, ...]:
    return piece.points if isinstance(piece, Wall | Mark) else (piece.at,)
