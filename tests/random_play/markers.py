"""Random commands that dress, arrange and resize a map of 10 by 8, many of them illegal."""

from tests.random_play.picking import pickers
from tests.support.game import zones

PROPS = "tree", "table", "bridge", "brazier", "rubble"


def commands(game, random):
    state, pick = game.state, random.choice
    one_of, cell = pickers(random)

    def some(ids):
        return [each for each in ids if random.random() < 0.3]

    def point():
        return [random.randint(-3, 20) / 2, random.randint(0, 16) / 2]

    def flag():
        return random.random() < 0.5

    kinds = ("walls", "marks", "notes", "lights", "props", "tokens")
    chosen = {kind: some(getattr(state, kind)) for kind in kinds}
    chosen["traps"] = some(zones(state, "traps"))
    chosen |= {"boxes": [[point(), point()]] * flag(), "cells": [cell(), cell()] * flag()}
    slide = {"anchor": [3, 3], "to": [random.randint(1, 5), random.randint(1, 5)]}
    # What one side gains the other loses, so that the map stays 10 by 8.
    across, down = random.randint(-2, 2), random.randint(-2, 2)
    return [
        ("add_mark", {"points": [point(), point(), point()]}),
        ("add_mark", {"points": [point()], "text": pick(["<b>Crypt</b>", ""])}),
        ("edit_mark", {"mark": one_of(state.marks), **pick([{"text": "Well"}, {"size": 0.3}])}),
        ("add_note", {"at": point(), "text": "A loose stone", "label": pick(["", "7"])}),
        ("edit_note", {"note": one_of(state.notes), "at": point()}),
        ("add_trap", {"cells": [cell(), cell()], "shown": flag()}),
        ("edit_trap", {"trap": one_of(zones(state, "traps")), "armed": flag(), "shown": flag()}),
        ("add_light", {"at": point(), "range_ft": pick([0, 10, 30])}),
        ("edit_light", {"light": one_of(state.lights), "on": flag()}),
        ("add_prop", {"kind": pick(PROPS), "at": point(), "turn": pick([0, 45, 90])}),
        ("edit_prop", {"prop": one_of(state.props), **pick([{"at": point()}, {"cover": "full"}])}),
        ("scatter_props", {"kind": pick(PROPS), "points": [point(), point()]}),
        ("move_selection", chosen | slide),
        ("copy_selection", chosen | slide),
        ("remove_selection", chosen | {"tokens": []} if flag() else chosen),
        ("resize_scene", {"left": across, "right": -across, "top": down, "bottom": -down}),
    ]
