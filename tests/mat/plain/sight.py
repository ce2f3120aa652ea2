"""Sight in three dimensions, one line and one cell at a time."""

from itertools import pairwise, product
from math import dist, hypot, inf

import shapely

from combat.mat.geometry.grid import Squares
from combat.mat.geometry.size import SPAN

HAIR = 1e-6


class PlainSight:
    def __init__(self, grid, terrain, walls, clouds=()):
        """`walls` are entities, and `clouds` volumes."""
        self.grid, self.terrain, self.clouds = grid, terrain, clouds
        self.cells = list(product(range(grid.width), range(grid.height)))
        self.shapes = {cell: shapely.Polygon(grid.corners(cell)) for cell in self.cells}
        self._tree = shapely.STRtree(list(self.shapes.values()))
        solid = (wall for wall in walls if wall.kind != "window" and not wall.open)
        self.walls = [
            (shapely.LineString(line), 3 if wall.kind == "low_wall" else wall.height_ft or inf)
            for wall in solid
            for line in pairwise(wall.points)
        ]

    def band(self, cells, span=1, altitude=0):
        feet = max(self.terrain[cell].height_ft for cell in cells) + altitude
        return feet, feet + 5 * span

    def band_of(self, token):
        cells = self.grid.footprint(token.at, token.fills)
        return self.band(cells, SPAN[token.fills], token.altitude_ft)

    def probes(self, cell):
        (x, y), far = self.grid.centre(cell), 0.4 if isinstance(self.grid, Squares) else 0.32
        return [(x, y), *((x + dx, y + dy) for dx, dy in product((-far, far), repeat=2))]

    def reaches(self, start, own, feet, point, cell, band, clouded=True, of_ground=False):
        """From the top of one band, on the cell `start`, to the top of another at a point."""
        at = self.grid.centre(start)
        rise = max(0, own[0] - band[1] + 5, band[0] - own[1] + 5) / 5
        if hypot(dist(at, point), rise) > feet / 5 + 0.5:
            return False
        dx, dy = (point[0] - at[0]) * 1e-7, (point[1] - at[1]) * 1e-7
        # A line through a corner is clear if it would be a hair to either side.
        ends = [(point[0] - dy * side, point[1] + dx * side) for side in (1, -1)]
        clouds = self.clouds if clouded else ()
        return any(
            self._is_clear(at, end, (own[1], band[1]), (start, cell), clouds, of_ground)
            for end in ends
        )

    def _is_clear(self, at, end, heights, ends, clouds, of_ground):
        line, length = shapely.LineString([at, end]), dist(at, end)

        def passes(shape):
            """The least and the greatest height of the line where it is in a shape."""
            points = shapely.get_coordinates(line & shape).tolist()
            shares = [dist(at, point) / length for point in points] if length else [0, 1]
            found = [heights[0] + (heights[1] - heights[0]) * share for share in shares]
            return min(found), max(found)

        crossed = [self.cells[n] for n in self._tree.query(line, "intersects")] if length else ends
        for cell in crossed:
            (low, high), ground = passes(self.shapes[cell]), self.terrain[cell]
            thing = 0 if ground.thing_ft == 3 and self._touches(cell, ends[0]) else ground.thing_ft
            if cell not in ends and low < ground.height_ft + thing - 100 * HAIR:
                return False
            bands = (cloud[cell] for cloud in clouds if cell in cloud)
            inside = any(high > it.bottom + 100 * HAIR and low <= it.top + HAIR for it in bands)
            if inside and not (of_ground and cell == ends[1]):
                return False
        for wall, feet in self.walls:
            leant_over = feet == 3 and wall.distance(self.shapes[ends[0]]) < HAIR
            met = length and wall.intersects(line) and not leant_over
            if met and passes(wall)[0] < self._ground_under(wall, line & wall) + feet - 100 * HAIR:
                return False
        return True

    def _touches(self, cell, other):
        return self.shapes[cell].distance(self.shapes[other]) < HAIR

    def _ground_under(self, wall, point):
        stretch = point.buffer(1e-9) & wall
        near = self._tree.query(point if stretch.is_empty else stretch, "dwithin", 1e-10)
        return max(self.terrain[self.cells[index]].height_ft for index in near)
