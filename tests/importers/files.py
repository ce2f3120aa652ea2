"""Small map files, and ways to play what comes of them."""

import json
from base64 import b64encode
from itertools import pairwise

import pytest

from combat.importers.reading import read_map
from combat.mat.board.mat import Creature, Mat
from combat.mat.board.options import MatOptions
from combat.mat.board.terrain import Terrain
from combat.mat.board.walls import WALL_KINDS, Segment, Walls
from combat.mat.geometry.grid import Squares
from combat.mat.movement.steps import Mover
from combat.refusal import Refusal

PICTURE = b"the reader does not look inside"
BITS = {
    "room": 2,
    "corridor": 4,
    "arch": 1 << 16,
    "door": 1 << 17,
    "locked": 1 << 18,
    "trapped": 1 << 19,
    "secret": 1 << 20,
    "portcullis": 1 << 21,
    "stair_down": 1 << 22,
    "stair_up": 1 << 23,
}
_SIGNS = dict(zip(".,ADLTSPvu", BITS.values(), strict=True))


def spots(*points):
    return [{"x": x, "y": y} for x, y in points]


def portal(a, b, closed=True):
    return {"bounds": spots(a, b), "closed": closed}


def uvtt(*walls, size=(10, 8), origin=(0, 0), **fields):
    map_origin, map_size = spots(origin, size)
    return {
        "format": 0.3,
        "resolution": {"map_origin": map_origin, "map_size": map_size, "pixels_per_grid": 70},
        "line_of_sight": [spots(*wall) for wall in walls],
        "image": b64encode(PICTURE).decode(),
    } | fields


def watabou(*rects, doors=(), **fields):
    """Rects are (x, y, w, h), and True after that if round. Doors are (x, y, type)."""
    rects = [*rects, *((x, y, 1, 1) for x, y, _ in doors)]
    return {
        "version": "1.2.4",
        "title": "Salt Cellar",
        "rects": [dict(zip(("x", "y", "w", "h", "rotunda"), r, strict=False)) for r in rects],
        "doors": [{"x": x, "y": y, "dir": {"x": 1, "y": 0}, "type": t} for x, y, t in doors],
    } | fields


def donjon(drawing, **fields):
    """`#` is rock, and the other signs are the flags of `BITS`, in order: `.,ADLTSPvu`."""
    cells = [
        [_SIGNS.get(sign, 0) | (0 if sign in "#." else BITS["corridor"]) for sign in row]
        for row in drawing.split()
    ]
    return {"cell_bit": BITS, "cells": cells, "settings": {"name": "Old Mint"}} | fields


def read(file, name="map.json"):
    return read_map(file if isinstance(file, bytes) else json.dumps(file).encode(), name)


def refused(file, code="invalid"):
    with pytest.raises(Refusal) as caught:
        read(file)
    assert caught.value.code == code, caught.value.message
    return caught.value.message


def lines(plan, kind="wall"):
    return [wall.points for wall in plan.walls if wall.kind == kind]


def walls_of(plan, opened=()):
    return Walls(
        Segment("wall", WALL_KINDS[wall.kind], a, b)
        for wall in plan.walls
        if wall.kind not in opened
        for a, b in pairwise(wall.points)
    )


def walk(plan, start, opened=("door", "secret_door")):
    """Every cell that a person can come to, with those kinds of wall open."""
    grid, person = Squares(plan.width, plan.height), Creature("person", "Person", start)
    mat = Mat(grid, walls_of(plan, opened), Terrain(plan.ground), MatOptions(), ())
    mover, reached, edge = Mover(mat, person), {start}, [start]
    while edge:
        new = {step.to for step in mover.steps_from(edge.pop())} - reached
        reached |= new
        edge += new
    return reached
