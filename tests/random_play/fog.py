"""Random commands about fog, doors and walks in the dark, some of them illegal."""

from combat.table.state.light_kinds import LIGHT_KINDS
from tests.random_play.picking import pickers


def commands(game, random):
    state, pick = game.state, random.choice
    one_of, cell = pickers(random)

    def point():
        return [round(random.uniform(-1, 11), 2), round(random.uniform(0, 8), 2)]

    def flag():
        return random.random() < 0.4

    def place():
        return pick(
            [
                {"room": point()},
                {"cells": [cell(), cell()]},
                {"polygon": [point() for _ in range(4)]},
                {"path": [point(), point()], "radius": pick([0.1, 1, 3])},
                {"everything": flag()},
            ]
        )

    door = one_of([wall.id for wall in state.walls.values() if wall.kind.endswith("door")])
    senses = {sense: pick([0, 10, 60]) for sense in ("sight_ft", "darkvision_ft", "light_ft")}
    senses |= {"blindsight_ft": pick([0, 0, 10]), "sees_invisible": flag()}
    light = {"kind": pick([None, *LIGHT_KINDS]), "on": not flag()}
    condition = {"token": one_of(state.tokens), "name": pick(["Blinded", "Invisible", "Invisible"])}
    return [
        ("configure", {"fog": pick(["off", "manual", "sight", "sight"])}),
        ("configure", {"dark": flag(), "own_sight": flag()}),
        ("configure", {"lighting": pick(["bright", "dim", "dark"])}),
        ("add_light", {"at": point(), **light}),
        ("carry_light", {"token": one_of(state.tokens), **light}),
        ("add_condition", condition),
        ("reveal", place()),
        ("conceal", place()),
        ("start_combat", {"in_sight": True}),
        ("alert", {"token": one_of(state.tokens)}),
        ("edit_token", {"token": one_of(state.tokens), **senses}),
        ("edit_wall", {"wall": door, "locked": flag(), "found": flag(), "grate": flag()}),
        ("set_door", {"wall": door, "open": not flag()}),
    ]
