"""What a cell stands for. Rules count 5 ft to a cell, and people read and type a scene's units."""

from typing import Annotated, Literal, NamedTuple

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
# How the title of a field ends if forms are to show it in the scene's units.
IN_FEET = "(ft)"


class Scale(NamedTuple):
    cell_size: float
    unit: Unit

    def in_units(self, feet: float) -> float:
        exact = feet / CELL_FT * self.cell_size
        if feet % CELL_FT == 0:
            return tidy(exact)
        # Many fields keep whole feet, so 10 m is kept as 33. It must still read as it was typed.
        rounder = (round(exact, places) for places in range(4))
        alike = (each for each in rounder if round(self.in_feet(each)) == feet)
        return tidy(next(alike, round(exact, 1 if self.cell_size >= 1 else 3)))

    def in_feet(self, units: float) -> float:
        return tidy(units / self.cell_size * CELL_FT)

    def in_words(self, feet: float) -> str:
        number = self.in_units(feet)
        return f"{number} {'square' if (number, self.unit) == (1, 'squares') else self.unit}"


FEET = Scale(CELL_FT, "ft")
