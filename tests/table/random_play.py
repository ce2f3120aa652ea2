"""Random commands from random seats, many of them illegal."""

from combat.mat.size import SIZES
from combat.mat.terrain import FEATURES
from combat.mat.walls import WALL_KINDS


def random_command(game, random):
    """A sitter, a command's type, and its fields."""
    state, pick = game.state, random.choice
    fight = next(iter(state.fights.values()), None)

    def one_of(ids):
        return pick([*ids, *ids, *ids, "none"])

    def cell():
        return [random.randint(-1, 9), random.randint(0, 7)]

    def flag():
        return random.random() < 0.3

    token = fight.token if fight and not flag() else one_of(state.tokens)
    owner = pick([None, game.ana.id, game.ben.id])
    slots = [slot.id for slot in fight.slots] if fight else []
    aim = {"shape": pick(["burst", "cone", "line", "cube"]), "centre": cell(), "toward": cell()}
    born = {"size": pick(SIZES[:4]), "owner": owner, "hidden": flag(), "count": pick([1, 1, 2])}
    edit = pick([{"hp_change": -6}, {"hp": 9}, {"hidden": flag()}, {"owner": owner}])
    options = [
        *[("add_token", {"name": "Imp", "at": cell(), **born})] * 2,
        *[("move", {"token": token, "to": cell(), "via": [cell()] * flag()})] * 4,
        *[("end_turn", {}), ("undo", {"anyone": flag()})] * 2,
        ("redo", {}),
        ("edit_token", {"token": token, **edit}),
        ("edit_token", {"token": token, "size": pick(SIZES[:5]), "shown": flag()}),
        ("remove_token", {"token": one_of(state.tokens) if flag() else "none"}),
        ("place", {"token": token, "to": cell()}),
        ("paint", {"cells": [cell(), cell()], "features": [pick(list(FEATURES))], "layer": flag()}),
        ("paint", {"cells": [cell()], "features": ["low_obstacle"], "durability": 1}),
        ("add_wall", {"points": [cell(), cell()], "kind": pick(list(WALL_KINDS)), "replace": True}),
        ("set_door", {"wall": one_of(state.walls), "open": flag()}),
        ("remove_wall", {"wall": one_of(state.walls)}),
        ("add_area", {"token": token, "radius_ft": 10, "follows": flag(), **aim}),
        ("remove_area", {"area": one_of(state.areas)}),
        ("start_combat", {}),
        ("end_combat" if flag() else "start_combat", {}),
        ("reorder", {"slot": one_of(slots), "before": pick([None, *slots])}),
        (
            "configure",
            {"diagonals": pick(["equal", "alternating", "exact"]), "paused": flag() and flag()},
        ),
        ("say", {"text": "<b>Hello</b>"}),
    ]
    return pick([game.gm, game.gm, game.gm, game.ana, game.ben]), *pick(options)
