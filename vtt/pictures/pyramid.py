"""How a map picture is divided. Level 0 has its own pixels, and each next level half as many."""

from dataclasses import dataclass
from math import ceil

TILE = 512


@dataclass(frozen=True)
class Tile:
    level: int
    column: int
    row: int

    @property
    def file_name(self) -> str:
        return f"{self.level}-{self.column}-{self.row}.png"

    def is_in(self, pixels: tuple[int, int]) -> bool:
        if not 0 <= self.level < count_levels(pixels):
            return False
        side = TILE << self.level
        return 0 <= self.column * side < pixels[0] and 0 <= self.row * side < pixels[1]


def count_levels(pixels: tuple[int, int]) -> int:
    """The last is one tile."""
    return (ceil(max(pixels) / TILE) - 1).bit_length() + 1
