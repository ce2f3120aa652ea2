"""The scenes that are measured, as the commands that a GM would send.

A scene is a grid of lots, 10 × 10 cells each: houses, ruins and crags, with open ground between.
No two of a lot's 20 wall segments lie in line, so none is merged away, and the ruins leave sight
ragged and long.
"""

from itertools import pairwise
from math import cos, sin, tau
from random import Random

LOT = 10
USUAL, LARGE = 10, 32  # lots a side
PLAYERS = ("Ana", "Ben", "Cal", "Dee", "Eli")

_GROUND = ("light_brush", "heavy_brush", "rough", "water_knee", "road", "snow_knee")


def plan(lots):
    return {"name": "Benchmark", "width": lots * LOT, "height": lots * LOT}


def commands(lots, seats, fog="sight"):
    """With a hero for each seat. The lots round the middle are the same at every size."""
    middle = lots // 2
    party = [(middle * LOT + 2 * n - 4, middle * LOT) for n in range(len(seats))]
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
    for number, (seat, at) in enumerate(zip(seats, party, strict=True)):
        yield {"type": "add_token", "name": f"Hero {number + 1}", "at": at, "owner": seat}
    yield {"type": "configure", "fog": fog}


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
