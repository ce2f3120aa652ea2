"""Mats drawn in ASCII.

Cells stand in the even columns of a picture, and walls in the gaps between them:

    A . .|B      | wall   : low wall   ! window   + door   $ secret door
      - -        a line of - (wall) or _ (low wall) lies between two rows
    . # . o      # obstacle   o low obstacle   , light brush   ^ cliff   X buried
                 = stairs   a digit: ground so many times 5 ft high

A letter is a creature, named by it, at the top left of its footprint. Capitals are one side and
small letters the other. Walls at other angles are given as `walls=[wall(a, b)]`.
"""

from dataclasses import replace
from itertools import pairwise
from textwrap import dedent

from combat.mat.board.mat import Creature, Mat
from combat.mat.board.options import MatOptions
from combat.mat.board.terrain import Ground, Terrain
from combat.mat.board.walls import Segment, Walls, build_of
from combat.mat.geometry.grid import make_grid
from combat.mat.movement.navigator import Navigator
from combat.mat.movement.routes import Pathfinder
from combat.mat.targeting.areas import Spread
from combat.mat.targeting.cover import cover_from
from combat.mat.targeting.shapes import Template
from combat.refusal import Refusal

HEXES = ["hex_pointy", "hex_flat"]
GRIDS = ["square", *HEXES]
DIAGONALS = ["equal", "alternating", "exact", "none"]


def ground(*features, **details):
    return Ground(features=features, **details)


def wall(*points, kind="wall", height_ft=None):
    return [Segment(kind, build_of(kind, height_ft=height_ft), a, b) for a, b in pairwise(points)]


UPRIGHT = {"|": "wall", ":": "low_wall", "!": "window", "+": "door", "$": "secret_door"}
LEVEL = {"-": "wall", "_": "low_wall"}
GROUND = {
    "#": ground("obstacle"),
    "o": ground("low_obstacle"),
    ",": ground("light_brush"),
    "^": ground("steep_slope", grade=200),
    "X": ground("buried"),
    "=": ground("stairs"),
    **{str(level): ground(height_ft=5 * level) for level in range(1, 10)},
}


class Drawing:
    def __init__(self, mat):
        self.mat = mat

    def __getitem__(self, name):
        return next(creature for creature in self.mat.creatures if creature.id == name)

    def finder(self, name="A", odd=False):
        return Pathfinder(self.mat, self[name], odd)

    def navigator(self, name="A", **plan):
        return Navigator(self.mat, self[name], **{"leaps": True} | plan)

    def route(self, to, via=(), **plan):
        return self.navigator(**plan).route(to, via)

    def cost(self, to, via=(), **plan):
        """What A pays to get there, or None if there is no way."""
        try:
            return self.route(to, via, **plan).cost
        except Refusal as refusal:
            if refusal.code != "no_route":
                raise
            return None

    def shelter(self, attacker="A", target="B"):
        return cover_from(self.mat, self[attacker], self[target])

    def cover(self, attacker="A", target="B"):
        return self.shelter(attacker, target).cover

    def area(self, shape, centre, feet, toward=None, caster=None, ignores_cover=False):
        template = Template(shape, centre, feet, toward)
        return Spread(self.mat, template, self[caster] if caster else None, ignores_cover)


def field(width=12, height=12, grid="square", walls=(), terrain=(), **given):
    """Open ground. `A=(1, 5)` or `A={"at": (1, 5), "size": "large"}` adds a creature."""
    options = {name: given.pop(name) for name in list(given) if len(name) > 1}
    creatures = []
    for name, traits in given.items():
        creature = Creature(name, name, (0, 0), side="party" if name.isupper() else "monsters")
        creatures.append(
            replace(creature, **(traits if isinstance(traits, dict) else {"at": traits}))
        )
    return Drawing(
        Mat(
            make_grid(grid, width, height),
            Walls(segment for line in walls for segment in line),
            Terrain(terrain),
            MatOptions(**options),
            tuple(creatures),
        )
    )


def draw(picture, walls=(), under=(), **given):
    """`A={"size": "large"}` says more about a creature in the picture, and `under` about cells."""
    walls, terrain, width, y = list(walls), {}, 0, 0
    for line in dedent(picture).strip("\n").splitlines():
        between_rows = set(line) <= {" ", *LEVEL}
        for column, mark in enumerate(line):
            x = (column + 1) // 2
            if mark in LEVEL:
                walls.append(wall((x, y), (x + 1, y), kind=LEVEL[mark]))
            elif mark in UPRIGHT:
                walls.append(wall((x, y), (x, y + 1), kind=UPRIGHT[mark]))
            elif mark in GROUND:
                terrain[x, y] = GROUND[mark]
            elif mark.isalpha():
                given[mark] = {"at": (x, y), **given.get(mark, {})}
            elif mark not in ". ":
                raise ValueError(f"{mark} means nothing in a picture")
        if not between_rows:
            width, y = max(width, (len(line) + 1) // 2), y + 1
    return field(width, y, walls=walls, terrain=terrain | dict(under), **given)


def picture_of(cells):
    """The cells as rows of x and ., cropped to fit."""
    xs, ys = zip(*cells, strict=True)
    columns, rows = range(min(xs), max(xs) + 1), range(min(ys), max(ys) + 1)
    return [" ".join("x" if (x, y) in cells else "." for x in columns) for y in rows]
