"""Sight and light in three dimensions against a plain reference, on random hills."""

from itertools import product
from random import Random

import pytest
import shapely

from combat.table.indexes.area_optics import clouds_on
from combat.table.indexes.mats import mat_of
from tests.mat.plain.sight import PlainSight
from tests.support.game import Game
from tests.support.sweeps import sweep
from tests.support.two_rooms import region

SIDE = 18  # over a block, so that some of everything lies across a seam
GRIDS = "square", "hex_pointy", "hex_flat"


def build(seed):
    random = Random(seed)
    game = Game(width=SIDE, height=SIDE, grid=GRIDS[seed % 3])
    grid, cells = game.gm.vantage.grid, list(product(range(1, SIDE - 1), repeat=2))
    for _ in range(random.randint(0, 7)):
        middle, far = random.choice(cells), random.randint(0, 4)
        patch = [cell for cell in grid.around(middle, far) if grid.steps(cell, middle) <= far]
        game.gm.do("set_height", cells=patch, feet=random.choice([-15, -5, 5, 5, 10, 10, 20, 40]))
    random.shuffle(cells)
    for painted in ({}, {"obstacle_ft": 5}, {"obstacle_ft": 15}):
        game.gm.do("paint", cells=[cells.pop() for _ in "123"], features=["obstacle"], **painted)
    game.gm.do("paint", cells=[cells.pop() for _ in range(9)], features=["low_obstacle"])
    for _ in range(random.randint(2, 9)):
        # Along the sides of cells, so that no wall cuts one and parts its probes.
        corners, turn = grid.corners(cells[random.randrange(len(cells))]), random.randrange(4)
        points = (corners * 2)[turn : turn + random.randint(2, 3)]
        if grid.diagonal_to((0, 0)):
            (x, y), (to_x, to_y), far = *points[:2], random.randint(1, 6)
            points = [
                (x, y),
                (min(max(x + (to_x - x) * far, 0), SIDE), min(max(y + (to_y - y) * far, 0), SIDE)),
            ]
        kinds = [
            {"kind": "low_wall"},
            {"kind": "window"},
            {},
            *({"height_ft": n} for n in (5, 10, 25)),
        ]
        game.gm.do("add_wall", points=points, **random.choice(kinds))
    for _ in range(random.choice([0, 0, 1, 2])):
        cloud = {"centre": random.choice(cells), "radius_ft": random.choice([5, 10, 15])}
        game.gm.do(
            "add_area",
            **cloud,
            altitude_ft=random.choice([0, 0, 20]),
            effect={"blocks_sight": True},
        )

    def add(name, *owner, **fields):
        flight = {"gait": "fly", "altitude_ft": random.choice([5, 15, 30, 60])}
        fields |= random.choice([{}, {}, flight])
        return game.gm.do("add_token", name=name, at=cells.pop(), anyway=True, **fields)["id"]

    senses = random.choice([{}, {"darkvision_ft": 40}, {"light_ft": 30}, {"blindsight_ft": 20}])
    hero = add("Mira", owner=game.ana.id, sight_ft=random.choice([45, 120]), **senses)
    for number in range(30):
        add(f"Wolf {number}", light_ft=25 * (number < 3))
    free = (
        at for at in cells if not any(map(game.gm.vantage.mat().on, grid.footprint(at, "large")))
    )
    game.gm.do("add_token", name="Ogre", at=next(free), size="large", anyway=True)
    game.gm.do("configure", fog="sight", lighting=random.choice(["bright", "bright", "dark"]))
    return game, game.state.tokens[hero]


class Reference(PlainSight):
    def __init__(self, game, hero):
        state, self.hero = game.state, hero
        mat, clouds = mat_of(state, hero.scene), clouds_on(state, hero.scene)
        super().__init__(mat.grid, mat.terrain, state.walls.values(), [it.volume for it in clouds])
        self.dark = state.scenes[hero.scene].lighting == "dark"
        self.bearers = [token for token in state.tokens.values() if token.light_ft]

    def sees(self, point, cell, band, slack_ft=0, of_ground=False):
        def reaches(token, feet, clouded):
            own, line = self.band_of(token), (point, cell, band, clouded, of_ground)
            return feet and self.reaches(token.at, own, feet + slack_ft, *line)

        hero = self.hero
        if reaches(hero, hero.blindsight_ft, False):
            return True
        if not reaches(hero, hero.sight_ft, True):
            return False
        lit = not self.dark or reaches(hero, hero.darkvision_ft, True)
        return bool(lit or any(reaches(it, it.light_ft, False) for it in self.bearers))

    def sees_token(self, token, slack_ft, nudge):
        """With a nudge, anywhere within that of a probe, or if it is negative everywhere."""
        band, cells = self.band_of(token), self.grid.footprint(token.at, token.fills)
        ways = {(0, 0), *product((-nudge, nudge), repeat=2)}
        return any(
            (any if nudge >= 0 else all)(
                self.sees((x + dx, y + dy), cell, band, slack_ft) for dx, dy in ways
            )
            for cell in cells
            for x, y in self.probes(cell)
        )


@pytest.mark.parametrize("seed", sweep(range(90), 9))
def test_a_creature_is_seen_just_when_a_line_reaches_its_top(seed):
    game, hero = build(seed)
    reference, shown = Reference(game, hero), game.ana.view["tokens"]
    # A range ends at a polygon, and light is kept in bits, which may fall short and never over.
    nudge = 0.14 * reference.dark
    for token in game.state.tokens.values():
        if token is not hero and hero.at not in reference.grid.footprint(token.at, token.fills):
            if token.id in shown:
                assert reference.sees_token(token, 0, 0), token
                assert shown[token.id]["height_ft"] == reference.band_of(token)[0]
            else:
                assert not reference.sees_token(token, -0.3, -nudge), token
            clarity = game.gm.ask("sight", token=hero.id, target=token.id)["sight"]
            assert (clarity != "unseen") == (token.id in shown), token
    assert game.gm.ask("eyes", token=hero.id)["tokens"] == sorted(shown)


@pytest.mark.parametrize("seed", sweep(range(100, 160), 6))
def test_ground_is_in_sight_where_a_creature_would_be_and_is_charted_there_alone(seed):
    game, hero = build(seed)
    game.gm.do("configure", lighting="bright")
    reference, sight = Reference(game, hero), region(game.ana, "sight")
    grid, terrain, chart = reference.grid, reference.terrain, game.ana.vantage.bare_mat().terrain
    explored = region(game.ana, "explored")
    assert (sight - explored).buffer(-0.2).is_empty

    def seen_at(cell, point, slack_ft=0):
        return reference.sees(point, cell, reference.band([cell]), slack_ft, of_ground=True)

    def seen_anywhere(cell):
        (x, y), shape = grid.centre(cell), reference.shapes[cell].buffer(-0.001)
        steps = [n / 16 for n in (0, -7, 7, -5, 5, -3, 3, -1, 1, -7.9, 7.9, -9, 9)]
        points = ((x + dx, y + dy) for dx, dy in product(steps, repeat=2))
        return any(seen_at(cell, it) for it in points if shapely.contains_xy(shape, *it))

    for cell in reference.cells:
        centre, ground = grid.centre(cell), terrain[cell]
        if shapely.contains_xy(explored, *centre) or shapely.contains_xy(sight, *centre):
            assert chart[cell] == ground
            feet = (
                it for it in grid.beside(cell) if terrain[it].height_ft <= ground.height_ft - 10
            )
            assert cell == hero.at or any(map(seen_anywhere, (cell, *filter(grid.holds, feet)))), (
                cell
            )
        elif not explored.dwithin(shapely.Point(centre), 0.3):  # or a sliver is missing
            assert not all(
                seen_at(cell, it, -1) for it in reference.probes(cell) + grid.corners(cell)
            ), cell
