"""What a cell stands for. Rules count 5 ft to a cell, and people read and type a scene's units."""

from typing import Annotated, Literal

from pydantic import Field

from combat.mat.geometry.grid import CELL_FT
from combat.model import Number, tidy

Unit = Literal["ft", "m", "mi", "km", "squares"]
CellSize = Annotated[Number, Field(ge=0.01, le=10_000)]

UNITS: dict[Unit, str] = {
    "ft": "feet",
    "m": "metres",
    "mi": "miles",
    "km": "kilometres",
    "squares": "plain squares",
}
USUAL_SIZE: dict[Unit, float] = {"ft": CELL_FT, "m": 1.5, "mi": 1, "km": 1, "squares": 1}


def in_units(feet: float, cell_size: float) -> float:
    """To a fifth of a cell or better."""
    return tidy(round(feet / CELL_FT * cell_size, 1 if cell_size >= 1 else 3))


def in_feet(units: float, cell_size: float) -> float:
    return tidy(units / cell_size * CELL_FT)


def distance(feet: float, cell_size: float, unit: Unit) -> str:
    number = in_units(feet, cell_size)
    return f"{number} {'square' if (number, unit) == (1, 'squares') else unit}"
