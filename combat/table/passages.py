"""The cell of rock that a secret door runs through. Until the door is found, it seems solid."""

from typing import NamedTuple

from combat.mat.grid import Cell
from combat.mat.seams import Line
from combat.table.entities import Wall
from combat.table.state import State


class Passage(NamedTuple):
    cell: Cell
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
    return Passage((int((ax + d[0]) // 2), int((ay + d[1]) // 2)), (c, d), ((a, c), (b, d)))


def hidden_by(door: Wall) -> Passage | None:
    return passage_of(door) if door.kind == "secret_door" and door.seems == "wall" else None


def hidden_cells(state: State, scene: str) -> frozenset[Cell]:
    """Players are shown no floor on these."""
    return frozenset(state.walls.project(_hidden_cell, scene).values())


def _hidden_cell(door: Wall, scene: str) -> Cell | None:
    passage = hidden_by(door)
    return passage.cell if passage and door.scene == scene else None
