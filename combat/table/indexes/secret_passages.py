"""The rock that a secret door runs through. Until the door is found, it seems solid."""

from itertools import product
from math import floor
from typing import NamedTuple

from combat.mat.geometry.grid import Cell
from combat.mat.geometry.points import Line
from combat.table.state.entities import Wall
from combat.table.state.state import State


class Passage(NamedTuple):
    cells: list[Cell]
    back: Line  # the face across from the door
    sides: tuple[Line, Line]


def passage_of(door: Wall) -> Passage | None:
    """None too for what is left of a door that has been cut."""
    if not door.depth or len(door.points) != 2:
        return None
    (ax, ay), (bx, by) = a, b = door.points
    if sorted((abs(bx - ax), abs(by - ay))) != [0, 1]:
        return None
    dx, dy = (ay - by) * door.depth, (bx - ax) * door.depth
    c, d = (ax + dx, ay + dy), (bx + dx, by + dy)
    columns, rows = (range(floor(min(ends)), floor(max(ends))) for ends in zip(a, d, strict=True))
    return Passage(list(product(columns, rows)), (c, d), ((a, c), (b, d)))


def hidden_by(door: Wall) -> Passage | None:
    return passage_of(door) if door.kind == "secret_door" and door.seems == "wall" else None


def hidden_cells(state: State, scene: str) -> frozenset[Cell]:
    """Players are shown no floor on these."""
    return frozenset().union(*state.walls.project(_hidden_cells, scene).values())


def _hidden_cells(door: Wall, scene: str) -> list[Cell] | None:
    passage = hidden_by(door)
    return passage.cells if passage and door.scene == scene else None
