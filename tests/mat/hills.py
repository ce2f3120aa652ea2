"""Random heights and lasting areas, for a mat that has none."""

from dataclasses import replace
from itertools import product

from combat.mat.board.terrain import Terrain
from combat.mat.board.volumes import Band, Hindrance
from tests.mat.drawing import ground

_WAYS_UP = [*map(ground, ["stairs", "ladder", "road", "steep_slope"])]


def patch(random, grid, widest):
    x, y = random.randrange(grid.width), random.randrange(grid.height)
    spans = range(x, x + random.randint(1, widest)), range(y, y + random.randint(1, widest))
    return [*filter(grid.holds, product(*spans))]


def hilly(random, mat):
    cells = [*product(range(mat.grid.width), range(mat.grid.height))]
    terrain = dict(mat.terrain)
    for cell in random.sample(cells, len(cells) // 16):
        rock = ground("obstacle", obstacle_ft=random.choice([5, 10, 20]))
        terrain[cell] = random.choice([*_WAYS_UP, rock])
    for _ in range(len(cells) // 30):
        feet = random.choice([-10, -5, 5, 5, 5, 10, 20, 60])
        for cell in patch(random, mat.grid, 6):
            terrain[cell] = terrain.get(cell, ground()).but(height_ft=feet)
    return replace(mat, terrain=Terrain(terrain))


def with_areas(random, mat, count=4):
    def area(number):
        band = Band(bottom := random.choice([-10, 0, 0, 10]), bottom + random.choice([5, 20, 40]))
        volume = dict.fromkeys(patch(random, mat.grid, 4), band)
        return Hindrance(f"area {number}", volume, random.choice([0, 1, 2]), random.random() < 0.7)

    return replace(mat, hindrances=tuple(map(area, range(count))))
