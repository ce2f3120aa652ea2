"""Parts of the space above the mat."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from combat.mat.geometry.grid import Cell


class Band(NamedTuple):
    """From one height up to another, in feet above the scene's zero."""

    bottom: float
    top: float

    def meets(self, other: "Band") -> bool:
        return self.bottom < other.top and other.bottom < self.top


Volume = Mapping[Cell, Band]


def touches(volume: Volume, cells: Iterable[Cell], band: Band) -> bool:
    return any(cell in volume and volume[cell].meets(band) for cell in cells)


@dataclass(frozen=True, eq=False)
class Hindrance:
    """What a lasting area does to the routes of one creature."""

    id: str
    volume: Volume
    cost: int = 0  # added to each step into it
    harms: bool = False
