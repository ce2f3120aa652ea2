"""A second scene for the party to arrive at."""


def room(game, left, top, right, bottom):
    corners = [[left, top], [right, top], [right, bottom], [left, bottom], [left, top]]
    game.gm.do("add_wall", points=corners)
    cells = [[x, y] for x in range(left, right) for y in range(top, bottom)]
    game.gm.do("paint", cells=cells, features=["flagstones"])
    return cells


def prepare(game, **fields):
    """Mira and Sel wait in the yard, and the GM looks at a new crypt."""
    game.yard = game.state.stage
    game.mira = game.add("Mira", [1, 1], game.ana, hp=9, max_hp=24, initiative=20)
    game.sel = game.add("Sel", [2, 1], game.ben, initiative=15)
    game.crypt = game.gm.do("add_scene", name="Crypt", width=16, height=12, **fields)["id"]
    return game
