"""What a GM adds to a map beside its walls and terrain."""

from combat.mat.geometry import Point
from combat.mat.grid import Cell
from combat.table.entities import Entity


class Mark(Entity):
    """A stroke of the pen, or words at one point. Players see it on explored ground."""

    collection = "marks"
    scene: str
    points: tuple[Point, ...]
    text: str | None = None
    colour: str = "#2a2620"
    size: float = 0.08  # in cells: a stroke's width, or the height of the letters


class Note(Entity):
    """For the GM alone."""

    collection = "notes"
    scene: str
    at: Point
    text: str
    label: str = ""  # on its pin, such as a room's number


class Trap(Entity):
    collection = "traps"
    scene: str
    cells: tuple[Cell, ...]
    text: str = "Trap"  # for the GM alone
    armed: bool = True
    shown: bool = False  # players see where it is


class Light(Entity):
    collection = "lights"
    scene: str
    at: Point
    range_ft: float = 20
    colour: str = "#ffcd8b"
    on: bool = True
