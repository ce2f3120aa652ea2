"""Random heights, flights, pushes, floors and lasting areas."""

from combat.table.state.area_effects import AREA_KINDS
from tests.random_play.picking import pickers
from tests.support.game import zones


def commands(game, random):
    state, pick = game.state, random.choice
    one_of, cell = pickers(random)
    token, other = one_of(state.tokens), one_of(state.tokens)
    x, y = state.tokens[token].at if token in state.tokens else cell()
    beside = [x + random.randint(-1, 1), y + random.randint(-1, 1)]
    left, top = cell()
    plot = [
        [left + dx, top + dy] for dx in range(3) for dy in range(3) if left + dx < 10 > top + dy + 2
    ]
    altitude = pick([None, 0, 5, 20, 7])
    effect = pick([kind.effect.as_json() for kind in AREA_KINDS.values()])
    area = {"centre": cell(), "radius_ft": pick([0, 5, 10]), "effect": effect}
    return [
        *[("set_height", {"cells": plot, "feet": pick([0, 5, 5, 10, 30, -15])})] * 2,
        ("paint", {"cells": [cell()], "features": [pick(["stairs", "ladder"])], "layer": True}),
        ("paint", {"cells": [cell()], "features": ["obstacle"], "obstacle_ft": 10}),
        ("add_wall", {"points": [cell(), cell()], "height_ft": pick([5, 15])}),
        *[("edit_token", {"token": token, "gait": pick(["fly", "fly", "walk", "climb"])})] * 2,
        *[("move", {"token": token, "to": pick([cell(), beside]), "altitude_ft": altitude})] * 4,
        ("move", {"token": token, "to": beside, "anyway": True}),
        ("place", {"token": token, "to": cell(), "altitude_ft": altitude}),
        ("rule_climb", {"token": token, "success": pick([True, False])}),
        ("push", {"token": token, "by": other}),
        *[("push", {"token": token, "toward": cell(), "feet": pick([5, 20])})] * 2,
        ("add_area", area | pick([{}, {}, {"token": token, "centre": None, "follows": True}])),
        ("edit_area", {"area": one_of(zones(state, "areas")), "centre": cell()}),
        ("add_floor", {"where": pick(["above", "below"])}),
        *[("view_scene", {"scene": one_of([it.scene for it in state.tokens.values()])})] * 4,
        ("add_passage", {"at": [x, y], "scene": one_of(state.scenes), "to": cell()}),
        ("take_passage", {"token": token}),
    ]
