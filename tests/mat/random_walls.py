"""Walls for tests of sight."""


def random_walls(random, count, on_grid):
    walls = []
    while len(walls) < count:
        number = random.randint if on_grid else random.uniform
        a = number(0, 30), number(0, 30)
        b = a[0] + number(-4, 4), a[1] + number(-4, 4)
        walls += [(a, b)] * (a != b)
    return walls
