"""What lasting areas do to one creature's steps."""

from collections.abc import Callable
from itertools import product

from combat.mat.board.mat import Mat
from combat.mat.board.volumes import Band, Hindrance, touches
from combat.mat.geometry.cell_numbers import ROW, TILE_SIDE, Tile, tile_of
from combat.mat.geometry.grid import CELL_FT
from combat.mat.geometry.size import SPAN
from combat.mat.movement.relief import Exits, Relief


class Tolls:
    def __init__(
        self, mat: Mat, relief: Relief, height_at: Callable[[int], int], wary_from: int | None
    ) -> None:
        """From the place `wary_from` it goes through no harm, but for what it is in there.

        It may still step into harm, and is only kept from stepping out again. So one search serves
        for the places outside, and for those within.
        """
        self._all, self._relief, self._height_at = mat.hindrances, relief, height_at
        self._near: dict[Tile, list[Hindrance]] = {}
        self._touching: dict[tuple[int, int], tuple[Hindrance, ...]] = {}
        self._wary_from = wary_from

    def near(self, tile: Tile) -> list[Hindrance]:
        if tile not in self._near:
            cells = [*product(*(range(n * TILE_SIDE, (n + 1) * TILE_SIDE) for n in tile))]
            self._near[tile] = [it for it in self._all if not it.volume.keys().isdisjoint(cells)]
        return self._near[tile]

    def touching(self, place: int, height: int | None = None) -> tuple[Hindrance, ...]:
        key = place, self._height_at(place) if height is None else height
        found = self._touching.get(key)
        if found is None:
            cells = self._relief.cells_at(place)
            body = Band(key[1], key[1] + SPAN[self._relief.size_at(place)] * CELL_FT)
            near = {it: None for tile in {*map(tile_of, cells)} for it in self.near(tile)}
            found = self._touching[key] = tuple(
                it for it in near if touches(it.volume, cells, body)
            )
        return found

    def adjust(self, place: int, exits: Exits) -> Exits:
        harms = set()
        if self._wary_from is not None:
            harms = {each for each in self.touching(place) if each.harms}
            harms.difference_update(self.touching(self._wary_from))
        kept = []
        for node, cost in exits:
            areas = self.touching(node - node % ROW)
            if not harms or harms.issubset(areas):
                kept.append((node, cost + sum(each.cost for each in areas) if areas else cost))
        return kept
