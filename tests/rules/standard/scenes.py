"""Things that many tests of the rules set up."""

FIREBALL = {"centre": [10, 6], "radius_ft": 20, "difficulty": 14, "damage": "42"}


def fireball(game, by=None, **fields):
    return (by or game.gm).do("blast", **FIREBALL | fields)


def write(game, token, **sheet):
    game.gm.do("edit_token", token=token, sheet=sheet)


def sheet(game, token):
    return game.token(token)["sheet"]


def crate(game, at=(11, 6), **fields):
    """Between the fireball's centre and Sel, unless it is put elsewhere."""
    game.gm.do("paint", cells=[at], features=["low_obstacle"], **fields)


def ground(game, at):
    patches = (patch for chunk in game.gm.view["terrain"].values() for patch in chunk)
    return next((patch for patch in patches if list(at) in patch["cells"]), None)


def wall(game, *points, **fields):
    return game.gm.do("add_wall", points=points, **fields)["id"]


def archery(game, archer, **target):
    """A goblin 30 ft east of an archer at [1, 5], as in the mat's cases of cover."""
    write(game, archer, reach_ft=60)
    return game.add("Goblin", [7, 5], **{"hp": 30, "sheet": {"defence": 15}} | target)


def low_wall(game):
    """Half cover for that goblin."""
    return wall(game, [7, 3], [7, 8], kind="low_wall")
