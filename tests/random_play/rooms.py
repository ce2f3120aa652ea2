"""Random rooms, corridors, openings and fills, some of them illegal."""

from combat.mat.board.terrain import FEATURES, FLOORS
from tests.random_play.picking import pickers


def commands(game, random):
    pick = random.choice
    _, cell = pickers(random)

    def outline():
        shape = pick(["rectangle", "round", "polygon"])
        return {"shape": shape, "points": [cell() for _ in range(4 if shape == "polygon" else 2)]}

    built = {"floor": pick([*FLOORS, None]), "merge": random.random() < 0.8}
    paint = {"features": [pick(list(FEATURES))], "layer": random.random() < 0.7}
    wall = pick([*(each.points[:2] for each in game.state.walls.values()), [cell(), cell()]])
    kind = pick(["door", "window", "secret_door", "gap"])
    return [
        ("add_room", outline() | built),
        ("add_corridor", {"points": [cell(), cell()], "width": random.randint(1, 4), **built}),
        ("cut_floor", outline()),
        ("set_theme", {"theme": pick(["cave", "snow", "ink", "lava"])}),
        ("set_base", {"base": pick(["field", "rock", "lava"])}),
        ("add_opening", {"points": wall, "kind": kind, "locked": random.random() < 0.3}),
        ("paint_box", {"corners": [cell(), cell()], **paint}),
        ("fill", {"at": cell(), **paint}),
    ]
