"""Seeded pictures of maps, with a known grid or with none."""

from typing import NamedTuple

import numpy as np
import pyvips

from combat.mat.geometry.grid import HEX_ROW

SQUARES = ("plain", "faint", "light", "dotted", "broken", "jpeg", "floors", "rooms", "bold")
HEXES = ("hex_pointy", "hex_flat")
GRIDLESS = ("bare", "bare jpeg", "planks", "bricks", "tiled room")


class Drawn(NamedTuple):
    content: bytes
    kind: str | None
    pitch: float  # between the centres of neighbours
    centre: tuple[float, float]  # of some cell


def drawn_map(style, seed, longest=2000):
    random = np.random.default_rng([seed, (*SQUARES, *HEXES, *GRIDLESS).index(style)])
    width, height = (int(side) for side in random.uniform(0.45, 1, 2) * longest)
    pitch = float(np.exp(random.uniform(np.log(24), np.log(min(width, height) / 7))))
    pitch = round(pitch) if random.random() < 0.3 else pitch
    centre = tuple(random.uniform(0, pitch, 2))
    y, x = (each.astype(np.float32) + 0.5 for each in np.ogrid[:height, :width])
    x, y = x - np.float32(centre[0]), y - np.float32(centre[1])
    grey = _ground(random, width, height)
    _lay_floors(random, style, grey, x, y, pitch)
    if style != "broken":
        _strew(random, grey, 40, pitch)
    if style not in GRIDLESS:
        _rule(random, style, grey, x, y, pitch)
    if style == "broken":
        _strew(random, grey, int(grey.size / pitch**2 * 0.4), pitch)
    kind = None if style in GRIDLESS else style if style in HEXES else "square"
    return Drawn(_saved(random, style, grey), kind, pitch, centre)


def _ground(random, width, height):
    """Clouds at several scales, and a grain."""
    grey = random.standard_normal((height, width), np.float32) * random.uniform(1, 6)
    for size, depth in ((200, 22), (40, 10), (7, random.uniform(1, 7))):
        coarse = random.standard_normal((height // size + 2, width // size + 2), np.float32)
        cloud = pyvips.Image.new_from_array(coarse * depth).resize(size, kernel="linear")
        grey += cloud.numpy()[:height, :width]
    return grey + random.uniform(90, 170)


def _off_line(place, pitch):
    return np.abs(place % pitch - pitch / 2)


def _ink(distance, thickness):
    return np.clip(thickness / 2 + 0.5 - distance, 0, 1)


def _box(random, grey, least, most):
    sizes = (np.array(grey.shape) * random.uniform(least, most, 2)).astype(int)
    top, left = random.integers(0, np.subtract(grey.shape, sizes) + 1)
    return slice(top, top + sizes[0]), slice(left, left + sizes[1])


def _lay_floors(random, style, grey, x, y, pitch):
    floors = {"floors": ("planks", "bricks", "tiled room")}.get(style, (style,))
    for floor in (each for each in floors if each in ("planks", "bricks", "tiled room")):
        whole = style in ("planks", "bricks")
        rows, columns = _box(random, grey, *((0.7, 1) if whole else (0.2, 0.4)))
        # As a map maker's floors do, these keep step with the grid.
        u, v = x[:, columns] + pitch / 2, y[rows] + pitch / 2
        u, v = (v, u) if random.random() < 0.5 else (u, v)
        course = pitch / random.choice([1, 2, 3] if whole else [2, 3, 4])
        row = (v // course).astype(int)
        length, shift = {
            "planks": (course * 6, random.uniform(0, 6, 999)[row % 999] * course),
            "bricks": (long := course * random.choice([2, 3]), row % 2 * long / 2),
            "tiled room": (course, 0),
        }[floor]
        joints = np.minimum(
            _off_line(v + course / 2, course), _off_line(u + shift + length / 2, length)
        )
        grey[rows, columns] *= 1 - random.uniform(0.2, 0.6) * _ink(joints, random.uniform(1, 2.5))


def _strew(random, grey, count, pitch):
    """Outlined trees and crates, and a few long walls."""
    for index in range(count):
        radius = int(random.uniform(0.3, 1) * min(pitch, 120))
        top, left = random.integers(0, np.subtract(grey.shape, 2 * radius))
        dy, dx = np.abs(np.mgrid[-radius:radius, -radius:radius] + 0.5)
        far = np.hypot(dx, dy) if index % 3 else np.maximum(dx, dy)
        patch = grey[top : top + 2 * radius, left : left + 2 * radius]
        patch[far < radius] = 25
        patch[far < radius - 2] = random.uniform(50, 210)
    for _ in range(4):
        room, thick = grey[_box(random, grey, 0.15, 0.6)], random.integers(2, 9)
        room[:thick] = room[-thick:] = room[:, :thick] = room[:, -thick:] = 30


def _off_hex_side(x, y, pitch):
    tall = 2 * HEX_ROW * pitch
    nearest = []
    for shift in (0, 0.5):
        dx, dy = (
            _off_line(x + pitch * (0.5 + shift), pitch),
            _off_line(y + tall * (0.5 + shift), tall),
        )
        nearest.append(np.maximum(dx, dx / 2 + dy * HEX_ROW))
    return pitch / 2 - np.minimum(*nearest)


def _rule(random, style, grey, x, y, pitch):
    thickness = random.uniform(1, max(1.5, pitch / 35))
    upright, level = (_ink(_off_line(each, pitch), thickness) for each in (x, y))
    if style == "dotted":
        dash = random.uniform(4, 12)
        upright, level = upright * (y % dash < dash * 0.4), level * (x % dash < dash * 0.4)
    if style == "bold":  # every fifth line
        bold = (_ink(_off_line(each + 2 * pitch, 5 * pitch), 2 * thickness) for each in (x, y))
        upright, level = (np.maximum(a / 2, b) for a, b in zip((upright, level), bold, strict=True))
    ink = np.maximum(upright, level)
    if style in HEXES:
        ink = _ink(_off_hex_side(*((x, y) if style == "hex_pointy" else (y, x)), pitch), thickness)
    if style == "rooms":
        inside = np.zeros(grey.shape, bool)
        for _ in range(10):
            inside[_box(random, grey, 0.15, 0.35)] = True
        ink = ink * inside
    opacity = random.uniform(*{"faint": (0.03, 0.08), "jpeg": (0.1, 0.3)}.get(style, (0.15, 0.6)))
    light = style == "light" or (style in ("faint", "jpeg", *HEXES) and random.random() < 0.3)
    grey += (255 * light - grey) * ink * opacity


def _saved(random, style, grey):
    image = pyvips.Image.new_from_array(grey.clip(0, 255).astype(np.uint8), interpretation="b-w")
    if "jpeg" in style:
        blurred = image.gaussblur(random.uniform(0.6, 1.5))
        return blurred.jpegsave_buffer(Q=int(random.integers(15, 50)))
    if random.random() < 0.5:
        return image.jpegsave_buffer(Q=int(random.integers(70, 95)))
    return image.pngsave_buffer(compression=1)


def errors_of(grid, drawn):
    """In pixels: of the pitch, and of where the cell nearest to the known one has its centre."""
    turn = -1 if grid.kind == "hex_flat" else 1
    (across, down), offset = grid.cell[::turn], np.subtract(drawn.centre, grid.centre)[::turn]
    row = round(offset[1] / down)
    stagger, rise = (0, 1) if grid.kind == "square" else (row % 2 / 2, HEX_ROW)
    aside = (offset[0] / across - stagger + 0.5) % 1 - 0.5
    pitch = max(abs(across - drawn.pitch), abs(down / rise - drawn.pitch))
    return pitch, max(abs(aside * across), abs(offset[1] - row * down))
