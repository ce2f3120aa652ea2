"""The rules again, as slowly and plainly as they can be put, to check the quick versions.

Only the grid's centres, corners and footprints are borrowed, and the choice of a side for one who
stands on a wall.
"""

from itertools import combinations, product
from math import dist, inf, sqrt

from combat.mat.geometry.size import squeezed
from tests.mat.plain.walls import own_side, standpoint

SIZES = ["tiny", "small", "medium", "large", "huge", "gigantic", "colossal"]
MODIFIERS = {"light_brush": 1, "heavy_brush": 2, "water_shoulder": 3, "low_obstacle": 1}
TINY = 1e-7


def turn(a, b, c):
    area = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
    return (area > TINY) - (area < -TINY)


def in_box(point, a, b):
    return all(min(a[i], b[i]) - TINY <= point[i] <= max(a[i], b[i]) + TINY for i in (0, 1))


def lies_on(point, a, b):
    return turn(a, b, point) == 0 and in_box(point, a, b)


def touch(a, b, c, d):
    if turn(a, b, c) * turn(a, b, d) < 0 and turn(c, d, a) * turn(c, d, b) < 0:
        return True
    return lies_on(a, c, d) or lies_on(b, c, d) or lies_on(c, a, b) or lies_on(d, a, b)


def moves(mat, walls, me):
    """Every legal step, as {place: [(place, cost, diagonal)]}."""
    grid, rule = mat.grid, mat.options.diagonals
    squares = len(grid.corners((0, 0))) == 4
    near = 1.5 if squares else 1.1
    solid = [(w.a, w.b) for w in walls if w.wall != "low_wall"]
    low = [(w.a, w.b) for w in walls if w.wall == "low_wall"]
    cells = set(product(range(grid.width), range(grid.height)))
    flies, side = me.gait == "fly", own_side(mat, me)
    enemies = {
        cell
        for other in mat.creatures
        if other.side != me.side and other.standing and not flies
        if not me.size == other.size == "tiny"
        for cell in grid.footprint(other.at, other.size)
    }

    def has(cell, feature):
        return feature in mat.terrain[cell].features

    def fits(at, size):
        body = grid.footprint(at, size)
        links = [(p, q) for p, q in combinations(map(grid.centre, body), 2) if dist(p, q) < near]
        return cells.issuperset(body) and not any(touch(*a, *b) for a in links for b in solid)

    def shut(cell):
        return has(cell, "obstacle") or (has(cell, "buried") and not flies)

    small, whole = squeezed(me.size), {at: {*grid.footprint(at, me.size)} for at in cells}
    roomy = {at for at in cells if fits(at, me.size) and not any(map(shut, whole[at]))}

    def either_price(at, to, diagonal):
        astride = at == me.at and len(side) < len(whole[at])
        if not small or (to in roomy and (at in roomy or astride)):
            return inf if enemies & whole[to] else price(at, to, diagonal, me.size)
        round_it = [whole[p] for p in roomy if whole[p].issuperset(grid.footprint(to, small))]
        crowded = round_it and all(enemies & body for body in round_it)
        if crowded or (astride and not {*side}.issuperset(grid.footprint(at, small))):
            return inf
        return price(at, to, diagonal, small) + 1

    def price(at, to, diagonal, size):
        here, prices = grid.footprint(at, size), []
        for a, b in zip(here, grid.footprint(to, size), strict=True):
            p, q = grid.centre(a), grid.centre(b)
            start = standpoint(mat, a) if a == side[0] else p
            cuts_corner = diagonal and (
                any(in_box(end, start, q) for line in solid for end in line)
                or has((a[0], b[1]), "obstacle")
                or has((b[0], a[1]), "obstacle")
            )
            walled = cuts_corner or any(touch(start, q, *line) for line in solid)
            if walled and (at != me.at or a in side):
                return inf
            if b in here:
                continue
            if b in enemies or shut(b):
                return inf
            cost = 1 + (not flies) * sum(MODIFIERS.get(f, 0) for f in mat.terrain[b].features)
            vault = not flies and any(touch(p, q, *w) and not lies_on(p, *w) for w in low)
            prices.append(cost * (sqrt(2) if diagonal and rule == "exact" else 1) + vault)
        return max(prices)

    steps = {at: [] for at in cells}
    for to in (at for at in cells if fits(at, small or me.size)):
        for at in cells:
            length = dist(grid.centre(at), grid.centre(to))
            diagonal = length > 1.1
            if 0 < length < near and not (diagonal and rule == "none"):
                steps[at].append((to, either_price(at, to, diagonal), diagonal))
    return steps


def spread_out(steps, costs, alternating):
    """Relaxes every step until nothing gets cheaper. States are (place, odd)."""
    costs, changed = dict(costs), True
    while changed:
        changed = False
        for (at, odd), cost in list(costs.items()):
            for to, price, diagonal in steps[at]:
                counted = diagonal and alternating
                state, total = (to, odd ^ counted), cost + price + (counted and odd)
                if total < costs.get(state, inf) - TINY:
                    costs[state], changed = total, True
    return costs


def rim(grid, cells):
    return [(ring[i - 1], ring[i]) for ring in map(grid.corners, cells) for i in range(len(ring))]


def blocked(eye, end, lines):
    """Whether the lines close both sides of the way from eye to end."""
    sides = set()
    for a, b in lines:
        if touch(eye, end, a, b) and not lies_on(eye, a, b):
            sides |= {turn(eye, end, a), turn(eye, end, b)}
    return sides >= {-1, 1}


def cover(mat, walls, origin, cells, size):
    """All lines against all things."""
    grid = mat.grid
    things = [([(w.a, w.b)], w.wall not in ("low_wall", "window")) for w in walls]
    for cell, ground in mat.terrain.items():
        if {"obstacle", "low_obstacle"} & set(ground.features) and cell not in [origin, *cells]:
            things.append((rim(grid, [cell]), "obstacle" in ground.features))
    for other in mat.creatures:
        body = grid.footprint(other.at, other.size)
        if other.standing and not set(body) & {origin, *cells}:
            things.append((rim(grid, body), SIZES.index(other.size) >= SIZES.index(size) + 2))

    def touches(lines, cells):
        return any(touch(*a, *b) for a in lines for b in rim(grid, cells))

    tall = [line for lines, is_tall in things if is_tall for line in lines]
    counted = tall + [
        line
        for lines, is_tall in things
        if not is_tall and (not touches(lines, [origin]) or touches(lines, cells))
        for line in lines
    ]
    spread = 0.4 if len(grid.corners(origin)) == 4 else 0.32
    eye, ends = standpoint(mat, origin), []
    solid = [(w.a, w.b) for w in walls if w.wall != "low_wall"]
    for cell, dx, dy in product(cells, (-spread, spread), (-spread, spread)):
        (x, y), at = grid.centre(cell), standpoint(mat, cell)
        end = x + dx, y + dy
        ends.append(at if at != (x, y) and any(touch(at, end, *w) for w in solid) else end)
    if all(blocked(eye, end, tall) for end in ends):
        return "full"
    return "half" if 2 * sum(blocked(eye, end, counted) for end in ends) >= len(ends) else "none"
