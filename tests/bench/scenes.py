"""The scenes that are measured, as the commands that a GM would send.

A scene is a grid of lots, 10 × 10 cells each: houses, ruins and crags, with open ground between.
No two of a lot's 20 wall segments lie in line, so none is merged away, and the ruins leave sight
ragged and long.
"""

from itertools import cycle, pairwise, product
from math import cos, dist, sin, tau
from random import Random

LOT = 10
USUAL, LARGE, LARGEST, CAVE = 10, 32, 50, 6  # lots a side
BLASTED = 7  # tokens a side
PLAYERS = ("Ana", "Ben", "Cal", "Dee", "Eli")

_GROUND = ("light_brush", "heavy_brush", "rough", "water_knee", "road", "snow_knee")


def plan(lots):
    return {"name": "Benchmark", "width": lots * LOT, "height": lots * LOT}


def commands(lots, seats, fog="sight"):
    """With a hero for each seat. The lots round the middle are the same at every size."""
    middle = lots // 2
    painted = {}
    monsters = []
    for column in range(lots):
        for row in range(lots):
            random = Random(f"{column - middle}:{row - middle}")
            left, top = column * LOT, row * LOT
            for kind, points in random.choice((_house, _ruin, _crag))(random):
                points = [(round(left + x, 2), round(top + y, 2)) for x, y in points]
                yield {"type": "add_wall", "kind": kind, "points": points}
            cells = [(left + x, top + y) for x in range(1, LOT) for y in range(1, LOT)]
            tree, crate, *places = random.sample(cells, 4)
            for feature in random.sample(_GROUND, 2):
                x, y = random.choice(cells)
                near = [cell for cell in cells if abs(cell[0] - x) + abs(cell[1] - y) <= 3]
                painted |= dict.fromkeys(near, feature)
            painted |= {tree: "obstacle", crate: "low_obstacle"}
            monsters += places
    for feature in sorted(set(painted.values())):
        cells = [cell for cell, here in painted.items() if here == feature]
        yield {"type": "paint", "features": [feature], "cells": cells}
    for number, at in enumerate(monsters[len(seats) :]):
        yield {"type": "add_token", "name": f"Goblin {number + 1}", "at": at}
    yield from _heroes(lots, seats)
    yield {"type": "configure", "fog": fog}


def painted(lots, seats):
    """The usual scene, with roads, a river and a fence across it, and props in every lot."""
    side, random = lots * LOT, Random(1)

    def winding(at):
        return [(along, at + 4 * sin(along / 7)) for along in range(-2, side + 3, 2)]

    *usual, fog = commands(lots, seats)
    yield from usual
    yield {"type": "add_river", "points": [point[::-1] for point in winding(side * 0.62)]}
    yield from ({"type": "add_road", "points": winding(side * at)} for at in (0.2, 0.56, 0.8))
    yield {"type": "add_fence", "points": winding(side * 0.35)}
    for row in range(lots):
        for kind, spacing in ("tree", 2.5), (random.choice(("bush", "stones", "barrel")), 5):
            across = [(0, (row + 0.5) * LOT), (side, (row + 0.5) * LOT)]
            stroke = {"points": across, "width": LOT, "spacing": spacing}
            yield {"type": "scatter_props", "kind": kind, "seed": random.randrange(10**6)} | stroke
    yield fog


def fifth(lots, seats):
    """The usual scene, with the bestiary's goblins and 5th-level heroes."""
    classes = cycle(("fighter", "rogue", "cleric", "wizard"))
    for command in commands(lots, seats):
        if "owner" in command:
            yield command | {"sheet": {"hero_class": next(classes), "level": 5}}
        elif command["type"] == "add_token":
            yield command | {"sheet": {"creature": "Goblin Warrior"}}
        else:
            yield command


def hills(lots, seats):
    """The usual scene on rolling ground, with a bluff or a gully to every four lots."""
    heights = {}
    for cell in product(range(lots * LOT), repeat=2):
        heights.setdefault(_height(*(each - lots // 2 * LOT for each in cell)), []).append(cell)
    for feet, cells in sorted(heights.items()):
        yield {"type": "set_height", "feet": feet, "cells": cells}
    yield from commands(lots, seats)


def _height(x, y):
    """Of a cell, counted from the middle. The slopes span 30 ft, and a cliff is 15 to 25 more."""
    feet = 5 * round(1.8 * sin(x / 5 + 0.4 * sin(y / 4)) + 1.4 * sin(y / 6 + 0.7))
    (column, across), (row, down) = divmod(x, 2 * LOT), divmod(y, 2 * LOT)
    random = Random(f"{column}:{row}")
    if dist((across, down), [random.uniform(6, 13) for _ in "xy"]) < random.uniform(3, 6):
        return feet // 10 * 10 + random.choice((-15, 15, 20, 25))
    return feet


def _heroes(lots, seats):
    middle = lots // 2 * LOT
    for n, seat in enumerate(seats):
        at = middle + 2 * n - 4, middle
        yield {"type": "add_token", "name": f"Hero {n + 1}", "at": at, "owner": seat}


def cave(lots, seats, lights, dark):
    """A curved rim, and a rock and a goblin in each lot. Six lots a side have 1,002 segments."""
    random, half = Random(1), lots * LOT / 2
    rim, sides = [], 47 * lots
    for bearing in (tau * n / sides for n in range(sides)):
        corner = (cos(bearing) ** 8 + sin(bearing) ** 8) ** -0.125
        far = corner * (half - 1 + 0.5 * sin(17 * bearing) + 0.4 * sin(29 * bearing))
        rim.append((half + far * cos(bearing), half + far * sin(bearing)))
    yield _ring(rim)
    rocks = [(x * LOT + 5, y * LOT + 5) for x, y in product(range(lots), repeat=2)]
    for x, y in rocks:
        size, lean, turn = random.uniform(1.8, 2.8), random.uniform(0, tau), random.uniform(0, tau)
        bearings = [tau * n / 20 for n in range(20)]
        reaches = [(size + 0.7 * sin(2 * b + lean) + 0.4 * sin(3 * b + turn), b) for b in bearings]
        yield _ring([(x + far * cos(b), y + far * sin(b)) for far, b in reaches])
        yield {"type": "add_token", "name": "Goblin", "at": (x + 4 if x < half else x - 5, y)}
    while lights:
        at = [round(random.uniform(3, 2 * half - 3), 2) for _ in "xy"]
        if all(dist(at, rock) > 4 for rock in rocks):
            lights -= 1
            yield {"type": "add_light", "at": at}
    senses = {"light_ft": 40}, {"darkvision_ft": 60}, {}
    for number, hero in enumerate(_heroes(lots, seats)):
        yield hero | senses[number % len(senses)]
    yield {"type": "configure", "fog": "sight", "dark": dark}


def _ring(points):
    return {
        "type": "add_wall",
        "points": [(round(x, 2), round(y, 2)) for x, y in points + points[:1]],
    }


def throng(lots, seats):
    """A square of tokens in the middle of open ground, with the heroes among them and crates by."""
    middle, half = lots // 2 * LOT, BLASTED // 2
    square = product(range(middle - half, middle + half + 1), repeat=2)
    crates = product((middle - half - 2, middle + half + 2), (middle - 2, middle + 2))
    yield {"type": "paint", "features": ["low_obstacle"], "cells": list(crates)}
    heroes = list(_heroes(lots, seats))
    for number, at in enumerate(square):
        goblin = {"type": "add_token", "name": f"Goblin {number + 1}"}
        yield (heroes.pop(0) if heroes and number % 10 == 0 else goblin) | {"at": at}
    yield {"type": "configure", "fog": "sight"}


def cut_off(lots, seats):
    """Open ground with no fog. A wall shuts the first cell in, and another the last third off."""
    side = lots * LOT
    yield {"type": "add_wall", "points": [(0, 1), (1, 1), (1, 0)]}
    yield {"type": "add_wall", "points": [(0, side - side // 3), (side, side - side // 3)]}
    yield from _heroes(lots, seats)


def revealed_scenes(count):
    """Each has a house, under manual fog that has been lifted."""
    for number in range(count):
        yield {"type": "add_scene"}
        for kind, points in _house(Random(number)):
            yield {"type": "add_wall", "kind": kind, "points": points}
        yield {"type": "configure", "fog": "manual"}
        yield {"type": "reveal", "polygon": [(0, 0), (20, 0), (20, 15), (0, 15)]}


def areas(lots, count):
    """Over the nine lots round the middle, so that the heroes see many of them."""
    random, middle = Random(1), lots // 2 * LOT
    for _ in range(count):
        centre = [middle + random.randint(-LOT, 2 * LOT - 1) for _ in "xy"]
        yield {"type": "add_area", "centre": centre, "radius_ft": 20}


def _house(random):
    """Twenty sides, of which one is a door, one a window, and one a gap beside a partition."""
    left, top = random.randint(1, 2), random.randint(1, 2)
    right, bottom = random.randint(8, 9), random.randint(8, 9)
    corners = [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]
    ring = [
        (ax + (bx - ax) * n / 5 + lean, ay + (by - ay) * n / 5 + lean)
        for (ax, ay), (bx, by) in pairwise(corners)
        for n, lean in enumerate((0, 0.1, -0.1, 0.1, -0.1))
    ]
    turn = 5 * random.randrange(4) + 2
    ring = ring[turn:] + ring[: turn + 1]
    yield "door", ring[:2]
    yield "wall", ring[1:6]
    yield "window", ring[5:7]
    yield "wall", ring[6:11]
    yield "wall", ring[11:]
    yield "wall", [ring[13], (5, 5)]


def _ruin(random):
    """Short walls at any angle, which may cross."""
    for _ in range(10):
        points = [(random.uniform(3, 7), random.uniform(3, 7))]
        bearing = random.uniform(0, tau)
        for _ in range(2):
            bearing += random.uniform(0.5, 1.5)
            points.append((points[-1][0] + cos(bearing), points[-1][1] + sin(bearing)))
        yield random.choice(("wall", "wall", "low_wall")), points


def _crag(random):
    """Two outcrops."""
    for x, y in (3, 3), (7, 7):
        reaches = [(random.uniform(0.8, 2), tau * n / 10) for n in range(10)]
        ring = [(x + far * cos(bearing), y + far * sin(bearing)) for far, bearing in reaches]
        yield "wall", [*ring, ring[0]]


def destination(random, reach):
    """Where a player drags a hero, given the answer to `reach`: any free cell within one move."""
    near = [node["at"] for node in reach["nodes"] if node["free"] and 0 < node["cost"] <= 6]
    return random.choice(near)
