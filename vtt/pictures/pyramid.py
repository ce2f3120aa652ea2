"""How a map picture is divided. Level 0 has its own pixels, and each next level half as many."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, product
from math import ceil

TILE = 512
COARSE_PIXELS = 10_000_000  # the most that are cut before a scene is made


@dataclass(frozen=True)
class Tile:
    level: int
    column: int
    row: int

    @property
    def file_name(self) -> str:
        return f"{self.level}-{self.column}-{self.row}.png"

    def within(self, level: int) -> "Tile":
        """The tile of a coarser level that covers this one."""
        return Tile(level, self.column >> level - self.level, self.row >> level - self.level)

    def extent(self, pixels: tuple[int, int]) -> tuple[int, int]:
        width, height = (ceil(side / 2**self.level) for side in pixels)
        return min(TILE, width - self.column * TILE), min(TILE, height - self.row * TILE)

    def is_in(self, pixels: tuple[int, int]) -> bool:
        if not 0 <= self.level < count_levels(pixels):
            return False
        side = TILE << self.level
        return 0 <= self.column * side < pixels[0] and 0 <= self.row * side < pixels[1]


def count_levels(pixels: tuple[int, int]) -> int:
    """The last is one tile."""
    return (ceil(max(pixels) / TILE) - 1).bit_length() + 1


def coarse_level(pixels: tuple[int, int]) -> int:
    """The finest that is cut at once. Any below it follow while the table plays."""
    return next(level for level in count() if pixels[0] * pixels[1] <= COARSE_PIXELS * 4**level)


def tiles_at(level: int, pixels: tuple[int, int]) -> Iterator[Tile]:
    """Row by row."""
    columns, rows = (range(ceil(side / (TILE << level))) for side in pixels)
    return (Tile(level, column, row) for row, column in product(rows, columns))
